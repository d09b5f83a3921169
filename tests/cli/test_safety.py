import errno
import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from photodesk.library.core import backups
from photodesk.library.edits import naming
from photodesk.media import volumes
from photodesk.media.writing import files
from photodesk.model.errors import PhotodeskError
from tests.files import fail_with, write_photo
from tests.libraries import fill, names, reading


@pytest.fixture
def photodesk(photodesk, folder):
    """The library has one photo of Ada, and a manual backup."""
    photodesk("import", write_photo(folder / "a.jpg"))
    photodesk("tag", "Ada", folder)
    photodesk("backup")
    return photodesk


def people(photodesk):
    return [person["name"] for person in photodesk.json("list")[0]["people"]]


def test_a_change_is_backed_up_by_itself(photodesk):
    assert [backup["kind"] for backup in photodesk.json("restore", "--list")] == ["manual", "automatic"]


def test_after_damage_the_newest_edit_comes_back(photodesk, folder):
    photodesk("tag", "Ben", folder)
    (photodesk.library / "library.db").write_text("nonsense" * 1000)
    photodesk("restore")
    assert people(photodesk) == ["Ada", "Ben"]


def test_restore_sets_the_current_library_aside_and_can_be_taken_back(photodesk, folder):
    photodesk("tag", "Ben", folder)
    [result] = photodesk.json("restore")
    assert people(photodesk) == ["Ada"]
    photodesk("restore", f"{result['set_aside']}/library.db")
    assert people(photodesk) == ["Ada", "Ben"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: b"x" * 5000, lambda data: data[:9000]])
def test_a_damaged_library_is_never_overwritten_and_the_backup_is_offered(photodesk, folder, damage):
    database = photodesk.library / "library.db"
    database.write_bytes(broken := damage(database.read_bytes()))
    assert photodesk("tag", "Ben", folder) == 1
    assert ("photodesk restore" in photodesk.err, photodesk.err.count("\n")) == (True, 1)
    assert photodesk("restore") == 0
    assert [path.read_bytes() for path in photodesk.library.glob("set-aside/*/library.db")] == [broken]
    assert people(photodesk) == ["Ada"]


def test_a_bad_backup_is_refused_before_anything_moves(photodesk, folder):
    assert photodesk("restore", folder / "a.jpg") == 1
    assert (people(photodesk), (photodesk.library / "set-aside").exists()) == (["Ada"], False)


def test_old_automatic_backups_thin_out_and_manual_ones_stay(photodesk):
    for hours in range(1, 24 * 365, 5):
        made = datetime.now(UTC) - timedelta(hours=hours)
        (photodesk.library / "backups" / f"{made:%Y%m%dT%H%M%S.%fZ}-automatic.db").touch()
    backups.back_up(photodesk.library, kind=backups.AUTOMATIC)
    kept = backups.list_backups(photodesk.library)
    assert len(kept) <= sum(backups.KEPT.values())
    assert datetime.now(UTC) - kept[-1].made > timedelta(days=120)
    assert "manual" in {backup.kind for backup in kept}


def test_a_full_disk_gives_one_error_and_loses_nothing(library):
    fill(library, [reading(minute) for minute in range(2000)])
    library.call(naming.tag, [1], "Ada")
    library.call(lambda state: state.db.execute("PRAGMA max_page_count = 1").fetchall())
    with pytest.raises(PhotodeskError, match="disk is full"):
        library.call(naming.tag, list(range(1, 2001)), "Ada")
    assert sum(map(len, names(library))) == 1


def flip_a_bit_in_an_index(database):
    with closing(sqlite3.connect(database)) as db:
        [page] = db.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'files_by_name'").fetchone()
    data = bytearray(database.read_bytes())
    data[data.index(b"a.jpg", (page - 1) * 4096)] ^= 1
    database.write_bytes(data)


def test_damage_in_an_index_is_told_and_never_backed_up(photodesk, folder):
    photodesk("tag", "Ben", folder)
    before = photodesk.json("restore", "--list")
    flip_a_bit_in_an_index(photodesk.library / "library.db")
    assert (photodesk("tag", "Cleo", "person:Ada"), "is damaged" in photodesk.err) == (1, True)
    assert (photodesk("backup"), photodesk.json("restore", "--list")) == (1, before)
    assert photodesk.json("restore")[0]["backup"] == before[0]["backup"]
    assert (photodesk("check"), people(photodesk)) == (0, ["Ada", "Ben"])


