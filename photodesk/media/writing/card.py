"""Copying a file, and making sure that it arrived."""

import itertools
import os
import shutil
from contextlib import suppress
from pathlib import Path

from photodesk.media import disk
from photodesk.media.writing import files
from photodesk.model.errors import UnreadableFile


def reads_back(path: Path, digest: bytes) -> bool:
    """Whether the disk itself holds this content. What the system has in memory is dropped first."""
    with suppress(OSError):
        if not disk.is_file(path):
            return False
        if hasattr(os, "posix_fadvise"):
            with path.open("rb") as file:
                with suppress(OSError):  # only pages that have been written can be dropped
                    os.fsync(file.fileno())
                os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
        return disk.file_digest(path) == digest
    return False


def copy_verified(source: Path, digest: bytes, target: Path) -> None:
    """Raises FileExistsError rather than overwrite."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with files.draft_in(target.parent) as draft:
        shutil.copyfile(source, draft)
        files.flush(draft)
        if not reads_back(draft, digest):
            raise UnreadableFile("two readings of it differ, so the card or the disk may be failing")
        status = source.stat()
        os.utime(draft, ns=(status.st_atime_ns, status.st_mtime_ns))
        files.move_to_new(draft, target)
    files.flush_folder(target.parent)


def places_for(digests: dict[Path, bytes], folder: Path) -> dict[Path, Path]:
    """Where the files of one shot go: under their names or, if any is taken, all under one number."""

    def fits(source: Path, target: Path) -> bool:
        if os.path.lexists(target):
            return not target.is_symlink() and reads_back(target, digests[source])
        return not os.path.lexists(f"{target}.xmp")  # a stray sidecar would describe the newcomer

    for number in itertools.count(1):
        places = {source: files.numbered(folder / source.name, number) for source in digests}
        is_new = not any(map(os.path.lexists, places.values()))
        if is_new and any(os.path.lexists(target.with_suffix(".xmp")) for target in places.values()):
            continue
        if all(fits(source, target) for source, target in places.items()):
            break
    return places


def copy_companion(source: Path, photo: Path, copy: Path) -> bool:
    """Put it beside the photo's copy, under a number if another has its name. Gives whether it was new."""
    renamed = source.name
    if renamed.lower().startswith(photo.stem.lower()):
        renamed = copy.stem + renamed[len(photo.stem) :]
    digest = disk.file_digest(source)
    for number in itertools.count(1):
        if not os.path.lexists(target := files.numbered(copy.with_name(renamed), number)):
            break
        if not target.is_symlink() and reads_back(target, digest):
            return False
    copy_verified(source, digest, target)
    return True
