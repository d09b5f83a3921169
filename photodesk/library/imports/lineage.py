"""Whether new bytes are a known photo after an edit elsewhere, or another photo that took its place."""

from typing import NamedTuple

from photodesk.catalog.files import KnownFile
from photodesk.catalog.ingest import Content
from photodesk.library.core.pictures import Pictures
from photodesk.media import disk
from photodesk.media.decoding.contents import upright_size
from photodesk.media.decoding.pictures import orientation_between
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Reading, StoredFile, relative_orientation

_SAME_SHAPE = 0.01  # by which two aspect ratios may differ


class Edit(NamedTuple):
    """How a file's picture follows from that of the photo which it was."""

    photo: int
    orientation: int = 1  # the EXIF orientation that turns the old picture into the new
    cropped: bool = False  # so that no box fits any more
    turned: bool = False  # also where the direction is not known
    completes: bool = False  # the old content was this file, read while it was being copied


class Predecessor(NamedTuple):
    file: KnownFile
    content: Content
    same_path: bool


def completion(reading: Reading, before: Predecessor) -> Edit | None:
    file = before.file
    if disk.completes(reading.file.path, file.size, before.content.unfilled, file.digest):
        return Edit(file.photo, completes=True)
    return None


def edit(pictures: Pictures, reading: Reading, before: Predecessor) -> Edit | None:
    """Cameras reuse file names and shoot several frames a second, so neither name nor time is enough."""
    old, size = before.content, (reading.width, reading.height)
    comparable, orientation = _compare(pictures, reading, before.file.digest)
    if orientation is None:
        if not (before.same_path and _same_time(reading.shot_at, before.file.shot_at)):
            return None
        is_precise = bool((reading.shot_at or 0) % 1)
        if comparable and size == (old.width, old.height) and not is_precise:
            return None
        orientation = _by_tags(old, reading)
        cropped = comparable
    else:
        cropped = False
    fits = _same_shape(upright_size((old.width, old.height), orientation), size)
    on_its_side = not fits and _same_shape((old.height, old.width), size)
    turned = orientation in (3, 6, 8) or on_its_side
    return Edit(before.file.photo, orientation, cropped or not fits, turned)


def _compare(pictures: Pictures, reading: Reading, digest: bytes) -> tuple[bool, int | None]:
    """Whether there are two thumbnails to compare, and the orientation in which they match."""
    if not (old := pictures.cache.get(digest)):
        return False, None
    file = reading.file
    try:
        new = pictures.thumbnail(
            reading.digest, [StoredFile(file.path, file.size, file.stamp, reading.digest)]
        )
    except UnreadableFile:
        return False, None
    return True, orientation_between(old, new.jpeg)


def _by_tags(old: Content, reading: Reading) -> int:
    """A tag that goes back to 1 while the shape stays means that the pixels were turned in its place."""
    if reading.orientation == 1 and _same_shape((old.width, old.height), (reading.width, reading.height)):
        return 1
    return relative_orientation(old.orientation, reading.orientation)


def _same_time(one: float | None, other: float | None) -> bool:
    """Editors drop the fraction of a second, but do not change it."""
    if one is None or other is None:
        return False
    return abs(one - other) < 1e-3 if one % 1 and other % 1 else one // 1 == other // 1


def _same_shape(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return abs(one[0] * other[1] / (one[1] * other[0]) - 1) <= _SAME_SHAPE
