"""These tests cover copying from a card, and whether it is then safe to format."""

import errno
import os
import shutil

import pytest

from photodesk.library.core.jobs import Job
from photodesk.library.imports.memory_cards import copy_from_card
from photodesk.media import volumes
from photodesk.media.cards import SourceArea
from photodesk.media.volumes import Drive, Volume
from photodesk.media.writing import card as copying
from tests.files import fail_with, people, picture, sidecar, write_dng, write_photo, write_video, xmp
from tests.libraries import add, found, names

TAKEN = "2019:07:01 10:00:00"


@pytest.fixture
def card(tmp_path):
    write_photo(tmp_path / "card" / "DCIM" / "IMG_1.JPG", TAKEN)
    return tmp_path / "card"


@pytest.fixture
def copy(library, card, folder):
    return lambda source=card: copy_from_card(library, [source], folder, Job())


def tree(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def test_a_card_is_copied_into_dated_folders_once(library, card, copy, folder, tmp_path):
    write_photo(card / "DCIM" / "101" / "IMG_1.JPG", "2019:07:01 11:00:00")
    shutil.copy(write_photo(tmp_path / "known.jpg"), card), write_photo(card / "scan.jpg")
    add(library, tmp_path / "known.jpg")
    reports = copy(), copy()
    assert [(r.copied, r.added, r.already_there, r.safe_to_format) for r in reports] == [
        (3, 3, 1, True),
        (0, 0, 4, True),
    ]
    assert tree(folder) == ["2019/2019-07-01/IMG_1 (2).JPG", "2019/2019-07-01/IMG_1.JPG", "Undated/scan.jpg"]


@pytest.mark.parametrize("fate", ["emptied", "overwritten", "one bit wrong", "deleted", "a link to the card"])
def test_a_photo_whose_copy_is_spoilt_is_copied_again(card, copy, folder, fate):
    copy()
    [kept], original = folder.rglob("*.JPG"), (card / "DCIM" / "IMG_1.JPG").read_bytes()
    kept.unlink()
    if fate == "a link to the card":
        kept.symlink_to(card / "DCIM" / "IMG_1.JPG")
    elif fate != "deleted":
        kept.write_bytes(
            {"emptied": b"", "overwritten": b"x" * len(original)}.get(fate, original[:-3] + b"\1\xff\xd9")
        )
    report = copy()
    assert (report.copied, report.already_there, report.safe_to_format) == (1, 0, True)
    assert original in [path.read_bytes() for path in folder.rglob("*.JPG") if not path.is_symlink()]


@pytest.mark.parametrize("where", ["card", "bin"])
def test_a_copy_on_the_card_or_in_a_bin_does_not_count(library, card, copy, tmp_path, where):
    other = write_photo(tmp_path / "#recycle" / "x" / "IMG_1.JPG", TAKEN)
    add(library, card if where == "card" else other)
    assert copy().copied == 1


def test_companions_and_the_rest_of_a_shot_stay_together_under_a_new_number(card, copy, folder):
    write_photo(folder / "2019" / "2019-07-01" / "IMG_1.JPG", image=picture("another"))
    write_dng(card / "DCIM" / "IMG_1.DNG", TAKEN)
    for name in ("IMG_1.WAV", "IMG_1.AAE", "IMG_1.THM", "IMG_1.JPG.xmp", "IMG_1.xmp", "IMG_1.CTG"):
        (card / "DCIM" / name).write_bytes(xmp(attributes=f'dc:format="{name}"'))
    assert [(report.copied, report.safe_to_format) for report in (copy(), copy())] == [(7, True), (0, True)]
    ends = ["AAE", "DNG", "JPG", "JPG.xmp", "THM", "WAV", "xmp"]
    assert tree(folder / "2019" / "2019-07-01") == [*(f"IMG_1 (2).{end}" for end in ends), "IMG_1.JPG"]


def test_what_cannot_be_decoded_is_copied_and_what_is_no_photo_is_named(card, copy, folder):
    (card / "DCIM" / "NEW.CR3").write_bytes(b"from a camera of next year")
    (card / "notes.txt").write_text("the only copy")
    report = copy()
    assert ([path.name for path, _ in report.only_on_card], report.safe_to_format) == (["notes.txt"], False)
    assert ("Do not format" in report.summary(), "Undated/NEW.CR3" in tree(folder)) == (True, True)


def test_videos_outside_the_chosen_folder_keep_the_card_from_being_safe(card, copy, monkeypatch):
    write_video(card / "PRIVATE" / "M4ROOT" / "CLIP" / "C0001.MP4")
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(card, Drive.REMOVABLE)])
    assert [path.name for path, _ in copy(card / "DCIM").only_on_card] == ["C0001.MP4"]
    assert copy().safe_to_format


