"""A survey that has caught up is the survey that would be taken afresh."""

from random import Random

import numpy as np
import pytest

from photodesk.demo.family import simulate_family
from photodesk.library.core import library
from photodesk.library.core import open_library as states
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.edits import naming, organizing, positions, rating, times
from photodesk.library.imports.intake import Arrival, take_in
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.index.snapshot import Snapshot
from tests.libraries import PARIS, fill, fill_with_family, found, names, reading


@pytest.fixture(autouse=True)
def every_library_is_large(monkeypatch):
    for module in (library, states):
        monkeypatch.setattr(module, "WORTH_KEEPING", 1)


def contents(snapshot):
    arrays = [
        *snapshot.columns.values(),
        np.sort(snapshot.names),
        snapshot.photos.ids,
        snapshot.event,
        *snapshot.stacks,
    ]
    return [array.tobytes() for array in (*arrays, snapshot.places.levels)], snapshot.places.places


@pytest.mark.parametrize("seed", range(3))
def test_after_random_edits_imports_and_restarts(tmp_path, seed):
    random = Random(seed)
    edits = [
        (naming.tag, "Zed"),
        (naming.finish,),
        (rating.rate, 3),
        (organizing.rotate, 1),
        (organizing.toggle_removed,),
        (times.set_time, 1.7e9, 0),
        (positions.set_position, PARIS),
    ]
    for run in range(4):
        with Library(tmp_path) as library:
            fill(library, [reading(run, "Ben")]) if run else fill_with_family(
                library, simulate_family(seed, photos=80)
            )
            for edit, *rest in random.sample(edits, 3):
                library.call(edit, random.sample(range(1, 81), 2), *rest)
            library.call(OpenLibrary.undo)
            live, fresh = library.call(
                lambda state: [Snapshot.of(state.db, each) for each in (state.index.snapshot, None)]
            )
            assert contents(live) == contents(fresh)
        assert contents(Snapshot.load(tmp_path)) == contents(fresh)


@pytest.mark.parametrize("damage", ["another history", "junk"])
def test_a_survey_that_does_not_fit_is_not_used(tmp_path, damage):
    for name in ("Ada", "Ben"):
        with Library(tmp_path / name) as library:
            fill(
                library,
                [
                    reading(0, name),
                    reading(1, *["Cleo"] * (name == "Ada")),
                    reading(2, *["Cleo"] * (name == "Ben")),
                ],
            )
            found(library)
    (tmp_path / "Ben/survey.npz").write_bytes(
        b"junk" if damage == "junk" else (tmp_path / "Ada/survey.npz").read_bytes()
    )
    with Library(tmp_path / "Ben") as library:
        assert names(library) == [["Ben"], [], ["Cleo"]]


def test_a_name_given_while_an_import_regroups_is_not_lost(library, monkeypatch):
    fill(library, [reading(0), reading(1), reading(2)])
    found(library)
    library.call(take_in, [Arrival(reading(3))], ImportReport())
    monkeypatch.setattr(
        LibraryIndex, "preparations", lambda index: [lambda: library.call(naming.tag, [2], "Ada")]
    )
    library.reload()
    assert names(library) == [[], ["Ada"], [], []]


def test_a_small_library_forgets_its_change_log(tmp_path, monkeypatch):
    monkeypatch.setattr(states, "WORTH_KEEPING", 100)
    with Library(tmp_path) as library:
        fill(library, [reading(0), reading(1)])
        library.call(rating.rate, [1, 2], 3)
    with Library(tmp_path) as library:
        assert library.call(lambda state: state.db.execute("SELECT count(*) FROM change_log").fetchone()) == (
            1,
        )
        assert len(found(library, "rating:3")) == 2
