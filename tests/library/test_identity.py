"""A path is not a photo. These tests cover swaps, renames, half-written files and outside edits."""

import os
import shutil
import time
from itertools import permutations

import pytest
from PIL import Image
from PIL.ExifTags import Base

from photodesk.catalog import journal
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.edits import adjusting, faces, naming
from photodesk.library.exports.exporting import ExportOptions, export
from photodesk.library.imports import provenance, run
from photodesk.library.imports.intake import Arrival, take_in
from photodesk.library.suggestions.face_regions import face_regions
from photodesk.media import disk
from photodesk.media.decoding.crops import is_crop
from photodesk.media.decoding.pictures import make_thumbnail
from photodesk.media.reader import read_file
from photodesk.media.walk import walk
from photodesk.model.change import Table
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Box
from tests.files import (
    SHARED,
    needs_shared,
    people,
    picture,
    read,
    region,
    sidecar,
    swap,
    write_dng,
    write_json,
    write_photo,
    xmp,
)
from tests.libraries import add, found, listing, names, rescan, sync, who, who_in_files

TAKEN = "2019:07:01 10:00:00"
BOX = Box(0.1, 0.2, 0.3, 0.6)


def lookalikes(folder):
    """Write two files of one size and time."""
    paths = [folder / f"{n}.bmp" for n in range(2)]
    for path in paths:
        picture(path.name).save(path)
        os.utime(path, (1e9, 1e9))
    return paths


@pytest.mark.parametrize("change_times", [True, False], ids=["with change times", "without, as on FAT"])
def test_files_of_one_size_and_time_cannot_swap_unnoticed(library, folder, monkeypatch, change_times):
    one, other = lookalikes(folder)
    if not change_times:
        stamp_of = disk.stamp_of
        monkeypatch.setattr(library.decoders, "run_slow", lambda seconds, work, *rest: work(*rest))
        monkeypatch.setattr(
            disk,
            "stamp_of",
            lambda s, with_inode=False: stamp_of(s, with_inode).replace(f":{s.st_ctime_ns}", ":0"),
        )
    add(library, folder)
    library.call(naming.tag, [1], "Ada")
    swap(one, other), rescan(library)
    assert who(library) == {"0.bmp": [], "1.bmp": ["Ada"]}


def test_an_edit_that_keeps_size_and_time_is_noticed(library, folder):
    path = write_photo(folder / "a.jpg", TAKEN)
    add(library, folder)
    before = path.stat()
    write_photo(path, "2019:07:01 12:00:00")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert (path.stat().st_size, rescan(library).updated, listing(library)[0].taken.wall.hour) == (
        before.st_size,
        1,
        12,
    )


def test_another_photo_at_the_path_is_neither_exported_nor_shown(library, folder, tmp_path):
    add(library, *(paths := lookalikes(folder)), thumbnails=False)
    swap(*paths)
    report, record = export(library, [1], tmp_path / "out", ExportOptions(), Job()), listing(library)[0]
    assert (report.copies, len(report.skipped)) == ([], 1)
    with pytest.raises(UnreadableFile, match="changed"):
        library.pictures.thumbnail(record.digest, record.files)


@pytest.mark.parametrize("with_sidecars", [True, False])
@pytest.mark.parametrize("scan_first", [True, False])
def test_names_go_beside_their_own_photo_after_a_swap(library, folder, with_sidecars, scan_first):
    one, other = (write_photo(folder / f"{n}.jpg", TAKEN) for n in range(2))
    sidecar(one).write_bytes(xmp(people("Ada"))), sidecar(other).write_bytes(xmp(people("Ben")))
    add(library, folder)
    library.call(naming.tag, [1, 2], "Cleo")
    swap(one, other)
    if with_sidecars:
        swap(sidecar(one), sidecar(other))
    if scan_first:
        rescan(library)
    assert sync(library).pending == 0
    rescan(library)
    assert (
        who(library) == who_in_files(library, folder) == {"0.jpg": ["Ben", "Cleo"], "1.jpg": ["Ada", "Cleo"]}
    )
    assert len(list(folder.glob("*.old"))) == (0 if with_sidecars else 2)


