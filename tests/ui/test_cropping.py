import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from photodesk.model.transform import UNTOUCHED, Transform
from tests.files import picture, write_photo
from tests.libraries import listing


@pytest.fixture
def page(user, folder):
    user.drop(write_photo(folder / "a.jpg", image=picture("a", (600, 400))))
    return user.window.central_view.cropper


def transform(user):
    return listing(user.library)[0].transform


def test_the_mouse_crops_and_straightens_and_each_gesture_is_one_undo(user, page):
    central = user.window.central_view
    user.press("Return")
    user.click(central.viewer.footer.crop)
    frame = page.canvas.frame_area().toRect()
    user.drag(page.canvas, frame.topLeft(), frame.center())
    assert transform(user).crop == pytest.approx((0.5, 0.5, 1, 1), abs=0.01)
    user.click(page.tilt, QPoint(page.tilt.width() * 6 // 10, 5))
    tilted = transform(user)
    assert tilted.angle == pytest.approx(9, abs=1) and tilted.has_no_gaps((600, 400))
    user.press("Ctrl+Z")
    assert (transform(user).angle, page.tilt.value()) == (0, 0)
    user.press_button("Done")
    assert central.viewing and central.viewer.images.get(user.session.current).image.width() in range(
        295, 306
    )


def test_the_keys_crop_to_a_shape_turn_flip_and_repair(user, page):
    user.press("q a a")
    assert listing(user.library)[0].size == (400, 400)
    user.press("Shift+Left Shift+Left Right . . r Shift+F Shift+E Return")
    record = listing(user.library)[0]
    assert record.width == pytest.approx(record.height, abs=1) and record.width < 395
    assert (record.transform.orientation, record.transform.angle, record.transform.repaired) == (
        5,
        -0.5,
        True,
    )
    assert user.window.central_view.grid.isVisible() and user.session.view.aspect[0] == pytest.approx(
        1, abs=0.01
    )
    user.press("q 0 x Esc")
    assert transform(user) == record.transform
    user.press("q 0 Return")
    assert transform(user) == Transform(orientation=5, repaired=True)


def test_a_tilt_that_is_taken_back_gives_the_crop_back(user, page):
    user.press("q . . . . , , , , Return")
    assert transform(user) == UNTOUCHED


def test_the_buttons_shape_turn_flip_repair_reset_and_cancel(user, page):
    user.press("q")
    page.shape.setCurrentText("16 : 9")
    page.shape.activated.emit(page.shape.currentIndex())
    user.wait()
    assert listing(user.library)[0].size == (600, 338)
    for name in ("Upright", "Rotate", "Flip", "Repair"):
        user.click_icon(name, page)
    assert (listing(user.library)[0].size, transform(user).orientation) == ((400, 225), 5)
    user.press_button("Reset")
    assert transform(user) == Transform(orientation=5, repaired=True)
    user.press_button("Cancel")
    assert transform(user) == UNTOUCHED


def test_a_press_before_a_turn_has_arrived_does_not_bring_the_old_crop_back(user, page):
    user.press("q")
    frame = page.canvas.frame_area().toRect()
    user.drag(page.canvas, frame.topLeft(), frame.center())
    user.press("r", wait=False)
    QTest.mousePress(page.canvas, Qt.MouseButton.LeftButton, pos=frame.center())
    user.wait()
    turned = transform(user)
    QTest.mouseRelease(page.canvas, Qt.MouseButton.LeftButton, pos=frame.center())
    user.wait()
    assert transform(user) == turned
