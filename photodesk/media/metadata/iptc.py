"""This module reads the time, keywords and caption from an IPTC block."""

import re

from PIL import ImageFile, IptcImagePlugin

from photodesk.media.metadata import values
from photodesk.model.capture import TimeSource
from photodesk.model.photo import Metadata

_CHARSET, _KEYWORDS, _DATE, _TIME, _BYLINE, _CAPTION = (1, 90), (2, 25), (2, 55), (2, 60), (2, 80), (2, 120)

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


def read_iptc(image: ImageFile.ImageFile) -> Metadata:
    records = IptcImagePlugin.getiptcinfo(image) or {}
    encoding = "utf-8" if records.get(_CHARSET) == b"\x1b%G" else "cp1252"

    def texts(key: tuple[int, int]) -> list[str]:
        value = records.get(key) or b""
        parts = value if isinstance(value, list) else [value]
        return [(part or b"").decode(encoding, "replace").strip("\0 ") for part in parts]

    date = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", texts(_DATE)[0])
    clock = re.sub(r"^(\d\d)(\d\d)(\d\d)", r"\1:\2:\3", texts(_TIME)[0])
    time = values.parse_time(f"{date} {clock}", TimeSource.IPTC)
    # Where there is XMP it has the same keywords, in an encoding that is not in doubt.
    doubted = encoding != "utf-8" and "xmp" in image.info
    keywords = [word for word in texts(_KEYWORDS) if word.isascii() or not doubted]
    return Metadata(
        times=[time] if time else [],
        keywords=keywords,
        keyword_lists={"IPTC": keywords} if _KEYWORDS in records else {},
        caption=values.caption(texts(_CAPTION)[0]),
        artist=texts(_BYLINE)[0] or None,
    )