def test_check_offers_and_restore_takes_the_newest_backup_that_is_sound(photodesk, folder):
    [manual] = (each.path for each in backups.list_backups(photodesk.library) if each.kind == "manual")
    older = manual.rename(manual.with_name("20200102T120000.000000Z-automatic.db"))
    for path in (photodesk.library / "library.db", *older.parent.glob("*.db")):
        if path != older:
            flip_a_bit_in_an_index(path)
    assert (photodesk("check"), "backup of 2020-01-0" in photodesk.err) == (1, True)
    assert photodesk.json("restore")[0]["backup"] == str(older)


def test_names_outlive_the_librarys_disk_in_the_second_place(photodesk, folder, tmp_path):
    assert (photodesk("check"), "--second-place" in photodesk.err) == (0, True)
    photodesk("backup", "--second-place", tmp_path / "drive")
    assert (photodesk("check"), photodesk.err) == (0, "")
    away = (tmp_path / "drive").rename(tmp_path / "away")
    assert (photodesk("tag", "Ben", folder), (tmp_path / "drive").exists()) == (0, False)
    away.rename(tmp_path / "drive")
    photodesk("rescan")
    shutil.rmtree(photodesk.library)
    assert (photodesk("restore"), people(photodesk)) == (0, ["Ada", "Ben"])


@pytest.fixture
def drive(photodesk, folder, tmp_path):
    """The drive is the second place, and only an automatic backup knows of Ben."""
    photodesk("backup", "--second-place", tmp_path / "drive")
    photodesk("tag", "Ben", folder)
    return tmp_path / "drive"


def test_no_fresh_library_takes_the_place_of_a_lost_one(photodesk, folder, drive):
    newest = max(drive.glob("*/*.db"))
    shutil.rmtree(photodesk.library)
    for command in (["import", folder], ["check"], ["list"]):
        assert photodesk(*command) == 1
        assert "is gone" in photodesk.err and newest.name in photodesk.err
    assert (photodesk("restore"), people(photodesk)) == (0, ["Ada", "Ben"])


@pytest.mark.parametrize("is_unplugged", [False, True])
def test_a_library_that_starts_anew_leaves_the_earlier_backups_alone(photodesk, folder, drive, is_unplugged):
    earlier = {path.read_bytes() for path in drive.glob("*/*.db")}
    shutil.rmtree(photodesk.library)
    if is_unplugged:
        drive.rename(drive.with_name("away"))
        assert (photodesk("list"), "cannot be reached" in photodesk.err) == (1, True)
    assert (photodesk("restore", "--empty"), photodesk("import", folder)) == (0, 0)
    if is_unplugged:
        assert not drive.exists()
        drive.with_name("away").rename(drive)
        photodesk("rescan")
    assert earlier < {path.read_bytes() for path in drive.glob("*/*.db")}
    assert len(list(drive.iterdir())) == 2


def test_a_damaged_librarys_last_state_outlasts_a_new_start(photodesk, folder):
    photodesk("tag", "Ben", folder)
    (photodesk.library / "library.db").write_text("nonsense" * 1000)
    photodesk("restore", "--empty"), photodesk("import", folder)
    [kept] = photodesk.library.glob("backups/*-before-restore.db")
    assert (photodesk("restore", kept), people(photodesk)) == (0, ["Ada", "Ben"])


def test_a_copy_of_a_library_does_not_thin_out_the_originals_backups(photodesk, folder, drive, tmp_path):
    earlier = set(drive.glob("*/*.db"))
    photodesk.library = shutil.copytree(photodesk.library, tmp_path / "copy")
    photodesk("tag", "Cleo", folder)
    assert earlier < set(drive.glob("*/*.db"))


