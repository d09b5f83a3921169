"""These tests cover other programs' bins, snapshots, previews and packages."""

import pytest

from photodesk.library.core import backups
from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming
from photodesk.library.edits.trashing import plan_trash
from photodesk.library.exports.exporting import ExportOptions, export
from photodesk.library.imports.memory_cards import copy_from_card
from photodesk.model.errors import PhotodeskError
from tests.files import picture, sidecar, write_photo, xmp
from tests.libraries import add, rescan, sync, who

STORES = """@Recycle #recycle $RECYCLE.BIN RECYCLER #snapshot/2024 @Recently-Snapshot ~snapshot @eaDir
.Trash-1000 Previews.lrdata/A Photos.photoslibrary/originals iPhoto.photolibrary Work.aplibrary
Backups.backupdb CaptureOne/Cache Films.imovielibrary"""


def test_they_are_passed_over_also_by_way_of_a_link(library, folder):
    for place in ("Recycling day", "Snapshots", "Cache", *STORES.split()):
        write_photo(folder / place / "a.jpg", image=picture(place))
    (folder / "link").symlink_to(folder / "Photos.photoslibrary" / "originals")
    report = add(library, folder)
    assert (report.added, len(report.skipped)) == (3, 3)
    assert report.catalogs == [folder / "Photos.photoslibrary"]
    assert all("library" in problem.cause for problem in report.skipped)
    assert rescan(library).skipped == []


def test_one_that_is_dropped_by_itself_is_refused_with_advice(library, folder):
    write_photo(folder / "Work.aplibrary" / "Masters" / "a.jpg")
    report = add(library, folder / "Work.aplibrary")
    assert (report.added, "export its photos" in report.skipped[0].cause) == (0, True)


@pytest.mark.parametrize("dropped", ["its parent", "itself", "a folder in it"])
@pytest.mark.parametrize("name", ["iPhoto Library", "Family"])
def test_an_iphoto_library_without_an_extension_is_recognised(library, folder, name, dropped):
    path = write_photo(folder / name / "Thumbnails" / "a.jpg")
    if name == "Family":
        (folder / name / "AlbumData.xml").touch()
    report = add(library, {"its parent": folder, "itself": folder / name}.get(dropped, path.parent))
    if dropped == "a folder in it":
        library.call(naming.tag, [1], "Ada"), sync(library)
        assert not sidecar(path).exists()
    else:
        assert (report.added, "export its photos" in report.skipped[0].cause) == (0, True)


def test_a_photo_that_is_already_known_in_one_keeps_its_names_and_nothing_there_is_touched(library, folder):
    add(library, (path := write_photo(folder / "Photos.photoslibrary" / "originals" / "a.jpg")).parent)
    library.call(naming.tag, [1], "Ada"), add(library, folder)
    report = sync(library)
    assert (report.written, report.pending, len(report.warnings), list(path.parent.iterdir())) == (
        0,
        0,
        1,
        [path],
    )
    assert (who(library), plan_trash(library, [1], False, Job()).removals) == ({"a.jpg": ["Ada"]}, [])


def test_nothing_is_exported_copied_or_backed_up_into_one(library, folder, tmp_path):
    add(library, write_photo(folder / "a.jpg"))
    inside = tmp_path / "Photos.photoslibrary" / "out"
    reports = (
        export(library, [1], inside, ExportOptions(), Job()),
        copy_from_card(library, [folder], inside, Job()),
    )
    with pytest.raises(PhotodeskError, match="another program"):
        backups.back_up(library.folder, inside)
    assert (["another program" in each.failure for each in reports], inside.parent.exists()) == (
        [True] * 2,
        False,
    )


def test_a_sidecar_that_links_into_one_is_not_written(library, folder, tmp_path):
    (target := tmp_path / "#snapshot" / "a.xmp").parent.mkdir()
    target.write_bytes(xmp())
    sidecar(write_photo(folder / "a.jpg")).symlink_to(target)
    add(library, folder), library.call(naming.tag, [1], "Ada")
    assert (len(sync(library).skipped), target.read_bytes()) == (1, xmp())
