"""This module opens the database, migrates it to the current format, and runs transactions."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from photodesk.catalog import migrations
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import fold, shown
from photodesk.model.transform import Transform

Database = sqlite3.Connection
DatabaseError = sqlite3.Error
# A guard is entered around the migration of an existing library, and gets its database and format version.
MigrationGuard = Callable[[Database, int], AbstractContextManager[object]]

DATABASE = "library.db"
_CACHE_KILOBYTES = 16_000  # With less, the pages that one batch of an import changes do not fit.

# With `id_list`, this passes any number of ids as one parameter.
IN_LIST = "IN (SELECT value FROM json_each(?))"


def id_list(ids: Iterable[int]) -> str:
    return json.dumps(list(map(int, ids)))


def connect(
    path: Path, guard: MigrationGuard = lambda db, version: nullcontext(), shared_memory: bool = True
) -> Database:
    """Open the database, creating or migrating it if need be.

    A write-ahead log needs `shared_memory`, which a network file system does not provide.
    """
    db = sqlite3.connect(path, isolation_level=None, timeout=30)
    try:
        version = _version(db, path)
        db.execute(f"PRAGMA journal_mode = {'WAL' if shared_memory else 'DELETE'}")
        db.execute(f"PRAGMA cache_size = -{_CACHE_KILOBYTES}")
        make_durable(db)
        if version < migrations.VERSION:
            with guard(db, version) if version else nullcontext(), transaction(db):
                # The version is read again under the lock, since another process may have come first.
                migrations.apply(db, _version(db, path))
        db.execute("PRAGMA foreign_keys = ON")
        # Without this, no trigger would fire for a row that REPLACE deletes.
        db.execute("PRAGMA recursive_triggers = ON")
    except BaseException:
        db.close()
        raise
    db.create_function("shown_aspect", 3, _shown_aspect, deterministic=True)
    db.create_function("fold", 1, _fold_column, deterministic=True)
    return db


def make_durable(db: Database) -> None:
    """Make each commit survive a power cut. On macOS a plain fsync leaves it in the drive's cache."""
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA fullfsync = ON")


@contextmanager
def transaction(db: Database, write: bool = True) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


def data_version(db: Database) -> int:
    """Return a number that changes whenever another connection has written to the database."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])


def faults(db: Database) -> list[str]:
    """List all that is wrong with the database. Unlike SQLite's quick check, this compares the indexes."""
    found = [line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok"]
    broken = {(table, parent) for table, _, parent, _ in db.execute("PRAGMA foreign_key_check")}
    return found + [f"rows of {table} refer to {parent} that are gone" for table, parent in sorted(broken)]


def is_damage(error: BaseException) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _version(db: Database, path: Path) -> int:
    version, application, tables = db.execute(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != migrations.APPLICATION_ID:
        raise PhotodeskError(f"{shown(path)} is not a photodesk library.")
    if version > migrations.VERSION:
        raise PhotodeskError(
            f"{shown(path.parent)} was made by a newer photodesk (format {version}; this one reads up to"
            f" {migrations.VERSION}). Update photodesk to open it."
        )
    return int(version)


def _shown_aspect(transform: str, width: int, height: int) -> float:
    width, height = Transform.from_text(transform).size((width, height))
    return width / height


def _fold_column(value: str | bytes | None) -> str:
    return fold(value.decode(errors="replace") if isinstance(value, bytes) else value or "")
