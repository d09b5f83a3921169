"""Time, position and camera from EXIF."""

import math
from collections.abc import Mapping
from typing import Any

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from photodesk.media import values
from photodesk.model.capture import TimeSource
from photodesk.model.photo import Metadata, Position
from photodesk.model.text import tidy

# A time takes the offset and the fraction of its own row only.
_TIMES = (
    (TimeSource.EXIF, Base.DateTimeOriginal, Base.OffsetTimeOriginal, Base.SubsecTimeOriginal),
    (TimeSource.EXIF_DIGITIZED, Base.DateTimeDigitized, Base.OffsetTimeDigitized, Base.SubsecTimeDigitized),
)


def orientation(exif: Image.Exif) -> int:
    value = exif.get(Base.Orientation)
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


def read_exif(exif: Image.Exif) -> Metadata:
    tags = {**exif, **exif.get_ifd(IFD.Exif)}
    times = (
        values.parse_time(_text(tags, date), source, _text(tags, offset), _text(tags, fraction))
        for source, date, offset, fraction in _TIMES
    )
    make, model = _text(tags, Base.Make), _text(tags, Base.Model)
    camera = model if model.lower().startswith(make.lower().partition(" ")[0]) else f"{make} {model}".strip()
    return Metadata(
        [time for time in times if time], _position(exif.get_ifd(IFD.GPSInfo)), camera=camera or None
    )


def _text(tags: Mapping[int, Any], tag: int) -> str:
    value = tags.get(tag, "")
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return tidy(text.partition("\0")[0])


def _position(gps: Mapping[int, Any]) -> Position | None:
    def coordinate(tag: int, side: int) -> float:
        parts = gps.get(tag, math.nan)
        try:
            return values.degrees(
                list(map(float, parts if isinstance(parts, tuple) else [parts])), _text(gps, side)
            )
        except ValueError:
            return math.nan

    return values.position(
        coordinate(GPS.GPSLatitude, GPS.GPSLatitudeRef), coordinate(GPS.GPSLongitude, GPS.GPSLongitudeRef)
    )
