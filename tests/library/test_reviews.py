"""These tests name and correct many faces at once, on made-up embeddings."""

import numpy as np
import pytest

from photodesk.library.analysis import believing, running
from photodesk.library.analysis import recognition as recognizing
from photodesk.library.analysis.face_guesses import update_face_guesses
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits import naming, people
from photodesk.library.naming.face_groups import FaceGroups
from photodesk.library.naming.ignored_faces import IgnoredFaces
from photodesk.library.naming.likely_photos import LikelyPhotos
from photodesk.library.naming.loose_faces import LooseFaces
from photodesk.library.naming.named_faces import Mislabelled, PersonFaces
from photodesk.library.naming.naming_path import NamingPath
from photodesk.library.naming.review import Answer, Naming
from photodesk.model.arrays import unit
from tests import models as made_up
from tests.libraries import fill, found, listing, names, reading
from tests.library.faces import DAY, album, answer, person, photos_of, screenful
from tests.models import show_faces, slot


@pytest.fixture
def sisters(monkeypatch):
    """The face "sister" is so like "a" that they share a group."""
    one, look_of = made_up.look_of("a"), made_up.look_of
    alike = unit(one + np.roll(one, 1) * 0.6)
    monkeypatch.setattr(made_up, "look_of", lambda name: alike if name == "sister" else look_of(name))


def name_faces(library, photos, name):
    for photo in photos:
        library.call(face_edits.name_face, photo, slot(0), person(library, name))


def test_the_path_leads_from_no_names_to_all(library):
    album(library, *[("a b", "")] * 4, *[("a", "")] * 5, ("c", ""), ("x y", ""), ("", ""))
    path = NamingPath()
    first = screenful(library, path)
    assert (first.title, len(first.cells), first.names, first.progress) == ("Who is this?", 9, (), (0, 11))
    answer(library, first, name="Ada")
    second = screenful(library, path)
    assert (len(second.cells), second.names, second.progress) == (4, (), (5, 11))
    answer(library, second, name="Ben")
    singles = screenful(library, path)
    assert (photos_of(singles), singles.naming) == ([10, 11, 11], Naming.CURRENT)
    assert not any(cell.chosen for cell in singles.cells)
    answer(library, singles, name="Cleo", current=[cell.photo for cell in singles.cells].index(10))
    answer(library, screenful(library, path), "ignore")
    while (last := screenful(library, path)).cells:
        answer(library, last, toggled=[at for at, cell in enumerate(last.cells) if cell.chosen])
    assert names(library) == [["Ada", "Ben"]] * 4 + [["Ada"]] * 5 + [["Cleo"], [], []]
    assert (last.title, last.progress) == ("Everyone is named", (11, 11))


def test_a_skipped_group_comes_back_after_the_others(library):
    album(library, *[("a", "")] * 5, *[("b", "")] * 3)
    path = NamingPath()
    answer(library, screenful(library, path), "skip")
    second = screenful(library, path)
    assert photos_of(second) == [6, 7, 8]
    answer(library, second, "ignore")
    assert photos_of(screenful(library, path)) == [1, 2, 3, 4, 5]


def test_a_large_group_is_finished_first_and_a_crossed_out_face_is_not_offered_that_name(library):
    album(library, *[("a", "")] * 9, *[("b", "")] * 8)
    path = NamingPath()
    first = screenful(library, path, room=5)
    answer(library, first, name="Ada", toggled=[4])
    rest = screenful(library, path, room=5)
    assert (rest.title, len(rest.cells)) == ("Is this Ada?", 4)
    answer(library, rest)
    answer(library, screenful(library, path), "ignore")
    [cell] = screenful(library, LooseFaces()).cells
    assert (cell.photo, cell.names) == (first.cells[4].photo, ())


