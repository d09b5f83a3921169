import subprocess
import sys
from collections import Counter
from contextlib import suppress

from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtWidgets import QApplication, QLabel

from photodesk.library.core.jobs import Cancelled
from photodesk.ui.actions.action import MENU_SCOPES, Scope
from photodesk.ui.actions.key_sheet import KeySheet
from photodesk.ui.app import WindowManager
from photodesk.ui.controllers.job_reports import ProblemList
from photodesk.ui.menus import TABLE
from photodesk.ui.session.lookup import Lookup
from tests.files import picture, write_photo
from tests.libraries import LISBON, listing, reading


def test_a_drop_imports_in_place_and_paints_the_photos(user, folder):
    write_photo(folder / "a.jpg", image=picture(0).point(lambda level: 200))
    assert "Drop" in user.window.central_view.welcome.headline.text()
    assert user.drop(folder) == Qt.DropAction.CopyAction
    grid = user.window.central_view.grid
    assert QApplication.focusWidget() is grid
    assert abs(grid.grab().toImage().pixelColor(grid.photo_area().center()).red() - 200) < 4


def test_a_web_link_is_not_taken(user):
    assert user.drop(QUrl("https://example.invalid/a.jpg")) is None


def test_unreadable_files_are_listed_with_the_cause(user, folder):
    write_photo(folder / "a.jpg")
    (folder / "b.jpg").touch()
    user.drop(folder)
    assert user.window.banners.texts["import"] == "1 photo added, 1 file skipped."
    user.press_button("Show the files")
    row = user.window.findChild(ProblemList).table.topLevelItem(0)
    assert (row.text(0), row.text(1)) == ("b.jpg", "the file is empty")


def test_progress_shows_and_cancel_stops_the_job(user):
    def endless(job):
        with suppress(Cancelled):
            while True:
                job.report("Working", 1, 2)

    user.session.jobs.start(endless, lambda result: None)
    assert user.window.status.job.stop.isVisible()
    user.click(user.window.status.job.stop)
    assert not user.window.status.job.stop.isVisible()


def test_moving_and_selecting(user):
    user.fill(*map(reading, range(60)))
    across = len(user.window.central_view.grid.arrangement.line(0))
    for keys, expected in (
        ("Right", [2]),
        ("Down", [2 + across]),
        ("Up Shift+Right Shift+Right", [2, 3, 4]),
        ("Esc", [4]),
        ("End Right", [60]),
        ("Ctrl+A", list(range(1, 61))),
        ("Home PgDown PgUp Left", [1]),
    ):
        user.press(keys)
        assert user.selected == expected, keys


def test_clicks_select_photos_and_whole_events(user):
    user.fill(*map(reading, range(4)))
    grid = user.window.central_view.grid

    def at(index):
        tile = grid.arrangement.tile(index)
        return QPoint(tile.x + 50, tile.y + 50)

    user.click(grid.viewport(), at(1))
    user.click(grid.viewport(), at(3), Qt.KeyboardModifier.ControlModifier)
    assert user.selected == [2, 4]
    user.click(grid.viewport(), at(2), Qt.KeyboardModifier.ShiftModifier)
    assert user.selected == [3, 4]
    user.click(grid.viewport(), QPoint(60, 30))
    assert user.selected == [1, 2, 3, 4]


def test_the_viewer_loads_ahead_zooms_and_goes_back(user, folder):
    for name in "abc":
        write_photo(folder / f"{name}.jpg", image=picture(name, (1500, 1000)))
    user.drop(folder)
    user.press("Return")
    viewer = user.window.central_view.viewer
    assert viewer.images.get(listing(user.library)[1]).image.width() >= 800
    user.press("Right + +")
    assert (user.selected, viewer.magnification) == ([2], 2.25)
    user.press("Esc Esc")
    assert QApplication.focusWidget() is user.window.central_view.grid


def test_ratings_and_the_undo_notice(user):
    user.fill(reading(0), reading(1))
    user.press("4 Right x")
    assert [record.rating for record in listing(user.library)] == [4, -1]
    assert user.window.status.notice.text() == "Rejected 1 photo"
    user.press_button("Undo")
    user.press("Ctrl+Z Ctrl+Shift+Z")
    assert ([record.rating for record in listing(user.library)], user.selected) == ([4, 0], [1])


