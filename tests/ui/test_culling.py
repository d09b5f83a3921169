import pytest
from PIL import ImageFilter
from PIL.ExifTags import Base
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from photodesk.ui.panes.info.histogram import Histogram
from tests.files import picture, scenery, write_photo
from tests.libraries import add, found, listing, reading
from tests.models import show_faces


@pytest.fixture
def page(user):
    return user.window.central_view.compare


@pytest.fixture
def bursts(user):
    """Photos 1 to 3 are one burst, and 4 to 9 another."""
    seconds = [0, 1, 2, *range(600, 606)]
    user.fill(*(reading(second / 60, camera="Fast", size=(3000, 2000)) for second in seconds))


def on_show(page):
    return [panel.record.id for panel in page.panels if panel.isVisible()]


def test_the_keys_go_through_the_bursts_and_undo_goes_back(user, page, bursts):
    user.press("Shift+W")
    assert (on_show(page), page.title.text()) == ([1, 2, 3], "Set 1 of 2  ·  3 photos")
    user.press("Right 4 Return Right Right Right Right Right")
    assert (found(user.library, "is:rejected"), on_show(page)) == ([1, 3], [6, 7, 8, 9])
    user.press("Ctrl+Z")
    assert (found(user.library, "is:rejected"), on_show(page)) == ([], [1, 2, 3])
    user.press("x Space Return")
    assert found(user.library, "is:rejected") == [1, 5, 6, 7, 8, 9]
    assert (user.window.central_view.grid.hasFocus(), user.session.view.ids.tolist()) == (True, [2, 4])


def test_the_sharpest_frame_is_suggested_so_that_enter_keeps_it(user, page, folder):
    for second, blur in enumerate((3, 0, 2)):
        image = scenery(1).filter(ImageFilter.GaussianBlur(blur))
        write_photo(
            folder / f"{second}.jpg", f"2024:05:12 10:00:0{second}", image=image, tags={Base.Model: "A"}
        )
    add(user.library, folder)
    user.wait()
    user.press("Shift+W")
    assert [panel.suggested.isVisible() for panel in page.panels[:3]] == [False, True, False]
    user.press("Return")
    assert found(user.library, "-is:rejected") == found(user.library, "1.jpg")


def test_the_mouse_compares_with_locked_zoom_and_keeps_one(user, page, bursts):
    show_faces(user.library, {1: ["a", "b"], 2: ["a", "b"], 3: ["a"]})
    grid = user.window.central_view.grid
    user.right_click(grid.viewport(), grid.area_of(0).center())
    user.choose("Choose the best of the stack")
    first, second, third = page.panels[:3]
    assert [len(panel.face_areas()) for panel in (first, second, third)] == [2, 2, 1]
    user.click(second, second.face_areas()[1][1].center().toPoint())
    assert page.zoom.magnification > 1 and page.zoom.centre.x() == pytest.approx(0.35)
    user.press("+ +")
    before = page.zoom.target(third.record, third.frame())
    user.drag(first, QPoint(100, 60), QPoint(80, 60))
    assert page.zoom.target(third.record, third.frame()).left() == pytest.approx(before.left() - 20, abs=1)
    user.click(third.rating.stars[1])
    user.click(third.keep)
    assert [record.rating for record in listing(user.library)[:3]] == [-1, -1, 2]


def test_a_selection_is_compared_and_esc_leads_back_to_the_viewer(user, page):
    user.fill(*(reading(minute) for minute in range(5)))
    user.press("Shift+Right Shift+Right w")
    assert on_show(page) == [1, 2, 3]
    user.press("Esc End Return w")
    assert on_show(page) == [4, 5]
    user.press("Esc")
    assert user.window.central_view.viewing


@pytest.mark.parametrize("by_key", [True, False])
def test_duplicates_are_merged(user, folder, by_key):
    original = picture("one", (1200, 800))
    user.drop(
        write_photo(folder / "a.jpg", image=original), write_photo(folder / "b.jpg", image=original.reduce(2))
    )
    user.search("is:duplicate")
    if by_key:
        user.press("Shift+G")
    else:
        user.press_button("Merge all")
    assert ([record.width for record in listing(user.library)], len(user.session.view)) == ([1200], 0)


@pytest.mark.parametrize("by_mouse", [True, False])
def test_the_info_pane_has_the_lens_a_histogram_and_all_metadata(user, folder, by_mouse):
    user.drop(
        write_photo(
            folder / "a.jpg", image=picture("a").convert("L").point(lambda _: 200), tags={0xA434: "50 mm"}
        )
    )
    user.press("i")
    assert listing(user.library)[0].lens == "50 mm"
    histogram = user.window.info.findChild(Histogram)
    histogram.grab()
    assert histogram.counts.argmax(axis=1).tolist() == [50, 50, 50]
    if by_mouse:
        user.press_button("All metadata")
    else:
        user.press("Shift+I")
    dialog = user.window.findChild(QDialog)
    dialog.field.setText("lens")
    rows = map(dialog.table.topLevelItem, range(dialog.table.topLevelItemCount()))
    assert [row.text(2) for row in rows if not row.isHidden()] == ["50 mm"]


@pytest.mark.parametrize("keys", ["Shift+Right Shift+Right w Left", "w Right"])
def test_a_key_typed_ahead_of_keeping_one_reaches_only_that_one(user, keys):
    camera = "Fast" if keys.startswith("w") else None
    user.fill(*(reading(second / 60, camera=camera) for second in range(3)))
    user.press(keys)
    user.press("Return 5")
    assert [record.rating for record in listing(user.library)] == [-1, 5, -1]


def test_a_double_click_decides_only_the_set_on_show(user, page):
    user.fill(*(reading(second / 60, camera="Fast") for second in (0, 1, 2, 600, 601, 602)))
    user.press("i Shift+W")
    assert not user.window.info.isVisible()
    keep = page.panels[1].keep
    QTest.mouseDClick(
        user.window.windowHandle(),
        Qt.MouseButton.LeftButton,
        pos=keep.mapTo(user.window, keep.rect().center()),
    )
    user.wait()
    assert found(user.library, "is:rejected") == [1, 3]


def test_the_sets_are_stepped_through_and_zoomed_by_mouse_and_by_key(user, page, bursts):
    user.press("Shift+W")
    user.press_button("Keep all, and go on")
    assert page.set_number == 1
    user.press_button("Previous set")
    user.wheel(page.panels[0], 8)
    middle = page.zoom.centre.x()
    user.press("Shift+Right .")
    assert (page.zoom.centre.x() > middle, found(user.library, "is:favourite")) == (True, [1])
    user.press("Ctrl+0 Space Backspace")
    assert (page.zoom.magnification, page.set_number) == (1, 0)
