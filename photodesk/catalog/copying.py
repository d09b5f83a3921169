"""This module copies the database with an integrity check, to make a backup or to restore one."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

from photodesk.catalog import migrations
from photodesk.catalog.database import Database, faults
from photodesk.model.errors import LibraryDamaged, PhotodeskError, cause


def read_only_uri(path: PurePath) -> str:
    """Return the URI that opens this file read-only.

    The server of a UNC path goes into the URI's path, since SQLite refuses one in its authority.
    """
    text = path.as_posix()
    return f"file://{'' if text.startswith('/') else '/'}{quote(os.fsencode(text), '/:')}?mode=ro"


def open_read_only(path: Path) -> Database:
    """Open the database read-only, so that a damaged file stays exactly as it is."""
    return sqlite3.connect(read_only_uri(path.absolute()), uri=True)


def copy(db: Database, target: Path) -> None:
    """Copy the database, and raise LibraryDamaged unless the copy is sound. The caller must flush it."""
    with closing(sqlite3.connect(target)) as copied:
        copied.execute("PRAGMA journal_mode = OFF")  # A kill then leaves only one file to clean up.
        db.backup(copied)
        copied.execute("PRAGMA journal_mode = DELETE")
        _verify(copied)


def copy_file(source: Path, target: Path, read_only: bool = True) -> None:
    """Copy a database file, provided that it is a library that this version can open.

    A library that is in use should not be opened `read_only`, since only a writing connection removes the
    write-ahead log when it is the last to close.
    """
    with closing(open_read_only(source) if read_only else sqlite3.connect(source)) as db:
        application, version = db.execute(
            "SELECT application_id, user_version FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application != migrations.APPLICATION_ID:
            raise PhotodeskError("it is not a photodesk library")
        if version > migrations.VERSION:
            raise PhotodeskError("it was made by a newer photodesk")
        copy(db, target)


def create_empty(target: Path) -> None:
    """Create a database with no tables yet. An empty file would pass for a damaged library."""
    with closing(sqlite3.connect(target)) as empty:
        empty.execute("VACUUM")


def is_sound(path: Path) -> bool:
    try:
        with closing(open_read_only(path)) as db:
            _verify(db)
            return bool(db.execute("PRAGMA application_id").fetchone()[0] == migrations.APPLICATION_ID)
    except (sqlite3.Error, LibraryDamaged):
        return False


def _verify(db: Database) -> None:
    if found := faults(db):
        raise LibraryDamaged(cause(Exception(found[0])))
