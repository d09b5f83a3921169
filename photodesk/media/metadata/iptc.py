"""This module reads the time, keywords, title and caption from an IPTC block."""

import re

from PIL import Image, ImageFile, IptcImagePlugin

from photodesk.media.metadata import values
from photodesk.media.text import decoded
from photodesk.model.capture import TimeSource
from photodesk.model.photo import Metadata

_CHARSET, _KEYWORDS, _DATE, _TIME, _BYLINE, _CAPTION = (1, 90), (2, 25), (2, 55), (2, 60), (2, 80), (2, 120)
_TITLE, _UTF_8 = (2, 5), b"\x1b%G"

NAMES = {
    (2, 5): "ObjectName",
    (2, 25): "Keywords",
    (2, 55): "DateCreated",
    (2, 60): "TimeCreated",
    (2, 80): "By-line",
    (2, 90): "City",
    (2, 95): "Province-State",
    (2, 101): "Country",
    (2, 105): "Headline",
    (2, 110): "Credit",
    (2, 116): "CopyrightNotice",
    (2, 120): "Caption-Abstract",
}


def records_of(image: Image.Image) -> dict[tuple[int, int], bytes | list[bytes]]:
    found = IptcImagePlugin.getiptcinfo(image) if isinstance(image, ImageFile.ImageFile) else None
    return found or {}


def read_iptc(image: Image.Image) -> Metadata:
    records = records_of(image)

    def texts(key: tuple[int, int]) -> list[str]:
        value = records.get(key) or b""
        parts = value if isinstance(value, list) else [value]
        return [decoded(part or b"").strip("\0 ") for part in parts]

    date = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", texts(_DATE)[0])
    clock = re.sub(r"^(\d\d)(\d\d)(\d\d)", r"\1:\2:\3", texts(_TIME)[0])
    time = values.parse_time(f"{date} {clock}", TimeSource.IPTC)
    # If XMP has keywords they are the same ones, in an encoding that is not in doubt.
    doubted = records.get(_CHARSET) != _UTF_8 and b":subject" in image.info.get("xmp", b"")
    keywords = [word for word in texts(_KEYWORDS) if word.isascii() or not doubted]
    return Metadata(
        times=[time] if time else [],
        keywords=keywords,
        keyword_lists={"IPTC": keywords} if _KEYWORDS in records else {},
        title=values.caption(texts(_TITLE)[0]),
        caption=values.caption(texts(_CAPTION)[0]),
        artist=texts(_BYLINE)[0] or None,
    )
