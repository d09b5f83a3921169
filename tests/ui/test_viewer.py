import shutil

import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.files import picture, write_clip, write_photo, write_video
from tests.libraries import listing


@pytest.fixture
def viewer(user):
    return user.window.central_view.viewer


def colour_at(viewer, x, y):
    """Return the colour on screen at this fraction of the picture."""
    area = viewer.photo_area()
    point = area.topLeft() + QPoint(round(x * area.width()), round(y * area.height()))
    return viewer.grab().toImage().pixelColor(point).getRgb()[:3]


def test_the_zoom_lasts_from_photo_to_photo_and_the_footer_tells_it(user, viewer, folder):
    user.drop(
        *(
            write_photo(folder / f"{n}.jpg", f"2024:05:12 10:0{n}:00", image=picture(n, (3000, 2000)))
            for n in range(3)
        )
    )
    user.press("c H i Return Return")
    assert (viewer.footer.title.text(), viewer.footer.place.text()) == ("Hi", "1 of 3")
    fitted = viewer.footer.zoom.text()
    user.click(viewer.footer.zoom)
    user.press("Right")
    assert (user.selected, viewer.footer.zoom.text()) == ([2], "100%")
    user.press("Ctrl+0")
    assert viewer.footer.zoom.text() == fitted != "100%"


def test_the_mouse_steps_rates_and_marks_favourites_in_the_viewer(user, viewer, folder):
    user.drop(*(write_photo(folder / f"{n}.jpg", f"2024:05:12 10:0{n}:00") for n in range(4)))
    user.press("Return")
    QTest.mouseMove(viewer, QPoint(200, 200))
    assert not viewer.previous.isVisible()
    user.click(viewer.next)
    user.click(viewer.footer.rating.stars[2])
    user.click(viewer.filmstrip, viewer.filmstrip.area_of(3).center().toPoint())
    user.click(viewer.footer.rating.favourite)
    user.press("Left .")
    assert [(r.rating, r.favourite) for r in listing(user.library)] == [
        (0, False),
        (3, False),
        (0, True),
        (0, True),
    ]


def test_a_video_starts_by_itself_pauses_and_seeks(user, viewer, folder):
    user.drop(write_clip(folder / "a.mp4", seconds=20))
    user.press("Return")
    playback = viewer.playback
    user.qtbot.waitUntil(lambda: playback.is_playing and playback.frame() is not None)
    user.press("p")
    assert not playback.is_playing and playback._video.player.hasAudio()
    user.click(viewer.bar.position, QPoint(viewer.bar.position.width() * 3 // 4, 5))
    user.qtbot.waitUntil(lambda: abs(colour_at(viewer, 0.75, 0.3)[1] - 191) < 12)
    user.press("Alt+Left Shift+A")
    assert (playback.position_ms, playback.is_muted) == (pytest.approx(11_000, abs=500), True)
    user.click(viewer.bar.mute)
    user.click(viewer.bar.volume, QPoint(viewer.bar.volume.width() // 2, 5))
    user.click(viewer.bar.play)
    assert (playback.is_playing, playback.is_muted, playback.volume) == (
        True,
        False,
        pytest.approx(0.5, abs=0.05),
    )
    user.press("Esc")
    assert not playback.is_playing


def test_a_video_follows_its_own_rotation_and_the_users(user, viewer, folder):
    user.drop(write_clip(folder / "a.mp4", seconds=20, rotation=-90))
    user.press("p")
    user.qtbot.waitUntil(lambda: viewer.playback.frame() is not None)
    assert colour_at(viewer, 0.5, 0.2)[0] > 200 > colour_at(viewer, 0.5, 0.7)[0]
    user.press("r")
    assert colour_at(viewer, 0.8, 0.3)[0] > 200 > colour_at(viewer, 0.2, 0.3)[0]


@pytest.mark.parametrize("is_inside", [False, True])
def test_a_live_or_motion_photo_moves_on_request_and_comes_to_rest(user, viewer, folder, is_inside):
    still = write_photo(folder / "IMG_1.jpg", "2024:05:12 10:05:00", image=Image.new("RGB", (96, 64), "blue"))
    clip = write_clip(folder / "IMG_1.mp4", seconds=1)
    if is_inside:
        still.write_bytes(still.read_bytes() + clip.read_bytes() + b"SEFT")
        clip.unlink()
    user.drop(folder)
    user.press("Return")
    assert (len(user.session.view), viewer.playback.is_playing) == (1, False)
    user.click(viewer.footer.live)
    user.qtbot.waitUntil(lambda: colour_at(viewer, 0.2, 0.3)[0] > 200)
    user.qtbot.waitUntil(lambda: colour_at(viewer, 0.2, 0.3)[2] > 200)


def test_an_animated_gif_moves(user, viewer, folder):
    red, green = (Image.new("RGB", (60, 40), colour) for colour in ("red", "lime"))
    red.save(folder / "a.gif", save_all=True, append_images=[green], duration=100, loop=0)
    user.drop(folder)
    user.press("Return")
    for colour in ((0, 255, 0), (255, 0, 0)):
        user.qtbot.waitUntil(lambda colour=colour: colour_at(viewer, 0.5, 0.5) == colour)


def test_a_clip_that_cannot_be_played_says_why(user, viewer, folder, monkeypatch):
    user.drop(clip := write_video(folder / "a.mp4"))
    shutil.move(clip, folder.parent / "away.mp4")
    user.press("Return")
    user.qtbot.waitUntil(lambda: "moved, changed or unplugged" in viewer.playback.error)
    monkeypatch.setattr("photodesk.ui.panes.viewer.playback._source", lambda motion: b"no video" * 99)
    user.press("p")
    user.qtbot.waitUntil(lambda: "cannot be decoded" in viewer.playback.error)


def test_a_slideshow_plays_a_video_to_its_end(user, viewer, folder):
    user.drop(write_clip(folder / "a.mp4"), write_photo(folder / "b.jpg", "2024:05:13 10:00:00"))
    user.press("Home Shift+P")
    user.qtbot.waitUntil(lambda: viewer.playback.frame() is not None)
    video = user.selected
    user.press("p")
    user.window.presenter.timer.timeout.emit()
    assert user.selected == video
    user.press("p")
    user.qtbot.waitUntil(lambda: user.selected != video)


def test_a_slideshow_waits_for_an_open_menu(user, viewer, folder):
    user.drop(*(write_photo(folder / f"{n}.jpg", f"2024:05:12 10:0{n}:00") for n in range(2)))
    user.press("Shift+P")
    user.right_click(viewer, viewer.rect().center())
    user.window.presenter.timer.timeout.emit()
    user.choose("3 stars")
    assert [record.rating for record in listing(user.library)] == [3, 0]


def test_the_wheel_and_a_drag_on_the_filmstrip_leave_the_picture_alone(user, viewer, folder):
    user.drop(*(write_photo(folder / f"{n}.jpg", f"2024:05:12 10:0{n}:00") for n in range(3)))
    user.press("Return")
    user.wheel(viewer.filmstrip, -2)
    assert user.selected == [3]
    start, window = (
        viewer.filmstrip.mapTo(user.window, viewer.filmstrip.area_of(0).center().toPoint()),
        user.window.windowHandle(),
    )
    QTest.mousePress(window, Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(window, start + QPoint(90, 0))
    QTest.mouseRelease(window, Qt.MouseButton.LeftButton, pos=start + QPoint(90, 0))
    assert (user.selected, viewer.faces.drawing, viewer.magnification) == ([1], None, 1)
