from datetime import date

import pytest

from photodesk.library.edits import people
from photodesk.library.edits.keeping_out import keep_out_question
from photodesk.library.exports import casting
from photodesk.library.summaries.overview import overview
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind
from photodesk.model.query import parse
from tests.libraries import LISBON, PARIS, fill, found, reading
from tests.models import show_faces

DAY = 24 * 60
YEAR = 365 * DAY
TODAY = date(2029, 1, 10)


@pytest.fixture
def family(library):
    """Ada and Ben are at home for four years, Kim is there alone, and in the first year all go to Paris."""
    at_home = [
        reading(year * YEAR + day * 9 * DAY + minute, *names, position=LISBON)
        for year in range(4)
        for day in range(7)
        for minute, names in ((0, ("Ada", "Ben")), (30, ("Kim",)))
    ]
    fill(library, at_home + [reading(100 * DAY + 200 * n, position=PARIS) for n in range(16)])
    ids = library.call(lambda state: {name: person for person, name in state.index.people.names.items()})
    library.call(people.set_facts, ids["Kim"], "{}", born="2023")
    return ids


def memories(library):
    return {card.title: card for card in library.call(overview, TODAY).get("Memories", [])}


def answer(library, text):
    library.call(lambda state: next(keep_out_question(state, [], text)).apply(state, []))


def test_a_trip_a_year_a_child_and_a_couple_are_offered(library, family):
    cards = memories(library)
    assert {"Paris", "The year 2027", "Kim growing up"} <= cards.keys()
    assert cards.keys() & {"Ada and Ben over the years", "Ben and Ada over the years"}
    assert found(library, cards["Kim growing up"].query) == found(library, "person:Kim")
    assert len(found(library, cards["Paris"].query)) == 16


def test_a_person_who_is_kept_out_is_on_no_card_and_in_no_memory_even_when_merged(library, family):
    answer(library, "be")
    library.call(people.merge, family["Ben"], family["Kim"])
    unwelcome = set(found(library, "person:Kim"))
    for cards in library.call(overview, TODAY).values():
        for card in cards:
            assert not unwelcome & {card.cover, *card.highlights, *found(library, card.query)}
    assert list(memories(library)) == ["Paris", "The year 2024"]


def test_a_period_is_kept_out_and_let_back_in(library, family):
    answer(library, "August 2024")
    assert "Paris" not in memories(library)
    assert found(library, "is:keptout") == found(library, "date:2024-08")
    assert library.call(lambda state: [each.title for each in keep_out_question(state, [], "")]) == [
        "August 2024"
    ]
    answer(library, "")
    assert "Paris" in memories(library)
    answer(library, "summer 2024")
    assert found(library, "is:keptout") == found(library, "date:2024-06..2024-08")
    with pytest.raises(PhotodeskError, match="Type a name, or a period"):
        answer(library, "nobody")


def test_a_movie_of_a_summary_takes_a_clip_from_each_event_before_a_second(library):
    fill(
        library,
        [reading(day * 9 * DAY + n, kind=Kind.VIDEO, rating=3 - day) for day in range(3) for n in (0, 9)],
    )
    clips = library.call(casting.best_clips, found(library), 15)
    assert library.call(casting.in_story_order, clips, parse("")) == [1, 3, 5]


def test_an_unnamed_photo_of_a_person_who_is_kept_out_is_kept_out_too(library):
    names = ["Ada", "Ben"] * 5
    fill(
        library,
        [reading(n * 9 * DAY, name) if n < 8 else reading(n * 9 * DAY) for n, name in enumerate(names)],
    )
    show_faces(library, {n + 1: [name] for n, name in enumerate(names)})
    answer(library, "Ada")
    assert found(library, "is:keptout") == [1, 3, 5, 7, 9]


def test_at_their_event_unnamed_photos_are_kept_out_but_not_those_of_others(library):
    fill(library, [reading(n, *names) for n, names in enumerate([["Ada"], ["Ben"], []] * 6)])
    answer(library, "Ada")
    assert found(library, "-is:keptout") == found(library, "person:Ben")


def test_videos_make_no_memory(library):
    fill(library, [reading(0), *(reading(n, kind=Kind.VIDEO) for n in range(1, 30))])
    assert not memories(library)
