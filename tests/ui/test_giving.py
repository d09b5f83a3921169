"""These tests give photos away from the window: as a book, a movie, a slideshow or a memory."""

import pypdfium2
import pytest
from PIL import Image
from PySide6.QtWidgets import QFileDialog

from photodesk.demo.family import simulate_family
from photodesk.library.exports import story
from photodesk.ui.controllers.export_sheet import ExportSheet, Form
from tests.files import write_photo
from tests.libraries import fill_with_family, found, reading


@pytest.fixture
def two_photos(user, folder):
    for day, colour in enumerate(("red", "blue")):
        write_photo(
            folder / f"{day}.jpg", f"2024:05:1{day} 10:00:00", image=Image.new("RGB", (400, 300), colour)
        )
    user.drop(folder)


def middle_of(widget):
    return widget.grab().toImage().pixelColor(widget.width() // 2, widget.height() // 3).getRgb()[:3]


def test_a_book_of_the_whole_view_is_previewed_and_then_made(user, two_photos, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: str(tmp_path))
    user.window.dispatcher.run("make-book")
    user.wait()
    sheet = user.window.findChild(ExportSheet)
    sheet.title.setText("Ours/theirs")
    user.click(sheet.preview.next)
    user.click(sheet.preview.next)
    assert sheet.preview.counter.text() == "3 of 3"
    user.qtbot.waitUntil(lambda: middle_of(sheet.preview)[2] > 250 > 5 > middle_of(sheet.preview)[0])
    user.click(sheet.confirm)
    assert len(pypdfium2.PdfDocument(tmp_path / "Ours_theirs.pdf")) == 3
    assert "Made Ours_theirs.pdf" in user.window.banners.texts["export"]


def test_too_many_photos_are_refused_before_a_folder_is_asked_for(user, two_photos, monkeypatch):
    monkeypatch.setattr(story, "MOST", 1)
    user.window.dispatcher.run("make-movie")
    user.wait()
    sheet = user.window.findChild(ExportSheet)
    assert "at most 1 photos" in sheet.refusal.text() and not sheet.confirm.isEnabled()
    sheet.forms.setCurrentText(Form.COPIES.value)
    assert sheet.confirm.isEnabled()


def test_a_slideshow_fills_the_screen_around_a_photo_and_space_pauses_it(user, two_photos):
    viewer, presenter = user.window.central_view.viewer, user.window.presenter
    user.press("Home Shift+P")
    user.qtbot.waitUntil(lambda: max(middle_of(viewer)) > 250)
    assert max(viewer.grab().toImage().pixelColor(2, 2).getRgb()[:3]) > 50
    before = middle_of(viewer)
    user.press("Space Right")
    assert (presenter.timer.isActive(), viewer.slideshow_bar.isVisible()) == (False, True)
    assert viewer.slideshow_bar.counter.text() == "2 of 2"
    user.qtbot.waitUntil(lambda: middle_of(viewer) != before)
    viewer.slideshow_bar.pace.setValue(9)
    user.click(viewer.slideshow_bar.play)
    assert presenter.timer.isActive() and presenter.timer.interval() == 9000
    user.click(viewer.slideshow_bar.leave)
    assert not (user.window.isFullScreen() or viewer.slideshow_bar.isVisible())


def test_a_memory_plays_at_a_key_and_its_days_can_be_kept_out_by_mouse(user):
    fill_with_family(user.library, simulate_family(photos=150, people=4, with_people=0.7))
    user.wait()
    user.press("Ctrl+5")
    page = user.window.central_view.overview
    area, card = page.cards[0]
    user.press("Return")
    assert user.window.presenter.shows_slides and user.window.summarizer.title == card.title
    assert set(user.session.view.ids.tolist()) <= set(found(user.library, card.query))
    user.press("Esc Ctrl+5")
    user.right_click(page.viewport(), area.center().toPoint())
    user.choose("Keep these days out of memories")
    assert card.title not in [each.title for _, each in page.cards]


def test_a_slideshow_never_shows_the_photo_before_in_place_of_a_missing_one(user, folder):
    user.drop(write_photo(folder / "a.jpg", "2024:05:13 10:00:00", image=Image.new("RGB", (400, 300), "red")))
    user.fill(reading(0))
    viewer = user.window.central_view.viewer
    user.search("")
    user.press("Shift+P Space")
    user.session.move(user.session.view.ids.tolist().index(1))
    user.qtbot.waitUntil(lambda: middle_of(viewer)[0] > 250)
    user.session.move(user.session.view.ids.tolist().index(2))
    user.qtbot.waitUntil(lambda: middle_of(viewer) == (0, 0, 0))


def test_what_is_no_music_is_refused_as_soon_as_it_is_chosen(user, two_photos, folder):
    user.window.dispatcher.run("make-movie")
    user.wait()
    sheet = user.window.findChild(ExportSheet)
    sheet.music.set_path(folder / "0.jpg")
    user.wait()
    assert sheet.music.path is None and "0.jpg cannot be used" in sheet.refusal.text()
