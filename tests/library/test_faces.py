"""These tests recognise faces with their context, on made-up embeddings."""

from dataclasses import replace

import numpy as np
import pytest

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.analysis import recognition as recognizing
from photodesk.library.analysis import running
from photodesk.library.core import backups
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits import naming, people
from photodesk.library.naming.choices import Standing
from photodesk.library.naming.face_groups import FaceGroups
from photodesk.library.naming.mislabelled import Mislabelled
from photodesk.library.naming.prompt import Prompt
from photodesk.library.suggestions import suggesting
from photodesk.library.suggestions.face_regions import face_regions
from photodesk.model.arrays import unit
from photodesk.model.photo import Box, FoundName
from tests import models as made_up
from tests.libraries import fill, found, listing, names, reading
from tests.models import show_faces, slot

DAY = 24 * 60


def album(library, *photos, apart=DAY):
    """Fill the library. Each photo is two texts: a word for each face, and a word for each name."""
    fill(library, [reading(at * apart, *named.split()) for at, (_, named) in enumerate(photos)])
    show_faces(library, {at: faces.split() for at, (faces, _) in enumerate(photos, 1)})


def scores(library, photo, method="best"):
    return {s.name: s.score for s in library.call(suggesting.suggest, [photo], 9, method)[0]}


def person(library, name):
    return library.call(naming.person_exactly, name)


def test_names_without_boxes_teach_which_face_is_whose(library):
    album(
        library,
        ("a b", "Ada Ben"),
        ("c a", "Ada Cleo"),
        ("b c", "Ben Cleo"),
        ("a x", "Ada"),
        ("y b", "Ben"),
        ("a", ""),
        ("b", ""),
        ("z", ""),
    )
    assert scores(library, 6)["Ada"] > 0.9 > 0.2 > scores(library, 6)["Ben"]
    assert scores(library, 7, "faces")["Ben"] > 0.9
    assert max(scores(library, 8).values()) < 0.5
    assert library.call(suggesting.suggest, [6])[0][0].reason == "face matches"
    assert found(library, "maybe:Ada")[0] == 6
    assert names(library)[5:] == [[], [], []]


def test_a_person_named_from_behind_keeps_their_own_face(library):
    album(
        library,
        *[("a", "Ada")] * 3,
        *[("b", "Ben")] * 3,
        ("b", "Ada"),
        ("x", "Ada"),
        ("b", ""),
        ("x", ""),
        ("a", ""),
    )
    assert scores(library, 9)["Ada"] < 0.5
    assert scores(library, 10)["Ada"] < 0.7 < 0.9 < scores(library, 11)["Ada"]


def test_a_child_has_a_face_for_each_age(library):
    album(library, *[("baby", "Ada"), ("teen", "Ada"), ("b", "Ben")] * 4, ("baby", ""), ("teen", ""))
    assert min(scores(library, 13)["Ada"], scores(library, 14)["Ada"]) > 0.9


def test_nobody_is_in_a_photo_twice(library):
    album(library, *[("a", "Ada")] * 4, ("a a", ""))
    assert sum(region.name == "Ada" for region in library.call(face_regions, 5)) <= 1
    library.call(face_edits.name_face, 5, slot(0), person(library, "Ada"))
    assert [region.name for region in library.call(face_regions, 5)] == ["Ada", ""]


@pytest.mark.parametrize("by_clothes", [False, True])
def test_context_and_clothes_settle_twins(library, by_clothes):
    """Without clothes each twin has a day of her own. With them both are at one party."""
    twins = ["Ada", "Eve"] * 6
    fill(library, [reading(at if by_clothes else at % 2 * 9 * DAY + at) for at in range(14)])
    show_faces(library, {at + 1: [("twin", at % 2 if by_clothes else None)] for at in range(14)})
    for photo, name in enumerate(twins, 1):
        library.call(face_edits.name_face, photo, slot(0), person(library, name))
    assert [next(iter(scores(library, photo))) for photo in (13, 14)] == ["Ada", "Eve"]


