"""This lock lets only one process write to a library."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from photodesk.model.errors import LibraryInUse
from photodesk.model.i18n import tr
from photodesk.model.text import shown


@contextmanager
def writer_lock(folder: Path, wait: float) -> Iterator[None]:
    """Hold the lock. Raises LibraryInUse if another process still has it after `wait` seconds."""
    lock = filelock.FileLock(folder / "writer.lock", timeout=wait, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise LibraryInUse(
            tr("The library {} is open in another photodesk. Close that one first.", shown(folder))
        ) from None
    try:
        yield
    finally:
        lock.release()
