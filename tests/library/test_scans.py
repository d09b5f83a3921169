"""A folder of undated photos is an event, in file order, with any year in its name as a guess."""

import numpy as np
import pytest

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import METHODS
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import events, naming, times
from photodesk.library.exports.exporting import ExportOptions, Folders, export
from photodesk.library.queries.headings import heading
from photodesk.library.queries.records import records
from photodesk.library.queries.views import view
from photodesk.library.suggestions import suggesting
from photodesk.model.capture import DAY, TimeSource
from photodesk.model.errors import PhotodeskError
from photodesk.model.periods import parse_period
from photodesk.model.query import parse
from tests.files import write_photo
from tests.libraries import START, add, fill, found, oldest_first, reading, rescan
from tests.library.agreement import assert_agrees_with_rebuilt


def scans(folder, *names):
    return [reading(None, path=f"/nowhere/{folder}/{name}.jpg") for name in names]


def sections(state):
    """Return each section of the grid as its title, the first of its details, and its files' names."""
    shown, made = view(state, parse("")), []
    for ids in np.split(shown.ids, shown.sections[1:]):
        title, details = heading(state, shown, ids)
        names = " ".join(record.files[0].path.stem for record in records(state, ids))
        made.append((title, details.split("  ·  ")[0], names))
    return made


def date(library, photos, text):
    start, end = parse_period(text)
    library.call(times.set_time, photos, start, end - start)


def test_folders_and_their_files_are_in_natural_order(library):
    box = scans("Box 2", "scan10", "Scan2b", "scan2", "scan009")
    fill(library, [*scans("Box 10", "b", "a"), *box, *scans("1987 Summer", "c")])
    assert library.call(sections) == [
        ("1987 Summer", "Probably 1987", "c"),
        ("Box 2", "4 photos", "scan2 Scan2b scan009 scan10"),
        ("Box 10", "2 photos", "a b"),
    ]
    assert (
        found(library, "event:summer") == found(library, "date:1987") == found(library, "is:guessed") == [7]
    )


def test_only_added_folders_lend_their_year(library, folder):
    write_photo(folder / "1980s" / "Attic" / "a.jpg")
    add(library, folder / "1980s" / "Attic")
    assert library.call(sections) == [("Attic", "1 photo", "a")]
    add(library, folder)
    assert library.call(sections) == [("Attic", "Probably 1980–1989", "a")]
    library.call(assert_agrees_with_rebuilt)


@pytest.mark.parametrize("added", ["", "Box"])
def test_the_title_and_the_year_follow_a_renamed_folder(library, folder, added):
    for name in ("scan10", "scan2"):
        write_photo(folder / "Box" / f"{name}.jpg")
    add(library, folder / added)
    assert library.call(sections) == [("Box", "2 photos", "scan2 scan10")]
    (folder / "Box").rename(folder / "Xmas 1974")
    add(library, folder / "Xmas 1974")
    rescan(library)
    assert library.call(sections) == [("Xmas 1974", "Probably 1974", "scan2 scan10")]
    library.call(assert_agrees_with_rebuilt)


def test_a_real_date_outranks_the_folder_and_the_order_lasts(library):
    oldest_first(library)
    fill(library, [*scans("1987", "10", "9"), *scans("Box", "1"), reading(0, path="/nowhere/1987/dated.jpg")])
    assert library.call(records, [4])[0].taken.wall == START
    before = library.call(sections)
    date(library, [1, 2, 3], "1974")
    assert library.call(sections)[:2] == [("1987", "1974", "9 10"), ("Box", "1974", "1")]
    assert not found(library, "is:guessed")
    library.call(OpenLibrary.undo)
    assert library.call(sections) == before
    library.call(times.set_time, [1, 2], 100 * DAY, 0)
    assert library.call(sections)[0][2] == "9 10"


def test_the_years_that_the_user_gives_within_one_folder_title_their_events(library):
    fill(library, scans("Box", "a", "b", "c"))
    date(library, [2], "1974")
    assert [(title, names) for title, _, names in library.call(sections)] == [("1974", "b"), ("Box", "a c")]


def test_the_user_can_rename_and_split_a_folders_event(library):
    fill(library, scans("Box", "10", "9", "8"))
    library.call(events.rename_event, [1], "Wedding")
    library.call(events.split_event, [2])
    assert library.call(sections) == [("Wedding", "1 photo", "8"), ("Box", "2 photos", "9 10")]


def test_the_guess_never_becomes_a_fact(library, folder, tmp_path):
    add(library, write_photo(folder / "1987" / "a.jpg").parent)
    [record] = library.call(records, [1])
    assert record.taken.source == TimeSource.FOLDER_NAME and record.description().taken is None
    with pytest.raises(PhotodeskError, match="no time to shift"):
        library.call(times.shift, [1], DAY)
    export(library, [1], tmp_path / "out", ExportOptions(with_metadata=True, folders=Folders.DATE), Job())
    assert b"1987" not in (tmp_path / "out" / "Undated" / "a.jpg").read_bytes()


@pytest.mark.parametrize("box", ["Box", "1987"])
def test_neighbouring_scans_suggest_their_people(library, box):
    numbers = sorted(range(1, 41), key=str)
    fill(library, scans(box, *(f"scan{number}" for number in numbers)))
    photo = {number: at for at, number in enumerate(numbers, 1)}
    library.call(naming.tag, [photo[8], photo[9]], "Ada")
    library.call(naming.tag, [photo[30], photo[31], photo[32]], "Ben")
    near_ada, near_ben = library.call(suggesting.suggest, [photo[10], photo[29]], count=1)
    best = [(name, reason) for name, _, reason in (*near_ada, *near_ben)]
    assert best == [("Ada", "1 photo earlier"), ("Ben", "1 photo later")]


@pytest.mark.parametrize("method", ["time-neighboring", "day", "fading-hour", "season"])
def test_scans_are_no_neighbours_of_new_years_day_or_of_another_folder(library, method):
    noon = (START.replace(month=1, day=1, hour=12, minute=0) - START).total_seconds() / 60
    named = reading(None, "Ada", path=f"/nowhere/{START.year} a/1.jpg")
    fill(library, [named, *scans(f"{START.year} a", "2"), *scans(f"{START.year} b", "3"), reading(noon)])
    scores = library.call(lambda state: METHODS[method](Ask(state.index.names, np.arange(1, 4))).scores)
    assert scores.any(axis=1).tolist() == [True, False, False]