def test_undo_returns_to_the_group_that_it_undid(library):
    album(library, *[("a", "")] * 5, *[("b", "")] * 4, *[("c", "")] * 3)
    path = NamingPath()
    answer(library, screenful(library, path), "skip")
    answer(library, shown := screenful(library, path), "ignore")
    screenful(library, path)
    library.call(path.go_back, library.call(OpenLibrary.undo).photos)
    assert screenful(library, path).cells == shown.cells


def test_nobody_is_offered_for_a_plainly_new_face_however_likely_the_context_makes_them(library):
    album(library, *[("a", "Ada")] * 8, *[("a b", "Ada")] * 3, *[("b", "")] * 2, apart=1)
    shown = screenful(library, FaceGroups())
    assert (photos_of(shown), shown.title, shown.names) == ([9, 10, 11, 12, 13], "Who is this?", ())


def test_single_faces_of_several_people_are_confirmed_with_one_key(library):
    album(library, *[("a", ""), ("b", "")] * 5)
    name_faces(library, [1, 3], "Ada")
    name_faces(library, [2, 4], "Ben")
    shown = screenful(library, NamingPath())
    assert [cell.note for cell in shown.cells] == ["Ada"] * 3 + ["Ben"] * 3
    answer(library, shown, toggled=[0])
    expected = [["Ada"], ["Ben"]] * 5
    expected[shown.cells[0].photo - 1] = []
    assert names(library) == expected
    library.call(OpenLibrary.undo)
    assert sum(map(len, names(library))) == 4


def test_crossed_out_faces_make_the_rest_of_their_group_unlikely_at_once(library, sisters):
    album(library, ("a", ""), *[("sister", "")] * 9)
    name_faces(library, [1], "Ada")
    shown = screenful(library, FaceGroups(), room=4)
    assert shown.title == "Is this Ada?"
    answer(library, shown, toggled=range(4))
    assert screenful(library, FaceGroups()).title == "Who is this?"


def test_a_split_parts_two_look_alikes(library, sisters):
    album(library, *[("a", "")] * 5, *[("sister", "")] * 3)
    review = FaceGroups()
    shown = screenful(library, review)
    assert len(shown.cells) == 8
    answer(library, shown, "split")
    shown = screenful(library, review)
    assert photos_of(shown) == [1, 2, 3, 4, 5]
    answer(library, shown, name="Ada")
    assert screenful(library, review).title == "Who is this?"


def test_a_crossed_out_face_does_not_return_under_that_name_while_beliefs_lag(library, monkeypatch):
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    monkeypatch.setattr(recognizing, "WHILE_REVIEWING", 0)
    album(library, *[("a", "Ada")] * 4, *[("a", "")] * 9)
    answer(library, screenful(library, path := NamingPath()), toggled=[0])
    [cell] = screenful(library, path).cells
    assert (cell.person, cell.chosen) == (-1, False)


def test_enter_confirms_only_the_photos_that_are_more_likely_right_than_wrong(library):
    album(library, *[("a", "Ada"), ("b", "Ben")] * 4, ("x a", ""), ("", ""), apart=1)
    shown = screenful(library, LikelyPhotos(person(library, "Ada")))
    best, *others = shown.cells
    assert (best.photo, best.reason, best.chosen) == (9, "face matches", True)
    assert best.box == pytest.approx(slot(1))
    assert others and not any(cell.chosen or cell.box for cell in others)
    answer(library, shown)
    assert found(library, "person:Ada") == [1, 3, 5, 7, 9]


def test_to_name_holds_a_photo_until_each_face_in_it_is_settled(library):
    album(library, ("a b", ""), ("", ""), ("a x y", "Ada"), ("b", "Ben"))
    fill(library, [reading(9 * DAY)])
    assert found(library, "is:toname") == [1, 3, 5]
    library.call(naming.tag, [1], "Ada")
    assert found(library, "is:toname") == [1, 3, 5]
    library.call(naming.tag, [1], "Ben")
    library.call(face_edits.ignore_strangers, [3])
    assert found(library, "is:toname") == [5]
    assert names(library)[2] == ["Ada"]


