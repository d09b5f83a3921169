"""After random edits, imports and undos, the live index agrees with one that is built afresh."""

from random import Random

import numpy as np
import pytest

from photodesk.demo.family import simulate_family
from photodesk.engine import ordering
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import METHODS
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import (
    adjusting,
    albums,
    events,
    keywords,
    naming,
    organizing,
    positions,
    rating,
    times,
)
from photodesk.library.edits.people import rename
from photodesk.library.index import snapshot
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import lookup
from photodesk.library.queries.head_start import warm_up
from photodesk.library.queries.map_data import map_points
from photodesk.library.queries.sidebar_tree import sidebar_tree
from photodesk.library.queries.views import view
from photodesk.library.suggestions import suggesting
from photodesk.library.summaries.traits import eligible
from photodesk.model.capture import DAY, HOUR, MINUTE
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind, Position
from photodesk.model.query import parse
from tests.files import write_photo
from tests.libraries import (
    LISBON,
    PARIS,
    SINTRA,
    add,
    family_readings,
    fill,
    fill_with_family,
    oldest_first,
    reading,
    rescan,
    store,
)
from tests.library import naive
from tests.library.agreement import assert_agrees_with_rebuilt, evidence

SPOTS = [None, LISBON, SINTRA, PARIS, Position(38.75, -9.2), Position(-40, -120)]
BOXES = ["Box 2", "box 02", "Box 10", "1987 Summer", "1987 Winter", "2020s"]
PAUSES = [0, 1, MINUTE, HOUR, 4 * HOUR, 9 * HOUR, 30 * HOUR, 9 * DAY]