def test_the_sidebar_and_the_search_box_share_one_query(user):
    user.fill(reading(0, "Ada"), reading(1, "Ben", position=LISBON))
    sidebar = user.window.sidebar
    [ben] = [row for row in sidebar.rows.values() if row.node.title == "Ben"]
    user.click(sidebar.viewport(), sidebar.visualItemRect(ben).center())
    assert (user.window.toolbar.search.text(), user.session.view.ids.tolist()) == ("person:Ben", [2])
    user.press("/ Backspace a d a Return 5")
    assert [record.rating for record in listing(user.library)] == [5, 0]
    user.press("Ctrl+F z Return")
    assert user.window.central_view.welcome.headline.text() == "No photos match"
    user.press("/ ( Return")
    assert "character" in user.window.toolbar.query_error.text()
    user.press("Esc Esc")
    assert len(user.session.view) == 2


def test_no_label_takes_a_name_for_markup(user):
    user.fill(reading(0, "<b>Ada</b>", caption="<img src=x>"))
    user.press("i")
    labels = user.window.findChildren(QLabel)
    assert {"<b>Ada</b>", "<img src=x>"} <= {label.text() for label in labels}
    assert {label.textFormat() for label in labels} == {Qt.TextFormat.PlainText}


def test_the_palette_runs_a_command_and_the_sheet_lists_the_keys(user):
    user.fill(reading(0))
    user.press("Ctrl+K")
    user.press("3 Space s t Return")
    assert listing(user.library)[0].rating == 3
    user.press("?")
    assert {"Alt+1–9", "Name people"} <= {
        x.text() for x in user.window.findChild(KeySheet).findChildren(QLabel)
    }


def test_no_key_has_two_meanings_in_one_place():
    for scopes in (MENU_SCOPES, {Scope.WINDOW, Scope.POPUP, Scope.EMPTY_POPUP}):
        keys = Counter(
            key for action in TABLE.actions.values() if action.scope in scopes for key in action.keys
        )
        assert keys.most_common(1)[0][1] == 1, keys.most_common(1)


def test_a_second_launch_hands_its_paths_to_the_first(qtbot, themed, tmp_path, folder):
    write_photo(folder / "a.jpg")
    manager = WindowManager()
    window = manager.open_library(tmp_path / "open", [])
    try:
        with subprocess.Popen(
            [sys.executable, "-m", "photodesk", "--library", tmp_path / "open", folder]
        ) as second:
            qtbot.waitUntil(
                lambda: second.poll() is not None and len(window.session.view) == 1, timeout=60_000
            )
        assert second.returncode == 0
    finally:
        manager.close()


def test_the_demo_is_marked_takes_no_photos_and_is_thrown_away(qtbot, themed, folder):
    manager = WindowManager()
    window = manager.open_demo()
    window.imports.add([folder])
    assert "made up" in window.banners.texts["demo"]
    assert "thrown away" in window.banners.texts["import"]
    assert (window.session.library.folder / "library.db").exists()
    manager.close()
    assert not window.session.library.folder.exists()


def test_in_the_viewer_an_edit_touches_only_the_photo_on_show(user):
    user.fill(*map(reading, range(3)))
    user.press("Ctrl+A 1 Return Ctrl+Z Shift+Right Ctrl+A 5")
    assert [record.rating for record in listing(user.library)] == [0, 5, 0]


def test_an_old_querys_error_does_not_spoil_a_newer_one(user):
    user.fill(reading(0, "Ada"), reading(1))
    user.session.search("(")
    user.library.call(lambda state: None)
    user.session.search("ada")
    user.wait()
    assert (len(user.session.view), user.window.toolbar.query_error.text()) == (1, "")


def test_a_lookup_keeps_what_one_frame_needs_and_no_more(user):
    fetched = []
    lookup = Lookup(user.session.bridge, lambda state, keys: fetched.extend(keys) or {k: k for k in keys}, 3)
    for frame in (range(5), range(5), [7], [8], [0]):
        for key in frame:
            lookup.get(key)
        user.wait()
    assert fetched == [0, 1, 2, 3, 4, 7, 8, 0]
