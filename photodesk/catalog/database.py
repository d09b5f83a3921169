"""Opening the database, bringing it up to date, and transactions."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from photodesk.catalog import backups, schema
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import fold, shown

Database = sqlite3.Connection
DatabaseError = sqlite3.Error

# With `id_list`, this passes any number of ids as one parameter.
IN_LIST = "IN (SELECT value FROM json_each(?))"


def id_list(ids: Iterable[int]) -> str:
    return json.dumps(list(map(int, ids)))


def connect(path: Path) -> Database:
    db = sqlite3.connect(path, isolation_level=None, timeout=30)
    try:
        version = _version(db, path)
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")  # a name that was shown survives a power cut
        if version < len(schema.STEPS):
            _migrate(db, path, version)
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA recursive_triggers = ON")  # or a row that REPLACE drops would go unnoticed
    except BaseException:
        db.close()
        raise
    db.create_function("fold", 1, _fold_column, deterministic=True)
    return db


@contextmanager
def transaction(db: Database, write: bool = True) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    try:
        yield
        db.execute("COMMIT")
    except BaseException:
        db.rollback()
        raise


def faults(db: Database) -> list[str]:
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
    if tables and application != schema.APPLICATION_ID:
        raise PhotodeskError(f"{shown(path)} is not a photodesk library.")
    if version > len(schema.STEPS):
        raise PhotodeskError(
            f"{shown(path.parent)} was made by a newer photodesk (format {version}; this one reads up to"
            f" {len(schema.STEPS)}). Update photodesk to open it."
        )
    return int(version)


def _migrate(db: Database, path: Path, version: int) -> None:
    if version:
        backups.write(db, path.parent, f"format-{version}")
    with transaction(db):
        # Asked again under the lock, since another process may have come first.
        for step in schema.STEPS[_version(db, path) :]:
            for statement in filter(str.strip, step.split(";\n")):
                db.execute(statement)
        db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {len(schema.STEPS)}")


def _fold_column(value: str | bytes | None) -> str:
    return fold(value.decode(errors="replace") if isinstance(value, bytes) else value or "")