@pytest.mark.parametrize("source", ["sidecar", "takeout", "picasa"])
def test_what_another_program_left_behind_does_not_name_the_next_photo(library, folder, source):
    path = write_photo(folder / "a.jpg", TAKEN)
    if source == "sidecar":
        sidecar(path).write_bytes(xmp(people("Ada")))
    elif source == "takeout":
        write_json(folder / "a.jpg.json", people=[{"name": "Ada"}])
    else:
        (folder / ".picasa.ini").write_text(
            "[a.jpg]\nfaces=rect64(800200040006000),a1\n[Contacts2]\na1=Ada;;"
        )
    add(library, folder)
    path.rename(folder / "b.jpg"), rescan(library)
    write_photo(path, "2024:01:01 10:00:00", image=picture("newcomer"))
    assert "another photo" in rescan(library).warnings[0].cause
    os.utime(path), rescan(library)
    assert who(library) == {"a.jpg": [], "b.jpg": ["Ada"]}


def test_a_sidecar_that_was_edited_and_only_later_left_behind(library, folder, monkeypatch):
    monkeypatch.setattr(provenance, "MOVED_TOGETHER_SECONDS", 0.01)
    one, other = (write_photo(folder / f"{n}.jpg") for n in range(2))
    sidecar(one).write_bytes(xmp(people("Adda"))), add(library, folder)
    sidecar(one).write_bytes(xmp(people("Ada"))), time.sleep(0.05)
    swap(one, other), rescan(library)
    assert who(library) == {"0.jpg": [], "1.jpg": ["Adda"]}


@pytest.fixture
def pair(library, folder):
    """One photo is Ada's and one is Ben's, and each has another program's sidecar."""
    paths = [write_photo(folder / f"{n}.jpg", f"2019:07:0{n + 1} 10:00:00") for n in range(2)]
    for path, name in zip(paths, ("Ada", "Ben"), strict=True):
        sidecar(path).write_bytes(xmp(people(name)))
    add(library, folder)
    return paths


@pytest.mark.parametrize(
    "edited",
    [
        xmp(people("Ada")) + b"\n",
        xmp(people("Ada"), 'xmp:Rating="3"'),
        xmp(people("Ada", "Cleo")),
        xmp(people("Adah")),
        xmp(attributes='xmp:Rating="3"'),
    ],
    ids=["a newline", "a rating", "one more name", "a new spelling", "stripped"],
)
def test_a_sidecar_of_another_photo_stays_ignored_after_an_edit(library, pair, edited):
    swap(*pair), rescan(library)
    sidecar(pair[0]).write_bytes(edited)
    assert (rescan(library).corrected, who(library)) == ([], {"0.jpg": ["Ben"], "1.jpg": ["Ada"]})
    assert found(library, "rating:3") == []


@pytest.mark.parametrize("when", ["before the scan", "and moved with the wrong photo"])
def test_it_also_stays_ignored_if_it_is_rated(library, pair, when):
    swap(*pair)
    path = pair[0]
    if when != "before the scan":
        rescan(library)
        sidecar(path).unlink()
        path = path.rename(path.with_name("2.jpg"))
    sidecar(path).write_bytes(xmp(people("Ada"), 'xmp:Rating="3"'))
    assert (rescan(library).corrected, who(library)) == ([], {path.name: ["Ben"], "1.jpg": ["Ada"]})


def test_it_counts_once_someone_has_described_the_photo_anew(library, pair):
    swap(*pair), rescan(library)
    sidecar(pair[0]).write_bytes(xmp(people("Ben", "Cleo"))), rescan(library)
    assert who(library) == {"0.jpg": ["Ben", "Cleo"], "1.jpg": ["Ada"]}


def test_a_name_that_once_lay_beside_a_photo_by_mistake_can_later_be_given_to_it(library, pair):
    swap(*pair), rescan(library), swap(*pair), rescan(library)
    sidecar(pair[1]).write_bytes(xmp(people("Ada"))), rescan(library)
    assert who(library) == {"0.jpg": ["Ada"], "1.jpg": ["Ada"]}


@pytest.mark.parametrize("batch", [1, 500])
@pytest.mark.parametrize("change", ["folder renamed", "permissions"])
def test_both_files_of_a_shot_follow_the_sidecar_that_they_share(library, folder, monkeypatch, change, batch):
    monkeypatch.setattr(run, "BATCH", batch)
    jpeg = write_photo(folder / "one" / "a.JPG", TAKEN)
    raw = write_dng(jpeg.with_suffix(".NEF"), TAKEN)
    jpeg.with_suffix(".xmp").write_bytes(xmp(people("Adda"))), add(library, folder)
    jpeg.with_suffix(".xmp").write_bytes(xmp(people("Ada")))
    if change == "permissions":
        time.sleep(0.02), jpeg.chmod(0o640), raw.chmod(0o640)
    else:
        jpeg.parent.rename(folder / "two")
    assert (rescan(library).warnings, who(library)) == ([], {"a.JPG": ["Ada"], "a.NEF": ["Ada"]})


