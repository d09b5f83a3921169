"""This module opens any file by what it holds, whatever its name."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from photodesk.media.decoding import jpeg_xl, photoshop, raw, stills, video
from photodesk.media.decoding.formats import RAW_SUFFIXES, Family, sniff
from photodesk.media.decoding.media_file import MediaFile
from photodesk.model.errors import UnreadableFile

_OPENERS = {
    Family.HEIF: stills.open_heif,
    Family.JPEG_XL: jpeg_xl.open_jpeg_xl,
    Family.PHOTOSHOP: photoshop.open_photoshop,
}


@contextmanager
def open_media(path: Path) -> Iterator[MediaFile]:
    if not path.stat().st_size:
        raise UnreadableFile("the file is empty")
    with warnings.catch_warnings(action="ignore"), ExitStack() as stack:  # Pillow warns of every odd tag.
        yield _open(path, stack)


def _open(path: Path, stack: ExitStack) -> MediaFile:
    family, demuxer = sniff(path)
    if family == Family.RAW or (family == Family.TIFF and raw.may_be_raw(path)):
        try:
            return stack.enter_context(raw.open_raw(path))
        except raw.NotRaw:
            # Read as a TIFF, a RAW file would pass for its own tiny thumbnail.
            if family == Family.RAW or path.suffix.lower() in RAW_SUFFIXES:
                raise
    if family is None:
        raise UnreadableFile("not a photo or video of a kind that can be read")
    if family == Family.VIDEO:
        return stack.enter_context(video.open_video(path, demuxer))
    return stack.enter_context(_OPENERS.get(family, stills.open_still)(path))
