"""These tests list, merge, name and ignore whole groups, on made-up embeddings."""

from photodesk.library.analysis.face_graph import FaceGraph
from photodesk.library.analysis.placed_faces import clustered
from photodesk.library.analysis.recognition import recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.unnamed_groups import ignore_group, merge_groups, name_group, unnamed_groups
from tests.libraries import names
from tests.library.faces import album, person
from tests.models import show_faces, slot


def groups(library):
    return library.call(unnamed_groups)


def listed(library):
    return [(sorted(group.photos.tolist()), group.guessed_name) for group in groups(library)]


def merge(library, one, other):
    found = groups(library)
    library.call(merge_groups, found[one], found[other])


def test_the_largest_group_comes_first_and_the_single_faces_last(library):
    assert groups(library) is None
    album(library, ("x", ""), *[("a", "")] * 2, *[("b", "")] * 3, ("y", ""), ("z", ""))
    assert listed(library) == [([4, 5, 6], ""), ([2, 3], ""), ([1, 7, 8], "")]
    assert [group.is_singles for group in groups(library)] == [False, False, True]


def test_naming_and_ignoring_are_one_step_each(library):
    album(library, *[("a", "")] * 3, *[("b", "")] * 2)
    library.call(name_group, groups(library)[0], person(library, "Ada"))
    library.call(ignore_group, groups(library)[0])
    assert (names(library), listed(library)) == ([["Ada"]] * 3 + [[], []], [])
    library.call(OpenLibrary.undo)
    library.call(OpenLibrary.undo)
    assert listed(library) == [([1, 2, 3], ""), ([4, 5], "")]


def test_a_merge_outlasts_a_rebuild_of_the_faces_and_is_undone(library):
    album(library, *[("a", "")] * 3, *[("b", "")] * 2, ("", ""))
    merge(library, 0, 1)
    before = library.call(recognition)
    show_faces(library, {6: ["c"]})
    assert library.call(recognition) is not before
    assert listed(library) == [([1, 2, 3, 4, 5], ""), ([6], "")]
    library.call(OpenLibrary.undo)
    assert listed(library) == [([1, 2, 3], ""), ([4, 5], ""), ([6], "")]


def test_merging_with_a_guessed_group_keeps_the_guess_and_names_nothing(library):
    album(library, *[("a", "")] * 7, *[("b", "")] * 2)
    for photo in (1, 2, 3):
        library.call(face_edits.name_face, photo, slot(0), person(library, "Ada"))
    assert listed(library) == [([4, 5, 6, 7], "Ada"), ([8, 9], "")]
    merge(library, 1, 0)
    assert listed(library) == [([4, 5, 6, 7, 8, 9], "Ada")]
    assert names(library) == [["Ada"]] * 3 + [[]] * 6


def test_links_to_the_old_groups_lead_to_the_merged_one(library):
    album(library, *[("a", "")] * 4, *[("b", "")] * 4, ("", ""))
    merge(library, 0, 1)
    show_faces(library, {9: ["b"]})
    for photo in (1, 2, 3, 4):
        library.call(face_edits.name_face, photo, slot(0), person(library, "Ada"))
    assert listed(library)[0] == ([5, 6, 7, 8], "Ada")
    found = library.call(recognition)
    links, _ = clustered(FaceGraph.load(found.store), found.record).connections(found.faces, found._joined)
    assert links.group[links.face == 8].tolist().count(found.faces.group[0]) == 1


def test_a_refused_guess_does_not_come_back_with_a_merge(library):
    album(library, *[("a", "")] * 6, *[("b", "")] * 3)
    ada = person(library, "Ada")
    for photo in (1, 2, 3, 4):
        library.call(face_edits.name_face, photo, slot(0), ada)
    library.call(face_edits.answer_guesses, [], [(face, ada) for face in groups(library)[1].faces()])
    merge(library, 0, 1)
    assert listed(library) == [([5, 6, 7, 8, 9], "")]