@pytest.mark.parametrize("batch", [1, 500])
@pytest.mark.parametrize("first_alone", [False, True])
def test_equal_sidecars_of_one_time_each_name_their_own_photo(
    library, folder, monkeypatch, batch, first_alone
):
    monkeypatch.setattr(run, "BATCH", batch)
    for name in "abc":
        write_photo(folder / "one" / f"{name}.jpg")
    add(library, folder / "one")
    copies = sorted(shutil.copytree(folder / "one", folder / "two").iterdir())
    for path in copies:
        sidecar(path).write_bytes(xmp(people("Ada"))), os.utime(sidecar(path), (1e9, 1e9))
    if first_alone:
        add(library, copies[0])
    assert (add(library, folder / "two").warnings, names(library)) == ([], [["Ada"]] * 3)


@pytest.mark.parametrize("batch", [1, 500])
@pytest.mark.parametrize("owner", ["renamed", "swapped", "deleted", "unplugged", "not scanned"])
def test_a_moved_photo_does_not_get_the_sidecar_that_another_has_lost(
    library, folder, tmp_path, monkeypatch, batch, owner
):
    monkeypatch.setattr(run, "BATCH", batch)
    taker, ada, other = (write_photo(folder / name) for name in ("one/a.jpg", "two/b.jpg", "two/c.jpg"))
    sidecar(ada).write_bytes(xmp(people("Ada"))), add(library, folder)
    taker = taker.rename(taker.with_name("d.jpg"))
    sidecar(ada).rename(sidecar(taker))
    if owner == "swapped":
        swap(ada, other)
    elif owner == "deleted":
        ada.unlink()
    elif owner == "unplugged":
        ada.parent.rename(tmp_path / "away")
    else:
        ada.rename(ada.with_name("e.jpg"))
    if owner == "not scanned":
        rescan(library, folders=[taker.parent])
    rescan(library)
    assert (who(library)["d.jpg"], len(found(library, "person:Ada"))) == ([], 1)


@pytest.mark.parametrize("batch", [1, 500])
@pytest.mark.parametrize("is_copy", [True, False])
def test_a_sidecar_counts_for_a_moved_photo_only_if_its_owner_still_has_it_too(
    library, folder, monkeypatch, batch, is_copy
):
    monkeypatch.setattr(run, "BATCH", batch)
    taker, ada = (write_photo(folder / "one" / f"{name}.jpg") for name in "ab")
    sidecar(ada).write_bytes(xmp(people("Ada"))), add(library, folder)
    shutil.copy2(sidecar(ada), sidecar(taker))
    if not is_copy:
        sidecar(ada).unlink()
    taker.parent.rename(folder / "two"), rescan(library)
    assert who(library) == {"a.jpg": ["Ada"] if is_copy else [], "b.jpg": ["Ada"]}


def frame(shift=0):
    return picture("scene", (612, 400)).crop((shift, 0, 600 + shift, 400))


@pytest.mark.parametrize("original", ["renamed", "copied before the last scan"])
@pytest.mark.parametrize(
    ("taken", "fraction"), [(TAKEN, "25"), ("2019:07:01 10:00:01", None), ("2019:09:01 10:00:00", None)]
)
def test_a_similar_frame_under_a_freed_name_is_a_new_photo(library, folder, taken, fraction, original):
    path = write_photo(folder / "a.jpg", TAKEN, image=frame())
    add(library, folder), library.call(naming.tag, [1], "Ada"), sync(library)
    if original == "renamed":
        path.rename(folder / "k.jpg")
    else:
        shutil.copy(path, folder / "k.jpg"), rescan(library)
    write_photo(path, taken, image=frame(6), tags={Base.SubsecTimeOriginal: fraction}), rescan(library)
    assert who(library) == {"a.jpg": [], "k.jpg": ["Ada"]}


@pytest.mark.parametrize(
    ("taken", "gain"),
    [(TAKEN, 0.8), (None, 0.8), ("2019:07:01 12:00:00", 1)],
    ids=["tone", "stripped", "clock"],
)
def test_an_edit_beside_its_backup_keeps_the_names(library, folder, taken, gain):
    path = write_photo(folder / "a.jpg", TAKEN, image=frame())
    add(library, folder), library.call(naming.tag, [1], "Ada")
    shutil.copy(path, folder / "k.jpg")
    write_photo(path, taken, image=frame().point(lambda value: value * gain)), rescan(library)
    assert who(library) == {"a.jpg": ["Ada"], "k.jpg": ["Ada"]}


