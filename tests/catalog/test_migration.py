"""A library that version 0.1.0 made opens whole. format_1/make.py says how it was made."""

import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from photodesk.catalog import journal, migrations, photos
from photodesk.cli.output import record_fields
from photodesk.library.core import backups, health
from photodesk.library.core.library import Library
from photodesk.library.core.locking import writer_lock
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.queries.records import records
from photodesk.model.change import Table
from photodesk.model.errors import LibraryInUse, PhotodeskError
from tests.files import people, sidecar, write_json, xmp
from tests.libraries import found, rescan, sync, who, who_in_files

RELEASED = Path(__file__).with_name("format_1")


@pytest.fixture
def old(tmp_path, folder):
    """Return the library's folder. Its photos are in `folder`, with the times that it knows."""
    shutil.copytree(RELEASED / "photos", folder, dirs_exist_ok=True)
    (library := tmp_path / "old").mkdir()
    dump = (RELEASED / "library.sql").read_text("utf-8")
    with closing(sqlite3.connect(library / "library.db")) as db:
        db.executescript(dump.replace(b"/photos".hex().upper(), bytes(folder).hex()))
        db.executescript(f"PRAGMA application_id = {migrations.APPLICATION_ID}; PRAGMA user_version = 1")
        for path, stamp in db.execute("SELECT path, stamp FROM files"):
            os.utime(path, ns=(int(stamp.split(":")[1]),) * 2)
    return library


ADDED_FIELDS = ("hidden", "favourite", "keyword_paths", "lens", "transform", "quality", "name", "title")


@pytest.fixture
def listings(folder):
    """Return what 0.1.0 listed, first as the library was left and then after each undo."""
    lines = (RELEASED / "listings.jsonl").read_text("utf-8").replace("/photos", str(folder)).splitlines()
    return list(map(json.loads, lines))


def listed(library):
    fields = map(record_fields, library.call(records, list(range(1, 9))))
    return [{name: value for name, value in each.items() if name not in ADDED_FIELDS} for each in fields]


def test_format_1_is_frozen():
    digest = hashlib.sha256(migrations.script(1).encode()).hexdigest()
    assert digest == "06c54373c08d58bad7fb266ed051a8e6417d96e312905288e0d7637122cb6298"


def test_format_1_is_the_schema_that_the_release_made(old):
    with closing(sqlite3.connect(":memory:")) as frozen, closing(sqlite3.connect(old / "library.db")) as made:
        frozen.executescript(migrations.script(1))
        schemas = [set(db.execute("SELECT name, sql FROM sqlite_schema")) for db in (frozen, made)]
    assert schemas[0] == schemas[1]


@pytest.mark.parametrize("scanned", [False, True])
def test_every_step_of_history_is_undone_and_redone_as_the_release_would(old, listings, scanned):
    with Library(old) as library:
        if scanned:
            report = rescan(library)
            assert (report.added, report.updated, report.corrected, report.warnings) == (0, 0, [], [])
        assert health.check_health(library).faults == []
        for expected in listings:
            assert listed(library) == expected
            library.call(OpenLibrary.undo)
        for expected in listings[-2::-1]:
            library.call(OpenLibrary.redo)
            assert listed(library) == expected
        assert library.call(OpenLibrary.redo).label == "Name Ben in 1 photo"


def test_the_files_of_added_folders_are_not_hashed_again(old, folder):
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        db.execute(
            "UPDATE photos SET digest = CAST('not what hashing would give' || id AS BLOB) WHERE id < 8"
        )
    with Library(old) as library:
        report = rescan(library)
    assert (report.already_there, report.updated, report.added) == (8, 0, 0)


def test_what_format_1_kept_in_one_place_is_told_apart(old):
    with Library(old) as library:
        assert [found(library, query) for query in ("is:hidden is:archived", "is:archived")] == [[4], [6]]
        assert library.call(lambda state: journal.rows_of(state.db, Table.REACTIONS)) == {(7, "Eve"): (0, 1)}
        assert len(library.call(lambda state: photos.reactions(state.db))) == 3


@pytest.mark.parametrize(
    ("stored", "origin", "is_guess"),
    [
        ("TAKEOUT", "Google Takeout", False),
        ("KPHOTOALBUM", "KPhotoAlbum", False),
        ("KPHOTOALBUM_UNBACKED", "KPhotoAlbum, which may only know when the file was made or sent", True),
    ],
)
def test_a_time_from_an_organizer_keeps_its_origin(old, stored, origin, is_guess):
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        db.execute("DELETE FROM times")
        db.execute("UPDATE photos SET time_source = ? WHERE id = 1", [stored])
    with Library(old) as library:
        [record] = library.call(records, [1])
    assert (record.taken.origin, record.taken.is_guess) == (origin, is_guess)


