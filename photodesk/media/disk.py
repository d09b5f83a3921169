"""These functions check what is at a path right now. The yes-or-no ones never raise, even on a bad drive."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from blake3 import blake3

from photodesk.model.photo import StoredFile

_BLOCK = 2**20
_LEAST_UNFILLED = 512  # A shorter run of zero bytes at the end may be part of a finished file.

# pathlib's own versions raise for a folder that is closed to us, and for a share that is down.
exists, is_file, is_folder = os.path.exists, os.path.isfile, os.path.isdir


def is_gone(path: Path) -> bool:
    """Return whether the path is known not to exist. A file that cannot be reached may still exist."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def stamp_of(status: os.stat_result, with_inode: bool = False) -> str:
    """Return the file's stamp, a text that changes whenever the file does.

    Programs can put the modification time back, but not the change time. Where the system keeps no change
    time, only the inode tells apart files of one size and time. It is left out otherwise, since some drives
    get new inodes each time that they are plugged in.
    """
    stamp = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return f"{stamp}:{status.st_ino}" if with_inode else stamp


def agrees(known: str, stamp: str) -> bool:
    """Return whether a stamp has all the parts of a known one. Format 1 kept only the first two."""
    return f"{stamp}:".startswith(f"{known}:")


def has_change_time(stamp: str) -> bool:
    return stamp.count(":") >= 2


def proves_identity(known: str, stamp: str) -> bool:
    """Return whether a file with this stamp is the known one, and so needs no hashing.

    A stamp has an inode when another file has the same size and time. It must then match exactly, or the
    two files could have been swapped.
    """
    return known == stamp or (agrees(known, stamp) and stamp.count(":") < 3)


def file_digest(path: Path) -> bytes:
    """Hash a file with BLAKE3, which is three times as fast as SHA-256.

    The file is not mapped into memory, since a drive that vanished would then crash the process.
    """
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, blake3).digest()  # type: ignore[type-var]


def same_content(first: Path, second: Path) -> bool:
    with suppress(OSError):
        return file_digest(first) == file_digest(second)
    return False


def is_unchanged(file: StoredFile) -> bool:
    """Return whether the file is unchanged, judging by its stamp alone, without reading it."""
    with suppress(OSError):
        return agrees(file.stamp, stamp_of(file.path.stat(), with_inode=True))
    return False


def holds_photo(file: StoredFile) -> bool:
    """Return whether the path still has that content. The file is hashed if its stamp has changed."""
    with suppress(OSError):
        return is_unchanged(file) or (_has_size(file) and file_digest(file.path) == file.digest)
    return False


def verified(files: Iterable[StoredFile]) -> Path | None:
    """Return the first copy that is still the photo."""
    return next((file.path for file in files if holds_photo(file)), None)


def present(files: Iterable[StoredFile]) -> Path | None:
    """Return the first copy that is probably still the photo. It reads no file, so it is quick."""
    return next((file.path for file in files if _has_size(file)), None)


def unfilled_length(path: Path) -> int:
    """Count the zeros at a file's end. Some systems give a copy its full size before they fill it."""
    with path.open("rb") as file:
        end = size = file.seek(0, os.SEEK_END)
        step = _LEAST_UNFILLED
        while end:
            start = file.seek(max(end - step, 0))
            filled = len(file.read(end - start).rstrip(b"\0"))
            end, step = start + filled, _BLOCK
            if filled:
                break
    return size - end if size - end >= _LEAST_UNFILLED else 0


def completes(path: Path, size: int, unfilled: int, digest: bytes) -> bool:
    """Return whether the content with this size and digest was an unfinished copy of this file."""
    with suppress(OSError), path.open("rb") as file:
        hashed = blake3()
        for start in range(0, size - unfilled, _BLOCK):
            hashed.update(file.read(min(_BLOCK, size - unfilled - start)))
        for start in range(0, unfilled, _BLOCK):
            hashed.update(bytes(min(_BLOCK, unfilled - start)))
        return hashed.digest() == digest
    return False


def _has_size(file: StoredFile) -> bool:
    with suppress(OSError):
        return file.path.stat().st_size == file.size
    return False