@pytest.mark.parametrize("resized", [False, True])
def test_a_scan_that_is_cropped_in_place_keeps_its_names_and_another_scan_does_not(library, folder, resized):
    cropped, replaced = (write_photo(folder / f"{n}.jpg", image=picture(n, (600, 400))) for n in range(2))
    add(library, folder), library.call(naming.tag, [1, 2], "Ada"), sync(library)
    for path, seed in ((cropped, 0), (replaced, "another")):
        part = picture(seed, (600, 400)).crop((150, 40, 560, 380))
        write_photo(path, image=part.reduce(2) if resized else part)
    rescan(library)
    assert (who(library), found(library, "is:missing")) == ({"0.jpg": ["Ada"], "1.jpg": []}, [2])


@needs_shared
def test_real_photos_match_their_own_crops_and_no_others(tmp_path):
    paths = sorted(path for path in (SHARED / "quality").rglob("*.jpg"))[::130]
    whole, crops = {}, {}
    for path in paths:
        with Image.open(path) as image:
            image.crop((120, 40, 470, 340)).save(tmp_path / path.name)
        whole[path], crops[path] = (make_thumbnail(each).jpeg for each in (path, tmp_path / path.name))
    assert [is_crop(whole[path], crops[path]) for path in paths] == [True] * 6
    assert not any(is_crop(whole[one], crops[other]) for one, other in permutations(paths, 2))


@pytest.mark.parametrize("alike", [False, True], ids=["different pictures", "nearly one picture"])
def test_frames_of_one_second_keep_their_own_names(library, folder, alike):
    frames = [
        write_photo(folder / f"{n}.jpg", TAKEN, image=picture(0 if alike else n), comment=str(n))
        for n in range(3)
    ]
    add(library, folder)
    for photo, name in enumerate(("Ada", "Ben", "Cleo"), 1):
        library.call(naming.tag, [photo], name)
    sync(library)
    frames[2].rename(folder / "3.jpg"), frames[1].rename(frames[2]), frames[0].rename(frames[1])
    assert who_in_files(library, folder) == {"1.jpg": [], "2.jpg": [], "3.jpg": []}
    rescan(library)
    assert who(library) == {"1.jpg": ["Ada"], "2.jpg": ["Ben"], "3.jpg": ["Cleo"]}


def test_an_unknown_frame_of_the_same_second_is_no_edit_but_a_crop_is(library, folder):
    one, other = (write_photo(folder / f"{n}.jpg", f"2019:07:0{n} 10:00:00") for n in (1, 2))
    add(library, folder)
    library.call(naming.tag, [1, 2], "Ada"), sync(library)
    write_photo(one, "2019:07:01 10:00:00", image=picture("next frame"))
    write_photo(other, "2019:07:02 10:00:00", image=picture(other.name).crop((20, 10, 50, 40)))
    expected = {"1.jpg": [], "2.jpg": ["Ada"]}
    assert who_in_files(library, folder) == expected
    rescan(library)
    assert who(library) == expected


