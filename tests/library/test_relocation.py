"""Paths are relative to a root, so a drive under a new mount point is found again without hashing."""

import shutil

import pytest

from photodesk.catalog import roots
from photodesk.catalog.roots import Root
from photodesk.library.edits import naming
from photodesk.media import volumes
from photodesk.media.volumes import Drive, Volume, kind_of
from photodesk.model.query import term_text
from tests.files import write_photo
from tests.libraries import add, found, listing, rescan, sync, who


@pytest.fixture
def drive(library, tmp_path):
    """The drive has an added folder with a subfolder, and a photo that was added by itself."""
    drive = tmp_path / "E"
    write_photo(drive / "Photos" / "a.jpg"), write_photo(drive / "Photos" / "2019" / "b.jpg")
    add(library, drive / "Photos", write_photo(drive / "Scans" / "c.jpg"))
    library.call(naming.tag, [1, 2, 3], "Ada")
    return drive


def paths(library):
    return sorted(file.path for record in listing(library, "-is:missing") for file in record.files)


@pytest.mark.parametrize("how", ["it is mounted", "it is dropped"])
def test_a_drive_under_a_new_name_is_found_without_reading_a_file(library, drive, monkeypatch, how):
    new = drive.rename(drive.with_name("F"))
    assert rescan(library).missing == 3
    monkeypatch.setattr(library.decoders, "run_slow", lambda *arguments: pytest.fail("a file was read"))
    if how == "it is mounted":
        monkeypatch.setattr(volumes, "mounted", lambda: [Volume(new, Drive.REMOVABLE)])
        report = rescan(library)
    else:
        report = add(library, new / "Photos", new / "Scans" / "c.jpg") and rescan(library)
    assert (report.added, paths(library)) == (0, sorted(new.rglob("*.jpg")))
    assert found(library, term_text("path", str(drive / "Photos" / "2019"))) == [2]
    assert sync(library).written == 3


def test_a_backup_drive_is_not_taken_for_the_one_that_is_unplugged(library, drive, monkeypatch):
    backup = shutil.copytree(drive, drive.with_name("Backup"))
    drive.rename(drive.with_name("away"))
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(backup, Drive.REMOVABLE)])
    assert (rescan(library).missing, sync(library).written) == (3, 0)


def watched(library):
    return library.call(lambda state: roots.listing(state.db, Root.FOLDER))


def test_a_root_that_keeps_some_of_its_photos_does_not_move(library, folder):
    pictures, archive = folder / "Pictures", folder / "Archive"
    for year in range(2000, 2020):
        write_photo(pictures / str(year) / f"{year}.jpg")
    add(library, pictures), archive.mkdir()
    for year in range(2000, 2019):
        (pictures / str(year)).rename(archive / str(year))
    add(library, archive), rescan(library)
    assert watched(library) == [archive, pictures]
    assert (found(library, "is:missing"), paths(library)) == ([], sorted(folder.rglob("*.jpg")))


def test_an_emptied_inbox_stays_watched_and_its_path_means_only_itself(library, folder):
    inbox, archive = folder / "Inbox", folder / "Archive"
    write_photo(inbox / "trip" / "a.jpg")
    add(library, inbox), archive.mkdir()
    (inbox / "trip").rename(archive / "trip")
    add(library, archive)
    assert (watched(library), found(library, term_text("path", str(inbox)))) == ([archive, inbox], [])
    assert found(library, term_text("path", str(inbox / "trip"))) == [1]
    write_photo(inbox / "b.jpg")
    assert (rescan(library).added, paths(library)) == (1, sorted(folder.rglob("*.jpg")))


def test_a_drive_whose_old_mount_point_remains_is_found_without_reading_a_file(library, drive, monkeypatch):
    add(library, drive)
    new = drive.rename(drive.with_name("F"))
    drive.mkdir()
    monkeypatch.setattr(library.decoders, "run_slow", lambda *arguments: pytest.fail("a file was read"))
    for here, away in ((new, drive), (drive, new)):
        monkeypatch.setattr(volumes, "mounted", lambda here=here: [Volume(here, Drive.REMOVABLE)])
        rescan(library)
        assert (watched(library), paths(library)) == ([drive, new], sorted(here.rglob("*.jpg")))
        away.rmdir(), here.rename(away), here.mkdir()


def test_a_folder_takes_over_the_roots_in_it(library, drive):
    before = paths(library)
    report = add(library, drive)
    assert library.call(lambda state: roots.listing(state.db, *Root)) == [drive]
    assert (report.added, paths(library), list(who(library).values())) == (0, before, [["Ada"]] * 3)
    assert sorted(found(library, term_text("path", str(drive / "Photos")))) == [1, 2]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (("/", "ext4", "rw"), Drive.FIXED),
        (("C:\\", "NTFS", "rw,fixed"), Drive.FIXED),
        (("D:\\", "exFAT", "rw,fixed"), Drive.FIXED),
        (("E:\\", "FAT32", "rw,removable"), Drive.REMOVABLE),
        (("/run/media/ada/Disk", "ext4", "rw"), Drive.REMOVABLE),
        (("Z:\\", "NTFS", "rw,remote"), Drive.NETWORK),
        (("/Volumes/photos", "smbfs", "rw"), Drive.NETWORK),
        (("/mnt/nas", "nfs4", "rw"), Drive.NETWORK),
        (("/mnt/far", "fuse.sshfs", "rw"), Drive.NETWORK),
    ],
)
def test_kinds_of_drive(row, expected):
    assert kind_of(*row) == expected