def test_correcting_a_look_alike_changes_no_other_name_and_is_brought_up_once(library):
    album(library, *[("a", "")] * 9)
    answer(library, screenful(library, FaceGroups()), name="Ada")
    name_faces(library, [3], "Ben")
    shown = screenful(library, review := Mislabelled())
    assert [(cell.photo, cell.note, cell.names[0].name) for cell in shown.cells] == [(3, "Ben?", "Ada")]
    answer(library, shown)
    assert not screenful(library, review).cells
    assert names(library) == [["Ada"]] * 2 + [["Ben"]] + [["Ada"]] * 6


def test_names_that_look_wrong_are_listed_in_order_of_time(library):
    fill(library, [reading(-at * DAY) for at in range(20)])
    show_faces(library, {photo: ["a"] for photo in range(1, 21)})
    for photo in range(1, 21):
        name_faces(library, [photo], {3: "Ben", 9: "Cleo"}.get(photo, "Ada"))
    assert [cell.photo for cell in screenful(library, Mislabelled()).cells] == [9, 3]


def test_a_persons_least_sure_face_comes_first_and_can_be_given_to_someone_else(library):
    album(library, *[("a", "")] * 5, *[("b", "")] * 5, ("x", ""))
    name_faces(library, [1, 2, 3, 4, 5, 6, 11], "Ada")
    name_faces(library, [7, 8, 9, 10], "Ben")
    shown = screenful(library, review := PersonFaces(person(library, "Ada")))
    assert [cell.photo for cell in shown.cells[:2]] == [6, 11]
    answer(library, shown, name="Ben", toggled=[0])
    answer(library, screenful(library, review), toggled=[0])
    assert names(library) == [["Ada"]] * 5 + [["Ben"]] * 5 + [[]]


def test_a_person_is_split_in_two(library, sisters):
    album(library, *[("a", "Ada")] * 5, *[("sister", "Ada")] * 3)
    answer(library, screenful(library, review := PersonFaces(person(library, "Ada"))), "split")
    half = screenful(library, review)
    assert photos_of(half) == [6, 7, 8]
    answer(library, half, name="Eve")
    assert names(library) == [["Ada"]] * 5 + [["Eve"]] * 3


@pytest.mark.parametrize("named_first", [True, False])
def test_joining_named_and_unnamed_faces_keeps_the_name(library, named_first):
    fill(library, [reading(0, "Ada"), reading(1), reading(2)])
    for some in ([1], [2, 3]) if named_first else ([2, 3], [1]):
        show_faces(library, {photo: ["a"] for photo in some})
    assert names(library) == [["Ada"], [], []]
    assert [cell.note for cell in screenful(library, NamingPath()).cells] == ["Ada", "Ada"]


def test_a_persons_second_face_in_a_photo_stays_to_be_named(library):
    album(library, *[("a", "")] * 4, ("b a", ""))
    name_faces(library, [5], "Ada")
    answer(library, screenful(library, FaceGroups()), name="Ada")
    [cell] = screenful(library, LooseFaces()).cells
    assert (cell.photo, cell.box) == (5, pytest.approx(slot(1)))


def test_the_rest_of_a_group_is_offered_the_name_just_given_while_beliefs_lag(library, monkeypatch):
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    monkeypatch.setattr(recognizing, "WHILE_REVIEWING", 0)
    album(library, *[("a", "Eve")] * 4, *[("a", "")] * 9)
    answer(library, screenful(library, path := NamingPath(), room=5), name="Ada")
    assert screenful(library, path).title == "Is this Ada?"


