import base64
import re
from functools import partial
from itertools import chain
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter

from photodesk.demo.family import simulate_family
from photodesk.engine.summary.choosing import Weights
from photodesk.library import editing
from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming, organizing, rating
from photodesk.library.exporting import Wording, write_page
from photodesk.library.exports import publishing
from photodesk.library.queries import occasions
from photodesk.library.summaries import albums, sharing
from photodesk.library.summaries.overview import overview
from photodesk.library.summaries.summary import Summary, SummaryOptions, begin_summary
from photodesk.model.capture import wall_time
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind
from tests.files import scenery, write_photo
from tests.libraries import LISBON, add, fill, fill_with_family, found, reading

DAY = 24 * 60


def picked(library, summary):
    return [pick.photo for pick in library.call(summary.picks)]


@pytest.fixture
def summary(library):
    fill_with_family(library, simulate_family(photos=300, people=10, with_people=0.7))
    made = library.call(Summary, found(library), 12)
    library.call(made.picks)
    return made


def test_of_each_burst_the_sharp_bright_shot_is_taken(library, folder):
    for burst in range(4):
        good = Image.fromarray(np.random.default_rng(burst).integers(0, 256, (9, 12, 3), np.uint8)).resize(
            (480, 360), Image.NEAREST
        )
        shots = good.filter(ImageFilter.GaussianBlur(5)), ImageEnhance.Brightness(good).enhance(0.1), good
        for at, image in enumerate(shots):
            write_photo(folder / f"{burst}-{at}.jpg", f"2024:05:12 1{burst}:00:0{at}", image=image)
    add(library, folder, thumbnails=False)
    assert picked(library, begin_summary(library, found(library), 4, Job())) == found(library, '"-2.jpg"')


def test_what_stays_out(library):
    out = [
        {"rating": -1},
        {"kind": Kind.VIDEO},
        {"archived": True},
        {"path": "/a/Screenshot_1.png"},
        {"path": "/a/IMG_7.PNG", "size": (1170, 2532)},
    ]
    fill(library, [reading(0), *(reading(at, **each) for at, each in enumerate(out, 1))])
    assert picked(library, library.call(Summary, found(library), 6)) == [1]


def test_the_picks_stand_for_every_photo_once(library, summary):
    assert sum(pick.stands_for for pick in library.call(summary.picks)) == 300
    assert all(pick.reason for pick in library.call(summary.picks))


@pytest.mark.parametrize(
    "change", [Summary.remove, Summary.swap, lambda summary, state, photos: rating.rate(state, photos, -1)]
)
def test_one_change_leaves_the_rest_alone(library, summary, change):
    before = picked(library, summary)
    library.call(partial(change, summary), before[3:4])
    after = picked(library, summary)
    assert (set(before) - set(after), len(after)) == ({before[3]}, 12)


def test_pins_outlast_any_wish_and_a_larger_summary_holds_the_smaller(library, summary):
    before = picked(library, summary)
    summary.options = SummaryOptions(20)
    assert set(before) < set(picked(library, summary))
    other = min(set(range(1, 300)) - set(picked(library, summary)))
    library.call(summary.pin, [other])
    summary.options = SummaryOptions(2, Weights(0, 9, 0))
    assert other in picked(library, summary)


def test_a_saved_album_takes_in_new_photos_without_losing_any(library, summary):
    library.call(lambda state: next(albums.save_question(summary, "", state, [], "Best")).apply(state, []))
    library.call(editing.rename_album, "Best", "Finest")
    fill(library, [reading(900 * DAY + 40 * n) for n in range(50)])
    albums.take_in_newcomers(library, "Finest", Job())
    members = found(library, "album:Finest")
    assert (members[:12], len(members)) == (picked(library, summary), 14)
    assert library.call(albums.newcomers, "Finest") is None


def test_event_types_come_from_words_and_dates(library):
    fill(
        library,
        [
            reading(0, path="/a/Ski trip/1.jpg"),
            reading(9 * DAY, keywords=["Hochzeit"]),
            reading(9 * DAY + 1),
            reading(227 * DAY),
            reading(300 * DAY),
        ],
    )
    kinds = library.call(occasions.of_photos, np.arange(5), np.full(5, -1))
    assert kinds.tolist() == list(map(occasions.number, ["snow", "wedding", "wedding", "christmas", ""]))


