"""Each program's catalog is held to the same promises."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from photodesk.library import browsing
from photodesk.library.edits import albums, naming, organizing
from photodesk.library.queries.records import records
from photodesk.model.photo import REJECTED
from photodesk.model.query import parse
from tests.files import bag, picture, sidecar, write_photo, xmp
from tests.libraries import LISBON, add, found, listing, rescan, sync, who
from tests.switching.writers import (
    FACE,
    WRITERS,
    Item,
    write_apple,
    write_digikam,
    write_lightroom,
    write_shotwell,
)

every_program = pytest.mark.parametrize("write", WRITERS)


def photo(folder, name, **facts):
    return Item(write_photo(folder / name, "2020:01:01 10:00:00"), **facts)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@every_program
def test_every_fact_comes_in_and_the_catalog_is_left_as_it_was(library, folder, tmp_path, write):
    whole = photo(
        folder,
        "a.jpg",
        people=("Zoë O'Neil",),
        guessed=("Ben",),
        keywords=(("Nature", "Birds"),),
        album=("Trips", "Lisbon"),
        title="A <title>",
        caption="A caption",
        position=LISBON,
        flag=1,
    )
    rest = (
        photo(folder, "b.jpg", stars=3),
        photo(folder, "c.jpg", flag=-1),
        photo(folder, "d.jpg", trashed=True),
    )
    catalog = write(tmp_path / "catalog", [whole, *rest])
    before = contents(tmp_path / "catalog")
    assert not add(library, catalog).skipped
    sync(library)
    assert contents(tmp_path / "catalog") == before

    by_name = {record.name: record for record in listing(library)}
    record = by_name.pop("a.jpg")
    [named] = record.people
    left, top, width, height = FACE
    assert (named.name, named.box) == ("Zoë O'Neil", pytest.approx((left, top, left + width, top + height)))
    assert (record.title, record.caption, record.favourite) == ("A <title>", "A caption", True)
    assert record.taken.wall == datetime(1999, 6, 5, 14, 30)
    assert record.keyword_paths == ((("Birds",),) if write is write_apple else (("Nature", "Birds"),))
    assert record.albums == (() if write is write_digikam else ("Lisbon",))
    assert record.position == (None if write is write_shotwell else pytest.approx(LISBON))
    stars = (0, 0) if write is write_apple else (3, REJECTED)
    assert {name: each.rating for name, each in by_name.items()} == dict(
        zip(["b.jpg", "c.jpg"], stars, strict=True)
    )


@every_program
def test_importing_again_takes_what_is_new_and_undoes_no_edit(library, folder, tmp_path, write):
    first = photo(folder, "a.jpg", people=("Ada", "Ben"), album=("Trip",), title="Theirs")
    add(library, write(tmp_path / "catalog", [first]))
    ids = found(library)
    library.call(naming.untag, ids, "Ben")
    library.call(organizing.set_title, ids, "Mine")
    if write is not write_digikam:
        library.call(albums.take_out_of_album, ids, "Trip")

    first.people = ("Ada", "Ben", "Cleo")
    report = add(library, write(tmp_path / "catalog", [first, photo(folder, "b.jpg", people=("Dan",))]))
    assert report.added == 1
    assert who(library) == {"a.jpg": ["Ada", "Cleo"], "b.jpg": ["Dan"]}
    [record] = listing(library, "Ada")
    assert (record.title, record.albums) == ("Mine", ())


@pytest.mark.parametrize("write", [write_apple, write_lightroom])
def test_an_album_keeps_its_folder_and_its_order(library, folder, tmp_path, write):
    items = [
        photo(folder, f"{n}.jpg", album=("Trips", "Rome"), taken=datetime(2001, 1, n)) for n in (1, 3, 2)
    ]
    add(library, write(tmp_path / "catalog", items))
    ordered = library.call(records, library.call(browsing.view, parse("album:Rome")).ids)
    assert [record.name for record in ordered] == ["2.jpg", "3.jpg", "1.jpg"]
    assert [card.title for card in library.call(browsing.album_shelves)["Trips"]] == ["Rome"]


@pytest.mark.parametrize("write", [write_apple, write_digikam])
def test_a_hidden_photo_stays_hidden(library, folder, tmp_path, write):
    add(library, write(tmp_path / "catalog", [photo(folder, "a.jpg", hidden=True), photo(folder, "b.jpg")]))
    assert [record.name for record in listing(library)] == ["b.jpg"]
    assert [record.name for record in listing(library, "is:hidden")] == ["a.jpg"]


def test_changes_that_are_only_in_the_write_ahead_log_count(library, folder, tmp_path):
    catalog = write_lightroom(tmp_path / "catalog", [photo(folder, "a.jpg", caption="Old")])
    with closing(sqlite3.connect(catalog, isolation_level=None)) as running:
        running.executescript("PRAGMA journal_mode = WAL; UPDATE AgLibraryIPTC SET caption = 'New'")
        add(library, catalog)
    assert [record.caption for record in listing(library)] == ["New"]


def test_photos_that_moved_with_their_catalog_are_found(library, tmp_path):
    write_lightroom(
        tmp_path / "old", [photo(tmp_path / "old" / "Pictures" / "2020", "a.jpg", people=("Ada",))]
    )
    (tmp_path / "old").rename(tmp_path / "new")
    assert not add(library, tmp_path / "new" / "Family.lrcat").skipped
    assert who(library) == {"a.jpg": ["Ada"]}


@pytest.mark.parametrize("write", [write_lightroom, write_digikam, write_shotwell])
def test_a_folder_that_moved_far_is_recognized_when_it_is_added(library, folder, tmp_path, write):
    items = [photo(folder / "Rome", name, people=("Ada",)) for name in ("a.jpg", "b.jpg")]
    catalog = write(tmp_path / "catalog", items)
    moved = shutil.move(folder / "Rome", tmp_path / "far" / "away" / "Rome")
    write_photo(moved / "b.jpg", "2011:02:03 04:56:07", quality=30)  # Only its name is the same.
    assert len(add(library, catalog).skipped) == 2
    add(library, moved)
    assert who(library) == {"a.jpg": ["Ada"], "b.jpg": []}


@every_program
def test_an_entry_does_not_name_a_new_photo_under_its_files_name(library, folder, tmp_path, write):
    item = photo(folder, "a.jpg", people=("Ada",), taken=datetime(2020, 1, 1, 10))
    add(library, write(tmp_path / "catalog", [item]), folder)
    item.path.rename(folder / "b.jpg"), rescan(library)
    write_photo(item.path, "2024:01:01 10:00:00", image=picture("newcomer")), rescan(library)
    assert who(library) == {"a.jpg": [], "b.jpg": ["Ada"]}


@every_program
def test_a_damaged_catalog_is_refused_and_its_names_stay(library, folder, tmp_path, write):
    add(library, catalog := write(tmp_path / "catalog", [photo(folder, "a.jpg", people=("Ada",))]))
    [database] = contents(tmp_path / "catalog")
    database.write_bytes(database.read_bytes()[:5000])
    [problem] = rescan(library).skipped
    assert (problem.path, "damaged" in problem.cause) == (catalog, True)
    assert who(library) == {"a.jpg": ["Ada"]}


def test_a_portrait_that_lightroom_shows_as_the_camera_meant_is_not_turned(library, folder, tmp_path):
    item = Item(write_photo(folder / "a.jpg", orientation=6), is_portrait=True)
    add(library, write_lightroom(tmp_path / "catalog", [item]))
    assert [(record.size, record.transform.orientation) for record in listing(library)] == [((40, 60), 1)]


def test_of_two_catalogs_the_newer_wins_and_the_older_adds_to_it(library, folder, tmp_path):
    old = photo(folder, "a.jpg", people=("Ada",), caption="Old", title="Polaroid 1978")
    os.utime(backup := write_lightroom(tmp_path / "a", [old]), (1e9, 1e9))
    add(library, backup)
    add(library, write_lightroom(tmp_path / "b", [Item(old.path, people=("Ben",), caption="Sharp")]))
    assert who(library) == {"a.jpg": ["Ada", "Ben"]}
    assert [(record.title, record.caption) for record in listing(library)] == [("Polaroid 1978", "Sharp")]


def test_a_catalogs_changes_still_arrive_once_we_have_written_a_sidecar(library, folder, tmp_path):
    item = photo(folder, "a.jpg", caption="One", stars=2)
    add(library, write_digikam(tmp_path / "catalog", [item])), sync(library)
    write_digikam(tmp_path / "catalog", [Item(item.path, caption="Two", stars=4)])
    rescan(library), sync(library)
    assert [(record.caption, record.rating) for record in listing(library)] == [("Two", 4)]
    assert b"Two" in sidecar(item.path).read_bytes()


def test_what_a_deleted_catalog_said_does_not_give_way_to_the_file(library, folder, tmp_path):
    path = write_photo(folder / "a.jpg", gps=(10, 10), xmp=xmp(bag("dc:description", "Old")))
    sidecar(path).write_bytes(xmp(bag("dc:subject", "sea")))
    add(
        library,
        catalog := write_digikam(tmp_path / "catalog", [Item(path, caption="New", position=LISBON)]),
        folder,
    )
    catalog.unlink(), rescan(library)
    assert [(record.caption, record.position) for record in listing(library)] == [
        ("New", pytest.approx(LISBON))
    ]
