import pytest
from PySide6.QtCore import QPoint

from photodesk.model.transform import UNTOUCHED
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
    user.press("q 0 Esc")
    assert transform(user) == UNTOUCHED


def test_a_tilt_that_is_taken_back_gives_the_crop_back(user, page):
    user.press("q . . . . , , , , Esc")
    assert transform(user) == UNTOUCHED
