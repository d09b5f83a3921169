"""Hidden photos keep their facts, and show nowhere unless they are asked for."""

from datetime import date

import pytest

from photodesk.engine.faces.evidence import NOBODY
from photodesk.library.analysis.recognition import recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import organizing
from photodesk.library.queries import persons
from photodesk.library.queries.sidebar_tree import sidebar_tree
from photodesk.library.summaries.overview import overview
from tests.files import write_json, write_photo
from tests.libraries import PARIS, add, fill, found, listing, names, reading, rescan
from tests.models import show_faces


def test_a_hidden_photo_matches_only_is_hidden_and_keeps_its_facts(library):
    fill(library, [reading(0, "Ada", position=PARIS, albums=["Trip"]), reading(1, "Ada")])
    library.call(organizing.toggle_hidden, [1])
    queries = "", "person:Ada", "album:Trip", "-is:hidden", "is:hidden", "is:hidden person:Ada place:Paris"
    assert [found(library, query) for query in queries] == [[2], [2], [], [2], [1], [1]]
    assert names(library, "is:hidden") == [["Ada"]]
    library.call(OpenLibrary.undo)
    assert found(library) == [1, 2]


def test_it_is_no_cover_no_face_to_name_and_in_no_count(library):
    fill(
        library,
        [reading(0, "Ada", "Ben", rating=5, albums=["Both", "Secret"]), reading(1, "Ada", albums=["Both"])],
    )
    show_faces(library, {1: ["a", "b"], 2: ["a"]})
    library.call(organizing.toggle_hidden, [1])
    branches = library.call(sidebar_tree, [("people",), ("albums",), ("events", "2024"), ("folders",)])
    nodes = [node for key, nodes in branches.items() if key for node in nodes]
    assert (len(nodes), {(node.photos, node.cover or 2) for node in nodes}) == (4, {(1, 2)})
    shelves = library.call(persons.everyone)[0] | library.call(overview, date(2025, 1, 1))
    assert [(card.title, card.cover) for shelf in shelves.values() for card in shelf] == [
        ("Ada", 2),
        ("2024", 2),
    ]
    faces = library.call(lambda state: recognition(state).faces)
    assert faces.row[faces.named != NOBODY].tolist() == [1]
    library.call(OpenLibrary.undo)
    assert NOBODY not in library.call(lambda state: recognition(state).faces.named)


def test_only_the_branch_that_asks_for_hidden_photos_gets_them(library):
    fill(library, [reading(0, "Ada", archived=True), reading(1, "Ada"), reading(2, "Zed")])
    library.call(organizing.toggle_hidden, [1, 3])
    assert found(library, "person:Ada OR (is:hidden person:Zed)") == [2, 3]
    assert found(library, "person:Ada (is:hidden OR -is:hidden)") == [1, 2]
    assert (found(library, "is:archived"), found(library, "is:archived is:hidden")) == ([], [1])


@pytest.mark.parametrize("organizer", ["picasa", "takeout"])
def test_what_another_organizer_hid_is_hidden_until_the_user_says_otherwise(library, folder, organizer):
    def hide():
        if organizer == "picasa":
            (folder / ".picasa.ini").write_text("[a.jpg]\nhidden=yes\n")
        else:
            write_json(folder / "a.jpg.json", inLockedFolder=True)

    write_photo(folder / "a.jpg"), hide(), add(library, folder)
    assert (found(library), [record.hidden for record in listing(library, "is:hidden")]) == ([], [True])
    library.call(organizing.toggle_hidden, [1]), hide(), rescan(library)
    assert found(library) == [1]
