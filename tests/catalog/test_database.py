import sqlite3
import time
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from photodesk.catalog import journal
from photodesk.catalog.copying import read_only_uri
from photodesk.catalog.database import connect, transaction
from photodesk.model.change import Change, RowChange, Table
from photodesk.model.errors import PhotodeskError


def add_person(db):
    db.execute("INSERT INTO people (name, caseless) VALUES ('Ada', 'ada')")


def test_a_library_from_a_newer_version_is_refused_untouched(tmp_path):
    with closing(connect(path := tmp_path / "library.db")) as db:
        db.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(PhotodeskError, match="newer photodesk"):
        connect(path)
    assert path.read_bytes() == before


def test_another_programs_database_is_refused(tmp_path):
    with closing(sqlite3.connect(path := tmp_path / "library.db")) as db:
        db.execute("CREATE TABLE items (id)")
    with pytest.raises(PhotodeskError, match="not a photodesk library"):
        connect(path)


def test_history_has_times_and_survives_a_new_column(tmp_path):
    with closing(connect(tmp_path / "library.db")) as db:
        journal.record(db, Change("Save", (RowChange(Table.SEARCHES, ("Hers",), None, ("person:Ada",)),)))
        assert db.execute("SELECT made_at FROM history").fetchone()[0] == pytest.approx(time.time(), abs=600)
        db.execute("DROP TABLE searches")
        db.execute("CREATE TABLE searches (sort TEXT DEFAULT 'oldest', query TEXT, name TEXT PRIMARY KEY)")
        journal.step(db, back=True), journal.step(db, back=False)
        assert db.execute("SELECT * FROM searches").fetchall() == [("oldest", "person:Ada", "Hers")]


def test_commits_are_flushed_in_full(tmp_path):
    with closing(connect(tmp_path / "library.db")) as db:
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")] == [2, 1]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\photos\a b.db"), "file:////nas/photos/a%20b.db?mode=ro"),
        (PureWindowsPath(r"E:\100%\a#.db"), "file:///E:/100%25/a%23.db?mode=ro"),
        (PurePosixPath("/backups/why?.db"), "file:///backups/why%3F.db?mode=ro"),
    ],
)
def test_a_backups_uri_has_no_authority(path, uri):
    assert read_only_uri(path) == uri


def test_an_exception_rolls_a_transaction_back(tmp_path):
    with closing(connect(tmp_path / "library.db")) as db:
        with pytest.raises(ZeroDivisionError), transaction(db):
            add_person(db)
            raise ZeroDivisionError
        assert not db.execute("SELECT * FROM people").fetchall()