def test_a_face_seen_nearby_suggests_someone_who_has_turned_away(library):
    fill(
        library,
        [
            *(reading(n * DAY, name) for n, name in enumerate(["Ada", "Ben", "Ben"] * 3)),
            *(reading(99 * DAY + n) for n in range(9)),
        ],
    )
    show_faces(library, dict(enumerate([["a"], ["b"], ["b"]] * 3 + [["a"]] * 4 + [[]] + [["a"]] * 4, 1)))
    assert [next(iter(scores(library, 14, method))) for method in ("context", "best")] == ["Ben", "Ada"]


@pytest.mark.parametrize("box_first", [True, False])
def test_an_imported_box_and_a_detection_join_in_either_order(library, box_first):
    photo, theirs = reading(0), FoundName("Ada", "a test", Box(0.22, 0.2, 0.5, 0.56))
    if box_first:
        photo.metadata.names.append(theirs)
    fill(library, [photo])
    show_faces(library, {1: ["b", "a"]})
    fill(library, [replace(photo, metadata=replace(photo.metadata, names=[theirs]))])
    assert [(region.name, region.confirmed) for region in library.call(face_regions, 1)] == [
        ("", False),
        ("Ada", True),
    ]


def test_giving_a_face_to_one_person_and_at_once_to_another_moves_only_that_face(library):
    album(library, *[("a", "Ada")] * 3, *[("b", "Ben")] * 3, ("a", ""))
    ada, ben = person(library, "Ada"), person(library, "Ben")
    library.submit(face_edits.name_face, 7, slot(0), ada)
    library.call(face_edits.name_face, 7, slot(0), ben)
    assert names(library) == [["Ada"]] * 3 + [["Ben"]] * 4


def test_correcting_a_look_alike_changes_no_other_name_and_is_brought_up_once(library):
    album(library, *[("a", "")] * 9)
    groups, mislabelled = FaceGroups(), Mislabelled()
    library.call(groups.confirm, list(library.call(groups.screenful, 50).cells), [], person(library, "Ada"))
    library.call(face_edits.name_face, 3, slot(0), person(library, "Ben"))
    assert names(library) == [["Ada"]] * 2 + [["Ben"]] + [["Ada"]] * 6
    [cell] = library.call(mislabelled.screenful, 50).cells
    assert (cell.photo, cell.note) == (3, "Ben?")
    library.call(mislabelled.confirm, [cell], [], None)
    assert not library.call(mislabelled.screenful, 50).cells
    assert names(library)[2] == ["Ben"]


def test_names_that_look_wrong_are_listed_in_order_of_time(library):
    fill(library, [reading(-at * DAY) for at in range(20)])
    show_faces(library, {photo: ["a"] for photo in range(1, 21)})
    wrong = {3: "Ben", 9: "Cleo"}
    for photo in range(1, 21):
        library.call(face_edits.name_face, photo, slot(0), person(library, wrong.get(photo, "Ada")))
    assert [cell.photo for cell in library.call(Mislabelled().screenful, 50).cells] == [9, 3]


def test_equally_sure_faces_of_a_group_are_shown_in_order_of_time(library):
    fill(library, [reading(-at * DAY) for at in range(4)])
    show_faces(library, {photo: ["a"] for photo in range(1, 5)})
    library.call(lambda state: recognizing.recognition(state).faces.fit.fill(1))
    assert [cell.photo for cell in library.call(FaceGroups().screenful, 50).cells] == [4, 3, 2, 1]


@pytest.mark.parametrize("named_first", [True, False])
def test_joining_named_and_unnamed_faces_keeps_the_name(library, named_first):
    photos = [("a", "Ada"), ("a", ""), ("a", "")]
    fill(library, [reading(at, *named.split()) for at, (_, named) in enumerate(photos)])
    for some in ([1], [2, 3]) if named_first else ([2, 3], [1]):
        show_faces(library, {photo: ["a"] for photo in some})
    assert names(library) == [["Ada"], [], []]
    assert library.call(FaceGroups().screenful, 9).title == "Is this Ada?"


