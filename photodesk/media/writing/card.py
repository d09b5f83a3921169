"""Copying an original from a card, and making sure that it arrived."""

import os
import shutil
from pathlib import Path

from photodesk.media.reader import file_digest
from photodesk.media.writing import files
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Reading


def copy_verified(reading: Reading, root: Path) -> tuple[Path, bool]:
    """Into the folder of its day. Gives where it is, and whether it was copied just now."""
    source, taken = reading.file.path, reading.metadata.taken
    folder = root / (f"{taken.wall:%Y/%Y-%m-%d}" if taken else "Undated")
    folder.mkdir(parents=True, exist_ok=True)
    path, number = folder / source.name, 1
    while path.is_file():
        if path.stat().st_size == reading.file.size and file_digest(path) == reading.digest:
            return path, False
        number += 1
        path = folder / f"{source.stem} ({number}){source.suffix}"
    with files.draft_in(folder) as draft:
        shutil.copyfile(source, draft)
        _forget_cached(draft)
        if file_digest(draft) != reading.digest:
            raise UnreadableFile("two readings of it differ, so the card or the disk may be failing")
        os.utime(draft, ns=(source.stat().st_atime_ns, source.stat().st_mtime_ns))
        path = files.publish(draft, folder / source.name)
    for sidecar in reading.file.companions.sidecars:
        is_long = sidecar.stem.lower() == source.name.lower()
        if not (beside := Path(f"{path}.xmp") if is_long else path.with_suffix(".xmp")).exists():
            shutil.copyfile(sidecar, beside)
    return path, True


def _forget_cached(path: Path) -> None:
    """So that the check reads the disk, not the memory."""
    files.flush(path)
    if hasattr(os, "posix_fadvise"):
        with path.open("rb") as file:
            os.posix_fadvise(file.fileno(), 0, 0, os.POSIX_FADV_DONTNEED)
