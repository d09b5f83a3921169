"""These tests drive the page of unnamed groups, and the faces and commands of a person."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photodesk.library.tagging import Group, UnnamedGroups
from tests.libraries import reading
from tests.models import show_faces

FACES = "aaaabbbccxy"


@pytest.fixture
def page(user):
    user.fill(*(reading(at * 2000) for at in range(len(FACES))))
    show_faces(user.library, {at: [face] for at, face in enumerate(FACES, 1)})
    user.wait()
    user.press("Ctrl+6")
    return user.window.central_view.groups


def sizes(page):
    return [len(group) for group in page.cards.groups]


def middle(page, at):
    return page.cards.area(at).center().toPoint()


def choose_from_menu(user, widget, point, text):
    QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, event)
    menu = QApplication.activePopupWidget()
    [action] = [action for action in menu.actions() if action.text().startswith(text)]
    menu.close()
    action.trigger()
    user.wait()


@pytest.mark.parametrize("name", ["isaacman", "vera", "Vic", "mo"])
def test_any_letter_begins_a_name_for_the_whole_group_and_one_undo_takes_it_back(user, page, name):
    user.press("Right")
    for letter in name:
        user.type(letter)
    user.press("Return")
    assert user.names == [[]] * 4 + [[name]] * 3 + [[]] * 4
    assert sizes(page) == [4, 2, 2] and page.hasFocus()
    user.press("Ctrl+Z")
    assert sizes(page) == [4, 3, 2, 2] and not any(user.names)


def test_a_key_typed_ahead_ignores_no_group_that_was_not_seen(user, page):
    user.press("0 0")
    assert sizes(page) == [3, 2, 2]


def test_the_single_faces_are_not_named_ignored_or_merged_as_one(user, page):
    user.press("Space End Space 0 a Esc")
    user.drag(page.cards.viewport(), middle(page, 0), middle(page, 3))
    assert sizes(page) == [4, 3, 2, 2] and not any(user.names) and page.hasFocus()
    user.press("End Return")
    assert {10, 11} <= {cell.photo for cell in user.window.central_view.board.cells.cells}


def test_groups_are_merged_by_dragging_and_by_keys(user, page):
    user.drag(page.cards.viewport(), middle(page, 2), middle(page, 1))
    assert (sizes(page), page.cards.current) == ([5, 4, 2], 0)
    user.press("Space Right Esc Left")
    assert page.cards.held is None and page.hasFocus()
    user.press("Space Right Space")
    assert sizes(page) == [9, 2]


def test_a_group_opens_on_the_board_and_both_ways_lead_back(user, page):
    board = user.window.central_view.board
    user.press("Right Right Return")
    assert sorted(cell.photo for cell in board.cells.cells) == [8, 9]
    user.press("Esc")
    assert page.hasFocus() and page.cards.current == 2
    user.press_button("Step by step")
    assert board.hasFocus()
    user.press_button("All groups")
    assert page.hasFocus()


def test_the_context_menu_acts_on_the_card_under_the_pointer(user, page):
    choose_from_menu(user, page.cards.viewport(), middle(page, 1), "Stranger")
    assert sizes(page) == [4, 2, 2]


def test_the_preview_of_a_large_group_holds_its_most_doubtful_faces(user):
    user.fill(*(reading(at * 2000) for at in range(60)))
    show_faces(user.library, {at: ["a"] for at in range(1, 61)})
    user.press("Ctrl+6")
    page = user.window.central_view.groups
    (_, surest), (_, doubtful) = page.preview.sections()
    assert [surest[0].face, doubtful[-1].face] == page.cards.group.records[[0, -1]].tolist()


def test_only_the_cards_in_sight_are_painted(user, page, monkeypatch):
    count, painted = 50_000, set()
    faces = Group(np.ones(2 * count, int), np.zeros((2 * count, 4)), np.arange(2 * count))
    page.cards.show_groups(UnnamedGroups(faces, np.arange(1, count + 1) * 2, np.full(count, -1), {}), "")
    user.press("End")
    monkeypatch.setattr(page.cards, "_paint_card", lambda painter, at: painted.add(at))
    page.grab()
    assert count - 1 in painted and len(painted) < 40


def test_a_persons_page_shows_their_faces_and_leads_to_their_review(user, page):
    user.press("A d a Return")
    user.search("person:Ada")
    shown = user.window.header.person.faces.pictures.cells
    user.press_button("Check 4 faces  (Shift+V)")
    assert [cell.face for cell in shown] == [cell.face for cell in user.window.central_view.board.cells.cells]


def test_a_card_of_the_people_page_has_that_persons_commands(user, page):
    user.press("A d a Return")
    user.press("B e n Return")
    user.press("Ctrl+3")
    shelves = user.window.central_view.people.shelves
    choose_from_menu(user, shelves.viewport(), shelves.cards[0][0].center().toPoint(), "Hide")
    assert [card.title for _, card in shelves.cards] == ["Ben", "Ada"] and shelves.isVisible()
