import shutil
import sys
from pathlib import Path, PureWindowsPath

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


def test_a_base_name_sidecar_is_not_carried_to_an_unrelated_namesake(library, folder):
    real, other = (write_photo(folder / place / "a.jpg", TAKEN) for place in ("Pictures", "Downloads"))
    write_dng(real.with_suffix(".dng"), "2011:01:01 10:00:00")
    other.with_suffix(".xmp").write_bytes(xmp(people("Ada")))
    add(library, folder)
    run(library, only_extra=True, photos=found(library, "person:Ada"))
    rescan(library)
    assert sorted(path.name for path in real.parent.iterdir()) == ["a.dng", "a.jpg", "a.jpg.xmp"]
    assert found(library, "person:Ada 2011") == []


def test_a_sidecar_that_a_raw_file_and_its_jpeg_share_keeps_its_base_name(library, folder):
    write_photo(folder / "Pictures/a.jpg", TAKEN), write_dng(folder / "Pictures/a.dng", TAKEN)
    shutil.copytree(folder / "Pictures", folder / "Downloads")
    (folder / "Downloads/a.xmp").write_bytes(xmp(people("Ada")))
    add(library, folder)
    assert run(library, only_extra=True, photos=[1, 2]).trashed == 3
    assert sorted(path.name for path in (folder / "Pictures").iterdir()) == ["a.dng", "a.jpg", "a.xmp"]


@pytest.mark.parametrize("label", ["Red", "Green"])
def test_the_plan_lists_all_that_goes_and_a_differing_sidecar_stays(library, folder, trashed, label):
    real, other = (write_photo(folder / place / "a.jpg") for place in ("Pictures", "Downloads"))
    sidecar(real).write_bytes(xmp(people("Ada"), 'xmp:Label="Red"'))
    sidecar(other).write_bytes(xmp(people("Ada"), f'xmp:Label="{label}"'))
    add(library, folder)
    plan = plan_trash(library, [1], True, Job())
    trash(library, plan, Job())
    assert plan.removals[0].files == trashed
    assert sidecar(other).exists() == (label == "Green") == bool(plan.refused)


def test_a_sidecar_that_changes_after_the_plan_stays(library, folder):
    real, other = (write_photo(folder / place / "a.jpg") for place in ("Pictures", "Downloads"))
    sidecar(real).write_bytes(xmp(people("Ada"))), sidecar(other).write_bytes(xmp(people("Ada")))
    add(library, folder)
    plan = plan_trash(library, [1], True, Job())
    sidecar(other).write_bytes(xmp(people("Ada"), 'xmp:Label="Red"'))
    assert [problem.path for problem in trash(library, plan, Job()).warnings] == [sidecar(other)]
    assert sidecar(other).exists()


def test_folders_are_not_listed_again_for_each_file(library, folder, monkeypatch):
    for number in range(20):
        write_photo(folder / "Pictures" / f"{number}.jpg")
    shutil.copytree(folder / "Pictures", folder / "Downloads")
    add(library, folder)
    listed, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: (listed.append(path), iterdir(path))[1])
    assert run(library, only_extra=True, photos=found(library)).trashed == 20
    assert len(listed) < 10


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
