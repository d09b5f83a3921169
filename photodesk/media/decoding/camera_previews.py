"""This module finds the smaller copy that a camera puts into a JPEG, which decodes several times as fast.

Editors often keep a preview of a picture that they have changed. So one is used only if the file bears no
editor's mark, is whole, and begins with the same pixels as the preview.
"""

import io
import math
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, JpegImagePlugin, MpoImagePlugin

from photodesk.media.decoding.geometry import fit_within
from photodesk.media.metadata import exif
from photodesk.model.arrays import Ints

_LEAST_REDUCTION = 2  # A preview that is nearer than this to the picture's size saves too little.
_EDITORS_SEGMENTS = {"APP0", "APP13", "APP14"}  # Cameras write no JFIF, Photoshop or Adobe segment.
_BASELINE_FRAME, _END_OF_IMAGE = b"\xff\xc0\x00\x11\x08", b"\xff\xd9"
_BAND_ROWS, _BAND_BYTES = (
    1 / 24,
    1 / 10,
)  # These shares of the rows are compared, and of the bytes kept for that.
_BAND_CELLS = 24, 1
_MOST_DIFFERENCE = 10  # In levels of 255, a cell of the two bands may differ this much.


def in_exif(image: Image.Image) -> Image.Image:
    """Open the preview in a JPEG's EXIF. This raises if there is none."""
    where, block = image.getexif().get_ifd(ExifTags.IFD.IFD1), image.info["exif"].removeprefix(b"Exif\0\0")
    start, length = where[ExifTags.Base.JpegIFOffset], where[ExifTags.Base.JpegIFByteCount]
    return Image.open(io.BytesIO(block[start : start + length]), formats=["JPEG"])


def trusted_preview(path: Path, image: Image.Image, side: int) -> Image.Image | None:
    """Return a true copy of the stored pixels that has at least this longer side, if the file holds one."""
    if not isinstance(image, JpegImagePlugin.JpegImageFile):
        return None
    if not _EDITORS_SEGMENTS.isdisjoint(name for name, _ in image.applist):
        return None
    with suppress(Exception):  # If anything is wrong with a preview, the picture itself is decoded.
        for preview in () if exif.shows_editing(image.getexif()) else _previews(path, image):
            if side <= max(preview.size) <= max(image.size) / _LEAST_REDUCTION and _has_shape(preview, image):
                preview.draft(None, fit_within(preview.size, side))
                preview.load()
                preview.info["icc_profile"] = image.info.get("icc_profile")
                return preview if _begins_alike(path, image, preview) else None
    return None


def _previews(path: Path, image: JpegImagePlugin.JpegImageFile) -> Iterator[Image.Image]:
    """Yield the previews from small to large. A file's other pictures, such as a gain map, are left out."""
    if ExifTags.Base.JpegIFOffset in image.getexif().get_ifd(ExifTags.IFD.IFD1):
        yield in_exif(image)
    if isinstance(image, MpoImagePlugin.MpoImageFile):
        for number, entry in enumerate(image.mpinfo[0xB002] if image.mpinfo else ()):
            if entry["Attribute"]["MPType"].startswith("Large Thumbnail"):
                frames = Image.open(io.BytesIO(path.read_bytes()), formats=["JPEG"])
                frames.seek(number)
                yield frames


def _has_shape(preview: Image.Image, image: Image.Image) -> bool:
    """A preview of another shape has black bars, or is from before a crop."""
    return abs(preview.width / preview.height * image.height / image.width - 1) < 0.01


def _begins_alike(path: Path, image: JpegImagePlugin.JpegImageFile, preview: Image.Image) -> bool:
    """Compare the top of the picture with the preview's, which shows if either was turned or toned."""
    data = path.read_bytes()
    frame = data.index(_BASELINE_FRAME, sum(len(segment) + 4 for _, segment in image.applist))
    end = data.rindex(_END_OF_IMAGE, frame)  # This raises for a file that is cut short.
    # With a lower height in its header, the start of the file is a JPEG of just the band.
    at, rows = frame + len(_BASELINE_FRAME), math.ceil(image.height * _BAND_ROWS)
    band = data[:at] + rows.to_bytes(2) + data[at + 2 : at + int((end - at) * _BAND_BYTES)] + _END_OF_IMAGE
    top = Image.open(io.BytesIO(band), formats=["JPEG"])
    top.draft(None, (1, 1))
    return bool(abs(_cells(top, 1) - _cells(preview, _BAND_ROWS)).max() <= _MOST_DIFFERENCE)


def _cells(image: Image.Image, share: float) -> Ints:
    box = 0, 0, image.width, image.height * share
    return np.asarray(image.resize(_BAND_CELLS, Image.Resampling.BOX, box), np.int16)
