"""These tests recognise faces with their context, on made-up embeddings."""

from dataclasses import replace

import numpy as np
import pytest

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.analysis import face_guesses, running
from photodesk.library.analysis import recognition as recognizing
from photodesk.library.core import backups
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits import people
from photodesk.library.naming.choices import Standing
from photodesk.library.naming.prompt import Prompt
from photodesk.library.suggestions import suggesting
from photodesk.library.suggestions.face_regions import face_regions
from photodesk.model.photo import Box, FoundName
from tests import models as made_up
from tests.libraries import fill, found, listing, names, reading
from tests.library.faces import DAY, album, person, scores
from tests.models import show_faces, slot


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
    show_faces(
        library, {at + 1: [("twin", at % 2 if by_clothes else None), ("guest", 5)] for at in range(14)}
    )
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


@pytest.mark.parametrize("in_this_process", [0, 100])
def test_a_large_library_catches_up_in_the_background(library, monkeypatch, in_this_process):
    monkeypatch.setattr(face_guesses, "IN_THIS_PROCESS", in_this_process)
    monkeypatch.setattr(recognizing, "AT_ONCE", 0)
    album(library, ("a", ""), ("a", ""), ("b", "Ben"))
    scores(library, 2)
    library.call(face_edits.name_face, 1, slot(0), person(library, "Ada"))
    assert scores(library, 2)["Ada"] < 0.8
    face_guesses.update_face_guesses(library, Job())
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


def test_a_face_that_says_nothing_takes_its_name_along_a_chain_of_frames(library):
    """The last three faces are unlike any, and only the first of them is next to Ada in her own shirt."""
    fill(library, [reading(at) for at in range(9)])
    clear = {at + 1: [("a", 1), ("b", 2)] for at in range(6)}
    show_faces(library, clear | {7 + at: [(f"blur {at}", 1)] for at in range(3)}, blurred={7, 8, 9})
    for name, number in (("Ada", 0), ("Ben", 1)):
        library.call(face_edits.name_face, 1, slot(number), person(library, name))
    [first, *_] = library.call(suggesting.suggest, [9])[0]
    assert (first.name, first.reason) == ("Ada", "same look nearby") and first.score > 0.8


def test_tiny_faces_in_a_crowd_are_taken_for_strangers(library, monkeypatch):
    album(library, *[("a", "Ada"), ("b", "Ben")] * 4, apart=1)
    fill(library, [reading(20), reading(21)])
    show_faces(library, {9: ["u", "v", "w"]}, blurred={9})
    monkeypatch.setattr(made_up, "slot", lambda number: Box(0.1 * number, 0.5, 0.1 * number + 0.01, 0.51))
    show_faces(library, {10: ["x", "y", "z"]}, blurred={10})
    assert scores(library, 10, "faces")["Ada"] < 0.15 < 0.4 < scores(library, 9, "faces")["Ada"]


def test_the_face_groups_of_format_1_serve_until_they_are_made_again(library):
    album(library, *[("a", "Ada")] * 4, ("b", "Ben"), ("a", ""), ("", ""))
    store = AnalysisStore(library.folder, "faces")
    (library.folder / "findings" / "faces" / "graph.npz").unlink()
    near, alike = np.array([[1] + [-1] * 5, [0] + [-1] * 5]), np.full((2, 6), -0.45)
    store.save("groups", {"of_face": [0, 0, 0, 0, 1, 0, -1], "fit": [0.7] * 7, "near": near, "alike": alike})
    library.call(OpenLibrary.analysis_changed, "faces")
    assert scores(library, 6, "faces")["Ada"] > 0.9 and running.ungrouped(library)
    running.publish_results(library, {"faces": store}, Job())
    assert scores(library, 6, "faces")["Ada"] > 0.9 and not running.ungrouped(library)
