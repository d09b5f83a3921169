"""These tests cover corrections, events, places, stacks and duplicates."""

import shutil

import pytest

from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import events, naming, organizing, positions, questions, rating, times
from photodesk.library.imports.importing import rescan
from photodesk.library.queries import headings, views
from photodesk.library.suggestions import suggesting
from photodesk.model.capture import TimeSource
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind, Position
from photodesk.model.query import parse
from tests.files import picture, write_photo
from tests.libraries import LISBON, PARIS, SINTRA, add, fill, found, listing, names, oldest_first, reading

DAY = 24 * 60


def answer(library, question, photos, text, choice=0):
    library.call(lambda state: list(question(state, photos, text))[choice].apply(state, photos))


def sections(library, query=""):
    oldest_first(library)
    view = library.call(views.view, parse(query))
    ids = (view.ids[view.span(n)] for n in range(len(view.sections)))
    return [(library.call(headings.heading, view, some).title, some.tolist()) for some in ids]


def when(library):
    return {record.id: record.taken and str(record.taken) for record in listing(library)}


def test_corrections_survive_reading_everything_again(library, folder):
    add(library, path := write_photo(folder / "a.jpg", "2019:07:01 10:00:00", gps=(1, 1)))
    answer(library, questions.date_question, [1], "about 1980-85")
    answer(library, questions.position_question, [1], "lisb")
    write_photo(path, "2019:07:01 10:00:00", gps=(1, 1), comment="edited")
    library.call(lambda state: state.db.execute("UPDATE files SET stamp = ''"))
    rescan(library, Job())
    [record] = listing(library, "date:1983")
    assert (str(record.taken), record.taken.source, record.place) == (
        "1980–1985",
        TimeSource.USER,
        "Lisbon, Portugal",
    )


def test_a_selection_keeps_its_spacing_and_is_one_step(library):
    fill(library, [reading(0), reading(90), reading(None)])
    answer(library, questions.date_question, [1, 2, 3], "1 Jan 2020 08:00")
    assert when(library) == {
        1: "1 January 2020, 08:00",
        2: "1 January 2020, 09:30",
        3: "1 January 2020, 08:00",
    }
    library.call(OpenLibrary.undo)
    answer(library, questions.date_question, [1, 2], "2020-03-04")
    assert when(library) == {1: "4 March 2020, 10:00", 2: "4 March 2020, 11:30", 3: None}
    with pytest.raises(PhotodeskError, match="between 1800"):
        library.call(times.shift, [1], 1e12)


def test_matching_a_clock_moves_that_cameras_trip_only(library):
    slow = [reading(minute, camera="Old") for minute in (-65, 0, 400 * DAY)]
    fill(library, [reading(0, camera="Phone", position=PARIS), *slow])
    answer(library, questions.clock_question, [2, 1], "")
    assert [when(library)[photo][-5:] for photo in (1, 2, 3, 4)] == ["10:00", "10:00", "11:05", "10:00"]


def test_the_eiffel_tower_is_in_paris_and_a_town_can_be_narrowed(library):
    fill(library, [reading(0), reading(1)])
    answer(library, questions.position_question, [1], "48.8584 N, 2.2945 E")
    answer(library, questions.position_question, [2], "paris, texas")
    assert [record.place for record in listing(library)] == ["Paris, France", "Paris, United States"]


def test_a_position_is_proposed_only_from_minutes_away_and_stays_a_proposal(library):
    fill(library, [reading(0, position=LISBON), reading(5), reading(300), reading(600, position=LISBON)])
    assert (found(library, "is:placeable"), found(library, "is:unplaced")) == ([2], [2, 3])
    library.call(positions.accept_proposals, [2, 3])
    assert [record.position for record in listing(library)[1:3]] == [pytest.approx(LISBON), None]


def test_a_track_places_a_camera_that_knows_no_zone_even_across_the_date_line(library, folder):
    points = "".join(
        f'<trkpt lat="-16.8" lon="{lon}"><time>2024-05-11T{clock}Z</time></trkpt>'
        for lon, clock in ((179.99, "21:55:00"), (-179.97, "22:05:00"))
    )
    (folder / "a.gpx").write_text(
        f'\n<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1"><trk>{points}</trk></gpx>'
    )
    fill(library, [reading(0), reading(200)])
    positions.load_tracks(library, [folder / "a.gpx"], None)
    assert [record.position for record in listing(library)] == [
        pytest.approx((-16.8, -179.99), abs=1e-4),
        None,
    ]
    with pytest.raises(PhotodeskError, match="clock"):
        positions.load_tracks(library, [folder / "a.gpx"], None)


def test_events_keep_their_shape_through_later_imports_and_suggestions_follow(library):
    fill(library, [reading(0, "Ada"), reading(60), reading(120, "Ben"), reading(9 * DAY), reading(None)])
    library.call(events.rename_event, [1], "Morning")
    library.call(events.split_event, [3])
    library.call(events.merge_events, [3, 4, 5])
    library.call(events.rename_event, [4], "Party")
    fill(library, [reading(-5), reading(125), reading(20 * DAY)])
    assert sections(library)[:2] == [("Morning", [6, 1, 2]), ("Party", [3, 7, 4, 5])]
    assert found(library, "event:PARTY") == [3, 7, 4, 5]
    assert [s.name for s in library.call(suggesting.suggest, [5], 5, "event")[0]] == ["Ben"]


