"""This module makes, thins out and restores backups of the database. Nothing here overwrites a library."""

import re
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import copying
from photodesk.catalog.database import DATABASE, Database, DatabaseError, is_damage
from photodesk.library.core import second_place
from photodesk.library.core.folders import full_disk_or, refuse_new_on_network
from photodesk.library.core.locking import writer_lock
from photodesk.media import disk, stores
from photodesk.media.writing import files
from photodesk.model.capture import HOUR
from photodesk.model.errors import LibraryDamaged, PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.text import shown

AUTOMATIC, MANUAL = "automatic", "manual"
BEFORE_RESTORE = "before-restore"
FOLDER = "backups"
QUICK_BYTES = 64 * 2**20  # A library below this size is backed up each time that it is closed.
# The newest automatic backup of each of this many hours, days, weeks and months is kept.
KEPT = {"%Y %j %H": 4, "%Y %j": 7, "%G %V": 4, "%Y %m": 6}
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-(.+)\.db")


class Backup(NamedTuple):
    made: datetime
    kind: str
    path: Path

    @property
    def made_text(self) -> str:
        return f"{self.made.astimezone():%Y-%m-%d %H:%M}"


def list_backups(library: Path) -> list[Backup]:
    """Return the backups in the library's folder and in its second place, newest first."""
    found = _backups_in(library / FOLDER)
    if second := second_place.reachable_folder(library):
        found += _backups_in(second)
    return _newest_first(found)


def refuse_if_lost(library: Path) -> None:
    """Raise LibraryDamaged if the database is missing or empty although a library was here before.

    A fresh library in its place would look sound, and its backups would push out the good ones.
    """
    database = library / DATABASE
    if database.exists() and database.stat().st_size:
        return
    if list_backups(library) or _unreachable_second_place(library):
        text = tr("The library {0} is gone: {1} is missing or empty.", shown(library), DATABASE)
        raise LibraryDamaged(f"{text} {_advice(library)}")


def back_up(library: Path, into: Path | None = None, kind: str = MANUAL) -> Path:
    """Make a backup through a connection of its own, so that the library's writer need not wait."""
    if into:
        stores.refuse_inside(into)
    path = _write(library, partial(copying.copy_file, library / DATABASE, read_only=False), kind, into)
    mirror_backups(library)
    return path


def back_up_before_migration(library: Path, db: Database, version: int) -> None:
    _write(library, partial(copying.copy, db), f"format-{version}")


def back_up_if_due(library: Path, closing: bool = False) -> None:
    """Back up a library that has changed: hourly, and on closing if it is small.

    Raises PhotodeskError if the backup fails, or if the second place has stopped getting copies.
    """
    parts = [path.stat() for path in library.glob(f"{DATABASE}*") if path.suffix != ".db-shm"]
    changed = max((part.st_mtime for part in parts if part.st_size), default=0)
    last = max((backup.made.timestamp() for backup in _backups_in(library / FOLDER)), default=0)
    quick = closing and sum(part.st_size for part in parts) < QUICK_BYTES
    if changed > last and (quick or time.time() - last >= HOUR):
        back_up(library, kind=AUTOMATIC)
    else:
        mirror_backups(library)
    if warning := second_place.second_place_warning(library):
        raise PhotodeskError(warning)


def mirror_backups(library: Path) -> bool:
    """Copy the newest backup to the second place, and return whether it is there now.

    A failure is noted for `second_place_warning` rather than raised, since the backup itself is safe.
    """
    own, chosen = _backups_in(library / FOLDER), second_place.chosen_second_place(library)
    if not (own and chosen):
        return False
    try:
        second = second_place.folder_for_writing(library)
        if not second:
            second_place.note_delay(library)
            return False
        _copy_backup(max(own), second)
    except (OSError, LibraryDamaged) as error:
        second_place.note_delay(library, full_disk_or(chosen, error))
        return False
    second_place.clear_delay(library)
    return True


def backup_to_restore(library: Path) -> Backup | None:
    """Return the newest sound backup or, while the library is sound, the last that the user made."""
    found = list_backups(library)
    manual = [backup for backup in found if backup.kind == MANUAL]
    if manual and copying.is_sound(library / DATABASE):
        found = manual + found
    return _first_sound(found)


def newest_sound_backup(library: Path) -> Backup | None:
    return _first_sound(list_backups(library))


def backup_in_folder(library: Path, folder: Path) -> Path:
    """Return the newest sound backup in a folder of backups, a second place or a library's folder."""
    folder, own = folder.resolve(), second_place.chosen_second_place(library)
    if own and own.parent == folder and _backups_in(own):
        places = [own]
    elif _backups_in(folder):
        places = [folder]
    else:
        places = list(filter(_backups_in, [folder / FOLDER, *second_place.backup_folders_in(folder)]))
    if len(places) > 1:
        names = ", ".join(shown(place.name) for place in places)
        raise PhotodeskError(
            tr("{0} has the backups of several libraries. Choose one of these: {1}.", shown(folder), names)
        )
    if places and (backup := _first_sound(_newest_first(_backups_in(places[0])))):
        return backup.path
    if disk.is_file(folder / DATABASE):  # A library that was set aside has no backups of its own.
        return folder / DATABASE
    raise PhotodeskError(tr("{} holds no sound backup.", shown(folder)))


