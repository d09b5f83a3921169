import shutil
import sys
from pathlib import PureWindowsPath

import pytest

from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming
from photodesk.library.edits.trashing import plan_trash, trash
from photodesk.media import volumes
from photodesk.media.volumes import Drive, Volume, Volumes
from photodesk.media.writing import trash as system
from tests.files import people, picture, sidecar, write_dng, write_photo, write_video, xmp
from tests.libraries import add, found, listing, rescan, sync, who_in_files

TAKEN = "2019:07:01 10:00:00"


@pytest.fixture(autouse=True)
def trashed(monkeypatch):
    paths = []
    monkeypatch.setattr(system, "send2trash", lambda path: (paths.append(path), path.unlink()))
    return paths


def run(library, only_extra, photos=(1,)):
    return trash(library, plan_trash(library, list(photos), only_extra, Job()), Job())


@pytest.mark.parametrize("spare", ["Card/DCIM/100", "Downloads", "Backup 2019", "#recycle/x", "Drive"])
def test_the_copy_that_the_user_would_keep_stays(library, folder, monkeypatch, spare):
    real, other = (write_photo(folder / place / "a.jpg") for place in ("Pictures/Holiday", spare))
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(folder / "Drive", Drive.REMOVABLE)])
    add(library, real.parent, other.parent)
    report = run(library, only_extra=True)
    is_in_bin = spare.startswith("#")
    assert (real.exists(), other.exists(), len(report.skipped)) == (True, is_in_bin, is_in_bin)


def test_the_copy_that_stays_gets_the_only_sidecar_and_the_voice_memo(library, folder, trashed):
    real, other = (write_photo(folder / place / "a.jpg") for place in ("Pictures", "Downloads"))
    add(library, folder)
    sidecar(other).write_bytes(packet := xmp(people("Ada") + '<o:edit xmlns:o="urn:other">crop</o:edit>'))
    other.with_suffix(".WAV").write_bytes(b"memo")
    run(library, only_extra=True)
    assert (sidecar(real).read_bytes(), real.with_suffix(".WAV").read_bytes()) == (packet, b"memo")
    assert (trashed, [len(record.files) for record in listing(library, "person:Ada")]) == (
        [other, sidecar(other)],
        [1],
    )


def test_the_facts_of_two_sidecars_end_up_in_the_one_that_stays(library, folder):
    for place, name in (("Pictures", "Ada"), ("Downloads", "Ben")):
        sidecar(write_photo(folder / place / "a.jpg")).write_bytes(xmp(people(name)))
    add(library, folder)
    run(library, only_extra=True), sync(library)
    assert who_in_files(library, folder) == {"a.jpg": ["Ada", "Ben"]}


@pytest.mark.parametrize("spoilt", ["a.jpg", "a copy.jpg"])
def test_nothing_goes_once_either_copy_has_changed(library, folder, trashed, spoilt):
    shutil.copy(write_photo(folder / "a.jpg"), folder / "a copy.jpg")
    add(library, folder)
    plan = plan_trash(library, [1], True, Job())
    write_photo(folder / spoilt, image=picture("another"))
    assert (len(trash(library, plan, Job()).skipped), trashed) == (1, [])


def test_a_shot_goes_with_its_raw_and_its_sidecars_but_no_unrelated_namesake(library, folder, trashed):
    write_photo(folder / "a.jpg", TAKEN), write_dng(folder / "a.dng", TAKEN)
    write_photo(folder / "b.jpg"), write_video(folder / "b.mov")
    (folder / "b.xmp").write_bytes(xmp())
    add(library, folder)
    stills = found(library, "is:photo -is:raw")
    library.call(naming.tag, stills[:1], "Ada"), sync(library)
    run(library, only_extra=False, photos=stills)
    assert sorted(path.name for path in folder.iterdir()) == ["b.mov", "b.xmp"]


def test_a_sidecar_that_another_photo_left_behind_stays(library, folder):
    sidecar(path := write_photo(folder / "a.jpg")).write_bytes(xmp(people("Ada")))
    add(library, folder)
    path.rename(folder / "b.jpg"), write_photo(path, image=picture("newcomer")), rescan(library)
    run(library, only_extra=False, photos=[2])
    assert sorted(each.name for each in folder.iterdir()) == ["a.jpg.xmp", "b.jpg"]


@pytest.mark.parametrize("drive", [Drive.NETWORK, Drive.REMOVABLE])
def test_windows_refuses_where_it_would_delete_for_good(library, folder, monkeypatch, trashed, drive):
    add(library, write_photo(folder / "a.jpg"))
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(folder, drive)])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        plan = plan_trash(library, [1], False, Job())
        assert not Volumes().has_trash(PureWindowsPath(r"\\nas\photos\a.jpg"))
    report = trash(library, plan, Job())
    assert ("no trash" in report.skipped[0].cause, trashed, found(library)) == (True, [], [1])
