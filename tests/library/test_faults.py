"""One bad file, folder or cache must not spoil the rest."""

import errno
import os
import shutil
import sqlite3
import struct
import subprocess
import sys
import threading
import zipfile
import zlib
from types import SimpleNamespace

import pytest
from PIL import PngImagePlugin

from photodesk.library.core import folders, health, library
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.edits import naming
from photodesk.library.imports.unpacking import unpack_archives
from photodesk.media import volumes
from photodesk.media.thumbnails import ThumbnailCache
from photodesk.media.volumes import Drive, Volume
from photodesk.media.writing.files import draft_in
from photodesk.model.errors import PhotodeskError, UnreadableFile
from tests.files import people, picture, read, sidecar, write_photo, xmp
from tests.libraries import add, listing, rescan, sync, who


@pytest.fixture
def two_folders(library, folder):
    bad, good = (write_photo(folder / name / f"{name}.jpg").parent for name in ("bad", "good"))
    add(library, bad, good)
    library.call(naming.tag, [1, 2], "Ada")
    return bad, good


def the_rest_goes_on(library, bad, good, copy):
    write_photo(good / "new.jpg")
    assert (rescan(library).added, sync(library).written, add(library, bad, copy).already_there) == (1, 1, 1)
    assert sidecar(good / "good.jpg").exists()


@pytest.mark.parametrize("number", [errno.EACCES, errno.EHOSTDOWN, errno.ESTALE, errno.EIO])
def test_a_folder_that_cannot_be_read(library, two_folders, tmp_path, monkeypatch, number):
    def failing(call):
        def guarded(path=".", *arguments, **options):
            if not isinstance(path, int) and os.fsdecode(path).startswith(str(bad)):
                raise OSError(number, os.strerror(number), path)
            return call(path, *arguments, **options)

        return guarded

    bad, good = two_folders
    copy = shutil.copytree(bad, tmp_path / "copy")
    with monkeypatch.context() as patch:
        for name in ("stat", "lstat", "scandir", "listdir"):
            patch.setattr(os, name, failing(getattr(os, name)))
        the_rest_goes_on(library, bad, good, copy)
    rescan(library), sync(library)
    assert (len(listing(library)[0].files), sidecar(bad / "bad.jpg").exists()) == (2, True)


def test_a_share_that_hangs(library, two_folders, tmp_path, monkeypatch):
    (bad, good), released = two_folders, threading.Event()
    copy = shutil.copytree(bad, tmp_path / "copy")
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(bad, Drive.NETWORK)])
    monkeypatch.setattr(volumes, "_responds", lambda mount: released.wait())
    monkeypatch.setattr(volumes, "PATIENCE_SECONDS", 0.1)
    try:
        assert rescan(library).lost_folders == [bad]
        the_rest_goes_on(library, bad, good, copy)
    finally:
        released.set()
    assert not sidecar(bad / "bad.jpg").exists()


def test_a_copy_on_a_share_that_is_down_is_never_asked_for_and_may_still_exist(library, folder, monkeypatch):
    here, there = (
        write_photo(folder / place / "a.jpg", "2019:07:01 10:00:00") for place in ("here", "share")
    )
    add(library, here.parent, there.parent), library.call(naming.tag, [1], "Ada")
    monkeypatch.setattr(volumes, "mounted", lambda: [Volume(there.parent, Drive.NETWORK)])
    monkeypatch.setattr(volumes, "_responds", lambda mount: False)
    asked, stat = [], os.stat

    def watched(path, *arguments, **options):
        asked.append(str(path))
        return stat(path, *arguments, **options)

    monkeypatch.setattr(os, "stat", watched)
    sidecar(here).write_bytes(xmp(people("Ben"))), rescan(library)
    here = here.rename(here.with_name("b.jpg"))
    rescan(library)
    write_photo(here, "2019:07:01 10:00:00", image=picture("a.jpg", (90, 60))), rescan(library)
    assert [path for path in asked if path.startswith(str(there.parent))] == []
    assert [[file.path for file in record.files] for record in listing(library)] == [[there], [here]]


def test_links_in_loops(library, folder):
    for name in ("loop.jpg", "a.jpg.xmp", "index.xml", ".picasa.ini", "sub"):
        (folder / name).symlink_to(name)
    write_photo(folder / "a.jpg"), write_photo(folder / "b.jpg")
    assert add(library, folder, folder / "loop.jpg").added == 2
    library.call(naming.tag, [1, 2], "Ada")
    report = sync(library)
    assert (report.written, [path.name for path, _ in report.skipped]) == (1, ["a.jpg.xmp"])


