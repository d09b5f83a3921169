from dataclasses import replace
from datetime import timedelta

import pytest

from photodesk.library import browsing, editing
from photodesk.library.browsing import Arrangement, Grouping
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.order import Order
from photodesk.model.photo import Kind
from photodesk.model.query import parse
from tests.files import write_json, write_photo
from tests.libraries import add, fill, found, listing, reading, rescan, sync

DAY = timedelta(days=1).total_seconds() / 60


def view(library, query="", **options):
    return library.call(browsing.view, parse(query), **options)


def titles(library, shown):
    spans = map(shown.span, range(len(shown.sections)))
    return [library.call(browsing.heading, shown, shown.ids[span.start : span.stop]).title for span in spans]


@pytest.fixture
def four(library):
    fill(library, [reading(2, path="/a/scan10.jpg", rating=2), reading(None, path="/b/Zoo.jpg", rating=-1)])
    fill(library, [reading(3, path="/a/scan2.jpg", rating=2), reading(1, path="/a/été.jpg")])
    library.call(editing.toggle_favourite, [3])
    return library


@pytest.mark.parametrize(
    ("order", "photos"),
    [("oldest", "4132"), ("newest", "3142"), ("name", "4312"), ("rating", "3142"), ("added", "4312")],
)
def test_each_order_is_the_same_in_a_list_and_in_a_view(four, order, photos):
    four.call(browsing.remember_order, parse(""), Order(order))
    assert four.call(browsing.find, parse(""), Order(order)).tolist() == list(map(int, photos))
    assert view(four).ids.tolist() == list(map(int, photos))


def test_each_view_keeps_its_own_order_under_any_filter(four):
    assert (view(four).order, view(four, "path:/a").order) == (Order.NEWEST, Order.OLDEST)
    four.call(browsing.remember_order, parse("path:/a rating:2.."), Order.NAME)
    assert (view(four).order, view(four, "is:favourite path:/a").order) == (Order.NEWEST, Order.NAME)


def test_rating_a_photo_does_not_move_it_under_the_cursor(four):
    four.call(browsing.remember_order, parse(""), Order.RATING)
    before = view(four)
    four.call(editing.rate, [4], 5)
    assert view(four, keep=before).ids.tolist() == before.ids.tolist()
    assert view(four).ids[0] == 4


def test_the_last_import_is_the_last_that_added_anything(library, folder):
    add(library, write_photo(folder / "a.jpg"))
    add(library, write_photo(folder / "b.jpg"), write_photo(folder / "c.jpg"))
    add(library, folder / "a.jpg")
    assert sorted(found(library, "is:lastimport")) == [2, 3]


def test_small_events_share_a_heading_and_zoom_out_to_months_and_years(library):
    party = [reading(200 * DAY + minute) for minute in range(0, 40, 5)]
    fill(library, [*(reading(day * DAY) for day in (0, 3, 40, 90, 400)), *party])
    library.call(browsing.remember_order, parse(""), Order.OLDEST)
    assert titles(library, view(library)) == [
        "May – August 2024",
        "Thursday 28 November 2024",
        "Monday 16 June 2025",
    ]
    months = view(library, arrangement=Arrangement(grouping=Grouping.MONTHS))
    assert titles(library, months)[:3] == ["May 2024", "June 2024", "August 2024"]
    assert titles(library, view(library, arrangement=Arrangement(grouping=Grouping.YEARS))) == [
        "2024",
        "2025",
    ]
    library.call(editing.rename_event, [3], "Sports day")
    assert "Sports day" in titles(library, view(library))


def test_years_of_a_photo_or_two_share_a_heading_and_a_busy_year_has_its_own(library):
    fill(
        library,
        [*(reading(-year * 365 * DAY) for year in (9, 7, 4)), *(reading(n * 9 * DAY) for n in range(14))],
    )
    assert titles(library, view(library)) == ["May – September 2024", "2015 – 2020"]


def test_a_live_photo_is_one_photo_in_a_view_and_two_files_in_a_list(library):
    fill(library, [reading(0, path="/a/IMG_1.HEIC"), reading(0, path="/a/IMG_1.MOV", kind=Kind.VIDEO)])
    fill(library, [reading(9, path="/a/IMG_2.MOV", kind=Kind.VIDEO)])
    for arrangement in (Arrangement(), Arrangement(stacked=False)):
        shown = view(library, arrangement=arrangement)
        assert (shown.ids.tolist(), shown.behind.tolist(), shown.library_size) == ([3, 1], [0, 0], 2)
    assert (view(library, "is:video").ids.tolist(), found(library, "is:live")) == ([3], [1])
    assert len(found(library)) == 3


def test_a_favourite_reaches_the_sidecar_and_undo_takes_it_back(library, folder, tmp_path):
    add(library, write_photo(folder / "a.jpg"))
    library.call(editing.toggle_favourite, [1])
    sync(library)
    assert ">True</photodesk:Favourite>" in (folder / "a.jpg.xmp").read_text()
    rescan(library)
    library.call(OpenLibrary.undo)
    sync(library)
    rescan(library)
    assert not listing(library)[0].favourite
    assert "Favourite" not in (folder / "a.jpg.xmp").read_text()


def test_a_favourite_in_google_photos_is_one_here(library, folder):
    write_photo(folder / "a.jpg")
    write_json(folder / "a.jpg.json", favorited=True)
    add(library, folder)
    assert found(library, "favourites") == [1]


def test_a_long_or_hidden_video_is_no_half_of_a_live_photo(library):
    long = replace(reading(0, path="/a/1.MOV", kind=Kind.VIDEO), duration=1800)
    hidden = reading(9, path="/a/2.MOV", kind=Kind.VIDEO, hidden=True)
    fill(library, [reading(0, path="/a/1.JPG"), long, reading(9, path="/a/2.JPG"), hidden])
    assert (view(library, "is:video").ids.tolist(), view(library, "is:hidden").ids.tolist()) == ([2], [4])
    assert found(library, "is:live") == []
