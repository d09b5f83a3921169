"""The window never waits for a busy library, and keys typed meanwhile mean what they would have meant."""

import threading
from contextlib import contextmanager

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from photodesk.ui.actions.key_sheet import KeySheet
from tests.libraries import found, listing, reading
from tests.models import show_faces, slot


@pytest.fixture(autouse=True)
def photos(user):
    user.fill(reading(0, "Ada"), *(reading(minute * 500) for minute in range(1, 30)))


@contextmanager
def busy_library(user):
    free = threading.Event()
    occupied = user.library.submit(lambda state: free.wait(20))
    try:
        yield
    finally:
        free.set()
    assert occupied.result(), "The window's thread waited for the library."
    user.wait()


def type_ahead(user, keys):
    with busy_library(user):
        user.press(keys, wait=False)


def test_keys_follow_a_removal_an_undo_and_a_card(user):
    type_ahead(user, "Del 3 Right 4 Right Ctrl+Z c H i Return Right 5")
    records = listing(user.library)[:3]
    assert [(each.id, each.rating, each.caption) for each in records] == [
        (2, 3, None),
        (3, 0, "Hi"),
        (4, 5, None),
    ]


def test_keys_follow_a_search_and_its_completions(user):
    user.press("End")
    type_ahead(user, "/ a d Tab Return 2")
    assert (user.session.query.strip(), found(user.library, "rating:2")) == ("person:Ada", [1])


def test_keys_follow_a_step_between_faces(user):
    show_faces(user.library, {2: ["a", "b"]})
    user.press("Right Return")
    type_ahead(user, "Tab Tab n B o Return")
    assert listing(user.library)[1].people[0].box == pytest.approx(slot(1))


def test_keys_follow_changes_to_a_summary(user):
    user.press("u")
    before = user.session.view.ids.tolist()
    type_ahead(user, "Del Del Ctrl+Z Ctrl+Z Ctrl+Y")
    assert set(before) - set(user.session.view.ids.tolist()) == {before[0]}
    assert len(found(user.library)) == 30


def test_a_persons_new_name_may_be_typed_before_the_card_shows_and_may_have_a_dead_key(user):
    user.search("person:Ada")
    with busy_library(user):
        user.window.dispatcher.run("rename-person")
        user.press("Z o", wait=False)
        composed = QInputMethodEvent()
        composed.setCommitString("ë")
        QApplication.sendEvent(QApplication.focusWidget(), composed)
        user.press("y Return", wait=False)
    assert (user.names[0], len(user.session.view)) == (["Zoëy"], 1)


def test_a_sign_that_needs_shift_still_finds_its_shortcut(user):
    with busy_library(user):
        user.press("Del Right", wait=False)
        QTest.keyClick(QApplication.focusWidget(), "?", Qt.KeyboardModifier.ShiftModifier)
    assert user.window.findChild(KeySheet)


def test_the_guard_notices_a_wait_on_the_windows_thread(user, waits):
    user.session.bridge.post(lambda: user.library.call(lambda state: None))
    user.wait()
    assert waits
    waits.clear()
