import os
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import pytest
from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QMessageBox, QWidget

from photodesk.cli import menu_entry
from photodesk.library.core import folders
from photodesk.library.core.library import Library
from photodesk.model.resources import outside_the_bundle
from photodesk.ui.app import WindowManager
from photodesk.ui.platform import crash_handler, settings
from photodesk.ui.session.bridge import Bridge
from photodesk.ui.session.images import Images
from tests.files import write_photo
from tests.libraries import add, listing, reading


def test_the_window_comes_back_as_it_was_left(tmp_path, folder, qtbot, themed):
    with Library(tmp_path / "library") as library:
        add(library, *(write_photo(folder / f"{n}.jpg", f"2024:05:1{n} 10:00:00") for n in range(5)))
    manager = WindowManager()
    for again in (False, True):
        window = manager.open_library(tmp_path / "library", [])
        qtbot.waitUntil(lambda window=window: window.session.idle and window.session.views.has_loaded)
        if not again:
            window.session.search("date:2024-05-12..")
            for action in ("move End", "larger", "info"):
                window.dispatcher.run(action)
            qtbot.waitUntil(lambda window=window: window.session.idle)
        state = (
            window.session.query,
            window.session.selection.current,
            window.central_view.grid.level,
            window.info.isVisible(),
        )
        assert state == ("date:2024-05-12..", 3, 6, True)
        manager.close()


def test_an_unexpected_error_gives_a_calm_message_and_a_log(user, monkeypatch, log_file):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    (catcher := crash_handler.CrashHandler()).install()
    catcher.happened.connect(user.window.show_crash)
    user.session.bridge.read(lambda state: 1 / 0)
    user.wait()
    user.press_button("Copy the log")
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    assert "ZeroDivisionError" in log_file.read_text()


@pytest.mark.parametrize(
    "action", ["info", "map", "summarize", "people", "export", "preferences", "keys", "name"]
)
def test_every_control_has_a_name_and_the_window_fits_a_small_screen(user, action):
    user.fill(reading(0, "Ada"), reading(1))
    user.window.dispatcher.run(action)
    user.wait()
    controls = [
        w
        for w in user.window.findChildren(QWidget)
        if w.isVisible() and w.focusPolicy() & Qt.FocusPolicy.TabFocus and not w.focusProxy()
    ]
    assert not [
        w for w in controls if not (w.accessibleName() or (isinstance(w, QAbstractButton) and w.text()))
    ]
    assert user.window.minimumSizeHint().boundedTo(QSize(1280, 680)) == user.window.minimumSizeHint()


def test_the_menu_entry_quotes_its_program_and_can_be_removed():
    assert 'Exec="/a b/100%%\\\\$x" %F\n' in menu_entry.entry(["/a b/100%$x"])
    entry = menu_entry.install()
    assert "image/jpeg;" in entry.read_text()
    menu_entry.uninstall()
    assert not entry.exists()


def test_the_window_works_in_another_language():
    """Every text is changed before anything is imported, so code that depends on English fails."""
    script = """
import sys, pytest
from photodesk.model import i18n
i18n._CATALOG.gettext = lambda text: f"[{text}]"
sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", "tests/ui/test_monkey.py"]))
"""
    root = Path(__file__).parents[2]
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=root,
        env=os.environ | {"MONKEYS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


def test_no_empty_library_takes_the_place_of_an_unplugged_one(tmp_path, monkeypatch, themed):
    Library(usual := tmp_path / "drive").close()
    folders.make_default(usual)
    usual.rename(moved := tmp_path / "moved")
    told = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: told.append(box.text()))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: str(moved))
    window = WindowManager().open_or_rescue(usual, [])
    assert (window.session.library.folder, usual.exists()) == (moved, False)
    assert "is unplugged or has moved" in told[0]
    window.close()


def test_other_programs_start_without_the_bundles_libraries(monkeypatch):
    monkeypatch.setattr(sys, "_MEIPASS", "/opt/bundle", raising=False)
    monkeypatch.setenv("LD_LIBRARY_PATH", ours := os.pathsep.join(["/opt/bundle", "/opt/own"]))
    with outside_the_bundle():
        assert os.environ["LD_LIBRARY_PATH"] == "/opt/own"
    assert os.environ["LD_LIBRARY_PATH"] == ours


def test_a_widget_in_a_cycle_is_freed_on_the_windows_thread(qtbot):
    widget, freed_on, kept = QWidget(), [], []
    widget.itself = widget
    weakref.finalize(widget, lambda: freed_on.append(threading.current_thread()))
    del widget
    (busy := threading.Thread(target=lambda: kept.extend([] for _ in range(100_000)))).start()
    busy.join()
    qtbot.waitUntil(lambda: bool(freed_on))
    assert freed_on == [threading.main_thread()]


def test_a_garbled_setting_counts_as_unset():
    settings.put("geometry", "junk")
    assert settings.get("geometry", QByteArray()) == QByteArray()


def test_a_picture_that_is_asked_for_after_closing_is_not_loaded(library, folder, qtbot):
    add(library, write_photo(folder / "a.jpg"))
    [record] = listing(library)
    qtbot.addWidget(parent := QWidget())
    images = Images(bridge := Bridge(library, parent), megabytes=1)
    bridge.close()
    images.want([(record, 256)])
    assert bridge.idle
