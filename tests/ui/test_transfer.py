import zipfile

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from photodesk.library.core import backups
from photodesk.library.core.library import Library
from photodesk.library.edits import naming
from photodesk.library.sidecars.syncing import sidecar_status
from photodesk.ui.app import WindowManager
from photodesk.ui.controllers.export_sheet import ExportSheet
from photodesk.ui.controllers.restoring import RestoreSheet
from photodesk.ui.controllers.trashing import TrashSheet
from tests.files import people, read, sidecar, write_photo, xmp
from tests.libraries import add, fill, names, reading


@pytest.fixture
def chosen(tmp_path, monkeypatch):
    """This is the folder that the user picks in the system's dialog."""
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: str(tmp_path / "chosen"))
    return tmp_path / "chosen"


@pytest.fixture
def manager(themed):
    manager = WindowManager()
    yield manager
    manager.close()


def test_sidecars_are_written_only_after_the_user_agrees(user, folder):
    user.drop(path := write_photo(folder / "a.jpg"))
    user.press("n A Return")
    assert "sidecars" not in user.window.banners.texts
    user.press("Esc")
    assert list(folder.iterdir()) == [path]
    user.press_button("Write sidecars")
    user.press("4")
    user.qtbot.waitUntil(lambda: read(path).metadata.rating == 4, timeout=30_000)
    assert read(path).metadata.names[0].name == "A"


def test_a_dropped_zip_asks_where_to_unpack(user, tmp_path, chosen):
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w") as archive:
        archive.write(write_photo(tmp_path / "a.jpg"), "Takeout/a.jpg")
    user.drop(tmp_path / "takeout.zip")
    user.press_button("Choose where…")
    assert user.session.current.files[0].path == chosen / "Takeout" / "a.jpg"


def test_export(user, folder, chosen):
    user.drop(write_photo(folder / "a.jpg", gps=(1, 2)))
    user.press("Ctrl+E")
    user.click(user.window.findChild(ExportSheet).confirm)
    assert read(chosen / "a.jpg").metadata.position is None


def test_the_window_scans_at_start_and_watches(manager, qtbot, tmp_path, folder):
    with Library(tmp_path / "library") as library:
        add(library, folder)
    write_photo(folder / "a.jpg")
    session = manager.open_library(tmp_path / "library", []).session
    qtbot.waitUntil(lambda: len(session.view) == 1 and session.idle, timeout=30_000)
    qtbot.wait(200)
    write_photo(folder / "new" / "b.jpg")
    qtbot.waitUntil(lambda: len(session.view) == 2, timeout=30_000)


def test_a_damaged_library_is_offered_its_backup_and_so_is_a_sound_one(manager, qtbot, tmp_path):
    with Library(folder := tmp_path / "library") as library:
        fill(library, [reading(0, "Ada")])
    assert backups.list_backups(folder)
    (folder / "library.db").write_text("nonsense" * 1000)
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().accept())
    window = manager.open_or_rescue(folder, [])
    window.session.library.call(naming.tag, [1], "Ben")
    window.dispatcher.run("restore")
    window.findChild(RestoreSheet).accept()
    qtbot.waitUntil(lambda: manager.windows != [window])
    assert names(manager.windows[0].session.library) == [["Ada"]]


def test_a_folder_that_has_moved_is_found_again_with_its_names(user, folder, chosen):
    write_photo(folder / "a.jpg")
    user.drop(folder)
    user.press("n A Return Esc")
    folder.rename(chosen)
    user.press("F5")
    assert user.session.current.missing
    user.press_button("Find the folder…")
    assert user.session.current.files[0].path == chosen / "a.jpg"
    assert names(user.session.library) == [["A"]]
    assert "lost" not in user.window.banners.texts


def test_a_second_place_is_offered_once_to_someone_who_wants_no_sidecars(user, folder, chosen):
    user.drop(write_photo(folder / "a.jpg"))
    user.press("n A Return Esc")
    assert list(user.window.banners.texts) == ["sidecars"]
    user.press_button("Only when I ask")
    assert list(user.window.banners.texts) == ["second place"]
    user.press_button("Choose a folder…")
    assert (len(list(chosen.glob("*/*.db"))), list(user.window.banners.texts)) == (1, ["same disk"])
    assert not user.library.call(sidecar_status).needs_second_place


@pytest.mark.parametrize("answers", [["Write sidecars"], ["Only when I ask", "No thanks"]])
def test_it_is_not_offered_with_sidecars_nor_again_after_a_no(user, folder, answers):
    user.drop(write_photo(folder / "a.jpg"))
    user.press("4")
    for answer in answers:
        user.press_button(answer)
    assert (user.window.banners.texts, user.library.call(sidecar_status).needs_second_place) == ({}, False)


def test_the_verdict_on_a_card_stays_on_show(user, tmp_path, monkeypatch):
    write_photo(tmp_path / "card" / "DCIM" / "a.jpg")
    answers = [str(tmp_path / "photos"), str(tmp_path / "card")]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *arguments: answers.pop())
    user.window.dispatcher.run("card")
    user.wait()
    assert "safe to format" in user.window.banners.texts["card"]


def test_a_correction_elsewhere_is_told_and_undone_by_key(user, folder):
    sidecar(path := write_photo(folder / "a.jpg")).write_bytes(xmp(people("Adda")))
    user.drop(folder)
    sidecar(path).write_bytes(xmp(people("Ada")))
    user.press("F5")
    assert ("another program" in user.window.banners.texts["import"], user.names) == (True, [["Ada"]])
    user.press("Ctrl+Z")
    assert user.names == [["Adda"]]


def test_the_trash_sheet_shows_what_stays(user, folder):
    user.drop(*(write_photo(folder / place / "a.jpg") for place in ("Downloads", "Pictures")))
    user.window.dispatcher.run("trash-extra")
    user.wait()
    table = user.window.findChild(TrashSheet).table
    rows = [(table.topLevelItem(at).text(0), table.topLevelItem(at).text(2)) for at in range(2)]
    assert rows == [("Stays", str(folder / "Pictures")), ("Trash", str(folder / "Downloads"))]
