import os
import re
import shutil

from PIL import ImageOps

from photodesk.demo.building import make_demo
from photodesk.library.core import health
from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming
from photodesk.library.imports.importing import import_paths
from tests.files import people, picture, write_photo, xmp
from tests.libraries import add, found, listing, names


def test_unreadable_files_are_listed_and_the_rest_import_unchanged(library, folder):
    good = write_photo(folder / os.fsdecode(b"caf\xe9") / "a.jpg")
    (folder / "empty.jpg").touch()
    (folder / "text.jpg").write_text("not a picture")
    (folder / "notes.txt").write_text("no concern of ours")
    (folder / "loop").symlink_to(folder)
    before = good.read_bytes(), good.stat().st_mtime_ns
    report = add(library, folder)
    assert report.added == health.check_health(library).thumbnails == 1
    assert [problem.path.name for problem in report.skipped] == ["empty.jpg", "text.jpg"]
    assert "empty" in report.skipped[0].cause
    assert (good.read_bytes(), good.stat().st_mtime_ns) == before


def test_copies_are_one_photo_and_namesakes_are_two(library, folder):
    shutil.copy(write_photo(folder / "a" / "IMG_1.jpg"), folder / "copy.jpg")
    write_photo(folder / "b" / "IMG_1.jpg", image=picture("other"))
    add(library, folder)
    assert sorted(len(record.files) for record in listing(library)) == [1, 2]
    again = add(library, folder)
    assert (again.added, again.already_there) == (0, 3)


def test_names_follow_a_moved_folder(library, folder):
    write_photo(folder / "old" / "a.jpg")
    add(library, folder)
    library.call(naming.tag, [1], "Ada")
    (folder / "old").rename(folder / "new")
    add(library, folder)
    assert names(library) == [["Ada"]]
    assert [file.path for file in listing(library)[0].files] == [folder / "new" / "a.jpg"]


def test_an_edit_keeps_its_names_and_a_reused_file_name_does_not(library, folder):
    edited, reused = write_photo(folder / "a.jpg"), write_photo(folder / "b.jpg", "2020:01:01 10:00:00")
    add(library, folder)
    library.call(naming.tag, [1, 2], "Ada")
    write_photo(edited, image=ImageOps.autocontrast(picture("a.jpg", (90, 60))))
    write_photo(reused, "2023:05:05 10:00:00", image=picture("stranger"))
    report = add(library, folder)
    assert (report.updated, report.added) == (1, 1)
    assert [(r.id, len(r.files), len(r.people)) for r in listing(library)] == [
        (2, 0, 1),
        (3, 1, 0),
        (1, 1, 1),
    ]


def test_a_removed_name_does_not_come_back_from_a_sidecar(library, folder):
    write_photo(folder / "a.jpg")
    (folder / "a.xmp").write_bytes(xmp(people("Ada")))
    add(library, folder)
    library.call(naming.untag, [1], "Ada")
    (folder / "a.xmp").write_bytes(xmp(people("Ada", "Ben")))
    add(library, folder)
    assert names(library) == [["Ben"]]


def test_a_cancelled_import_keeps_what_came_and_the_next_finishes(library, folder):
    for number in range(12):
        write_photo(folder / f"{number}.jpg")
    job = Job(lambda progress: progress.total and progress.done == 4 and job.cancel())
    assert import_paths(library, [folder], job).cancelled
    assert 4 <= len(found(library)) < 12
    add(library, folder)
    assert health.check_health(library).thumbnails == len(found(library)) == 12


def test_each_stage_is_logged(library, folder, log_file):
    add(library, write_photo(folder / "a.jpg"))
    assert re.findall("Stage '(.*)' took.* (\\d) added", log_file.read_text()) == [
        ("find moved folders", "0"),
        ("find files", "0"),
        ("read files", "1"),
        ("match edits", "1"),
        ("record missing files", "1"),
        ("make thumbnails", "1"),
    ]


def test_the_demo_has_times_places_and_some_names_and_says_that_it_is_made_up(library):
    assert make_demo(library, Job(), photos=60, side=120).added == 60
    records = listing(library)
    assert all(r.taken and r.place and "made-up" in r.caption for r in records)
    assert 0 < len(found(library, "is:unnamed")) < 60
