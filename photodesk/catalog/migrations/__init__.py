"""Migrations define the library's format, with one SQL file for each version.

A released step never changes, and uses nothing from the rest of photodesk, which does change.
"""

import sqlite3
from collections.abc import Iterator
from importlib import resources

from photodesk.catalog.migrations import format_2

APPLICATION_ID = 0x50446B31
VERSION = 2


def script(version: int) -> str:
    """Return the SQL that leads from the version before to this one."""
    return resources.files(__name__).joinpath(f"format_{version}.sql").read_text("utf-8")


def apply(db: sqlite3.Connection, version: int) -> None:
    """Bring a database from this version to the newest. Call it in a transaction, with foreign keys off."""
    format_2.add_functions(db)
    for step in range(version + 1, VERSION + 1):
        for statement in _statements(script(step)):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {VERSION}")


def _statements(sql: str) -> Iterator[str]:
    """Split a script into statements, since `executescript` would commit the transaction first."""
    statement = ""
    for line in sql.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
