"""These tests cover people's pages, merging, and finding people in photos that nobody has named."""

import numpy as np
import pytest

from photodesk.demo.family import simulate_family
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import people
from photodesk.library.naming.likely_photos import LikelyPhotos
from photodesk.library.naming.review import Answer
from photodesk.library.queries import lookup, persons, views
from photodesk.library.queries.to_name import TO_NAME, naming_progress
from photodesk.library.suggestions import suggesting
from photodesk.model.query import parse
from tests.libraries import LISBON, fill, fill_with_family, found, listing, names, reading
from tests.library.faces import screenful

DAY = 24 * 60


def person(library, name):
    return library.call(lookup.spelled_like, name)[0]


def test_a_merge_joins_only_those_two_and_undoes(library):
    fill(
        library,
        [reading(0, "Ann"), reading(1, "Anne", "Bob"), reading(2, "Ann (2)"), reading(3, "Ann", "Anne")],
    )
    before = names(library)
    library.call(people.merge, person(library, "Anne"), person(library, "Ann"))
    assert names(library) == [["Ann"], ["Ann", "Bob"], ["Ann (2)"], ["Ann"]]
    library.call(OpenLibrary.undo)
    assert names(library) == before


def test_a_later_file_with_the_old_name_reaches_the_renamed_person(library):
    fill(library, [reading(0, "Mum")])
    library.call(people.rename, person(library, "Mum"), "Ada")
    fill(library, [reading(1, "Mum")])
    assert names(library) == [["Ada"], ["Ada"]]


def test_renaming_to_a_taken_name_makes_a_namesake_unless_a_merge_is_chosen(library):
    fill(library, [reading(0, "Ann"), reading(1, "Bob", position=LISBON)])
    bob = person(library, "Bob")
    options = library.call(lambda state: list(people.new_name_question(bob, print, state, [], "ann")))
    assert [option.title for option in options] == ["ann (Lisbon)", "Ann"]


def test_nicknames_birth_and_hiding_steer_search_and_suggestions(library):
    fill(library, [reading(-400 * DAY), reading(0, "Ada"), reading(1)])
    ada = person(library, "Ada")
    library.call(people.set_facts, ada, "{}", nicknames=("Mum",), born="2024")
    assert found(library, "person:mum") == [2]
    assert [len(some) for some in library.call(suggesting.suggest, [1, 3])] == [0, 1]
    library.call(people.toggle_person_hidden, ada)
    assert library.call(suggesting.suggest, [3]) == [[]]
    assert list(library.call(persons.everyone)[0]) == ["Hidden"]


@pytest.fixture
def family(library):
    made = simulate_family(5, photos=900, people=16, with_people=0.8)
    fill_with_family(library, made, lambda number: number % 4 == 0)
    return made


def test_maybe_puts_a_persons_unnamed_photos_first(library, family):
    there = [1 in shot.people for shot in family.shots]
    ranked = found(library, f"maybe:{family.names[1]}")
    assert not set(ranked) & set(found(library, f"person:{family.names[1]}"))
    assert np.mean([there[photo - 1] for photo in ranked[:20]]) > 1.5 * np.mean(there)


def test_a_screenful_is_one_edit_and_none_of_it_returns(library, family):
    review = LikelyPhotos(person(library, "Ben"))
    cells = list(screenful(library, review, 6).cells)
    library.call(review.confirm, Answer(cells[:4], cells[4:], cells[0]))
    assert {cell.photo for cell in cells} & set(found(library, "person:Ben")) == {
        cell.photo for cell in cells[:4]
    }
    assert not {cell.photo for cell in cells} & set(found(library, "maybe:Ben"))
    library.call(OpenLibrary.undo)
    assert list(screenful(library, LikelyPhotos(person(library, "Ben")), 6).cells) == cells


def test_to_name_leads_with_one_photo_of_each_untouched_event(library):
    unnamed = [reading(day * DAY + n) for day in range(5) for n in range(2 + day)]
    fill(library, [reading(0, "Ada"), *unnamed[1:]])
    view = library.call(views.view, parse(TO_NAME))
    events = {record.id: record.event for record in listing(library)}
    assert len({events[photo] for photo in view.ids[: view.leads].tolist()} - {events[1]}) == view.leads == 4
    assert library.call(naming_progress) == (1, 20, 1, 5)
