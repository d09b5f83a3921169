"""This module checks the other copies of photos on disk, before the transaction that stores a batch.

A share that hangs would freeze every edit if the library's thread asked it, so the job's thread asks.
"""

from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path

from photodesk.media import disk
from photodesk.media.volumes import Volumes
from photodesk.model.photo import StoredFile


class CopyState(Enum):
    UNCHANGED = auto()
    CHANGED = auto()
    DELETED = auto()  # Its folder is there, but the file is not.
    FOLDER_GONE = auto()  # The folder was moved or unplugged, and may come back.
    UNREACHABLE = auto()  # The copy may exist.

    @property
    def is_gone(self) -> bool:
        return self in (CopyState.DELETED, CopyState.FOLDER_GONE)


class Copies:
    """This holds what was on disk a moment ago. A file that was not looked at counts as unreachable."""

    def __init__(self, files: Iterable[StoredFile] = (), volumes: Volumes | None = None) -> None:
        volumes = volumes or Volumes()
        self._states: dict[tuple[Path, str], CopyState] = {
            (file.path, file.stamp): look_at(file, volumes) for file in files
        }

    def state(self, file: StoredFile) -> CopyState:
        return self._states.get((file.path, file.stamp), CopyState.UNREACHABLE)


def look_at(file: StoredFile, volumes: Volumes) -> CopyState:
    if not volumes.answers(file.path):
        return CopyState.UNREACHABLE
    if disk.is_unchanged(file):
        return CopyState.UNCHANGED
    if disk.is_gone(file.path):
        return CopyState.DELETED if disk.is_folder(file.path.parent) else CopyState.FOLDER_GONE
    return CopyState.CHANGED if disk.exists(file.path) else CopyState.UNREACHABLE
