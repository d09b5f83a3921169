import re
import sys

import pytest
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QComboBox

from photodesk.library import editing
from photodesk.model.photo import Box
from photodesk.model.transform import Transform
from photodesk.ui.style.sheet import Sheet
from tests.files import picture, write_photo, write_video


@pytest.fixture
def clipboard(qapp):
    yield QGuiApplication.clipboard()
    QGuiApplication.clipboard().clear()  # Qt would delete its data after Python has gone.


def choose_for_photos(user, item):
    grid = user.window.central_view.grid
    user.right_click(grid.viewport(), grid.area_of(0).center())
    user.choose(item)


def test_copy_gives_the_picture_as_it_shows_or_else_the_files(user, folder, clipboard):
    user.drop(*(write_photo(folder / f"{n}.jpg", image=picture(n, (600, 400))) for n in range(2)))
    user.library.call(editing.crop, user.selected, Transform(crop=Box(0, 0, 0.5, 1)))
    user.press("Ctrl+C")
    assert (clipboard.image().size().toTuple(), clipboard.mimeData().urls()) == ((300, 400), [])
    user.press("Ctrl+A")
    choose_for_photos(user, "Copy")
    assert [url.fileName() for url in clipboard.mimeData().urls()] == ["0.jpg", "1.jpg"]


def test_only_a_file_that_is_named_like_media_goes_to_the_usual_program(user, folder, monkeypatch):
    opened = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: opened.append(url.toLocalFile()) or True)
    user.drop(write_video(folder / "a.mp4"), write_video(folder / "b.bat", muxer="mp4"))
    for key in ("Home", "End"):
        user.press(f"{key} Shift+O")
        user.choose("The usual program")
    assert (len(user.session.view), opened) == (2, [str(folder / "a.mp4")])


@pytest.mark.skipif(sys.platform != "linux", reason="Desktop entries are Linux's.")
def test_open_with_offers_the_installed_programs_and_passes_the_name_whole(
    user, folder, tmp_path, monkeypatch
):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (entries := tmp_path / "data" / "applications").mkdir(parents=True)
    for name, kind in (("Paint", "image/jpeg"), ("Notes", "text/plain")):
        entry = f"[Desktop Entry]\nName={name}\nMimeType={kind};\nExec=cp %i %f {tmp_path / 'got'}\n"
        (entries / f"{name}.desktop").write_text(entry)
    user.drop(photo := write_photo(folder / "a b; $c.jpg"))
    choose_for_photos(user, "Open with…")
    assert "Notes" not in user.menu
    user.choose("Paint")
    user.qtbot.waitUntil(
        lambda: (tmp_path / "got").exists() and (tmp_path / "got").read_bytes() == photo.read_bytes()
    )


def test_five_photos_print_on_two_pages_of_four(user, folder, tmp_path, monkeypatch):
    def choose_a_file(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return 1

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_file)
    user.drop(*(write_photo(folder / f"{n}.jpg") for n in range(5)))
    user.press("Ctrl+A Ctrl+P")
    sheet = user.window.findChild(Sheet)
    sheet.findChild(QComboBox).setCurrentText("Four to a page")
    user.click(sheet.confirm)
    printed = (tmp_path / "printed.pdf").read_bytes()
    assert (len(re.findall(rb"/Type /Page\b", printed)), printed.count(b"/Subtype /Image")) == (2, 5)
    user.session.move(0)
    choose_for_photos(user, "Print…")
    assert user.window.status.notice.text() == "Printed 1 photo"
