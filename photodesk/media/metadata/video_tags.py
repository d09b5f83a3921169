"""This module reads the time, position and camera as videos record them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from PIL import Image

from photodesk.media.metadata import exif, values, xmp
from photodesk.model.capture import CaptureTime, TimeSource, offset_text
from photodesk.model.photo import Metadata, Position

_APPLE = "com.apple.quicktime."
_ISO_6709 = re.compile(r"([+-])(\d\d)(\d\d)?(\d\d)?(\.\d*)?([+-])(\d{3})(\d\d)?(\d\d)?(\.\d*)?", re.ASCII)
_DECIMAL_PAIR = re.compile(r"([+-]\d{1,2}(?:\.\d*)?)([+-]\d{1,3}(?:\.\d*)?)(?![\d.])", re.ASCII)
_SONY_DATE = re.compile(rb'<CreationDate value="([^"]{10,40})"')
_AVCHD_DATE = re.compile(rb"MDPM.(?:.....){0,20}?\x18(.)(...)\x19(....)", re.DOTALL)
_EMBEDDED_JPEG = re.compile(rb"\xff\xd8\xff\xe1..Exif\0\0", re.DOTALL)
_ACTION_CAMERAS = re.compile(r"gopro|ambarella|insta360|novatek|icatch|sjcam|akaso", re.IGNORECASE)
_GOPRO_ZONE = re.compile(rb"TZONs\x02\0\x01")  # The GoPros that record their time zone write UTC.
_XMP_BOX = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")


def has_local_header(makers: Iterable[str], head: bytes) -> bool:
    """Tell from its tracks' tags whether an action camera wrote the video. Those ignore the rule of UTC."""
    return any(map(_ACTION_CAMERAS.search, makers)) and not _GOPRO_ZONE.search(head)


def read_tags(tags: Mapping[str, str], local_header: bool) -> Metadata:
    def first(*keys: str) -> str:
        return next((tags[key].strip() for key in keys if tags.get(key, "").strip()), "")

    own = values.parse_time(first(f"{_APPLE}creationdate", "date", "DATE"), TimeSource.VIDEO)
    header = values.parse_time(first("creation_time"), TimeSource.VIDEO_HEADER)
    if header and header.wall.year <= 1970:  # Such a date is a zero, counted from 1904 or from 1970.
        header = None
    if own and own.offset == 0 and first(f"{_APPLE}creationdate", "date", "DATE").endswith("Z"):
        own = replace(own, offset=None, utc=True)
    camera = f"{first(_APPLE + 'make', 'make', 'com.android.manufacturer')} "
    camera += first(_APPLE + "model", "model", "com.android.model")
    times = [own, header and replace(header, offset=None, utc=not local_header)]
    if header and (offset := values.parse_offset(first("com.samsung.android.utc_offset"))) is not None:
        times[1] = replace(header, utc=True).in_zone(offset)
    return Metadata(
        times=list(filter(None, times)),
        position=parse_iso_6709(first(f"{_APPLE}location.ISO6709", "location", "LOCATION")),
        title=values.caption(first(f"{_APPLE}title", f"{_APPLE}displayname")),
        caption=values.caption(first(f"{_APPLE}description", "description")),
        camera=camera.strip() or None,
    )


def parse_iso_6709(text: str) -> Position | None:
    """Parse '+38.7120-009.1360/', or the form with minutes and seconds, '+384243.2-0090809.6/'."""
    if match := _DECIMAL_PAIR.match(text):
        return values.position(float(match[1]), float(match[2]))
    if not (match := _ISO_6709.match(text)):
        return None

    def coordinate(sign: str, *parts: str | None) -> float:
        *whole, last = filter(None, parts[:-1])
        size = values.degrees([*map(float, whole), float(last + (parts[-1] or ""))], "")
        return -size if sign == "-" else size

    return values.position(coordinate(*match.groups()[:5]), coordinate(*match.groups()[5:]))


def read_maker_data(head: bytes) -> Metadata:
    """Read what FFmpeg does not see: Sony's XML, AVCHD's stream, and Canon's and Panasonic's thumbnails."""
    found = Metadata()
    if (at := head.find(_XMP_BOX)) >= 8:
        found = xmp.read_embedded(head[at + 16 : at - 8 + int.from_bytes(head[at - 8 : at - 4])])
    elif (jpeg := _EMBEDDED_JPEG.search(head)) and b"moov" in head[: jpeg.start()]:
        tags = Image.Exif()
        tags.load(head[jpeg.end() : jpeg.end() + 2**16])
        found = exif.read_exif(tags)
    if sony := _SONY_DATE.search(head):
        found.times += filter(None, [values.parse_time(sony[1].decode("latin-1"), TimeSource.VIDEO)])
    if b"MDPM" in head and (avchd := _AVCHD_DATE.search(head.replace(b"\0\0\3", b"\0\0"))):
        found.times += filter(None, [_avchd_time(avchd[1][0], (avchd[2] + avchd[3]).hex())])
    return found


def _avchd_time(zone: int, digits: str) -> CaptureTime | None:
    """Parse an AVCHD time. The zone's bits are summer time, the sign, four bits of hours, and a half hour."""
    text = re.sub(r"(....)(..)(..)(..)(..)(..)", r"\1-\2-\3 \4:\5:\6", digits)
    minutes = (zone & 0x1F) * 30 * (-1 if zone & 0x20 else 1)
    return values.parse_time(text, TimeSource.VIDEO, offset_text(minutes))