def test_owners_likes_and_friends(library, tmp_path):
    fill(
        library,
        [
            reading(0, "Ben", artist="Ada", path="/a/1.jpg"),
            reading(1, camera="X", path="/a/2.jpg"),
            reading(2, path="/b/2.jpg"),
        ],
    )
    library.call(lambda state: next(sharing.owner_question(state, [2], "Cleo")).apply(state, [2]))
    (table := tmp_path / "social.csv").write_text(
        "Kind;Person;Target\nLike;Dev;b\\2.JPG\n;;\ncomment;Eve;b/2.jpg\nfriend;ben;Ada\n"
    )
    for _ in range(2):
        library.call(sharing.load_sharing_table, table)
    circle = library.call(sharing.circle, np.arange(3))
    assert [circle.names[owner] for owner in circle.owner[:2]] == ["Ada", "Cleo"]
    assert (circle.reactions.tolist(), circle.friends_shown.tolist()) == ([0, 0, 2], [1, 0, 0])
    assert library.call(library.call(Summary, [2, 3], 1).picks)[0][:2] == (3, "2 reactions")
    table.write_text("kind,person,target\nlike,Zed,1.jpg\nlike,Zed,2.jpg")
    with pytest.raises(PhotodeskError, match=r"Line 3 .* several photos"):
        library.call(sharing.load_sharing_table, table)
    assert library.call(sharing.circle, np.arange(3)).reactions[0] == 0


def test_the_overview_has_this_day_years_and_trips(library, summary):
    day = wall_time(library.call(lambda state: state.index.photos.wall[0])).date()
    shelves = library.call(overview, day.replace(year=2032))
    assert list(shelves) == ["Memories", "On this day", "Years", "Trips"]
    for card in chain(*shelves.values()):
        assert {card.cover, *card.highlights} <= set(found(library, card.query))


@pytest.mark.parametrize("private", [False, True])
def test_a_page_keeps_captions_as_text_and_names_out_unless_asked(library, folder, tmp_path, private):
    add(library, write_photo(folder / "a.jpg", "2024:05:12 10:00:00", gps=LISBON))
    library.call(naming.tag, [1], "Ada Byron")
    library.call(organizing.set_caption, [1], "<script>1 & 2")
    wording = Wording("<i>", captions=True, names_and_places=private)
    [made] = publishing.publish_as(library, [1], tmp_path / "a.html", wording, write_page, Job()).copies
    page = Path(made).read_text()
    assert "&lt;script&gt;1 &amp; 2" in page and "<i>" not in page
    assert ("Ada Byron" in page, "Lisbon" in page) == (private, private)
    assert b"Exif" not in base64.b64decode(re.search(r'base64,([^"]+)', page)[1])


def test_an_open_summary_keeps_its_days_when_a_photo_is_removed(library):
    fill(library, [reading(day * 24 * 60 + minute) for day in range(3) for minute in (0, 30)])
    summary = library.call(Summary, found(library), 3)
    library.call(organizing.toggle_removed, [2])
    reasons = [pick.reason for pick in library.call(summary.picks)]
    assert reasons == [f"Stands for {day} May 2024" for day in (12, 13, 14)]


def test_leaving_out_a_pick_brings_in_no_lesser_take_of_it(library, folder):
    for at in range(3):
        image = scenery(1).filter(ImageFilter.GaussianBlur(at / 2))
        write_photo(folder / f"take-{at}.jpg", f"2024:05:12 10:{at}0:00", image=image)
    write_photo(
        folder / "other.jpg", "2024:05:14 10:00:00", image=scenery(2).filter(ImageFilter.GaussianBlur(4))
    )
    add(library, folder)
    summary = begin_summary(library, found(library), 1, Job())
    assert picked(library, summary) == found(library, "take-0")
    library.call(summary.remove, found(library, "take-0"))
    assert picked(library, summary) == found(library, "other.jpg")
