import sqlite3
from contextlib import closing

import pytest

from photodesk.catalog import schema
from photodesk.catalog.database import connect, transaction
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


def test_a_migration_is_backed_up_first_and_is_all_or_nothing(tmp_path, monkeypatch):
    with closing(connect(path := tmp_path / "library.db")) as db:
        add_person(db)
    with monkeypatch.context() as patch:
        patch.setattr(schema, "STEPS", (*schema.STEPS, "DELETE FROM people;\nNONSENSE"))
        with pytest.raises(sqlite3.Error):
            connect(path)
    [backup] = tmp_path.rglob("*format*.db")
    for copy in (path, backup):
        with closing(connect(copy)) as db:
            assert db.execute("SELECT name FROM people").fetchall() == [("Ada",)]


def test_an_exception_rolls_a_transaction_back(tmp_path):
    with closing(connect(tmp_path / "library.db")) as db:
        with pytest.raises(ZeroDivisionError), transaction(db):
            add_person(db)
            raise ZeroDivisionError
        assert not db.execute("SELECT * FROM people").fetchall()
