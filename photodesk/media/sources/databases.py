"""This module reads another program's SQLite database through a copy, so that it is never written."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from photodesk.media import disk
from photodesk.model.errors import UnreadableFile, cause

Database = sqlite3.Connection

_TRIES = 3
_PARTS = "", "-wal", "-journal"  # The last changes may be only in a log beside the database.


@contextmanager
def copy_of(path: Path) -> Iterator[Database]:
    """Open a copy. Even reading the original would make SQLite write its log into it."""
    with tempfile.TemporaryDirectory(prefix="photodesk-") as scratch:
        copy = Path(scratch, "catalog")
        if not any(_copy_at_rest(path, copy) for _ in range(_TRIES)):
            raise UnreadableFile("its program keeps writing to it; quit that program, and add it again")
        try:
            with closing(sqlite3.connect(copy)) as db:
                db.text_factory = lambda data: data.decode(errors="replace")
                db.execute("PRAGMA trusted_schema = OFF")
                yield db
        except sqlite3.Error as error:
            raise UnreadableFile(
                f"it is damaged, or from a version that cannot be read ({cause(error)})"
            ) from error


def columns_of(db: Database, table: str) -> list[str]:
    """Return the table's columns, or none if this version has no such table."""
    return [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", [table])]


def first_column(db: Database, table: str, *names: str) -> str:
    """Return the name that a column has in this version, or NULL to select in its place."""
    present = columns_of(db, table)
    return next((name for name in names if name in present), "NULL")


def _copy_at_rest(path: Path, copy: Path) -> bool:
    """Copy the database with its logs, and return whether all stayed the same meanwhile."""

    def stamps() -> dict[str, str]:
        return {
            part: disk.stamp_of(Path(f"{path}{part}").stat())
            for part in _PARTS
            if not part or disk.exists(Path(f"{path}{part}"))
        }

    before = stamps()
    for part in _PARTS:
        Path(f"{copy}{part}").unlink(missing_ok=True)
    for part in before:
        shutil.copyfile(f"{path}{part}", f"{copy}{part}")
    return stamps() == before
