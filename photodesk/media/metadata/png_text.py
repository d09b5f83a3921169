"""This module reads the time, title and caption from a PNG's text chunks."""

from contextlib import suppress
from email.utils import parsedate_to_datetime

from PIL.PngImagePlugin import PngImageFile

from photodesk.media.metadata import values
from photodesk.model.capture import TimeSource
from photodesk.model.photo import Metadata

# ImageMagick's 'date:create' is left out, since it is only the file system's time.
_TIMES = {"exif:DateTimeOriginal": TimeSource.XMP, "Creation Time": TimeSource.PNG_CREATED}


def read_text(image: PngImageFile) -> Metadata:
    text = {key: str(value) for key, value in image.text.items()}
    times = (values.parse_time(_in_numbers(text.get(key, "")), source) for key, source in _TIMES.items())
    return Metadata(
        times=list(filter(None, times)),
        title=values.caption(text.get("Title", "")),
        caption=values.caption(text.get("Description", "")),
    )


def _in_numbers(time: str) -> str:
    """The PNG standard recommends an e-mail's form of date, which programs use as often as EXIF's."""
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(time).isoformat()
    return time