def test_zip_members_with_names_that_the_system_refuses(library, folder, tmp_path):
    photo = write_photo(tmp_path / "a.jpg").read_bytes()
    refused = ["Takeout/" + "é" * 200 + ".jpg", "Takeout/" + "deep/" * 1000 + "a.jpg", "Takeout/a.jpg/b.jpg"]
    with zipfile.ZipFile(tmp_path / "takeout.zip", "w") as archive:
        for name in (*refused[:2], "Takeout/a.jpg", refused[2], "Takeout/z.jpg"):
            archive.writestr(name, photo)
    report = unpack_archives(library, [tmp_path / "takeout.zip"], folder, Job())
    assert (report.failure, len(report.skipped), sorted(who(library))) == (None, 3, ["a.jpg", "z.jpg"])


@pytest.mark.parametrize("page", [0, 1, 2, 5, 12])
def test_a_damaged_page_of_the_thumbnail_cache_spares_those_of_unplugged_photos(tmp_path, folder, page):
    for number in range(20):
        write_photo(
            folder / ("away" if number % 2 else "here") / f"{number}.jpg", image=picture(number, (200, 150))
        )
    with Library(tmp_path / "library") as library:
        add(library, folder)
        before = {record.digest: library.pictures.cache.get(record.digest) for record in listing(library)}
    (folder / "away").rename(tmp_path / "away")
    with (tmp_path / "library" / "thumbnails.db").open("r+b") as file:
        file.seek(page * 4096), file.write(b"\xaa" * 4096)
    with Library(tmp_path / "library") as library:
        assert {library.pictures.cache.get(digest) for digest in before} <= {None, *before.values()}
        rescan(library)
        for record in listing(library, "-is:missing"):
            assert library.pictures.thumbnail(record.digest, record.files).jpeg == before[record.digest]
        # The first two pages lead to all the others.
        assert health.check_health(library).thumbnails >= (10 if page < 2 else 15)
    assert not list((tmp_path / "library").glob("*.damaged"))


def test_a_picture_past_the_limit_is_refused_from_its_header(folder, monkeypatch):
    chunks = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0), b"IDAT", b"IEND"
    body = b"".join(struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    (folder / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n" + body)
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", lambda image: pytest.fail("it was decoded"))
    with pytest.raises(UnreadableFile, match="limit of 500 megapixels"):
        read(folder / "a.png")


@pytest.mark.parametrize("sweeping", [rescan, sync])
def test_drafts_that_a_kill_left_are_swept_up_but_not_one_in_use(library, folder, sweeping):
    add(library, write_photo(folder / "a.jpg").parent), library.call(naming.tag, [1], "Ada")
    killed = "import os, pathlib; from photodesk.media.writing.files import draft_in\n"
    killed += "with draft_in(pathlib.Path.cwd()) as draft: draft.touch(); os._exit(0)"
    subprocess.run([sys.executable, "-c", killed], cwd=folder, check=True)
    (folder / ".photodesk-0123456789abcdef.part").touch(), (folder / ".photodesk-notes.part").touch()
    with draft_in(folder) as in_use:
        in_use.touch()
        assert len(list(folder.glob(".*"))) == 4
        sweeping(library)
        assert set(folder.glob(".*")) == {in_use, folder / ".photodesk-notes.part"}


def test_pictures_show_although_no_thumbnail_can_be_stored(library, folder, monkeypatch):
    def refuse(*arguments, **options):
        raise sqlite3.OperationalError("disk I/O error")

    add(library, write_photo(folder / "a.jpg"), thumbnails=False)
    monkeypatch.setattr(ThumbnailCache, "_connect", refuse)
    [record] = listing(library)
    assert library.pictures.thumbnail(record.digest, record.files).jpeg.startswith(b"\xff\xd8")


def test_a_library_that_cannot_open_on_a_full_disk_says_so(tmp_path, monkeypatch):
    def refuse(*arguments):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(library, "connect", refuse)
    monkeypatch.setattr(folders.shutil, "disk_usage", lambda folder: SimpleNamespace(free=0))
    with pytest.raises(PhotodeskError, match="disk is full"):
        Library(tmp_path, write=False)
