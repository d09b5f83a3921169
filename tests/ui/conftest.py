import gc
import sys
import threading
from concurrent.futures import Future
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QContextMenuEvent, QDragEnterEvent, QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

from photodesk import ui
from photodesk.library.opening import Library
from photodesk.ui.platform import garbage
from photodesk.ui.style import theme
from photodesk.ui.window import MainWindow
from tests import libraries


class User:
    """A user drives a window with real events. Keys go wherever the focus is."""

    def __init__(self, window, qtbot):
        self.window, self.session, self.qtbot = window, window.session, qtbot
        self.library = window.session.library

    def wait(self):
        for _ in range(3):  # An answer causes a repaint, which may ask for something else.
            self.qtbot.wait(1)
            self.qtbot.waitUntil(lambda: self.session.idle, timeout=60_000)

    def fill(self, *readings):
        libraries.fill(self.library, readings)
        self.wait()

    def press(self, keys, wait=True):
        """Press the keys without waiting between them, as a fast typist would."""
        for key in keys.split():
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            if len(key) == 1:
                QTest.keyClick(target, key)
            else:
                QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
        if wait:
            self.wait()

    def type(self, text, wait=True):
        QTest.keyClicks(QApplication.focusWidget(), text)
        if wait:
            self.wait()

    def click(self, widget, point=None, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, modifier, point or widget.rect().center())
        self.wait()

    def search(self, query):
        self.session.search(query)
        self.wait()

    def drag(self, widget, start, end, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, modifier, start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, modifier, end)
        self.wait()

    def press_button(self, text):
        [found] = [b for b in self.window.findChildren(QPushButton) if b.text() == text and b.isVisible()]
        self.click(found)

    def right_click(self, widget, point):
        QTest.mouseClick(widget, Qt.MouseButton.RightButton, pos=point)
        reason = QContextMenuEvent.Reason.Mouse
        QApplication.sendEvent(widget, QContextMenuEvent(reason, point, widget.mapToGlobal(point)))
        self.wait()

    @property
    def menu(self):
        """Return the items of the open menu and of its submenus, by their texts without keys."""
        top = QApplication.activePopupWidget()
        actions = [each for action in top.actions() for each in (action.menu() or top).actions()]
        return {action.text().partition("\t")[0]: action for action in actions if action.text()}

    def choose(self, text):
        """Click an item of the open menu, opening its submenu first if it is in one."""
        top, action = QApplication.activePopupWidget(), self.menu[text]
        menu = next(
            (each.menu() for each in top.actions() if each.menu() and action in each.menu().actions()), top
        )
        if menu is not top:
            QTest.mouseClick(
                top, Qt.MouseButton.LeftButton, pos=top.actionGeometry(menu.menuAction()).center()
            )
            self.qtbot.waitUntil(menu.isVisible)
        self.click(menu, menu.actionGeometry(action).center())

    def click_icon(self, name, within=None):
        buttons = (within or self.window).findChildren(QToolButton)
        [found] = [button for button in buttons if button.toolTip().startswith(name) and button.isVisible()]
        self.click(found)

    def wheel(self, widget, notches):
        at = QPointF(widget.rect().center())
        buttons, keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
        turn = QPoint(), QPoint(0, 120 * notches)
        QApplication.sendEvent(
            widget, QWheelEvent(at, at, *turn, buttons, keys, Qt.ScrollPhase.NoScrollPhase, False)
        )
        self.wait()

    def drop(self, *urls):
        data = QMimeData()
        data.setUrls([url if isinstance(url, QUrl) else QUrl.fromLocalFile(str(url)) for url in urls])
        return self.drop_data(data, self.window.windowHandle(), QPointF(600, 300))

    def drop_data(self, data, onto, at):
        """Drop the data, and return the action that was agreed to, or None."""
        rest = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton
        enter = QDragEnterEvent(at, *rest, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(onto, enter)
        if not enter.isAccepted():
            return None
        drop = QDropEvent(at, *rest, Qt.KeyboardModifier.ShiftModifier)
        QApplication.sendEvent(onto, drop)
        self.wait()
        return drop.dropAction()

    @property
    def names(self):
        return libraries.names(self.library)

    @property
    def offered(self):
        return [choice.name for choice in self.window.popup.choices.offer.choices]

    @property
    def selected(self):
        return self.session.selection.ids.tolist()


@pytest.fixture(scope="module", autouse=True)
def collecting(qapp):
    """Collect garbage on the main thread only, as start_application() does."""
    timer = garbage.collect_on_this_thread(qapp)
    yield
    timer.stop()
    gc.collect()
    gc.enable()


def waiting_window_code():
    """Name the window's function that is waiting, if it runs on the main thread while the window is open."""
    if threading.current_thread() is not threading.main_thread():
        return None
    frame, folder, ours = sys._getframe(), Path(ui.__file__).parent, []
    while frame:
        if Path(frame.f_code.co_filename).is_relative_to(folder):
            ours.append(frame.f_code.co_qualname)
        frame = frame.f_back
    if not ours or "MainWindow.closeEvent" in ours or ours[0].startswith("WindowManager."):
        return None  # A library is opened, restored and closed while no window is using it.
    return ours[0]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """Every test of the window fails if the window's own code waits for the library or for a future."""
    found, call, result = [], Library.call, Future.result

    def note_wait():
        if name := waiting_window_code():
            found.append(name)

    def checked_call(library, *args, **kwargs):
        note_wait()
        return call(library, *args, **kwargs)

    def checked_result(future, timeout=None):
        if timeout != 0:
            note_wait()
        return result(future, timeout)

    monkeypatch.setattr(Library, "call", checked_call)
    monkeypatch.setattr(Future, "result", checked_result)
    yield found
    assert not found, "The window's thread waited."


@pytest.fixture(scope="session")
def themed(qapp):
    theme.follow_system(qapp)


@pytest.fixture
def user(library, qtbot, themed):
    libraries.oldest_first(library)
    window = MainWindow(library)
    qtbot.addWidget(window)
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    driver = User(window, qtbot)
    driver.wait()
    return driver