def test_correcting_one_of_two_swapped_names_leaves_the_other_face_to_name(library):
    album(library, *[("a", "Ada"), ("b", "Ben")] * 4, ("a b", ""))
    for number, name in enumerate(["Ben", "Ada"]):
        library.call(face_edits.name_face, 9, slot(number), person(library, name))
    library.call(naming.finish, [9])
    answer(library, screenful(library, Mislabelled()), name="Ada", toggled=[0])
    assert [(named.name, named.box) for named in listing(library)[8].people] == [
        ("Ada", pytest.approx(slot(0)))
    ]
    assert found(library, "is:toname") == [9]


def test_keeping_a_split_off_face_leaves_it_split_off(library, sisters):
    album(library, *[("a", "")] * 5, *[("sister", "")] * 3)
    answer(library, screenful(library, FaceGroups()), "split")
    name_faces(library, [6, 7, 8], "Eve")
    answer(library, screenful(library, PersonFaces(person(library, "Eve"))))
    assert screenful(library, FaceGroups()).title == "Who is this?"


def test_a_wrong_guess_stays_ruled_out_after_its_person_is_merged(library):
    album(library, *[("a", "Ada")] * 8, ("a", ""), ("b", "Ann"))
    answer(library, screenful(library, LooseFaces()), toggled=[0])
    library.call(people.merge, person(library, "Ada"), person(library, "Ann"))
    assert [cell.names for cell in screenful(library, LooseFaces()).cells if cell.photo == 9] == [()]


def test_face_data_may_be_deleted_while_the_beliefs_are_worked_out(library, monkeypatch):
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    album(library, *[("a", "Ada")] * 3)
    believe = believing.believe

    def too_late(*arguments):
        library.call(running.forget_analysis, "faces")
        return believe(*arguments)

    monkeypatch.setattr(believing, "believe", too_late)
    update_face_guesses(library, Job())
    assert screenful(library, FaceGroups()).title == "No faces yet"


def test_undo_asks_the_same_question_about_photos_again(library):
    album(library, *[("a", "Ada"), ("b", "Ben")] * 6, *[("", "")] * 12, apart=1)
    answer(library, shown := screenful(library, path := NamingPath()), toggled=[0])
    assert screenful(library, path).title != shown.title
    library.call(path.go_back, library.call(OpenLibrary.undo).photos)
    assert screenful(library, path)[:4] == shown[:4]


def test_a_name_for_a_hidden_face_does_not_go_to_a_plainly_different_one(library):
    album(library, *[("a", "")] * 6, ("x", ""))
    name_faces(library, range(1, 7), "Ada")
    library.call(naming.tag, [7], "Ada")
    assert photos_of(screenful(library, PersonFaces(person(library, "Ada")))) == [1, 2, 3, 4, 5, 6]
    assert photos_of(screenful(library, LooseFaces())) == [7]


def test_ignoring_the_rest_spares_the_twin_of_a_face_just_named(library):
    album(library, ("a", ""), ("a", ""), ("x", ""))
    first, twin, stranger = sorted((shown := screenful(library, LooseFaces())).cells)
    answer(library, shown, name="Ada", current=shown.cells.index(first))
    library.call(shown.review.ignore, Answer([], [twin, stranger], twin))
    assert [(cell.photo, cell.note) for cell in screenful(library, LooseFaces()).cells] == [(2, "Ada")]


def test_several_ignored_faces_can_still_be_given_one_name(library):
    album(library, *[("a", "")] * 3, ("x", ""))
    library.call(face_edits.ignore_strangers, [1, 2, 3, 4])
    answer(library, screenful(library, IgnoredFaces()), name="Ada", toggled=[0, 1, 2], current=3)
    assert names(library) == [["Ada"]] * 3 + [[]]


def test_the_only_named_person_is_not_ticked_in_everyone_elses_photos(library):
    album(library, *[("a", "Ada"), ("a", "Ada"), ("b", "")] * 6, ("b a", ""), apart=1)
    shown = screenful(library, LikelyPhotos(person(library, "Ada")))
    assert [cell.photo for cell in shown.cells if cell.chosen] == [19]
