"""These tests cover following changes on the disk, and unpacking archives."""

import queue
import time
import zipfile

import pytest

from photodesk.library.core.jobs import Job
from photodesk.library.edits import naming, rating
from photodesk.library.imports import unpacking
from photodesk.library.imports.importing import rescan
from photodesk.media.watching import Watcher
from tests.files import people, picture, write_json, write_photo, write_video, xmp
from tests.libraries import add, found, listing, names


def test_an_unplugged_drive_stays_nameable_and_nothing_is_redone_on_its_return(library, folder, monkeypatch):
    write_photo(folder / "a.jpg")
    add(library, folder)
    away = folder.rename(folder.with_name("away"))
    report = rescan(library, Job())
    assert (report.missing, report.skipped, found(library, "is:missing")) == (1, [], [1])
    library.call(naming.tag, [1], "Ada")
    [record] = listing(library)
    assert library.pictures.thumbnail(record.digest, record.files).jpeg
    away.rename(folder)
    monkeypatch.setattr(library.decoders, "run", lambda *arguments: pytest.fail("a file was read again"))
    assert rescan(library, Job()).already_there == 1
    assert names(library, "-is:missing") == [["Ada"]]


def test_rescan_follows_new_moved_and_swapped_files_and_sidecars(library, folder):
    a, b, c = (write_photo(folder / "old" / f"{name}.jpg") for name in "abc")
    add(library, folder)
    library.call(naming.tag, [1], "Ada")
    a.rename(folder / "swap"), b.rename(a), (folder / "swap").rename(b)
    c.with_suffix(".xmp").write_bytes(xmp(people("Cleo")))
    (folder / "old").rename(folder / "new")
    write_photo(folder / "d.jpg")
    report = rescan(library, Job())
    assert (report.added, report.missing) == (1, 0)
    assert [(r.files[0].path.name, len(r.files)) for r in listing(library, "person:Ada OR person:Cleo")] == [
        ("b.jpg", 1),
        ("c.jpg", 1),
    ]


def test_a_newcomer_does_not_pass_for_an_edit_by_the_date_in_an_old_sidecar(library, folder):
    write_photo(folder / "a.jpg", "2019:07:01 10:00:00")
    (folder / "a.xmp").write_bytes(xmp(attributes='exif:DateTimeOriginal="2019-07-01T10:00:00"'))
    add(library, folder)
    write_photo(folder / "a.jpg", "2024:01:01 10:00:00", image=picture("stranger"))
    assert rescan(library, Job()).added == 1


def test_an_automatic_scan_mentions_a_bad_file_once(library, folder):
    add(library, folder)
    (folder / "a.jpg").write_text("not a picture")
    assert [len(rescan(library, Job(), asked=asked).skipped) for asked in (False, False, True)] == [1, 0, 1]


@pytest.mark.parametrize("zone", ["Asia/Shanghai", "America/Denver"])
def test_phone_camera_and_video_of_one_evening_interleave_in_any_zone(library, folder, monkeypatch, zone):
    monkeypatch.setenv("TZ", zone)  # The decoder processes inherit it.
    write_photo(folder / "phone.jpg", "2019:07:01 23:00:00", offset="+02:00")
    write_video(folder / "video.mp4", tags={"creation_time": "2019-07-01T21:02:00Z"})
    write_photo(folder / "camera.jpg", "2019:07:01 23:04:00")
    write_photo(folder / "undated.jpg")
    add(library, folder)
    *evening, undated = listing(library)
    assert [(f"{r.taken.wall:%d %H:%M}", r.taken.offset, r.event) for r in evening] == [
        (f"01 23:0{minute}", 120, 1) for minute in (0, 2, 4)
    ]
    assert undated.event == undated.id


def test_the_watcher_reports_a_folder_once_it_is_quiet_and_a_drive_that_comes_back(folder):
    changes = queue.Queue()
    watcher = Watcher(changes.put, quiet=0.05)
    try:
        watcher.watch([folder])
        while changes.empty():  # The watch takes a moment to start.
            write_photo(folder / "a.jpg")
            time.sleep(0.2)
        assert changes.get() == [folder]
        folder.rename(folder.with_name("away"))
        watcher.watch([folder])
        assert folder in changes.get(timeout=30)
    finally:
        watcher.close()


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path


def test_zip_parts_join_and_nothing_escapes_or_is_overwritten(library, folder, tmp_path):
    photo, sidecar = write_photo(tmp_path / "a.jpg"), write_json(tmp_path / "j", people=[{"name": "Ada"}])
    (folder / "mine.txt").write_text("mine")
    parts = [
        zipped(
            tmp_path / "1.zip", {"Takeout/a.jpg": photo.read_bytes(), "../out.jpg": b"x", "mine.txt": b"ours"}
        ),
        zipped(tmp_path / "2.zip", {"Takeout/a.jpg.json": sidecar.read_bytes()}),
        zipped(tmp_path / "3.zip", {"Takeout/zeros.jpg": bytes(2**28 + 1)}),
    ]
    for _ in range(2):
        report = unpacking.unpack_archives(library, parts, folder, Job())
        assert [next(w for w in ("limit", "out of", "already") if w in p.cause) for p in report.skipped] == [
            "limit",
            "out of",
            "already",
        ]
    assert (names(library), (folder / "mine.txt").read_text(), (tmp_path / "out.jpg").exists()) == (
        [["Ada"]],
        "mine",
        False,
    )


@pytest.mark.parametrize("how", ["moved", "one of two", "both of two", "copy deleted"])
def test_an_edit_elsewhere_keeps_every_fact(library, folder, how):
    def save(name, **options):
        write_photo(
            folder / name, "2019:07:01 10:00:00", image=picture(1), xmp=xmp(people("Ada", "Wrong")), **options
        )

    save("a.jpg")
    if how != "moved":
        save("b.jpg")
    add(library, folder)
    library.call(naming.untag, [1], "Wrong"), library.call(rating.rate, [1], 4)
    if how in ("moved", "copy deleted"):
        (folder / "a.jpg").unlink()
    save("b.jpg", comment="edited")
    if how == "both of two":
        save("a.jpg", comment="edited")
    rescan(library, Job())
    facts = [
        (record.rating, [named.name for named in record.people], record.missing)
        for record in listing(library)
    ]
    assert facts == [(4, ["Ada"], False)] * (2 if how == "one of two" else 1)
