"""This module reads the time, position, camera and description from EXIF."""

import math
import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PIL import Image
from PIL.ExifTags import GPS, IFD, Base

from photodesk.media.metadata import values
from photodesk.media.metadata.vocabulary import is_cameras_word
from photodesk.media.text import decoded
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.photo import Exposure, Metadata
from photodesk.model.text import tidy

Tags = Mapping[int, Any]

# A time takes the offset and the fraction of its own row only.
_TIMES = {
    TimeSource.EXIF: (Base.DateTimeOriginal, Base.OffsetTimeOriginal, Base.SubsecTimeOriginal),
    TimeSource.EXIF_DIGITIZED: (Base.DateTimeDigitized, Base.OffsetTimeDigitized, Base.SubsecTimeDigitized),
    TimeSource.MODIFIED: (Base.DateTime, Base.OffsetTime, Base.SubsecTime),
}
_EDITOR = re.compile(r"photoshop|lightroom|gimp|picasa|acd|irfan|paint|magick|quicktime|windows|scan", re.I)


def orientation(exif: Image.Exif) -> int:
    value = exif.get(Base.Orientation)
    return value if isinstance(value, int) and 1 <= value <= 8 else 1


def shows_editing(exif: Image.Exif) -> bool:
    """Return whether the tags say that a program has changed the picture since it was taken."""
    tags = ChainMap(exif.get_ifd(IFD.Exif), exif)
    changed, taken = _text(tags, Base.DateTime), _text(tags, Base.DateTimeOriginal)
    return bool(_EDITOR.search(_text(tags, Base.Software))) or changed not in ("", taken)


def read_exif(exif: Image.Exif, edited: bool = False) -> Metadata:
    # A chain decodes only the tags that are asked for, whereas a RAW file has long tables among the others.
    return read_tags(ChainMap(exif.get_ifd(IFD.Exif), exif), exif.get_ifd(IFD.GPSInfo), edited)


def read_tags(tags: Tags, gps: Tags, edited: bool = False) -> Metadata:
    make, model = _text(tags, Base.Make), _text(tags, Base.Model)
    camera = model if model.lower().startswith(make.lower().partition(" ")[0]) else f"{make} {model}".strip()
    # The modification time of a scanned or resized picture says nothing of when it was taken.
    straight_from_camera = (
        camera and not edited and not _EDITOR.search(f"{_text(tags, Base.Software)} {camera}")
    )
    times = [
        values.parse_time(_text(tags, date), source, _text(tags, offset), _text(tags, fraction))
        for source, (date, offset, fraction) in _TIMES.items()
        if straight_from_camera or source != TimeSource.MODIFIED
    ]
    sides = _text(gps, GPS.GPSLatitudeRef), _text(gps, GPS.GPSLongitudeRef)
    lat, lon = map(values.degrees, (_numbers(gps, GPS.GPSLatitude), _numbers(gps, GPS.GPSLongitude)), sides)
    description = _text(tags, Base.ImageDescription)
    if is_cameras_word(description) or description.casefold() in (
        make.casefold(),
        model.casefold(),
        camera.casefold(),
    ):
        description = ""
    keywords = _windows_text(tags, Base.XPKeywords).split(";")
    return Metadata(
        times=list(filter(None, [*times, _gps_time(gps)])),
        position=values.position(lat, lon),
        position_doubtful=not all(sides),
        keywords=keywords,
        keyword_lists={"EXIF": keywords} if Base.XPKeywords in tags else {},
        rating=values.rating(_numbers(tags, Base.Rating)[0]),
        title=values.caption(_windows_text(tags, Base.XPTitle)),
        caption=values.caption(description) or values.caption(_windows_text(tags, Base.XPComment)),
        camera=camera or None,
        lens=_text(tags, Base.LensModel).strip("- ") or None,
        artist=_text(tags, Base.Artist) or None,
        exposure=_exposure(tags),
    )


def _text(tags: Tags, tag: int) -> str:
    """Return a tag's text. Pillow decodes the bytes as Latin-1, whatever they are."""
    if (value := tags.get(tag)) is None:
        return ""
    data = value if isinstance(value, bytes) else str(value).encode("latin-1", "replace")
    return tidy(decoded(data.partition(b"\0")[0].lstrip(b"\xfe\xff")))


def _windows_text(tags: Tags, tag: int) -> str:
    value = tags.get(tag)
    return tidy(value.decode("utf-16-le", "replace")) if isinstance(value, bytes) else ""


def _numbers(tags: Tags, tag: int) -> list[float]:
    value = tags.get(tag, math.nan)
    return [values.number(part) for part in (value if isinstance(value, tuple) and value else [value])]


def _gps_time(gps: Tags) -> CaptureTime | None:
    clock = _numbers(gps, GPS.GPSTimeStamp)
    if len(clock) != 3 or not all(map(math.isfinite, clock)):
        return None
    text = "{} {}:{}:{}".format(_text(gps, GPS.GPSDateStamp), *map(int, clock))
    time = values.parse_time(text, TimeSource.GPS)
    return time and replace(time, utc=True)


def _exposure(tags: Tags) -> Exposure | None:
    wanted = Base.ExposureTime, Base.FNumber, Base.ISOSpeedRatings, Base.FocalLength
    seconds, aperture, iso, focal = (n if 0 < (n := _numbers(tags, tag)[0]) < 1e7 else None for tag in wanted)
    flash = tags.get(Base.Flash)
    found = Exposure(seconds, aperture, iso, focal, bool(flash & 1) if isinstance(flash, int) else None)
    return found if any(found) else None
