import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from photodesk.library.browsing import Grouping
from photodesk.model.photo import Kind
from photodesk.ui.panes.grid import tiles
from photodesk.ui.platform.external_apps import SELECTION
from tests.files import write_photo
from tests.libraries import PARIS, found, listing, reading

DAY = 24 * 60


@pytest.fixture(autouse=True)
def photos(user):
    user.fill(
        reading(0, "April Stone", path="/a/c.jpg", rating=2, position=PARIS),
        reading(1, "Ben", path="/a/a.jpg", rating=5),
        reading(2, path="/a/b.mp4", kind=Kind.VIDEO),
        reading(335 * DAY, "Ben", path="/b/d.jpg"),
    )


@pytest.fixture
def grid(user):
    return user.window.central_view.grid


def shown(user):
    return user.session.view.ids.tolist()


def dragged(kind):
    data = QMimeData()
    data.setData(kind, b"")
    return data


def row_point(user, *key):
    sidebar = user.window.sidebar
    sidebar.scrollToItem(sidebar.rows[key])
    return sidebar.visualItemRect(sidebar.rows[key]).center()


def drop_on_row(user, kind, *key):
    return user.drop_data(dragged(kind), user.window.sidebar.viewport(), QPointF(row_point(user, *key)))


@pytest.fixture
def drag_row(user, monkeypatch):
    """Drag one row of the sidebar onto another. Only the system's own part of a drag is left out."""
    started = []
    monkeypatch.setattr(QDrag, "exec", lambda drag, action: started.append(drag))

    def drag(source, target):
        viewport = user.window.sidebar.viewport()
        user.drag(viewport, row_point(user, *source), row_point(user, *target))
        user.drop_data(started.pop().mimeData(), viewport, QPointF(row_point(user, *target)))

    return drag


def answer(user, text):
    user.type(text)
    user.press("Return")


def test_plain_words_become_chips_that_the_mouse_and_the_keys_can_change(user):
    box = user.window.toolbar.search
    user.press("/")
    answer(user, "april or videos")
    assert ([chip.words for chip in box.chips], shown(user)) == (
        ["April or April Stone or Videos"],
        [1, 3, 4],
    )
    user.click(box.chips[0], QPoint(10, 8))
    user.choose("April Stone  ·  1 photo")
    assert ([chip.words for chip in box.chips], shown(user)) == (["April Stone"], [1])
    user.press("/ Left Return")
    user.choose("Not April Stone")
    assert shown(user) == [2, 3, 4]
    user.press("Left Del")
    assert (box.chips, len(shown(user))) == ([], 4)


def test_the_filter_buttons_narrow_and_the_sort_is_remembered_for_each_view(user):
    filters = user.window.toolbar.filters
    user.click(filters.orders)
    user.choose("By file name")
    assert (shown(user), user.selected) == ([2, 3, 1, 4], [2])
    user.click(filters.stars)
    user.choose("2 stars or more")
    assert (shown(user), filters.stars.lit) == ([2, 1], True)
    user.press("Right . Ctrl+Shift+F")
    assert (shown(user), filters.favourites.lit) == ([1], True)
    user.search("path:/a")
    user.press("Ctrl+Shift+K")
    user.choose("Photos")
    assert shown(user) == [1, 2]
    user.press("Ctrl+Shift+S")
    user.choose("Most stars first")
    user.press("Ctrl+1")
    assert shown(user) == [2, 3, 1, 4]


def test_an_import_ends_on_its_photos_unless_the_user_is_at_work(user, folder):
    user.drop(write_photo(folder / "a.jpg"))
    assert (user.session.query, shown(user)) == ("is:lastimport", [5])
    user.search("")
    user.window.imports.add([write_photo(folder / "b.jpg")])
    user.press("Ctrl+A")
    assert (user.session.query, user.selected[:4]) == ("", [1, 2, 3, 4])


def test_a_tiles_buttons_make_a_favourite_and_build_a_selection(user, grid):
    def click(button, position):
        user.click(grid.viewport(), button(QRectF(grid.area_of(position))).center().toPoint())

    click(tiles.heart_button, 1)
    click(tiles.tick_button, 2)
    click(tiles.tick_button, 3)
    assert (found(user.library, "is:favourite"), user.selected) == ([2], [3, 4])


def test_names_show_only_on_the_photo_in_hand_and_selection_tints_nothing(user, grid):
    def inside():
        return grid.viewport().grab(grid.area_of(1).adjusted(6, 34, -6, -6)).toImage()

    clean = inside()
    user.press("Ctrl+A")
    assert inside() == clean
    QTest.mouseMove(grid.viewport(), grid.area_of(1).center())
    assert inside() != clean


def test_the_grid_zooms_out_to_years_and_a_double_click_comes_back(user, grid):
    user.press("- - - -")
    assert user.session.view.grouping == Grouping.MONTHS
    user.click(user.window.toolbar.size_slider, QPoint(1, 5))
    assert (user.session.view.grouping, user.session.view.sections.tolist()) == (Grouping.YEARS, [0, 3])
    point = grid.area_of(3).center()
    user.click(grid.viewport(), point)
    QTest.mouseDClick(grid.viewport(), Qt.MouseButton.LeftButton, pos=point)
    user.wait()
    assert (user.session.view.grouping, user.selected, grid.isVisible()) == (Grouping.EVENTS, [4], True)


