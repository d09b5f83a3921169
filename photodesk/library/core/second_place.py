"""Where a library's backups are also kept, so that its names outlive its disk.

The choice is not in the database, which may be what was lost. It is in the library's folder, and again
among the user's settings for the day on which that whole folder is gone.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path

from photodesk.library.core.folders import config_folder
from photodesk.media import disk, stores
from photodesk.media.volumes import Volumes
from photodesk.media.writing import files
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown

_PREFIX = "photodesk backups "


def is_decided(library: Path) -> bool:
    """Whether the user has chosen a place, or has declined to."""
    return _stored(library) is not None


def chosen_second_place(library: Path) -> Path | None:
    stored = _stored(library)
    return Path(os.fsdecode(stored)) if stored else None


def folder_of(library: Path) -> Path | None:
    """The second place, if there is one and it can be reached now."""
    folder = chosen_second_place(library)
    return folder if folder and Volumes().has_folder(folder) else None


def choose_second_place(library: Path, place: Path) -> Path:
    """Gives the folder that is made there. Each library has its own, so none thins out another's backups."""
    place = Path(os.path.realpath(place.expanduser()))
    stores.refuse_inside(place)
    if place.is_relative_to(library):
        raise PhotodeskError(tr("{} is inside the library. Choose a folder on another disk.", shown(place)))
    before = chosen_second_place(library)
    folder = (
        before if before and place in (before, before.parent) else place / f"{_PREFIX}{secrets.token_hex(3)}"
    )
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise PhotodeskError(tr("{0} cannot be written: {1}.", shown(place), cause(error))) from error
    _store(library, os.fsencode(folder))
    return folder


def decline_second_place(library: Path) -> None:
    """No more backups go there. Those that did stay."""
    _store(library, b"")


def adopt(library: Path, folder: Path) -> None:
    """A library that is restored from its second place onto a new computer goes on using that place."""
    if folder.name.startswith(_PREFIX) and not is_decided(library):
        _store(library, os.fsencode(folder))


def shares_disk(library: Path, folder: Path) -> bool:
    return disk.exists(folder) and library.stat().st_dev == folder.stat().st_dev


def _notes(library: Path) -> tuple[Path, Path]:
    key = hashlib.sha256(os.fsencode(library)).hexdigest()[:16]
    return library / "second-place", config_folder() / "second-places" / key


def _stored(library: Path) -> bytes | None:
    for note in _notes(library):
        with suppress(OSError):
            return note.read_bytes()
    return None


def _store(library: Path, text: bytes) -> None:
    for note in _notes(library):
        note.parent.mkdir(parents=True, exist_ok=True)
        with files.draft_in(note.parent) as draft:
            draft.write_bytes(text)
            files.flush(draft)
            draft.replace(note)
