"""This module decides whether new bytes are an edit of a known photo, or another photo in its place."""

from typing import NamedTuple

from photodesk.catalog.files import KnownFile
from photodesk.catalog.ingest import Content
from photodesk.library.core.pictures import Pictures
from photodesk.media import disk
from photodesk.media.decoding.crops import is_crop
from photodesk.media.decoding.geometry import upright_size
from photodesk.media.decoding.pictures import orientation_between
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Reading, StoredFile, relative_orientation

_SAME_SHAPE = 0.01  # Two aspect ratios count as one if they differ by this share or less.


class Edit(NamedTuple):
    """An edit says how a file's picture follows from that of the photo which it was."""

    photo: int
    orientation: int = 1  # This EXIF orientation turns the old picture into the new one.
    cropped: bool = False  # After a crop, no box fits any more.
    turned: bool = False  # This is also set where the direction is not known.
    completes: bool = False  # The old content was this file, read while it was being copied.


class Predecessor(NamedTuple):
    file: KnownFile
    content: Content
    same_path: bool
    is_intact: bool  # Another file still has the old content.


class _Thumbnails(NamedTuple):
    old: bytes
    new: bytes


def completion(reading: Reading, before: Predecessor) -> Edit | None:
    file = before.file
    if disk.completes(reading.file.path, file.size, before.content.unfilled, file.digest):
        return Edit(file.photo, completes=True)
    return None


def edit(pictures: Pictures, reading: Reading, before: Predecessor) -> Edit | None:
    """Return how the file follows from its predecessor, or None if it is another photo.

    Cameras reuse file names and shoot several frames a second, so neither name nor time is enough.
    """
    old, size = before.content, (reading.width, reading.height)
    thumbnails = _thumbnails(pictures, reading, before.file.digest)
    if before.is_intact and _is_another_frame(reading, before, thumbnails):
        return None
    orientation, cropped = orientation_between(*thumbnails) if thumbnails else None, False
    if orientation is None:
        if not _is_reframed(reading, before, thumbnails):
            return None
        orientation, cropped = _by_tags(old, reading), thumbnails is not None
    fits = _same_shape(upright_size((old.width, old.height), orientation), size)
    on_its_side = not fits and _same_shape((old.height, old.width), size)
    turned = orientation in (3, 6, 8) or on_its_side
    return Edit(before.file.photo, orientation, cropped or not fits, turned)


def _is_another_frame(reading: Reading, before: Predecessor, thumbnails: _Thumbnails | None) -> bool:
    """Return whether the file is another frame.

    Another capture time means that it is, unless identical pixels show that only the time was corrected.
    """
    old, new = before.file.shot_at, reading.shot_at
    if old is None or new is None or _keeps_time(old, new):
        return False
    return thumbnails is None or thumbnails.old != thumbnails.new


def _is_reframed(reading: Reading, before: Predecessor, thumbnails: _Thumbnails | None) -> bool:
    """Return whether the file is an edit, although its whole picture does not match the old one."""
    old, new = before.file.shot_at, reading.shot_at
    if not before.same_path:
        return False
    if old is None or new is None:
        # Scans have no capture time, and some editors drop it.
        return new is None and thumbnails is not None and is_crop(*thumbnails)
    has_same_size = (reading.width, reading.height) == (before.content.width, before.content.height)
    is_precise = bool(new % 1)
    return _keeps_time(old, new) and (is_precise or not has_same_size or thumbnails is None)


def _thumbnails(pictures: Pictures, reading: Reading, old_digest: bytes) -> _Thumbnails | None:
    """Return the old and the new thumbnail, or None if either is missing."""
    if not (old := pictures.cache.get(old_digest)):
        return None
    file = StoredFile(reading.file.path, reading.file.size, reading.file.stamp, reading.digest)
    try:
        return _Thumbnails(old, pictures.thumbnail(reading.digest, [file]).jpeg)
    except UnreadableFile:
        return None


def _by_tags(old: Content, reading: Reading) -> int:
    """Return the orientation between the old and the new picture, from their EXIF tags alone.

    A tag that goes back to 1 while the shape stays means that an editor turned the pixels instead.
    """
    if reading.orientation == 1 and _same_shape((old.width, old.height), (reading.width, reading.height)):
        return 1
    return relative_orientation(old.orientation, reading.orientation)


def _keeps_time(old: float, new: float) -> bool:
    """Return whether these are one capture time.

    Editors may drop the fraction of a second, but never change it.
    """
    return abs(old - new) < 1e-3 or new == old // 1


def _same_shape(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) <= _SAME_SHAPE