def test_an_album_is_made_filled_ordered_and_filed_by_mouse(user, grid, drag_row):
    sidebar = user.window.sidebar
    user.click(sidebar.viewport(), row_point(user, "albums"))
    user.press_button("New album")
    answer(user, "Best")
    user.press_button("New folder")
    answer(user, "Trips")
    assert [card.detail for _, card in user.window.central_view.albums.shelves.cards] == ["Empty"]
    user.press("Ctrl+1 Ctrl+A")
    assert drop_on_row(user, SELECTION, "albums", "Best") == Qt.DropAction.CopyAction
    user.click(sidebar.viewport(), row_point(user, "albums", "Best"))
    user.click(grid.viewport(), grid.area_of(3).center())
    user.drop_data(dragged(SELECTION), grid.viewport(), QPointF(grid.area_of(1).center() - QPoint(20, 0)))
    assert (shown(user), user.session.view.sections.tolist()) == ([1, 4, 2, 3], [0])
    user.right_click(grid.viewport(), grid.area_of(0).center())
    user.choose("Remove from the album")
    drag_row(("albums", "Best"), ("albums", "Trips\n"))
    assert (shown(user), sidebar.rows["albums", "Trips\n", "Best"].node.photos) == ([4, 2, 3], 3)
    user.right_click(sidebar.viewport(), row_point(user, "albums", "Trips\n", "Best"))
    user.choose("Delete the album")
    assert (user.session.query, found(user.library, "album:Best")) == ("", [])


def test_an_album_is_made_and_ordered_by_key(user):
    user.press("Ctrl+N")
    answer(user, "Best")
    user.press("Ctrl+A a b Return Ctrl+7 Return Home Ctrl+Right Ctrl+Right End Ctrl+Left")
    assert (user.session.view.album, shown(user)) == ("Best", [2, 3, 4, 1])


def test_a_keyword_is_dragged_under_another_and_photos_onto_a_person(user, drag_row):
    user.press("k")
    answer(user, "Animals, Dogs")
    sidebar = user.window.sidebar
    user.click(sidebar.viewport(), row_point(user, "keywords"))
    drag_row(("keywords", "Dogs"), ("keywords", "Animals"))
    drop_on_row(user, SELECTION, "people", "2")
    assert listing(user.library)[0].keyword_paths == (("Animals",), ("Animals", "Dogs"))
    assert (user.names[0], user.window.status.notice.text()) == (
        ["April Stone", "Ben"],
        "Named Ben in 1 photo",
    )


def test_each_menu_fits_what_was_clicked(user, grid):
    def items(widget, point):
        user.right_click(widget, point)
        found_items = set(user.menu)
        QApplication.activePopupWidget().close()
        return found_items

    still, video = (items(grid.viewport(), grid.area_of(at).center()) for at in (0, 2))
    assert (still - video, video - still) == (
        {"Crop and straighten", "Flip left to right", "Repair faded colours, or take that back"},
        {"Play"},
    )
    assert "Name the event…" in items(grid.viewport(), grid.area_of(0).topLeft() + QPoint(9, -12))
    sidebar = user.window.sidebar
    assert "Rename the person…" in items(sidebar.viewport(), row_point(user, "people", "2"))
    user.click(sidebar.viewport(), row_point(user, "folders"))
    user.click(sidebar.viewport(), row_point(user, "folders", "/a"))
    user.press("Return")
    user.right_click(sidebar.viewport(), row_point(user, "folders", "/a"))
    user.choose("Remove its photos from the library")
    assert found(user.library) == [4]


def test_the_map_fills_the_window_until_esc_or_a_marker(user, grid):
    world = user.window.map
    user.press("Ctrl+Shift+M")
    assert (grid.isVisible(), world.width() > 1000) == (False, True)
    user.press("Esc")
    assert (grid.hasFocus(), world.width() < 500) == (True, True)
    user.click_icon("Fill the window")
    user.click(user.window.sidebar.viewport(), row_point(user, "all"))
    assert grid.hasFocus() and grid.isVisible()
    user.press("Ctrl+Shift+M")
    user.qtbot.waitUntil(lambda: bool(world.markers))
    user.click(world, world.markers[0].area.center().toPoint())
    assert (grid.isVisible(), shown(user)) == (True, [1])


def test_the_other_filters_work_by_mouse_and_by_key(user):
    user.press("Ctrl+Shift+R")
    user.press("Down Down Return")
    assert shown(user) == [2]
    user.click_icon("Only favourites")
    assert user.session.query == "rating:5 is:favourite"
    user.search("")
    user.click_icon("Filter by kind")
    user.choose("Videos")
    assert shown(user) == [3]


def test_a_folder_of_albums_is_made_renamed_and_deleted(user):
    sidebar = user.window.sidebar
    user.press("Ctrl+Shift+N")
    answer(user, "x{}y")
    user.right_click(sidebar.viewport(), row_point(user, "albums", "x{}y\n"))
    user.choose("Rename…")
    assert "Rename x{}y" in [label.text() for label in user.window.findChildren(QLabel)]
    answer(user, "Trips")
    user.right_click(sidebar.viewport(), row_point(user, "albums", "Trips\n"))
    user.choose("Delete the folder, and keep its albums")
    assert not sidebar.rows["albums",].childCount()