def test_a_sidecar_that_met_a_full_disk_is_copied_the_next_time(library, card, copy, folder, monkeypatch):
    sidecar(card / "DCIM" / "IMG_1.JPG").write_bytes(xmp(people("Ada")))
    real = shutil.copyfile
    with monkeypatch.context() as patch:
        patch.setattr(
            copying.shutil,
            "copyfile",
            lambda s, d: fail_with(errno.ENOSPC)() if s.suffix == ".xmp" else real(s, d),
        )
        report = copy()
    assert ("No space" in report.failure, report.safe_to_format, len(report.only_on_card)) == (True, False, 1)
    assert tree(folder) == ["2019/2019-07-01/IMG_1.JPG"]
    assert (copy().safe_to_format, names(library)) == (True, [["Ada"]])


def test_a_copy_that_differs_is_not_kept(copy, folder, monkeypatch):
    monkeypatch.setattr(copying.shutil, "copyfile", lambda source, draft: draft.write_bytes(b"garbled"))
    report = copy()
    assert ("differ" in report.skipped[0].cause, report.safe_to_format, tree(folder)) == (True, False, [])


def test_a_cancelled_copy_is_not_safe(library, card, folder):
    (job := Job()).cancel()
    assert not copy_from_card(library, [card], folder, job).safe_to_format


@pytest.mark.parametrize("chosen", ["DCIM", "DCIM/100CANON", "DCIM/100CANON/IMG_2.JPG"])
def test_a_card_that_passes_for_a_fixed_disk_is_still_seen_whole(card, copy, chosen):
    write_photo(card / "DCIM" / "100CANON" / "IMG_2.JPG")
    (video := card / "PRIVATE" / "C0001.MP4").parent.mkdir()
    video.write_bytes(b"the only copy")
    report = copy(card / chosen)
    assert (report.safe_to_format, video in dict(report.only_on_card)) == (False, True)


@pytest.mark.parametrize("place", ["stick/holiday", "stick/old/DCIM", "disk/old/DCIM", "home/DCIM"])
def test_with_no_whole_card_the_report_speaks_only_of_the_chosen_files(library, tmp_path, monkeypatch, place):
    drives = [Volume(tmp_path / "stick", Drive.REMOVABLE), Volume(tmp_path / "disk", Drive.FIXED)]
    monkeypatch.setattr(volumes, "mounted", lambda: drives)
    source = write_photo(tmp_path / place / "a.jpg").parent
    report = copy_from_card(library, [source], tmp_path / "home" / "Pictures", Job())
    assert (report.copied, report.all_copied, report.safe_to_format) == (1, True, False)
    assert "safe to format" not in report.summary()


def test_an_empty_card_is_not_called_safe(card, copy):
    (card / "DCIM" / "IMG_1.JPG").unlink()
    report = copy()
    assert (report.safe_to_format, "No files were found" in report.summary()) == (False, True)


@pytest.mark.parametrize("how", ["chosen", "by a link"])
def test_nothing_is_copied_onto_the_card(library, card, folder, monkeypatch, how):
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(card, Drive.FIXED)])
    (card / "copies").mkdir()
    (folder / "2019").symlink_to(card / "copies")
    report = copy_from_card(library, [card / "DCIM"], card / "copies" if how == "chosen" else folder, Job())
    assert ("on the card itself" in report.failure, report.safe_to_format) == (True, False)
    assert tree(card) == ["DCIM/IMG_1.JPG"]


def test_a_duplicate_elsewhere_on_the_card_does_not_count(library, card, copy):
    add(library, shutil.copytree(card / "DCIM", card / "spare"))
    assert copy(card / "DCIM").copied == 1