@pytest.mark.parametrize("then", ["finished", "finished and moved", "finished as a known photo"])
@pytest.mark.parametrize("preallocated", [False, True])
def test_a_file_that_was_read_while_it_was_copied_leaves_no_ghost(library, folder, then, preallocated):
    whole = write_photo(path := folder / "a.jpg", image=picture(1, (640, 480))).read_bytes()
    if then == "finished as a known photo":
        shutil.copy(path, folder / "copy.jpg")
    path.write_bytes(whole[: len(whole) // 3].ljust(len(whole) if preallocated else 0, b"\0"))
    add(library, folder)
    library.call(naming.tag, [1], "Ada")
    if then == "finished and moved":
        path.unlink()
        path = folder / "moved" / "a.jpg"
        path.parent.mkdir()
    path.write_bytes(whole), rescan(library)
    assert (names(library), found(library, "is:missing")) == ([["Ada"]], [])


def test_a_file_that_grows_while_it_is_read_waits_and_a_download_is_passed_over(library, folder):
    path = write_photo(folder / "a.jpg")
    [file] = walk([path])
    path.write_bytes(path.read_bytes() + b"more")
    with pytest.raises(UnreadableFile, match="still being written"):
        read_file(file)
    path.rename(folder / "a.jpg.crdownload")
    assert add(library, folder).added == 0


@pytest.fixture
def boxed(library, folder):
    """The photo has a box that the user drew, and one that its sidecar gave."""
    path = write_photo(folder / "a.jpg", TAKEN)
    sidecar(path).write_bytes(xmp(region("Ben", 0.7, 0.4, 0.2, 0.4)))
    add(library, folder)
    library.call(faces.name_face, 1, BOX, library.call(naming.person_exactly, "Ada")), sync(library)
    return path


def boxes(library):
    return {
        named.name: named.box and pytest.approx(named.box, abs=1e-4) for named in listing(library)[0].people
    }


def test_a_crop_elsewhere_takes_the_boxes_off_in_a_step_that_can_be_undone(library, boxed):
    write_photo(boxed, TAKEN, image=picture(boxed.name).crop((0, 0, 30, 40)))
    assert "cropped" in rescan(library).corrected[0].cause
    sync(library), rescan(library)
    assert (boxes(library), "stArea:x" in sidecar(boxed).read_text()) == ({"Ada": None, "Ben": None}, False)
    library.call(OpenLibrary.undo)
    assert boxes(library) == {"Ada": BOX, "Ben": Box(0.6, 0.2, 0.8, 0.6)}


def test_a_crop_that_drops_only_a_files_box_is_reported_too(library, folder):
    path = write_photo(folder / "a.jpg", TAKEN)
    sidecar(path).write_bytes(xmp(region("Ben", 0.7, 0.4, 0.2, 0.4))), add(library, folder)
    write_photo(path, TAKEN, image=picture(path.name).crop((0, 0, 30, 40)))
    assert ("cropped" in rescan(library).corrected[0].cause, boxes(library)) == (True, {"Ben": None})
    library.call(OpenLibrary.undo)
    assert boxes(library) == {"Ben": Box(0.6, 0.2, 0.8, 0.6)}


@pytest.mark.parametrize("how", ["pixels", "tag", "tag, with no thumbnail"])
@pytest.mark.parametrize("rotated_here", [0, 1])
def test_a_photo_that_is_rotated_elsewhere_turns_once_with_its_boxes(
    library, boxed, monkeypatch, how, rotated_here
):
    library.call(adjusting.rotate, [1], rotated_here)
    if how == "pixels":
        write_photo(boxed, TAKEN, image=picture(boxed.name).transpose(Image.Transpose.ROTATE_270))
    else:
        write_photo(boxed, TAKEN, orientation=6)
    if "no thumbnail" in how:
        monkeypatch.setattr(library.pictures.cache, "get", lambda digest: None)
    expected = {"Ada": BOX.turned(1), "Ben": Box(0.6, 0.2, 0.8, 0.6).turned(1)}
    for step in (rescan, sync, rescan):
        step(library)
        [record] = listing(library)
        assert ((record.width, record.height, record.transform.orientation), boxes(library)) == (
            (40, 60, 1),
            expected,
        )
    assert {
        found.name: pytest.approx(found.box, abs=1e-4) for found in read(boxed).metadata.names
    } == expected


def test_an_edit_that_keeps_the_picture_makes_no_step_of_history(library, boxed):
    before = library.call(OpenLibrary.next_steps)
    write_photo(boxed, TAKEN, image=picture(boxed.name, (120, 80)).point(lambda value: value * 0.8))
    assert (rescan(library).updated, library.call(OpenLibrary.next_steps), boxes(library)["Ada"]) == (
        1,
        before,
        BOX,
    )


def test_rereading_a_file_leaves_the_likes_that_were_loaded(library, folder):
    def liked(times):
        likes = [{"contentOwnerName": "Dan", "liked": True}] * times
        write_json(folder / "a.jpg.json", sharedAlbumComments=likes)

    def load(state):
        state.edit("Load", state.changes(Table.REACTIONS, {(1, "Dan"): (5, 2)}))

    write_photo(folder / "a.jpg"), liked(1), add(library, folder)
    library.call(load), liked(2), rescan(library)
    assert library.call(lambda state: journal.rows_of(state.db, Table.REACTIONS)) == {(1, "Dan"): (5, 2)}


def test_a_boxed_name_can_be_shown_before_the_import_that_brought_it_ends(library, folder):
    add(library, path := write_photo(folder / "a.jpg"))
    assert library.call(face_regions, 1) == []
    sidecar(path).write_bytes(xmp(region("Ada", 0.5, 0.5, 0.2, 0.2)))
    library.call(take_in, [Arrival(read(path))], ImportReport())
    assert [each.name for each in library.call(face_regions, 1)] == ["Ada"]