def test_groups_come_largest_first_and_a_dropped_face_stays_out(library):
    album(library, *[("a b", "")] * 3, *[("a", "")] * 4, ("x", ""))
    review = FaceGroups()
    first = list(library.call(review.screenful, 5).cells)
    library.call(review.confirm, first[:4], first[4:], person(library, "Ada"))
    rest = library.call(review.screenful, 5)
    assert (rest.title, len(rest.cells)) == ("Is this Ada?", 2)
    library.call(review.skip, [])
    strangers = list(library.call(review.screenful, 5).cells)
    assert {cell.box for cell in strangers} == {Box(*np.float32(slot(1)).tolist())}
    library.call(review.ignore, strangers, [])
    assert len(library.call(review.screenful, 5).cells) == 1
    library.call(OpenLibrary.undo)
    assert list(library.call(FaceGroups().screenful, 5).cells) == strangers


def test_a_split_parts_two_look_alikes(library, monkeypatch):
    one = made_up.look_of("a")
    monkeypatch.setattr(
        made_up, "look_of", lambda name: one if name == "a" else unit(one + np.roll(one, 1) * 0.6)
    )
    album(library, *[("a", "")] * 5, *[("sister", "")] * 3)
    review = FaceGroups()
    cells = list(library.call(review.screenful, 50).cells)
    assert len(cells) == 8
    library.call(review.split, cells, [])
    assert sorted(cell.photo for cell in library.call(review.screenful, 50).cells) == [1, 2, 3, 4, 5]


def test_a_merge_keeps_boxes_and_deleting_face_data_keeps_names(library):
    album(library, ("a", ""), ("a", ""))
    library.call(face_edits.name_face, 1, slot(0), person(library, "Ann"))
    library.call(people.rename, person(library, "Ann"), "Ada")
    backup = backups.back_up(library.folder)
    vector = AnalysisStore(library.folder, "faces").take(np.array([0]))["vector"].tobytes()
    library.call(running.forget_analysis, "faces")
    assert backup.exists()
    assert not any(vector in path.read_bytes() for path in library.folder.rglob("*") if path.is_file())
    assert [(named.name, named.box) for named in listing(library)[0].people] == [("Ada", slot(0))]
    assert library.call(face_regions, 2) == []


def test_a_large_library_catches_up_in_the_background(library, monkeypatch):
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    album(library, ("a", ""), ("a", ""), ("b", "Ben"))
    scores(library, 2)
    library.call(face_edits.name_face, 1, slot(0), person(library, "Ada"))
    assert scores(library, 2)["Ada"] < 0.8
    recognizing.update_face_guesses(library)
    assert scores(library, 2)["Ada"] > 0.9


def test_space_and_not_here_leave_a_faces_new_name_and_the_other_faces_alone(library):
    album(library, *[("a", "Ada"), ("b", "Ben")] * 5, ("a b", ""))
    prompt = Prompt()
    assert library.call(prompt.show, [11], slot(0)).choices[0].standing == Standing.SURE
    library.call(prompt.add_as_typed, "Cleo")
    library.call(prompt.accept)
    library.call(prompt.show, [11], slot(1))
    library.call(prompt.type, "Cleo")
    library.call(prompt.reject, 1)
    assert names(library)[10] == ["Cleo"]


def test_a_crossed_out_face_does_not_return_under_that_name_while_beliefs_lag(library, monkeypatch):
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    album(library, *[("a", "Ada")] * 4, *[("a", "")] * 3)
    review = FaceGroups()
    cells = list(library.call(review.screenful, 9).cells)
    library.call(review.confirm, cells[1:], cells[:1], person(library, "Ada"))
    assert library.call(review.screenful, 9).title == "Who is this?"
    recognizing.update_face_guesses(library)
    library.call(OpenLibrary.undo)
    assert "3 faces to go" in library.call(FaceGroups().screenful, 9).detail
