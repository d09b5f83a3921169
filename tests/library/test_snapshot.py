"""An index that starts from a saved snapshot is the index that would be built afresh."""

from random import Random

import pytest

from photodesk.catalog import change_log, columns
from photodesk.demo.family import simulate_family
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import adjusting, events, naming, organizing, positions, rating, times
from photodesk.library.index import snapshot
from photodesk.model.change import Table
from tests.libraries import PARIS, fill, fill_with_family, found, names, reading
from tests.library.agreement import assert_agrees_with_rebuilt


@pytest.fixture(autouse=True)
def every_library_is_large(monkeypatch):
    monkeypatch.setattr(snapshot, "WORTH_KEEPING", 1)


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_imports_and_restarts(tmp_path, seed):
    random = Random(seed)
    edits = [
        (naming.tag, "Zed"),
        (naming.finish,),
        (rating.rate, 3),
        (adjusting.rotate, 1),
        (organizing.toggle_removed,),
        (times.set_time, 1.7e9, 0),
        (positions.set_position, PARIS),
        (events.rename_event, "Party"),
    ]
    with Library(tmp_path) as library:
        fill_with_family(library, simulate_family(seed, photos=80))
    for run in range(5):
        with Library(tmp_path) as library:
            fill(library, [reading(run, "Ben", offset=120)])
            for edit, *rest in random.sample(edits, 4):
                library.call(edit, random.sample(range(1, 81), 2), *rest)
            library.call(OpenLibrary.undo)
            library.call(assert_agrees_with_rebuilt)


def test_only_what_changed_after_the_snapshot_is_read(tmp_path, monkeypatch):
    with Library(tmp_path) as library:
        fill(library, [reading(minute * 600) for minute in range(9)])
        found(library)
    with Library(tmp_path) as library:  # This run never builds the index, so the snapshot falls behind.
        fill(library, [reading(5)])
        library.call(lambda state: state.edit("Title", state.changes(Table.EVENT_MARKS, {(10,): (1, "New")})))
    read, load = [], columns.load
    monkeypatch.setattr(columns, "load", lambda db, photos=None: read.append(photos) or load(db, photos))
    with Library(tmp_path) as library:
        assert found(library, "event:New") == [1, 10]
        assert read == [[10]]
        library.call(assert_agrees_with_rebuilt)


@pytest.mark.parametrize("damage", ["another history", "junk"])
def test_a_snapshot_that_does_not_fit_is_not_used(tmp_path, damage):
    for name in ("Ada", "Ben"):
        with Library(tmp_path / name) as library:
            fill(
                library,
                [
                    reading(0, name),
                    reading(1, "Cleo") if name == "Ada" else reading(1),
                    reading(2, "Cleo") if name == "Ben" else reading(2),
                ],
            )
            found(library)
    (tmp_path / "Ben" / snapshot.FILE).write_bytes(
        b"junk" if damage == "junk" else (tmp_path / "Ada" / snapshot.FILE).read_bytes()
    )
    with Library(tmp_path / "Ben") as library:
        assert names(library) == [["Ben"], [], ["Cleo"]]


def test_a_small_library_forgets_its_change_log(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "WORTH_KEEPING", 100)
    monkeypatch.setattr(change_log, "KEPT", 0)
    with Library(tmp_path) as library:
        fill(library, [reading(0), reading(1)])
        library.call(rating.rate, [1, 2], 3)
    with Library(tmp_path) as library:
        assert library.call(lambda state: state.db.execute("SELECT count(*) FROM change_log").fetchone()) == (
            1,
        )
        assert len(found(library, "rating:3")) == 2
