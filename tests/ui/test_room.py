"""These tests cover how the panes give way to the photo while it is being named."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from photodesk.presenting.images import box_in
from photodesk.ui.panes.grid.widget import ROW_HEIGHTS
from tests.libraries import reading
from tests.models import show_faces, slot


@pytest.fixture
def user(user):
    """Every pane is open."""
    user.fill(*(reading(minute, "Ada", size=(3000, 2000)) for minute in range(30)))
    user.press("Home i m")
    return user


def resize(user, width, height):
    user.window.resize(width, height)
    user.wait()


def arrangement(user):
    window = user.window
    panes = window.sidebar, window.map, window.info, window.timeline, window.central_view
    splitters = window.pane_layout.splitter, window.pane_layout.side
    return [(pane.isVisible(), pane.geometry()) for pane in panes], [each.saveState() for each in splitters]


@pytest.mark.parametrize(("size", "least"), [((1024, 640), 560), ((1280, 720), 780)])
def test_the_viewers_photo_takes_all_the_room_and_gives_it_back(user, size, least):
    resize(user, *size)
    user.press("Return")
    before = arrangement(user)
    user.press("n")
    photo = user.window.central_view.viewer.photo_area()
    assert photo.width() >= least
    assert not photo.intersects(user.window.popup.geometry())
    user.press("Esc")
    assert arrangement(user) == before


@pytest.mark.parametrize("size", [(1024, 640), (1280, 720)])
@pytest.mark.parametrize("level", [0, 4, len(ROW_HEIGHTS) - 1])
def test_the_grids_photo_and_the_popup_show_whole_under_a_header(user, size, level):
    central_view, popup = user.window.central_view, user.window.popup
    resize(user, *size)
    central_view.grid.set_level(level)
    user.search("person:Ada")
    user.press("Home n")
    for _ in range(8):
        photo = central_view.grid.photo_area()
        assert central_view.grid.viewport().rect().contains(photo)
        assert photo.height() >= 0.7 * ROW_HEIGHTS[level]
        assert not photo.intersects(popup.geometry())
        assert popup.y() + popup.largest.height() <= central_view.height()
        user.press("Right")


def test_a_roomy_grid_keeps_its_panes_until_the_window_shrinks(user):
    resize(user, 1920, 1080)
    before = arrangement(user)
    user.press("n")
    assert arrangement(user) == before
    resize(user, 1024, 640)
    assert not user.window.info.isVisible()
    user.press("Esc")
    assert user.window.info.isVisible()


def test_closing_while_naming_saves_the_users_own_layout(user):
    user.press("Return")
    before, at_closing = arrangement(user), []
    user.window.closing.connect(lambda: at_closing.append(arrangement(user)))
    user.press("n")
    user.window.close()
    assert at_closing == [before]


def test_asking_for_a_pane_that_gave_way_brings_it_back(user):
    user.press("Return n")
    user.window.dispatcher.run("info")
    user.wait()
    assert user.window.info.isVisible() and user.window.popup.isHidden()


def test_no_pane_comes_back_into_the_full_screen_or_under_a_page(user):
    user.press("Return n")
    user.window.dispatcher.run("full-screen")
    user.wait()
    user.window.popup.dismiss()
    assert not user.window.sidebar.isVisible()
    user.press("f n Ctrl+3")
    assert user.window.sidebar.isVisible() and not user.window.timeline.isVisible()


def test_a_click_while_naming_reaches_the_face_that_was_under_the_pointer(user):
    show_faces(user.library, {1: ["a", "b", "c", "d"]})
    user.press("Home Return n")
    viewer = user.window.central_view.viewer
    photo = viewer.photo_area()
    point = box_in(slot(3), photo.toRectF()).center().toPoint()
    QTest.mousePress(viewer, Qt.MouseButton.LeftButton, pos=point)
    user.qtbot.wait(120)
    QTest.mouseRelease(viewer, Qt.MouseButton.LeftButton, pos=point)
    user.wait()
    assert user.session.face == pytest.approx(slot(3))
    assert user.window.popup.isVisible() and viewer.photo_area() == photo
    user.click(viewer, photo.topLeft())
    user.qtbot.waitUntil(user.window.info.isVisible)


def test_the_info_pane_leaves_the_faces_page_its_width(user):
    show_faces(user.library, {1: ["a"]})
    user.wait()
    assert user.window.info.isVisible()
    user.window.dispatcher.run("faces")
    user.wait()
    assert user.window.central_view.board.isVisible() and not user.window.info.isVisible()
    user.press("Esc")
    assert user.window.info.isVisible()
