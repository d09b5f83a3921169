from datetime import datetime

import numpy as np
import pytest

from photodesk.library import browsing, editing
from photodesk.library.analysis import scenes
from photodesk.library.edits import organizing, people
from photodesk.library.queries import mentions, terms, typed_names
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Kind, Position
from photodesk.model.query import joined
from tests.libraries import LISBON, PARIS, START, fill, found, reading

SYDNEY = Position(-33.857, 151.215)


def photo(name, day, *people, **facts):
    minutes = (datetime.fromisoformat(day) - START).total_seconds() / 60
    return reading(minutes, *people, path=f"/nowhere/{name}.jpg", **facts)


@pytest.fixture
def family(library):
    fill(
        library,
        [
            photo("one", "2019-07-12", "Zoë Park", position=PARIS, rating=5),
            photo("two", "2020-01-03", "Zoë Park", "Ben", position=SYDNEY),
            photo("three", "2021-02-04", "Ben", "Cleo", position=LISBON, rating=4, caption="A red kite"),
            photo("four", "2021-04-02", "Ben", position=LISBON, kind=Kind.VIDEO),
            photo("five", "2021-12-25", "April Stone", caption="Ben took this on vacation"),
            photo("bench_12021", "2023-09-09", "Cleo", rating=1, caption="No entry"),
            photo("scan_2021", "2024-01-01", "An"),
        ],
    )
    return library


@pytest.mark.parametrize(
    ("query", "photos"),
    [
        ("2021", "3457"),
        ("april 2021", "4"),
        ("april", "45"),
        ("April Stone", "5"),
        ("02/04/2021", "34"),
        ("2019 - 2020", "12"),
        ("from 2019 to 2020", "12"),
        ("2019 and 2023", "16"),
        ("christmas", "5"),
        ("summer", "12"),
        ("zoe and ben", "2"),
        ("Zoë & Ben", "2"),
        ("zoe or cleo", "1236"),
        ("zoe, april stone or cleo", "12356"),
        ("zoe or cleo in lisbon", "3"),
        ("zoe in 2019 or ben in lisbon", "134"),
        ("person:Zoe or person:Cleo", "1236"),
        ("zoe without ben", "1"),
        ("zoe - ben", "1"),
        ("april stone but not ben", "5"),
        ("ben without zoe and cleo", "45"),
        ("ben without cleo in portugal", "4"),
        ("photos of ben", "2345"),
        ("ben and cleo in lisbon, february 2021", "3"),
        ("paris and sydney", "12"),
        ("paris, australia", ""),
        ("5 stars", "1"),
        ("four stars or more", "13"),
        ("4+ stars with ben", "3"),
        ("videos from lisbon", "4"),
        ("ben's videos", "4"),
        ("red kite", "3"),
        ("benc", "6"),
        ('"ben"', "23456"),
        ("an", "7"),
        ("show me pictures of zoe", "12"),
        ("either zoe or cleo", "1236"),
        ("neither zoe nor ben", "567"),
        ("only ben", "4"),
        ("ben and cleo alone", "3"),
        ("our trip to lisbon", "34"),
        ("2019 2020", "12"),
        ("paris, lisbon", "134"),
        ("february 2021 4 stars", "3"),
        ("july 5 stars", "1"),
        ("no location", "567"),
        ("zoe or lisbon rating:4", "3"),
        ("no entry", "6"),
        ("-(zoe or ben)", "67"),
        ('date:"april 2021"', "4"),
    ],
)
def test_plain_words_find_what_they_say(family, query, photos):
    assert found(family, query) == list(map(int, photos))
    assert found(family, joined(family.call(browsing.read_pieces, query))) == list(map(int, photos))


@pytest.fixture
def with_scenes(family, monkeypatch):
    """Every description fits the second and the last photo."""
    monkeypatch.setattr(scenes, "can_search", lambda state: True)
    monkeypatch.setitem(terms._RANKED, "looks", lambda state, text: np.array([0, 1, 0, 0, 0, 0, 2.0]))
    return family


@pytest.mark.parametrize(
    ("query", "pieces"),
    [
        ("zoe in a helicopter", ["person:zoe", 'looks:"a helicopter"']),
        ("black and white dog on a beach in 2020", ['looks:"black and white dog on a beach"', "date:2020"]),
        ("red car", ['looks:"red car"']),
        ("kite", ['"kite"']),
        ("a kite", ['(looks:"a kite" OR "kite")']),
        ("cat", ['(looks:cat OR "cat")']),
        ("IMG_0001", ['"IMG_0001"']),
        ("zoe without hats", ["person:zoe", "-looks:hats"]),
    ],
)
def test_words_that_match_nothing_else_describe_the_picture(with_scenes, query, pieces):
    assert with_scenes.call(browsing.read_pieces, query) == pieces


def test_a_description_ranks_the_photos(with_scenes):
    assert found(with_scenes, "helicopter") == [7, 2]
    assert found(with_scenes, "zoe in a helicopter") == [2]


def test_without_the_model_a_description_finds_nothing(family):
    assert found(family, "zoe in a helicopter") == []


def test_an_ambiguous_word_shows_and_offers_both_readings(family):
    [piece] = family.call(browsing.read_pieces, "april")
    assert family.call(browsing.describe, piece) == ("", "April or April Stone")
    offered = {each.title: each.piece for each in family.call(browsing.other_readings, piece)}
    assert found(family, offered["April  ·  1 photo"]) == [4]
    assert found(family, offered["April Stone  ·  1 photo"]) == [5]


def test_a_saved_search_in_plain_words_follows_a_rename(family):
    family.call(editing.save_search, "Both", "cleo's photos, in lisbon")
    family.call(people.rename, family.call(typed_names.people_called, "Cleo")[0], "Zed")
    [saved] = family.call(browsing.sidebar_tree, [("searches",)])["searches",]
    assert found(family, saved.query) == [3]


def test_a_caption_is_found_as_soon_as_it_is_written(family):
    assert found(family, "heron") == []
    family.call(editing.set_caption, [1], "A heron")
    assert found(family, "heron") == [1]


def test_too_many_words_are_refused(family):
    with pytest.raises(PhotodeskError, match="at most 100 plain words"):
        found(family, "2010 " * 101)


def test_a_changed_caption_is_found_in_any_block_of_texts(library, monkeypatch):
    monkeypatch.setattr(mentions, "BLOCK", 2)
    fill(library, [reading(minute) for minute in range(5)])
    assert found(library, "word:zebra") == []
    library.call(organizing.set_caption, [2, 5], "A zébra")
    assert found(library, "word:zebra") == [2, 5]
    library.call(organizing.set_caption, [5], "A horse")
    assert found(library, "word:zebra") == [2]
