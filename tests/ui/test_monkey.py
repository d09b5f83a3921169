"""Random keys, clicks and edits during an import leave a sound library, and can all be undone."""

import os
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QDialog, QFileDialog

from photodesk.catalog import journal
from photodesk.demo.family import simulate_family
from photodesk.library.core import health
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.change import Table
from photodesk.ui.actions.action import MENU_SCOPES
from photodesk.ui.menus import TABLE
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.style.rows import InputCard
from tests.files import write_photo, write_video
from tests.libraries import add, fill_with_family
from tests.models import show_faces

# These leave the window, touch files, or wait for a file dialog. The palette can run any of them.
OUTSIDE = """add-folder add-files add-pictures card track social export export-summary sync auto-sync backup
restore second-place demo library quit open-with print reveal trash trash-extra streets find-faces find-scenes
face-folder scene-folder forget-faces forget-scenes cancel palette"""
ANSWERS = ["Ada", "zoë <b>", "1974", "+1h", "12 May 2024", "Paris", "", "wedding", "Animals > Dogs"]
QUERIES = [
    "",
    "person:Ada",
    "maybe:Ben",
    "is:unnamed",
    "date:2023",
    "is:removed",
    "is:hidden",
    "((",
    "nothing",
    "ada and ben in 2023 or videos",
    "album:Ada",
    "album:Paris",
    "is:duplicate",
]
KEYS = [
    "1",
    "2",
    "Space",
    "Return",
    "Tab",
    "Right",
    "Down",
    "Esc",
    "x",
    "w",
    "Del",
    "p",
    "Backspace",
    ".",
    "Alt+1",
    "Shift+Left",
    ",",
    "a",
    "r",
    "s",
    "i",
]


@pytest.fixture(autouse=True)
def file_dialogs_are_cancelled(monkeypatch):
    """A key that is typed ahead may reach a banner's link, whose dialog would then wait for ever."""
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_, **__: "")
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_, **__: ([], ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_, **__: ("", ""))


def use_mouse(random, pane):
    """Click, or drag, on whatever lies at a random point of the pane."""
    start, end = (QPoint(random.randrange(pane.width()), random.randrange(pane.height())) for _ in range(2))
    target = pane.childAt(start) or pane
    if not isinstance(target, QComboBox):
        start, end = (target.mapFrom(pane, point) for point in (start, random.choice([start, end])))
        QTest.mousePress(target, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(target, end)
        QTest.mouseRelease(target, Qt.MouseButton.LeftButton, pos=end)


def users_rows(state):
    return {table: journal.rows_of(state.db, table) for table in Table}


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", "3"))))
def test_monkey(user, folder, seed):
    random, window, family = (
        Random(seed),
        user.window,
        simulate_family(seed, photos=80, people=8, with_people=0.8),
    )
    fill_with_family(user.library, family, lambda number: number % 3 == 0)
    show_faces(
        user.library,
        {n: [family.names[p] for p in shot.people[:4]] for n, shot in enumerate(family.shots, 1)},
    )
    add(user.library, write_video(folder / "clip.mp4"))
    before, failures = user.library.call(users_rows), []
    window.session.bridge.failed.connect(failures.append)
    actions = [
        name
        for name, action in TABLE.actions.items()
        if name not in OUTSIDE.split() and action.scope in MENU_SCOPES
    ]
    for step in range(280):
        if step % 40 == 0:
            window.imports.add(
                [write_photo(folder / f"{step}-{n}.jpg", f"2023:05:12 10:0{n}:00") for n in range(8)]
            )
        if menu := QApplication.activePopupWidget():
            action = random.choice(menu.actions())
            menu.close()
            action.trigger()
        if not QApplication.focusWidget() or QApplication.activeWindow() is not window:
            for dialog in window.findChildren(QDialog):
                dialog.close()
            window.activateWindow()
            user.qtbot.waitUntil(window.isActiveWindow)
            window.central_view.take_focus()
        if isinstance(QApplication.focusWidget().parent(), QuestionCard):
            QApplication.focusWidget().setText(random.choice(ANSWERS))
            user.press("Return", wait=False)
            for card in window.findChildren(InputCard):
                card.close()
        elif (luck := random.random()) < 0.05:
            window.session.search(random.choice(QUERIES))
        elif luck < 0.2:
            use_mouse(random, window.central_view.currentWidget())
        elif luck < 0.55 and window.central_view.isAncestorOf(QApplication.focusWidget()):
            user.press(random.choice(KEYS), wait=False)
        else:
            for card in window.findChildren(InputCard):
                card.close()
            window.dispatcher.run(
                random.choice(
                    [
                        *actions,
                        *["name", "faces", "summarize", "open", "likely-photos", "crop", "compare", "album"]
                        * 3,
                    ]
                )
            )
        user.qtbot.wait(random.choice([0, 0, 8]))
    user.wait()
    assert not [text for text in failures if "unexpected" in text]
    found = health.check_health(user.library)
    assert (found.faults, found.photos) == ([], 80 + 7 * 8 + 1)
    assert user.library.call(users_rows) != before
    while user.library.call(OpenLibrary.undo):
        pass
    assert user.library.call(users_rows) == before
