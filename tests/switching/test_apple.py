"""Apple Photos keeps its files inside a package, under names of its own."""

import shutil

import pytest

from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming
from photodesk.library.imports import leaving
from tests.files import write_photo
from tests.libraries import add, found, listing, rescan, sync, who, who_in_files
from tests.switching.writers import Item, write_apple


def make_package(folder, version=26, is_downloaded=False):
    package = folder / "Photos Library.photoslibrary"
    originals = package / "originals" / "A"
    items = [
        Item(write_photo(originals / "A1.jpeg"), people=("Ada",), edited=True),
        Item(write_photo(originals / "A2.jpeg"), people=("Ben",), album=("Trip",)),
        Item(originals / "A3.jpeg", trashed=is_downloaded),
        Item(write_photo(originals / "A4.jpeg"), trashed=True),
    ]
    items[1].taken = items[1].taken.replace(year=2005)
    write_photo(package / "resources" / "renders" / "A" / "A1_1_201_a.jpeg")
    write_photo(package / "resources" / "derivatives" / "A" / "A1_1_105_c.jpeg")
    return write_apple(folder, items, version)


@pytest.mark.parametrize("version", [10, 26])
def test_photos_have_their_own_names_and_an_edit_stacks_with_its_original(library, tmp_path, version):
    report = add(library, make_package(tmp_path, version))
    assert (report.added, report.skipped) == (3, [])
    assert "Only in iCloud: 1 original." in report.summary()
    assert "Recently Deleted: 1 photo." in report.summary()
    records = {record.name: record for record in listing(library)}
    assert sorted(records) == ["IMG_0001-edited.jpeg", "IMG_0001.JPG", "IMG_0002.JPG"]
    stacks = library.call(
        lambda state: state.index.stacks.stack[state.index.rows([r.id for r in records.values()])]
    )
    assert len(set(stacks.tolist())) == 2
    assert [record.name for record in listing(library, "IMG_0002")] == ["IMG_0002.JPG"]


def test_nothing_is_written_into_the_package_and_that_is_said_once(library, tmp_path):
    add(library, package := make_package(tmp_path))
    library.call(naming.tag, found(library), "Cleo")
    report = sync(library)
    assert not list(package.rglob("*.xmp"))
    assert [problem.path for problem in report.skipped + report.warnings] == [package]


def test_an_older_library_is_refused_with_what_to_do(library, tmp_path):
    write_photo((package := tmp_path / "Old.photoslibrary") / "Masters" / "a.jpg")
    [problem] = add(library, package).skipped
    assert "Open a copy of it once in Photos" in problem.cause


def test_photos_that_are_copied_out_need_the_package_no_more(library, tmp_path, folder):
    package = make_package(tmp_path, is_downloaded=True)
    report = leaving.copy_out(library, package, folder, Job())
    assert (report.copied, report.failure, library.call(leaving.packages)) == (3, None, [])
    shutil.rmtree(package)
    assert rescan(library).missing == 0
    expected = {"IMG_0001.JPG": ["Ada"], "IMG_0001-edited.jpeg": ["Ada"], "IMG_0002.JPG": ["Ben"]}
    assert who(library) == expected
    assert [record.taken.wall.year for record in listing(library, "album:Trip")] == [2005]
    sync(library)
    assert who_in_files(library, folder) == expected


@pytest.mark.parametrize(
    "damaged", ["database/Photos.sqlite", "originals/A/A2.jpeg", "originals/A/A9.jpeg", None]
)
def test_a_package_is_kept_while_any_original_is_not_copied(library, tmp_path, folder, damaged):
    package = make_package(tmp_path, is_downloaded=bool(damaged))
    if damaged:
        (package / damaged).write_bytes(b"damaged" * 99)
    assert "no longer needs" not in leaving.copy_out(library, package, folder, Job()).summary()
    assert library.call(leaving.packages) == [package]