def test_an_event_of_any_selection_leaves_the_rest_and_undoes(library):
    fill(library, [reading(0), reading(1), reading(2), reading(None), reading(None)])
    before = sections(library)
    library.call(events.make_event, [2, 4], "Scans")
    assert [ids for _, ids in sections(library)] == [[1, 3], [2, 4], [5]]
    library.call(OpenLibrary.undo)
    assert sections(library) == before


def test_a_named_place_takes_in_later_photos_of_the_spot_and_makes_the_rest_a_trip(library):
    away = [reading(10 * DAY + 600 * n, position=SINTRA if n < 3 else LISBON) for n in range(6)]
    fill(library, [reading(0, "Ada", position=PARIS), *away])
    answer(library, questions.place_name_question, [1], "Home")
    later = [reading(50 * DAY + 600 * n, position=Position(48.8585, 2.2951)) for n in range(6)]
    fill(library, [*later, reading(90 * DAY, position=Position(48.87, 2.33))])
    assert (found(library, "place:home"), found(library, "trip:sintra")) == (
        [1, *range(8, 14)],
        [*range(2, 8)],
    )
    assert (found(library, "trip:9"), listing(library)[0].place) == ([], "Home, Paris, France")
    assert [len(library.call(suggesting.suggest, [photo], 5, "location")[0]) for photo in (8, 14)] == [1, 0]
    answer(library, questions.place_name_question, [9], "Flat")
    assert len(found(library, "place:flat")) == 7


def test_stacks_and_what_naming_one_reaches(library):
    oldest_first(library)

    def shot(name, seconds, **more):
        return reading(seconds / 60, path=f"/p/{name}", camera="X", **more)

    pairs = (
        shot("a.CR2", 0, kind=Kind.RAW),
        shot("a.JPG", 0),
        shot("b.MOV", 59, kind=Kind.VIDEO),
        shot("b.HEIC", 60),
    )
    rest = (
        shot("IMG_1.jpg", 120),
        shot("IMG_E1.jpg", 120),
        *(shot(f"c{n}.jpg", 200 + n / 4) for n in range(3)),
    )
    fill(library, [*pairs, *rest, shot("old/a.CR2", 999, kind=Kind.RAW)])
    view = library.call(views.view, parse(""))
    assert (view.ids.tolist(), view.behind.tolist()) == ([2, 4, 6, 7, 10], [1, 0, 1, 2, 0])
    library.call(naming.tag, view.ids[:4], "Ada")
    assert found(library, "person:Ada") == [1, 2, 3, 4, 6, 7]


def test_copies_are_offered_and_nothing_is_removed(library, folder):
    original = picture("sea", (1200, 800))
    shutil.copy(write_photo(folder / "exact.jpg", "2019:07:01 09:00:00"), folder / "exact 2.jpg")
    write_photo(folder / "a" / "IMG_1.jpg", "2019:07:01 10:00:00", image=original)
    write_photo(
        folder / "b" / "IMG_1.jpg", "2019:07:01 10:00:00", image=original.resize((600, 400)), quality=50
    )
    write_photo(folder / "c" / "IMG_1.jpg", "2019:07:01 10:00:00", image=picture("other", (1200, 800)))
    write_photo(folder / "chat.jpg", image=original.resize((450, 300)))
    add(library, folder)
    widths = {record.id: record.width for record in listing(library)}
    assert [[widths[photo] for photo in ids] for _, ids in sections(library, "is:duplicate")] == [
        [60],
        [1200, 600, 450],
    ]
    assert len(widths) == 5


def test_removing_touches_no_file_survives_a_rescan_and_comes_back_with_its_names(library, folder):
    add(library, path := write_photo(folder / "a.jpg", "2019:07:01 10:00:00"))
    library.call(naming.tag, [1], "Ada")
    library.call(organizing.toggle_removed, [1])
    rescan(library, Job())
    assert (found(library), found(library, "is:removed"), path.exists()) == ([], [1], True)
    library.call(organizing.toggle_removed, [1])
    assert names(library) == [["Ada"]]


def test_taking_a_rejection_back_restores_the_stars(library):
    fill(library, [reading(0, rating=4)])
    library.call(rating.toggle_rejected, [1])
    library.call(rating.toggle_rejected, [1])
    assert listing(library)[0].rating == 4


def test_a_smaller_copy_does_not_take_the_original_along(library):
    fill(
        library,
        [
            reading(0, path="/a/x.cr2", kind=Kind.RAW),
            reading(0, path="/a/x.jpg"),
            reading(0, path="/b/x.jpg", size=(30, 20)),
        ],
    )
    library.call(organizing.toggle_removed, [3])
    assert found(library) == [1, 2]
