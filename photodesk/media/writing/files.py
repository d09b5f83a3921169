"""These functions make files so that none is ever half written, and none is overwritten by accident."""

import errno
import itertools
import os
import re
import secrets
import shutil
import socket
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pathvalidate import sanitize_filename

from photodesk.model.capture import DAY
from photodesk.model.errors import cause

_LONGEST_NAME = 200  # This limit is in bytes, and leaves room for a number and suffixes.
DRAFT_PREFIX = ".photodesk-"
# A draft's name says which computer and process are writing it. Version 0.1.0 left those out.
_DRAFT = re.compile(r"\.photodesk-(?:([0-9a-f]{8})-(\d{1,9})-)?[0-9a-f]{16}\.part")
_COMPUTER = f"{zlib.crc32(os.fsencode(socket.gethostname())):08x}"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Yield a hidden path to write to and then move into place. Whatever is left there is deleted."""
    draft = folder / f"{DRAFT_PREFIX}{_COMPUTER}-{os.getpid()}-{secrets.token_hex(8)}.part"
    try:
        yield draft
    finally:
        _discard(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        if draft.is_dir() and not draft.is_symlink():
            shutil.rmtree(draft)
        else:
            draft.unlink()


def is_abandoned_draft(path: Path) -> bool:
    """Tell whether a process that was killed left this draft. Another computer gets a day to finish one."""
    import psutil

    if not (match := _DRAFT.fullmatch(path.name)):
        return False
    try:
        if match[1] == _COMPUTER:
            writer = psutil.Process(int(match[2]))
            if writer.status() == psutil.STATUS_ZOMBIE:
                return True
        return not match[1] or time.time() - path.stat().st_ctime > DAY
    except psutil.NoSuchProcess:
        return True
    except (OSError, psutil.Error):
        return False


def sweep(folder: Path) -> None:
    """Delete the drafts that a kill left in this folder."""
    with suppress(OSError):
        for path in filter(is_abandoned_draft, folder.glob(f"{DRAFT_PREFIX}*")):
            _discard(path)


def flush(path: Path) -> None:
    """Wait until the file is on the disk itself."""
    with path.open("r+b") as file:
        _flush(file.fileno())


def flush_folder(folder: Path) -> None:
    """Make the folder's names survive a power cut. Windows and some shares cannot open or flush a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # On macOS, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Network shares do not support this call.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def stops_all_writing(error: BaseException) -> bool:
    """Tell whether the next file would fail in the same way. Of a decoder's error, only the text is known."""
    return cause(error) in map(os.strerror, (errno.ENOSPC, errno.EDQUOT, errno.EROFS))


def numbered(path: Path, number: int) -> Path:
    """Return a path such as 'name (2).jpg', or the path itself for the number 1."""
    return path.with_stem(f"{path.stem} ({number})") if number > 1 else path


def move_to_new(draft: Path, path: Path) -> None:
    """Move the draft into place, but raise FileExistsError rather than overwrite a file."""
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:  # Cards and many shares have no hard links, so an empty file claims the name.
        path.touch(exist_ok=False)
        draft.replace(path)
    else:
        draft.unlink()


def publish(draft: Path, wanted: Path) -> Path:
    """Move the draft to the wanted name or, if that is taken, to 'name (2)' and so on."""
    flush(draft)
    for number in itertools.count(1):
        path = numbered(wanted, number)
        # A stray sidecar would describe the newcomer.
        if not (os.path.lexists(f"{path}.xmp") or os.path.lexists(path.with_suffix(".xmp"))):
            with suppress(FileExistsError):
                move_to_new(draft, path)
                break
    return path


def folder_name(text: str) -> str:
    """Turn text into a folder name that is harmless on any system."""
    name = sanitize_filename(text, "_", platform="universal", max_len=_LONGEST_NAME)
    return name.strip(". ") or "_"
