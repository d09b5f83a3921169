"""This module copies a file from a memory card, and verifies the copy."""

import itertools
import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from photodesk.media import disk
from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.media.writing import files
from photodesk.model.capture import CaptureTime
from photodesk.model.errors import UnreadableFile


class CompanionPlace(NamedTuple):
    path: Path
    exists: bool  # The same bytes are there already.
    is_numbered: bool  # Another file has its name, so no program will connect it with the photo.


def verify_on_disk(path: Path, digest: bytes) -> bool:
    """Return whether the disk itself holds this content. The system's cache is dropped first."""
    with suppress(OSError):
        if not disk.is_file(path):
            return False
        if hasattr(os, "posix_fadvise"):
            with path.open("rb") as file:
                with suppress(OSError):  # Only pages that have been written can be dropped.
                    os.fsync(file.fileno())
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return disk.file_digest(path) == digest
    return False


def copy_verified(source: Path, digest: bytes, target: Path) -> None:
    """Copy a file and read the copy back. Raises FileExistsError rather than overwrite."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with files.draft_in(target.parent) as draft:
        shutil.copyfile(source, draft)
        files.flush(draft)
        if not verify_on_disk(draft, digest):
            raise UnreadableFile("two readings of it differ, so the card or the disk may be failing")
        status = source.stat()
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        files.move_to_new(draft, target)
    files.flush_folder(target.parent)


def day_folder(folder: Path, taken: CaptureTime | None) -> Path:
    return folder / (f"{taken.wall:%Y/%Y-%m-%d}" if taken else "Undated")


def places_for(digests: dict[Path, bytes], folder: Path, names: Mapping[Path, str] = {}) -> dict[Path, Path]:
    """Choose where a shot's files go: under their names or, if any is taken, all under one number."""

    def fits(source: Path, target: Path) -> bool:
        if os.path.lexists(target):
            return not target.is_symlink() and verify_on_disk(target, digests[source])
        return not os.path.lexists(f"{target}.xmp")  # A stray sidecar would describe the newcomer.

    for number in itertools.count(1):
        places = {
            source: files.numbered(folder / names.get(source, source.name), number) for source in digests
        }
        is_new = not any(map(os.path.lexists, places.values()))
        if is_new and any(os.path.lexists(target.with_suffix(".xmp")) for target in places.values()):
            continue
        if all(fits(source, target) for source, target in places.items()):
            break
    return places


def place_for_companion(
    source: Path, digest: bytes, photo: Path, copy: Path, shot: Collection[Path] = ()
) -> CompanionPlace:
    """Choose where a photo's companion goes beside the photo's copy. `shot` has the shot's other copies."""
    wanted = copy.with_name(source.name)
    if source.name.lower().startswith(photo.stem.lower()):
        wanted = copy.with_name(copy.stem + source.name[len(photo.stem) :])
    is_base_sidecar = wanted.suffix.lower() == ".xmp" and wanted.stem == copy.stem
    long_name = copy.with_name(copy.name + wanted.suffix)
    if is_base_sidecar and not verify_on_disk(wanted, digest) and _has_unrelated_namesake(copy, shot):
        wanted = long_name  # The base name would describe that photo too.
    for number in itertools.count(1):
        # A numbered base name such as 'a (2).xmp' would describe an unrelated 'a (2).jpg'.
        target = files.numbered(long_name if is_base_sidecar and number > 1 else wanted, number)
        is_free = not os.path.lexists(target)
        if is_free or (not target.is_symlink() and verify_on_disk(target, digest)):
            break
    return CompanionPlace(target, exists=not is_free, is_numbered=number > 1)


def copy_companion(source: Path, photo: Path, copy: Path) -> None:
    """Put a photo's companion beside the photo's copy, unless it is there already."""
    digest = disk.file_digest(source)
    place = place_for_companion(source, digest, photo, copy)
    if not place.exists:
        copy_verified(source, digest, place.path)


def _has_unrelated_namesake(copy: Path, shot: Collection[Path]) -> bool:
    """Return whether an unrelated photo has the same stem.

    Each suffix is tried in turn, since listing a large folder for every shot would take quadratic time.
    """
    own = {path.suffix.lower() for path in (copy, *shot) if path.with_suffix("") == copy.with_suffix("")}
    spellings = (spelling for suffix in MEDIA_SUFFIXES - own for spelling in (suffix, suffix.upper()))
    return any(disk.exists(copy.with_suffix(spelling)) for spelling in spellings)
