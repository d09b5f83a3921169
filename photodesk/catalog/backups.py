"""Copies of the database: making, thinning out and putting back. Nothing here overwrites a library."""

import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import schema
from photodesk.model.errors import LibraryDamaged, PhotodeskError, cause
from photodesk.model.text import shown

DATABASE = "library.db"
AUTOMATIC = "automatic"
# Of the automatic ones, the newest of each of this many hours, days, weeks and months is kept.
KEPT = {"%Y %j %H": 4, "%Y %j": 7, "%G %V": 4, "%Y %m": 6}
_STAMP = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{8}T\d{6}\.\d{6}Z)-(.+)\.db")


class Backup(NamedTuple):
    made: datetime
    kind: str
    path: Path


def listing(library: Path) -> list[Backup]:
    """Newest first."""
    matches = ((_NAME.fullmatch(path.name), path) for path in (library / "backups").glob("*.db"))
    found = (
        Backup(datetime.strptime(m[1], _STAMP).replace(tzinfo=UTC), m[2], path) for m, path in matches if m
    )
    return sorted(found, reverse=True)


def write(db: sqlite3.Connection, library: Path, kind: str, folder: Path | None = None) -> Path:
    """A copy counts only once it is checked, so damage never pushes out a good one."""
    folder = folder or library / "backups"
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    path = folder / f"{datetime.now(UTC):{_STAMP}}-{kind}.db"
    _copy(db, path)
    if kind == AUTOMATIC:
        _thin_out([backup for backup in listing(library) if backup.kind == AUTOMATIC])
    return path


def snapshot(library: Path, kind: str, folder: Path | None = None) -> Path:
    """On a connection of its own, so that the writer need not wait."""
    with closing(sqlite3.connect(library / DATABASE)) as db:
        return write(db, library, kind, folder)


def is_sound(library: Path) -> bool:
    """Looked at read-only, so that a damaged library stays exactly as it is."""
    try:
        with closing(sqlite3.connect(f"{(library / DATABASE).as_uri()}?mode=ro", uri=True)) as db:
            return bool(
                db.execute(
                    "SELECT quick_check, application_id FROM pragma_quick_check, pragma_application_id"
                ).fetchone()
                == ("ok", schema.APPLICATION_ID)
            )
    except sqlite3.Error:
        return False


def restore(library: Path, backup: Path | None) -> Path | None:
    """With no backup, start an empty library. Gives the folder that now holds the one before."""
    incoming = library / "incoming.db"
    try:
        if backup:
            _copy_checked(backup, incoming)
        else:
            incoming.unlink(missing_ok=True)
            with closing(sqlite3.connect(incoming)) as empty:
                empty.execute("PRAGMA journal_mode = WAL")
        aside = _set_aside(library)
        incoming.replace(library / DATABASE)
    finally:
        incoming.unlink(missing_ok=True)
    return aside


def _copy_checked(backup: Path, target: Path) -> None:
    try:
        with closing(sqlite3.connect(f"{backup.resolve().as_uri()}?mode=ro", uri=True)) as db:
            (application,), (version,) = (
                db.execute(f"PRAGMA {n}").fetchone() for n in ("application_id", "user_version")
            )
            if application != schema.APPLICATION_ID:
                raise PhotodeskError(f"{shown(backup)} is not a backup of a photodesk library.")
            if version > len(schema.STEPS):
                raise PhotodeskError(
                    f"{shown(backup)} was made by a newer photodesk. Update photodesk to use it."
                )
            _copy(db, target)
    except (sqlite3.Error, LibraryDamaged) as error:
        raise PhotodeskError(
            f"The backup {shown(backup)} cannot be used: {cause(error).rstrip('.')}."
        ) from error


def _copy(db: sqlite3.Connection, target: Path) -> None:
    draft = target.with_suffix(".part")
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if (fault := copy.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise LibraryDamaged(f"The database is damaged: {cause(Exception(fault))}.")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _set_aside(library: Path) -> Path | None:
    parts = [path for suffix in ("", "-wal", "-shm") if (path := library / f"{DATABASE}{suffix}").exists()]
    if not parts:
        return None
    aside = library / "set-aside" / f"{datetime.now(UTC):{_STAMP}}"
    aside.mkdir(parents=True)
    for part in parts:
        part.rename(aside / part.name)
    return aside


def _thin_out(automatic: list[Backup]) -> None:
    kept: set[Backup] = set()
    for period, count in KEPT.items():
        newest = {f"{backup.made:{period}}": backup for backup in reversed(automatic)}
        kept.update(sorted(newest.values())[-count:])
    for backup in set(automatic) - kept:
        backup.path.unlink(missing_ok=True)
