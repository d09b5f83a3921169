from pathlib import Path

import pytest

from photodesk.demo.family import simulate_family
from photodesk.ui.style.sheet import Sheet
from tests.files import write_photo
from tests.libraries import add, fill_with_family, found


@pytest.fixture
def picks(user):
    fill_with_family(user.library, simulate_family(photos=150, people=8, with_people=0.7))
    user.wait()
    user.press("u")
    return lambda: user.session.view.ids.tolist()


def test_shaping_a_summary_by_keyboard_removes_nothing_from_the_library(user, picks):
    before = picks()
    user.press("p Right Del End w .")
    assert set(before) - set(picks()) == {before[1], before[-1]}
    assert len(picks()) == len(before) + 1
    assert user.session.view.notes[before[0]].pinned
    assert "people" in user.window.summarizer.bar.covered.text()
    user.press("Esc")
    assert len(picks()) == 150


def test_export_means_the_whole_summary_unless_several_picks_are_selected(user, picks):
    assert user.window.summarizer.to_export().tolist() == picks()
    user.press("Shift+Right Ctrl+E")
    assert user.window.findChild(Sheet).windowTitle() == "Export 2 photos"


def test_an_album_with_nothing_new_says_so(user, picks):
    user.window.dispatcher.run("save-summary")
    user.type("Best")
    user.press("Return")
    user.search("album:Best")
    said = []
    user.session.status_message.connect(said.append)
    user.window.dispatcher.run("grow-album")
    user.wait()
    assert said == ["This album has no new photos to take in."]


def test_a_pick_opens_to_the_photos_that_it_stands_for(user, picks):
    before, hidden = picks(), int(user.session.view.behind[0])
    user.press("g")
    assert len(picks()) == len(before) + hidden
    user.press("g")
    assert picks() == before


def test_an_alternative_becomes_an_album(user, picks):
    user.press("Shift+U")
    wanted = user.window.central_view.alternatives.found[1].photos
    user.press("Right Return")
    user.press_button("Save as album")
    user.type("Best")
    user.press("Return")
    assert found(user.library, "album:Best") == picks() == wanted


def test_words_that_match_nothing_offer_the_scene_model(user, picks):
    user.search("dog beach")
    user.press_button("Search the pictures for this")
    assert user.window.findChild(Sheet).confirm.text() == "Download and start"


def test_undo_and_reopening_keep_what_was_shaped(user, picks):
    before = picks()
    user.press("Del")
    shaped = picks()
    user.press("Ctrl+Z")
    assert picks() == before != shaped
    user.press("Ctrl+Shift+Z")
    user.session.move(int(user.session.view.behind.argmax()))
    user.press("g")
    assert len(picks()) > len(shaped)
    user.press("Esc")
    assert picks() == shaped
    user.press("Esc")
    user.press("u")
    assert picks() == shaped


def test_shaping_a_summary_by_mouse_with_a_typed_size(user, picks):
    bar, before = user.window.summarizer.bar, picks()
    user.press_button("Pin")
    assert user.session.view.notes[before[0]].pinned
    for text in ("Leave out", "Swap"):
        user.press("End")
        last = picks()[-1]
        user.press_button(text)
        assert last not in picks() and len(picks()) == len(before)

    user.click(bar.size_field)
    user.press("Ctrl+A")
    user.type("25")
    user.press("Return")
    assert len(picks()) == bar.size_slider.value() == 25
    user.press(",")
    assert len(picks()) == bar.size_field.value() == 24


@pytest.mark.parametrize(
    ("form", "link", "made"), [(0, "Open the folder", "out"), (3, "Open", "out/photos.html")]
)
def test_an_export_ends_with_a_link_to_what_it_made(user, folder, tmp_path, monkeypatch, form, link, made):
    opened = []
    (tmp_path / "out").mkdir()
    monkeypatch.setattr("photodesk.ui.controllers.exporting.ask_for_folder", lambda *_: tmp_path / "out")
    monkeypatch.setattr("photodesk.ui.platform.external_apps.open_elsewhere", opened.append)
    add(user.library, write_photo(folder / "a.jpg"))
    user.wait()
    user.press("Ctrl+E")
    sheet = user.window.findChild(Sheet)
    sheet.forms.setCurrentIndex(form)
    user.click(sheet.confirm)
    user.press_button(link)
    assert [Path(address.toLocalFile()) for address in opened] == [tmp_path / made]
