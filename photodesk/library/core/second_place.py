"""The second place is a folder on another disk that gets a copy of each backup.

The choice is not stored in the database, which may be what was lost. One note of it is in the library's
folder. Another is among the user's settings, for the day on which that whole folder is gone.
"""

import hashlib
import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from photodesk.library.core.folders import config_folder
from photodesk.media import disk, stores
from photodesk.media.volumes import Volumes
from photodesk.media.writing import files
from photodesk.model.capture import DAY
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown

_PREFIX = "photodesk backups "
UNPLUGGED_DAYS = 7  # A drive may be away for this long before the user is told.
# This file exists while a backup waits to be copied. It holds the cause, which is empty if the drive is away.
_DELAY_NOTE = "second-place-delay"


def is_decided(library: Path) -> bool:
    """Return whether the user has chosen a place, or has declined to."""
    return _stored(library) is not None


def chosen_second_place(library: Path) -> Path | None:
    stored = _stored(library)
    return Path(os.fsdecode(stored)) if stored else None


def reachable_folder(library: Path) -> Path | None:
    """Return the library's folder in its second place, if it has one that can be reached now."""
    folder = chosen_second_place(library)
    return folder if folder and Volumes().has_folder(folder) else None


def folder_for_writing(library: Path) -> Path | None:
    """Return the folder that gets the next backup, and make it if its drive has come back.

    Another backup folder beside it shows that its parent is the drive, and not an empty mount point.
    """
    own_note, settings_note = _notes(library)
    if own_note.exists() and not settings_note.exists():
        # This library was moved or copied here. Its original may still use the folder.
        start_new_folder(library)
    folder = chosen_second_place(library)
    if folder and Volumes().has_folder(folder.parent) and backup_folders_in(folder.parent):
        folder.mkdir(exist_ok=True, mode=0o700)
    return reachable_folder(library)


def backup_folders_in(place: Path) -> list[Path]:
    """Return the folders that libraries have made in this second place."""
    return sorted(place.glob(f"{_PREFIX}*"))


def choose_second_place(library: Path, place: Path) -> Path:
    """Make and return the library's own folder there, so that no library thins out another's backups."""
    place = Path(os.path.realpath(place.expanduser()))
    stores.refuse_inside(place)
    if place.is_relative_to(library):
        raise PhotodeskError(tr("{} is inside the library. Choose a folder on another disk.", shown(place)))
    before = chosen_second_place(library)
    is_same_place = before is not None and place in (before, before.parent)
    folder = before if before and is_same_place else _new_folder_in(place)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise PhotodeskError(tr("{0} cannot be written: {1}.", shown(place), cause(error))) from error
    _store(library, os.fsencode(folder))
    return folder


def decline_second_place(library: Path) -> None:
    """Stop copying backups to a second place. The copies that are there stay."""
    _store(library, b"")


def start_new_folder(library: Path) -> None:
    """Keep the second place, but leave the backups in it to the library that made them."""
    if before := chosen_second_place(library):
        _store(library, os.fsencode(_new_folder_in(before.parent)))


def adopt(library: Path, folder: Path) -> None:
    """Go on using the second place from which a library was restored onto a new computer."""
    if folder.name.startswith(_PREFIX) and not is_decided(library):
        _store(library, os.fsencode(folder))


def note_delay(library: Path, why: str = "") -> None:
    """Record that a backup could not be copied. The note's time is when that cause first came up."""
    note, text = library / _DELAY_NOTE, why.encode(errors="replace")
    with suppress(OSError):
        if not note.exists() or note.read_bytes() != text:
            note.write_bytes(text)


def clear_delay(library: Path) -> None:
    with suppress(OSError):
        (library / _DELAY_NOTE).unlink()


def second_place_warning(library: Path) -> str | None:
    """Say why the second place has stopped getting backups. A drive that is away for a while is normal."""
    folder, note = chosen_second_place(library), library / _DELAY_NOTE
    try:
        why, waited = note.read_bytes().decode(errors="replace"), time.time() - note.stat().st_mtime
    except OSError:
        return None
    if not why and waited >= UNPLUGGED_DAYS * DAY:
        why = tr("it has been unplugged or missing for {} days", int(waited // DAY))
    if folder and why:
        return tr("The second place {0} has stopped getting backups: {1}.", shown(folder), why)
    return None


def shares_disk(library: Path, folder: Path) -> bool:
    return disk.exists(folder) and library.stat().st_dev == folder.stat().st_dev


def _new_folder_in(place: Path) -> Path:
    return place / f"{_PREFIX}{secrets.token_hex(3)}"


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
    clear_delay(library)