def random_edit(state, random):
    index = state.index
    ids = index.photos.ids[index.photos.order].tolist()
    start = random.randrange(len(ids))
    photos = random.choice([ids[start : start + 1], ids[start : start + 6], random.sample(ids, 5)])
    some_time = np.nan_to_num(random.choice(index.photos.wall), nan=1.7e9) + random.choice(PAUSES)
    edit, *arguments = random.choice(
        [
            (naming.tag, random.choice(["Ada", "Ben", "Zed"])),
            (naming.reject, random.choice(list(index.people.names))),
            (naming.finish,),
            (rating.rate, 3),
            (adjusting.rotate, 1),
            (organizing.toggle_removed,),
            (organizing.toggle_hidden,),
            (albums.set_in_album, random.choice("AB"), random.random() < 0.7),
            (keywords.set_keywords, [random.choice([("A",), ("B", "A")])], random.random() < 0.7),
            (rating.toggle_favourite,),
            (times.set_time, some_time, 0),
            (times.set_time, some_time // DAY * DAY, random.choice([DAY, 30 * DAY])),
            (times.shift, random.choice([-1, 1]) * random.choice(PAUSES)),
            (times.revert,),
            (positions.set_position, random.choice(SPOTS)),
            (positions.revert,),
            (events.rename_event, random.choice(["Party", ""])),
            (events.make_event, "Walk"),
            (events.merge_events,),
            (events.split_event,),
            (events.regroup,),
            (events.name_place, random.choice(["Home", "Work", ""])),
        ]
    )
    try:
        edit(state, photos, *arguments)
    # Some random edits are refused, such as splitting an event at its first photo.
    except PhotodeskError as refusal:
        assert str(refusal)


def random_readings(library, random):
    """Return bursts, RAW pairs and lone photos near the library's own in time. Only some have an offset."""
    walls = library.call(lambda state: state.index.photos.wall.tolist())
    minute = (np.nan_to_num(random.choice(walls), nan=1.7e9) - 1715508000 + random.choice(PAUSES)) / 60
    about = {
        "position": random.choice(SPOTS),
        "offset": random.choice([None, None, 60, -300]),
        "camera": random.choice([None, "One", "Two"]),
        "albums": random.choice([[], ["A"], ["C"]]),
    }
    folder, step = f"/nowhere/{random.randrange(3)}/{random.randrange(10**9)}", random.choice(PAUSES) / 60
    made = [
        reading(minute + n * step, *random.sample(["Ada", "New"], n % 2), path=f"{folder}-{n}.jpg", **about)
        for n in range(random.randint(1, 5))
    ]
    box = random.choice(BOXES)
    scans = [
        reading(
            None, *random.sample(["Ada", "New"], n % 2), path=f"/nowhere/{box}/{random.randrange(10**9)}.jpg"
        )
        for n in range(random.randint(0, 6))
    ]
    return [*made, *scans, reading(minute, path=f"{folder}-0.nef", kind=Kind.RAW), reading(None, **about)]


@pytest.mark.parametrize("seed", range(5))
def test_edits_imports_and_undos_of_every_kind(library, seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(ordering, "MOST_INSERTED", random.choice([3, 1500]))
    family = simulate_family(seed, photos=300, people=9, years=random.choice([1, 3]), with_people=0.6)
    readings = family_readings(family, lambda number: number % 3 == 0)
    fill(library, random.sample(readings, len(readings)))
    warm_up(library)
    first = library.call(lambda state: state.index)
    for _ in range(45):
        kind = random.choice(["edit"] * 5 + ["undo", "undo", "redo", "import"])
        if kind == "import":
            store(library, random_readings(library, random))
        elif kind == "edit":
            library.call(random_edit, random)
        else:
            library.call(getattr(OpenLibrary, kind))
        library.call(assert_agrees_with_rebuilt)
    assert library.call(lambda state: state.index) is first


@pytest.mark.parametrize("seed", range(4))
def test_scans_that_are_edited_moved_and_renamed_between_restarts(tmp_path, folder, seed, monkeypatch):
    random, top = Random(seed), folder / "Attic"
    monkeypatch.setattr(snapshot, "WORTH_KEEPING", 1)
    monkeypatch.setattr(ordering, "MOST_INSERTED", random.choice([3, 1500]))
    for number in range(16):
        write_photo(top / BOXES[number % 4] / f"scan{number}.jpg")
    for run in range(3):
        with Library(tmp_path / "scans") as library:
            add(library, top)
            library.call(naming.tag, [1, 5, 6], "Ada")
            warm_up(library)
            for step in range(12):
                kind, name = (
                    random.choice(["edit", "edit", "undo", "file", "folder", "root"]),
                    f"{run}-{step}",
                )
                boxes = sorted(top.iterdir())
                if kind == "edit":
                    library.call(random_edit, random)
                elif kind == "undo":
                    library.call(OpenLibrary.undo)
                elif kind == "file":
                    random.choice(sorted(top.glob("*/*.jpg"))).rename(random.choice(boxes) / f"{name}.jpg")
                elif kind == "folder":
                    random.choice(boxes).rename(top / f"{name} {random.choice(BOXES)}")
                else:
                    top = top.rename(folder / f"{name} {random.choice(BOXES)}")
                add(library, top)
                library.call(assert_agrees_with_rebuilt)


def test_the_order_of_import_changes_nothing_that_shows(tmp_path):
    readings = family_readings(simulate_family(1, photos=400, people=9), lambda number: number % 3 == 0)
    shown = []
    for name, order in (("in order", readings), ("shuffled", Random(0).sample(readings, len(readings)))):
        with Library(tmp_path / name) as library:
            fill(library, order)
            shown.append(library.call(_shown, [each.digest for each in order]))
    assert shown[0] == shown[1]


def _shown(state, digests):
    def named(ids):
        return [digests[photo - 1] for photo in ids]

    everything, ids = view(state, parse("")), state.index.photos.ids
    branches = sidebar_tree(state, [("trips",), ("places",), ("people",), ("events", "2020")])
    suggestions = suggesting.suggest(state, everything.ids[::7], count=1)
    return (
        named(everything.ids),
        everything.sections.tolist(),
        [
            (node.title, node.photos, node.cover and named([node.cover]))
            for each in branches.values()
            for node in each
        ],
        [[(round(score, 4), reason) for _, score, reason in each] for each in suggestions],
        map_points(state, parse(""), True).route.tolist(),
        named(ids[eligible(state, ids)]),
    )


def test_an_operation_sees_what_an_import_has_just_stored(library):
    oldest_first(library)
    fill(library, [reading(0), reading(2)])
    assert library.call(view, parse("")).ids.tolist() == [1, 2]
    store(library, [reading(1, "Ada")])
    assert library.call(view, parse("")).ids.tolist() == [1, 3, 2]
    assert library.call(view, parse("person:Ada")).ids.tolist() == [3]


def test_a_reader_sees_what_the_writer_has_done_since_its_last_operation(library):
    fill_with_family(library, simulate_family(3, photos=120, people=9))
    random = Random(3)
    with Library(library.folder, write=False) as reader:
        warm_up(reader)
        for _ in range(40):
            library.call(random_edit, random)
            reader.call(assert_agrees_with_rebuilt)
        library.call(rename, 1, "Eve")
        reader.call(assert_agrees_with_rebuilt)


@pytest.mark.parametrize("new_name", ["other.jpg", "edits/scan-edited.jpg"])
def test_an_undated_file_leaves_its_stack_when_it_is_renamed(library, folder, new_name):
    add(library, *(write_photo(folder / name, None).parent for name in ("scan.jpg", "scan-edited.jpg")))
    assert len(library.call(view, parse(""))) == 1
    (folder / "edits").mkdir()
    (folder / "scan-edited.jpg").rename(folder / new_name)
    rescan(library)
    assert len(library.call(view, parse(""))) == 2
    library.call(assert_agrees_with_rebuilt)


def test_an_edit_relabels_only_the_events_around_it(library):
    fill_with_family(library, simulate_family(2, photos=2000, years=4))
    before = library.call(lambda state: state.index.names.event.copy())
    library.call(organizing.toggle_removed, [1000])
    library.call(events.rename_event, [500], "Party")
    changed = np.flatnonzero(library.call(lambda state: state.index.names.event) != before)
    assert {499, 999} <= set(changed.tolist())
    assert set(before[changed].tolist()) <= {before[499], before[999]}


@pytest.mark.parametrize("seed", range(6))
def test_names_agree_with_the_naive_formulas(library, seed):
    random, family = Random(seed), simulate_family(seed, photos=110, people=9, with_people=0.6)
    fill_with_family(library, family, lambda number: number % 3 == 0)
    fill(library, [reading(None), reading(None, "Ada", position=PARIS), reading(5, "Ben"), reading(6)])
    warm_up(library)
    library.call(_play, random, family.names)


def _play(state, random, names):
    index = state.index
    ids = index.photos.ids.tolist()
    history, at = [[set(index.names.people_in(row).tolist()) for row in range(len(ids))]], 0
    for step in range(90):
        kind = random.choice(["tag", "tag", "tag", "remove", "reject", "undo", "undo", "redo"])
        if kind == "undo":
            if state.undo():
                at -= 1
        elif kind == "redo":
            if state.redo():
                at += 1
        else:
            rows = random.sample(range(len(ids)), random.choice([1, 1, 3, 30]))
            named = [set(people) for people in history[at]]
            if _edit(state, kind, random, names, [ids[row] for row in rows], [named[row] for row in rows]):
                history[at + 1 :], at = [named], at + 1
        if step % 15 == 14:
            _compare(state, history[at], [*random.sample(range(len(ids)), 10), len(ids) - 1, len(ids) - 2])


def _edit(state, kind, random, names, photos, expected):
    if kind == "tag":
        change = naming.tag(state, photos, name := random.choice(names))
        for people in expected:
            people.update(lookup.spelled_like(state, name))
        return change
    person = random.choice(list(state.index.people.in_photos()))
    if kind == "remove" or all(person in people for people in expected):
        for people in expected:
            people.discard(person)
    return getattr(naming, "remove_name" if kind == "remove" else kind)(state, photos, person)


def _compare(state, named, rows):
    live, rebuilt = state.index, LibraryIndex(state.db)
    assert [set(live.names.people_in(row).tolist()) for row in range(len(named))] == named
    everyone = np.arange(rebuilt.names.person_count)
    one, other = (evidence(Ask(index.names, np.sort(rows), everyone)) for index in (live, rebuilt))
    assert np.allclose(one, other)
    for row in rows:
        for method, expected in naive.scores(live, named, row).items():
            for index in (live, rebuilt):
                scores = METHODS[method](Ask(index.names, np.array([row]))).scores[0]
                assert {p: s for p, s in enumerate(scores) if s} == pytest.approx(expected), (method, row)