def test_its_sidecars_are_merged_into_and_corrections_in_them_are_followed(old, folder):
    with Library(old) as library:
        library.call(naming.tag, [1], "Ben"), sync(library)
        assert who_in_files(library, folder / "trip")["a.jpg"] == ["Ada", "Ben", "Cleo"]
        sidecar(folder / "trip/a.jpg").write_bytes(xmp(people("Ada", "Ben", "Clio")))
        rescan(library)
        assert who(library)["a.jpg"] == ["Ada", "Ben", "Clio"]


def replace_in(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.mark.parametrize("follow", [rescan, sync])
@pytest.mark.parametrize(
    ("old_name", "expected"),
    [("Ada", ["Ben", "Cleo", "Zed"]), ("Cleo", ["Ada", "Ben", "Zed"])],
    ids=["ours", "theirs"],
)
def test_a_correction_from_before_the_first_scan_is_followed(old, folder, old_name, expected, follow):
    replace_in(path := sidecar(folder / "trip/a.jpg"), f">{old_name}<", ">Zed<")
    with Library(old) as library:
        library.call(naming.tag, [1], "Ben")
        assert [each.cause for each in follow(library).corrected] == [f"−{old_name}, +Zed"]
        sync(library)
        assert (who(library)["a.jpg"], old_name in path.read_text()) == (expected, False)


def test_so_are_a_rating_and_a_correction_that_moved_with_its_photo(old, folder):
    before, after = folder / "trip/a.jpg", folder / "trip/z.jpg"
    replace_in(sidecar(before), ">Ada<", ">Zed<"), replace_in(sidecar(before), ">4<", ">2<")
    before.rename(after), sidecar(before).rename(sidecar(after))
    with Library(old) as library:
        rescan(library)
        assert who(library, "rating:2") == {"z.jpg": ["Cleo", "Zed"]}


def test_a_name_that_format_1_failed_to_write_is_not_taken_for_a_correction(old, folder):
    sidecar(folder / "trip/a.jpg").write_bytes(xmp(people("Cleo")))
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        db.execute("INSERT INTO unsynced (photo) VALUES (1)")
    with Library(old) as library:
        assert (rescan(library).corrected, who(library)["a.jpg"]) == ([], ["Ada", "Cleo"])


@pytest.mark.parametrize("archived", [False, True])
def test_takeouts_locked_folder_is_hidden_from_the_first_listing(old, folder, archived):
    write_json(folder / "takeout/f.jpg.json", archived=archived, inLockedFolder=True)
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        db.execute("UPDATE photos SET archived = ? WHERE id = 6", [archived])
    with Library(old, write=False) as library:
        assert found(library, "is:hidden") == [4, 6]
    [backup] = [each.path for each in backups.list_backups(old) if each.kind == "format-1"]
    backups.restore(old, backup)
    with Library(old) as library:
        assert found(library, "is:hidden") == [4, 6]


def test_an_archived_photo_whose_json_is_unplugged_is_hidden_until_it_is_read(old, folder):
    away = (folder / "takeout").rename(folder / "away")
    with Library(old) as library:
        assert found(library, "is:hidden") == [4, 6]
        away.rename(folder / "takeout"), rescan(library)
        assert found(library, "is:hidden") == [4]


def test_it_is_backed_up_first_and_that_backup_can_be_restored(old, listings):
    with Library(old) as library:
        library.call(naming.tag, [1], "Zed")
    [backup] = [each.path for each in backups.list_backups(old) if each.kind == "format-1"]
    backups.restore(old, backup)
    with Library(old) as library:
        assert listed(library) == listings[0]


def test_a_migration_that_fails_leaves_the_library_as_it_was(old, monkeypatch):
    script = migrations.script
    monkeypatch.setattr(migrations, "script", lambda version: script(version) + "NONSENSE;\n")
    with closing(sqlite3.connect(old / "library.db")) as db:
        before = list(db.iterdump())
        with pytest.raises(PhotodeskError, match="cannot be opened"):
            Library(old)
        assert list(db.iterdump()) == before


def test_a_reader_does_not_migrate_under_a_running_older_version(old):
    with writer_lock(old, 0), pytest.raises(LibraryInUse):
        Library(old, write=False)


def test_what_the_release_misread_is_taken_back_at_the_first_scan(old):
    with closing(sqlite3.connect(old / "library.db")) as db, db:
        db.execute("UPDATE photos SET caption = 'OLYMPUS DIGITAL CAMERA' WHERE id = 1")
        db.execute("INSERT INTO people VALUES (6, 'Unbekannt', 'unbekannt')")
        db.execute("INSERT INTO found_names (photo, person, source) VALUES (1, 6, 'XMP in the file')")
    with Library(old) as library:
        [before] = library.call(records, [1])
        rescan(library)
        [after] = library.call(records, [1])
    assert (before.caption, after.caption) == ("OLYMPUS DIGITAL CAMERA", None)
    assert {named.name for named in before.people} ^ {named.name for named in after.people} == {"Unbekannt"}
