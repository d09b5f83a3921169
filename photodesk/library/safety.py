"""Backups, and putting one back."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from photodesk.catalog import backups
from photodesk.catalog.backups import Backup
from photodesk.catalog.database import DatabaseError, is_damage
from photodesk.library.locking import writer_lock
from photodesk.model.errors import LibraryDamaged, PhotodeskError, cause
from photodesk.model.text import shown

BACKUP_EVERY = timedelta(hours=1)


def listing(folder: Path) -> list[Backup]:
    return backups.listing(folder)


def back_up(folder: Path, into: Path | None = None, kind: str = "manual") -> Path:
    try:
        return backups.snapshot(folder, kind, into)
    except (OSError, DatabaseError) as error:
        if is_damage(error):
            raise damaged(folder, cause(error)) from error
        raise PhotodeskError(f"The backup cannot be written: {cause(error)}.") from error


def back_up_if_due(folder: Path) -> Path | None:
    """The caller knows that something has changed."""
    automatic = (backup.made for backup in listing(folder) if backup.kind == backups.AUTOMATIC)
    recent = any(timedelta(0) <= datetime.now(UTC) - made < BACKUP_EVERY for made in automatic)
    return None if recent else back_up(folder, kind=backups.AUTOMATIC)


def damaged(folder: Path, why: str) -> LibraryDamaged:
    newest = next(iter(listing(folder)), None)
    advice = (
        f"'photodesk restore' sets it aside and puts back the backup of {made_text(newest)}."
        if newest
        else "It has no backup; 'photodesk restore --empty' sets it aside and starts anew."
    )
    return LibraryDamaged(f"The library {shown(folder)} is damaged: {why.rstrip('.')}. {advice}")


def made_text(backup: Backup) -> str:
    return f"{backup.made.astimezone():%Y-%m-%d %H:%M}"


def restore(folder: Path, backup: Path | None, wait: float = 0) -> Path | None:
    """With no backup the library starts empty. Gives the folder in which the one before now lies."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    with writer_lock(folder, wait):
        return backups.restore(folder, backup)