def test_a_copy_on_the_cards_device_under_another_path_does_not_count(card, tmp_path, monkeypatch):
    elsewhere = write_photo(tmp_path / "bind mount" / "IMG_1.JPG")
    assert not SourceArea([card], [card]).holds(elsewhere)
    monkeypatch.setattr(os.path, "ismount", lambda path: path == card)
    assert SourceArea([card], [card]).holds(elsewhere)


def test_another_path_to_the_same_file_is_no_copy(library, card, copy, tmp_path):
    (tmp_path / "link.jpg").hardlink_to(card / "DCIM" / "IMG_1.JPG")
    add(library, tmp_path / "link.jpg")
    assert copy().copied == 1


@pytest.mark.parametrize(
    "place",
    ["DCIM/.picasaoriginals", "FOUND.000", "Recycled", ".Trashes/501", ".Trash-1000/files", "@Recycle"],
)
def test_photos_in_bins_and_the_like_are_named(card, copy, place):
    path = write_photo(card / place / "b.jpg")
    report = copy()
    assert (list(dict(report.only_on_card)), report.copied, report.safe_to_format) == ([path], 1, False)


def test_only_true_caches_and_indexes_are_exempt(card, copy, folder):
    write_photo(card / "DCIM" / "CANONMSC" / "real.jpg"), (card / "DCIM" / "CANONMSC" / "M0100.CTG").touch()
    write_photo(card / "PRIVATE" / "M4ROOT" / "THMBNL" / "C0001T01.JPG")
    write_photo(card / ".thumbnails" / "1.jpg")
    assert copy().safe_to_format
    assert tree(folder) == ["2019/2019-07-01/IMG_1.JPG", "Undated/real.jpg"]


@pytest.mark.parametrize("name", ["IMG_1.JPG.xmp", "IMG_1.xmp"])
def test_a_sidecar_whose_name_is_taken_is_kept_with_a_warning(library, card, copy, folder, name):
    add(library, write_photo(folder / "IMG_1.JPG", TAKEN))
    (folder / name).write_bytes(xmp(people("Ada")))
    (card / "DCIM" / name).write_bytes(xmp(people("Ben")))
    [warning] = copy().warnings
    assert "IMG_1.JPG (2).xmp" in warning.cause
    assert (folder / "IMG_1.JPG (2).xmp").read_bytes() == xmp(people("Ben"))


def test_a_sidecar_copied_beside_a_known_photo_is_read_at_once(library, card, copy, tmp_path):
    add(library, write_photo(tmp_path / "old" / "IMG_1.JPG", TAKEN))
    sidecar(card / "DCIM" / "IMG_1.JPG").write_bytes(xmp(people("Ada")))
    assert (copy().already_there, names(library)) == (1, [["Ada"]])


def test_a_base_name_sidecar_does_not_reach_an_unrelated_namesake(library, card, copy, folder):
    (day := folder / "2019" / "2019-07-01").mkdir(parents=True)
    write_dng(day / "IMG_1.DNG", "2019:07:01 06:00:00")
    (card / "DCIM" / "IMG_1.xmp").write_bytes(xmp(people("Ada")))
    assert [copy().copied, copy().copied] == [2, 0]
    assert tree(day) == ["IMG_1.DNG", "IMG_1.JPG", "IMG_1.JPG.xmp"]
    assert found(library, "person:Ada is:raw") == []


def test_on_a_full_disk_what_was_copied_earlier_is_still_checked(card, copy, monkeypatch):
    copy()
    new = write_photo(card / "DCIM" / "IMG_0.JPG", TAKEN)
    monkeypatch.setattr(copying.shutil, "copyfile", fail_with(errno.ENOSPC))
    report = copy()
    assert ("No space" in report.failure, report.only_on_card) == (True, [(new, "it was not copied")])


def test_a_copy_on_a_share_that_is_down_is_not_touched(library, card, copy, tmp_path, monkeypatch):
    add(library, on_share := write_photo(tmp_path / "share" / "IMG_1.JPG", TAKEN))
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(on_share.parent, Drive.NETWORK)])
    monkeypatch.setattr(volumes, "_responds", lambda mount: False)
    report = copy()
    assert (report.copied, report.already_there) == (1, 0)