def test_a_second_place_that_cannot_be_written_is_reported(photodesk, folder, drive, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(backups.shutil, "copyfile", fail_with(errno.EROFS))
        for edit in (["tag", "Cleo", folder], ["untag", "Cleo", folder], ["undo"], ["redo"]):
            assert photodesk(*edit) == 0
            assert photodesk.err.count("stopped getting backups: Read-only") == 1
        for command in ("check", "rescan", "backup"):
            assert (photodesk(command), "stopped getting backups: Read-only" in photodesk.err) == (0, True)
        with pytest.raises(PhotodeskError, match="stopped getting backups"):
            backups.back_up_if_due(photodesk.library)
    photodesk("rescan")
    assert (photodesk("check"), photodesk.err) == (0, "")


def test_an_unplugged_second_place_is_reported_only_after_a_week(photodesk, folder, drive):
    drive.rename(drive.with_name("away"))
    photodesk("tag", "Cleo", folder)
    assert (photodesk("check"), photodesk.err) == (0, "")
    long_ago = time.time() - timedelta(days=8).total_seconds()
    os.utime(photodesk.library / "second-place-delay", (long_ago, long_ago))
    photodesk("tag", "Dan", folder)
    assert (photodesk("check"), "for 8 days" in photodesk.err) == (0, True)


@pytest.mark.parametrize("pattern", ["drive", "drive/*"])
def test_restoring_a_folder_takes_its_newest_sound_backup(photodesk, drive, tmp_path, pattern):
    [inner] = drive.iterdir()
    (inner / "29990101T000000.000000Z-automatic.db").write_text("nonsense")
    photodesk.library = tmp_path / "new computer"
    assert (photodesk("restore", *tmp_path.glob(pattern)), people(photodesk)) == (0, ["Ada", "Ben"])


def test_a_folder_with_no_backup_or_with_several_libraries_is_refused(photodesk, folder, drive, tmp_path):
    assert (photodesk("restore", folder), "no sound backup" in photodesk.err) == (1, True)
    shutil.copytree(next(drive.iterdir()), drive / "photodesk backups other")
    photodesk.library = tmp_path / "new computer"
    assert (photodesk("restore", drive), "several libraries" in photodesk.err) == (1, True)


def test_restoring_the_last_manual_backup_mentions_a_newer_one(photodesk, folder):
    assert (photodesk("restore"), photodesk.err) == (0, "")
    photodesk("tag", "Ben", folder)
    assert (photodesk("restore"), "newer automatic" in photodesk.err) == (0, True)


def test_two_libraries_can_share_a_second_place(photodesk, tmp_path):
    photodesk("backup", "--second-place", tmp_path / "drive")
    photodesk.library = tmp_path / "other"
    photodesk("backup", "--second-place", tmp_path / "drive")
    assert [len(list(each.iterdir())) for each in (tmp_path / "drive").iterdir()] == [1, 1]


def test_no_library_is_made_on_a_share_but_one_that_is_there_opens_without_a_log(
    photodesk, tmp_path, monkeypatch
):
    monkeypatch.setattr(volumes, "mounted", lambda: [volumes.Volume(tmp_path, volumes.Drive.NETWORK)])
    assert (photodesk("tag", "Ben", "person:Ada"), people(photodesk)) == (0, ["Ada", "Ben"])
    with closing(sqlite3.connect(photodesk.library / "library.db")) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    photodesk.library = tmp_path / "new"
    for command in (["list"], ["restore", "--empty"]):
        assert (photodesk(*command), "network drive" in photodesk.err, photodesk.library.exists()) == (
            1,
            True,
            False,
        )


def test_files_are_flushed_in_full_on_macos(folder, monkeypatch):
    calls, fcntl = [], pytest.importorskip("fcntl")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda descriptor, command: calls.append(command))
    monkeypatch.setattr(sys, "platform", "darwin")
    files.flush(write_photo(folder / "a.jpg")), files.flush_folder(folder)
    assert calls == [51, 51]


@pytest.mark.parametrize("query", [[""], [" "], ["", "is:photo"]])
def test_an_empty_query_exports_nothing(photodesk, tmp_path, query):
    assert (photodesk("export", *query, tmp_path / "out"), (tmp_path / "out").exists()) == (1, False)
    assert photodesk("export", "-is:removed", tmp_path / "out") == 0


def test_reports_name_their_files_in_json_and_on_standard_error(photodesk, folder, tmp_path):
    write_photo(tmp_path / "card" / "b.jpg"), (tmp_path / "card" / "notes.txt").touch()
    [report] = photodesk.json("import", "--copy-to", folder, tmp_path / "card")
    assert (report["safe_to_format"], len(report["only_on_card"]), "notes.txt" in photodesk.err) == (
        False,
        1,
        True,
    )
    photodesk("import", folder), folder.rename(tmp_path / "away")
    assert photodesk.json("rescan")[0]["lost_folders"] == [str(folder)]
