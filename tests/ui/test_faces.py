import pytest
from PySide6.QtCore import QPoint

from photodesk.library.edits import faces, naming
from photodesk.library.suggestions.face_regions import face_regions
from tests.libraries import listing, reading
from tests.models import show_faces, slot


@pytest.fixture(autouse=True)
def photos(user):
    user.fill(*(reading(n) for n in range(6)))
    show_faces(user.library, {n + 1: ["a", "b"] if n < 3 else ["a"] for n in range(6)})
    user.wait()


def test_naming_groups_by_keyboard(user):
    user.press("Ctrl+4")
    board = user.window.central_view.board
    dropped = board.cells.cells[0].photo
    user.press("Space Return")
    user.type("Ada")
    user.press("Return")
    assert [photo for photo, names in enumerate(user.names, 1) if names != ["Ada"]] == [dropped]
    assert board.hasFocus() and len(board.cells.cells) == 3
    user.press("0")
    assert [cell.photo for cell in board.cells.cells] == [dropped]
    user.press("C l e o Return")
    assert user.names[dropped - 1] == ["Cleo"]


@pytest.mark.parametrize("name", ["isaacman", "sam", "xavier", "nina", "tom", "mo", "Isa"])
def test_any_letter_begins_a_name_on_a_group(user, name):
    user.press("Ctrl+4")
    for letter in name:
        user.type(letter)
    user.press("Return")
    assert user.names == [[name]] * 6


def test_tab_chooses_the_face_that_the_popup_names(user):
    user.press("Return Tab n Tab")
    user.type("Ben")
    user.press("Return")
    assert listing(user.library)[0].people[0].box == pytest.approx(slot(1))
    user.press("Space Tab Tab Space")
    assert user.names[:2] == [["Ben"], ["Ben"]]


def test_a_box_is_drawn_named_and_removed(user):
    user.press("End Return")
    viewer = user.window.central_view.viewer
    middle = viewer.rect().center()
    user.drag(viewer, middle + QPoint(60, 40), middle + QPoint(160, 140))
    user.type("Cleo")
    user.press("Return Esc")
    assert listing(user.library)[-1].people[0].box.left > 0.5
    user.press("Backspace Tab Backspace")
    assert [(named.name, named.box) for named in listing(user.library)[-1].people] == [("Cleo", None)]
    assert user.library.call(face_regions, 6) == []


def test_a_name_typed_ahead_reaches_the_next_group_and_undo_returns_to_its_own(user):
    user.press("Ctrl+4")
    user.press("A d a Return I s a Return")
    assert user.names[0] == ["Ada", "Isa"]
    user.press("Ctrl+Z")
    assert [cell.box for cell in user.window.central_view.board.cells.cells] == [pytest.approx(slot(1))] * 3


def test_a_digit_gives_crossed_out_faces_their_own_suggestion_and_not_the_next_cells(user):
    user.press("Ctrl+4")
    user.press("A d a Return B e n Return")
    for number, name in enumerate(["Ben", "Ada"]):
        person = user.library.call(naming.person_exactly, name)
        user.library.call(faces.name_face, 1, slot(number), person)
    user.window.dispatcher.run("mislabelled")
    user.wait()
    user.press("Space 1")
    assert [(named.name, named.box) for named in listing(user.library)[0].people] == [
        ("Ada", pytest.approx(slot(0)))
    ]