def damaged(library: Path, why: str) -> LibraryDamaged:
    """Return an error that says that the library is damaged, and how to restore it."""
    text = tr("The library {0} is damaged: {1}.", shown(library), why.rstrip("."))
    return LibraryDamaged(f"{text} {_advice(library)}")


def restore(library: Path, backup: Path | None, wait: float = 0) -> Path | None:
    """Replace the library with a backup, or with an empty one. Return where the old one was set aside."""
    refuse_new_on_network(library)
    library.mkdir(parents=True, exist_ok=True, mode=0o700)
    with writer_lock(library, wait), files.draft_in(library) as draft:
        try:
            if backup:
                copying.copy_file(backup, draft)
            else:
                copying.create_empty(draft)
        except (DatabaseError, PhotodeskError) as error:
            why = full_disk_or(library, error).rstrip(".")
            raise PhotodeskError(
                tr("The backup {0} cannot be used: {1}.", shown(backup or ""), why)
            ) from error
        files.flush(draft)
        _keep_last_state(library, backup)
        if not backup:
            second_place.start_new_folder(library)
        aside = _set_aside(library)
        draft.replace(library / DATABASE)
        files.flush_folder(library)
    if backup:
        second_place.adopt(library, backup.absolute().parent)
    return aside


def _advice(library: Path) -> str:
    if backup := backup_to_restore(library):
        return tr(
            "'photodesk restore' puts back the backup of {0}, {1}.", backup.made_text, shown(backup.path)
        )
    start_anew = tr("'photodesk restore --empty' starts anew.")
    if second := _unreachable_second_place(library):
        return tr(
            "Its second place {0} cannot be reached. Plug that in and run 'photodesk restore', or else {1}",
            shown(second),
            start_anew,
        )
    return tr("It has no sound backup; {}", start_anew)


def _unreachable_second_place(library: Path) -> Path | None:
    return None if second_place.reachable_folder(library) else second_place.chosen_second_place(library)


def _keep_last_state(library: Path, restored: Path | None) -> None:
    """Exempt a lost library's newest backup from thinning, if the user restores something else.

    A sound library needs no such care, since it is set aside whole.
    """
    if copying.is_sound(library / DATABASE):
        return
    newest = newest_sound_backup(library)
    if not newest or newest.kind != AUTOMATIC or (restored and restored.name == newest.path.name):
        return
    with suppress(OSError):  # A folder that cannot be written is not thinned out either.
        newest.path.rename(newest.path.with_name(_file_name(newest.made, BEFORE_RESTORE)))


def _newest_first(found: list[Backup]) -> list[Backup]:
    return sorted(found, key=lambda backup: backup.made, reverse=True)


def _first_sound(found: list[Backup]) -> Backup | None:
    return next((backup for backup in found if copying.is_sound(backup.path)), None)


def _file_name(made: datetime, kind: str) -> str:
    return f"{made:{_STAMP}}-{kind}.db"


def _copy_backup(backup: Backup, folder: Path) -> None:
    target = folder / backup.path.name
    if disk.exists(target):
        return
    files.sweep(folder)
    with files.draft_in(folder) as draft:
        shutil.copyfile(backup.path, draft)
        files.flush(draft)
        if not copying.is_sound(draft):
            raise LibraryDamaged(tr("the copy of the newest backup is damaged"))
        _commit(draft, target)


def _backups_in(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in folder.glob("*.db"):
            if match := _NAME.fullmatch(path.name):
                found.append(Backup(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), match[2], path))
    return found


def _write(library: Path, copy: Callable[[Path], None], kind: str, into: Path | None = None) -> Path:
    """Write a backup. It gets its name only once it is checked, so damage never pushes out a good one."""
    folder = into or library / FOLDER
    path = folder / _file_name(datetime.now(UTC), kind)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        files.sweep(folder)
        with files.draft_in(folder) as draft:
            copy(draft)
            files.flush(draft)
            _commit(draft, path)
    except (OSError, DatabaseError, LibraryDamaged) as error:
        if isinstance(error, LibraryDamaged) or is_damage(error):
            raise damaged(library, cause(error)) from error
        raise PhotodeskError(tr("The backup cannot be written: {}.", full_disk_or(folder, error))) from error
    return path


def _commit(draft: Path, path: Path) -> None:
    draft.replace(path)
    files.flush_folder(path.parent)
    if path.stem.endswith(AUTOMATIC):
        _thin_out(sorted(backup for backup in _backups_in(path.parent) if backup.kind == AUTOMATIC))


def _thin_out(oldest_first: list[Backup]) -> None:
    kept: set[Backup] = set()
    for period, count in KEPT.items():
        newest = {f"{backup.made:{period}}": backup for backup in oldest_first}
        kept.update(sorted(newest.values())[-count:])
    for backup in set(oldest_first) - kept:
        backup.path.unlink(missing_ok=True)


def _set_aside(library: Path) -> Path | None:
    # The logs move too, since one that a kill left behind would spoil the next database.
    suffixes = "-wal", "-shm", "-journal", ""
    parts = [path for suffix in suffixes if (path := library / f"{DATABASE}{suffix}").exists()]
    if not parts:
        return None
    aside = library / "set-aside" / f"{datetime.now(UTC):{_STAMP}}"
    aside.mkdir(parents=True)
    for part in parts:
        part.rename(aside / part.name)
    return aside
