"""Backups, and putting one back."""

import time
from pathlib import Path

from photodesk.catalog import backups
from photodesk.catalog.backups import Backup
from photodesk.catalog.database import DatabaseError, is_damage
from photodesk.library.locking import writer_lock
from photodesk.model.capture import HOUR
from photodesk.model.errors import LibraryDamaged, PhotodeskError, cause
from photodesk.model.text import shown
from photodesk.model.words import tr

MANUAL = "manual"
QUICK_BYTES = 64 * 2**20


def listing(folder: Path) -> list[Backup]:
    return backups.listing(folder)


def back_up(folder: Path, into: Path | None = None, kind: str = MANUAL) -> Path:
    try:
        return backups.snapshot(folder, kind, into)
    except (OSError, DatabaseError) as error:
        if is_damage(error):
            raise damaged(folder, cause(error)) from error
        raise PhotodeskError(tr("The backup cannot be written: {}.", cause(error))) from error


def back_up_if_due(folder: Path, closing: bool = False) -> None:
    """If anything has changed since the last backup: hourly, and on closing while that takes no time."""
    parts = [path.stat() for path in folder.glob(f"{backups.DATABASE}*") if path.suffix != ".db-shm"]
    changed = max((part.st_mtime for part in parts if part.st_size), default=0)
    last = max((backup.made.timestamp() for backup in listing(folder)), default=0)
    quick = closing and sum(part.st_size for part in parts) < QUICK_BYTES
    if changed > last and (quick or time.time() - last >= HOUR):
        back_up(folder, kind=backups.AUTOMATIC)


def to_restore(folder: Path) -> Backup | None:
    """The user's own last backup or, if the library is damaged or there is none, the newest."""
    found = listing(folder)
    manual = [backup for backup in found if backup.kind == MANUAL]
    return next(iter(manual if manual and backups.is_sound(folder) else found), None)


def damaged(folder: Path, why: str) -> LibraryDamaged:
    newest = next(iter(listing(folder)), None)
    advice = (
        tr("'photodesk restore' sets it aside and puts back the backup of {}.", made_text(newest))
        if newest
        else tr("It has no backup; 'photodesk restore --empty' sets it aside and starts anew.")
    )
    return LibraryDamaged(tr("The library {0} is damaged: {1}. {2}", shown(folder), why.rstrip("."), advice))


def made_text(backup: Backup) -> str:
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}"


def restore(folder: Path, backup: Path | None, wait: float = 0) -> Path | None:
    """With no backup the library starts empty. Gives the folder in which the one before now lies."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    with writer_lock(folder, wait):
        return backups.restore(folder, backup)
