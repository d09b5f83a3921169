"""Backups of the database: making, thinning out and putting back. Nothing here overwrites a library."""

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
FOLDER = "backups"
QUICK_BYTES = 64 * 2**20
# Of the automatic ones, the newest of each of this many hours, days, weeks and months is kept.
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
    """The backups in the library's folder and in its second place, newest first."""
    second = second_place.folder_of(library)
    return sorted(
        _backups_in(library / FOLDER) + (_backups_in(second) if second else []), key=_made, reverse=True
    )


def has_own(library: Path) -> bool:
    return bool(_backups_in(library / FOLDER))


def back_up(library: Path, into: Path | None = None, kind: str = MANUAL) -> Path:
    """It uses a connection of its own, so that the library's writer need not wait."""
    if into:
        stores.refuse_inside(into)
    path = _write(library, partial(copying.copy_file, library / DATABASE, read_only=False), kind, into)
    mirror_backups(library)
    return path


def back_up_before_migration(library: Path, db: Database, version: int) -> None:
    _write(library, partial(copying.copy, db), f"format-{version}")


def back_up_if_due(library: Path, closing: bool = False) -> None:
    """If anything has changed since the last backup: hourly, and on closing while that takes no time."""
    parts = [path.stat() for path in library.glob(f"{DATABASE}*") if path.suffix != ".db-shm"]
    changed = max((part.st_mtime for part in parts if part.st_size), default=0)
    last = max((backup.made.timestamp() for backup in _backups_in(library / FOLDER)), default=0)
    quick = closing and sum(part.st_size for part in parts) < QUICK_BYTES
    if changed > last and (quick or time.time() - last >= HOUR):
        back_up(library, kind=AUTOMATIC)
    else:
        mirror_backups(library)


def mirror_backups(library: Path) -> bool:
    """Copy the newest backup to the second place, and give whether it is there now."""
    second, own = second_place.folder_of(library), _backups_in(library / FOLDER)
    if not (second and own):
        return False
    newest = max(own)
    with suppress(OSError), files.draft_in(second) as draft:
        if not disk.exists(target := second / newest.path.name):
            files.sweep(second)
            shutil.copyfile(newest.path, draft)
            files.flush(draft)
            if not copying.is_sound(draft):
                return False
            _commit(draft, target)
        return True
    return False


def backup_to_restore(library: Path) -> Backup | None:
    """The newest sound backup. While the library itself is sound, the last that the user made comes first."""
    found = list_backups(library)
    manual = [backup for backup in found if backup.kind == MANUAL]
    if manual and copying.is_sound(library / DATABASE):
        found = manual + found
    return next((backup for backup in found if copying.is_sound(backup.path)), None)


def damaged(library: Path, why: str) -> LibraryDamaged:
    if backup := backup_to_restore(library):
        advice = tr("'photodesk restore' sets it aside and puts back the backup of {}.", backup.made_text)
    else:
        advice = tr("It has no sound backup; 'photodesk restore --empty' sets it aside and starts anew.")
    return LibraryDamaged(tr("The library {0} is damaged: {1}. {2}", shown(library), why.rstrip("."), advice))


def restore(library: Path, backup: Path | None, wait: float = 0) -> Path | None:
    """With no backup the library starts empty. Gives the folder in which the one before now lies."""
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
        aside = _set_aside(library)
        draft.replace(library / DATABASE)
        files.flush_folder(library)
    if backup:
        second_place.adopt(library, backup.absolute().parent)
    return aside


def _made(backup: Backup) -> datetime:
    return backup.made


def _backups_in(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for path in folder.glob("*.db"):
            if match := _NAME.fullmatch(path.name):
                found.append(Backup(datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC), match[2], path))
    return found


def _write(library: Path, copy: Callable[[Path], None], kind: str, into: Path | None = None) -> Path:
    """A copy counts only once it is checked, so damage never pushes out a good one."""
    folder = into or library / FOLDER
    path = folder / f"{datetime.now(UTC):{_STAMP}}-{kind}.db"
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
    suffixes = "-wal", "-shm", "-journal", ""  # a log that a kill left behind would spoil the next database
    parts = [path for suffix in suffixes if (path := library / f"{DATABASE}{suffix}").exists()]
    if not parts:
        return None
    aside = library / "set-aside" / f"{datetime.now(UTC):{_STAMP}}"
    aside.mkdir(parents=True)
    for part in parts:
        part.rename(aside / part.name)
    return aside
