import errno
import os
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from photodesk.catalog import journal
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming, rating
from photodesk.library.imports.importing import rescan
from photodesk.library.sidecars import syncing
from photodesk.media.metadata import xmp as reading
from photodesk.media.metadata.merging import merge
from photodesk.media.writing import xmp as writing
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.change import Table
from photodesk.model.photo import Amendment, Box, Description, Position, SidecarNaming
from photodesk.model.text import tidy
from tests.files import (
    bag,
    fail_with,
    people,
    picture,
    read,
    region,
    tags_of,
    write_json,
    write_photo,
    write_video,
    xmp,
)
from tests.libraries import add, listing, names, sync, who_in_files


def in_files(path):
    return sorted(name.name for name in read(path).metadata.names)


def correct(state, table, *row):
    state.edit("Correct", journal.difference(state.db, table, {(1,): row}))


def test_exiftool_reads_back_everything(library, folder):
    write_photo(
        folder / "a.jpg",
        orientation=6,
        xmp=xmp(region("Ada", 0.25, 0.2, 0.3, 0.2) + bag("dc:subject", "sea")),
    )
    add(library, folder)
    library.call(naming.tag, [1], '<b>A & "B"</b>')
    library.call(rating.rate, [1], 4)
    library.call(correct, Table.TIMES, 1561975200, -210, 0)
    library.call(correct, Table.POSITIONS, -33.5, -70.25)
    library.call(correct, Table.CAPTIONS, "Zoë\nat sea")
    library.call(OpenLibrary.reload)
    assert sync(library).written == 1
    tags = tags_of(folder / "a.jpg.xmp")
    assert (tags["Validate"], sorted(tags["PersonInImage"])) == ("0 0 0", ['<b>A & "B"</b>', "Ada"])
    area = {"X": 0.25, "Y": 0.2, "W": 0.3, "H": 0.2, "Unit": "normalized"}
    assert tags["RegionInfo"]["RegionList"] == [{"Name": "Ada", "Type": "Face", "Area": area}]
    assert tags["RegionInfo"]["AppliedToDimensions"] == {"W": 60, "H": 40, "Unit": "pixel"}
    fields = "Rating", "Subject", "Description", "DateTimeOriginal", "GPSLatitude", "GPSLongitude"
    assert [tags[field] for field in fields] == [
        4,
        ["sea"],
        "Zoë\nat sea",
        "2019:07:01 10:00:00-03:30",
        -33.5,
        -70.25,
    ]


@pytest.mark.parametrize("suffix", ["heic", "jpg"])
def test_the_original_is_untouched_even_with_exif_that_cannot_be_saved(library, folder, suffix):
    path = write_photo(folder / f"a.{suffix}", tags={0xA301: 1, 0x927C: b"maker note"})
    before = path.read_bytes(), path.stat().st_mtime_ns
    add(library, folder)
    library.call(naming.tag, [1], "Ada")
    sync(library)
    assert (in_files(path), path.read_bytes(), path.stat().st_mtime_ns) == (["Ada"], *before)


def test_merging_keeps_the_rest_and_removes_a_name_everywhere(library, folder):
    foreign = '<o:edit xmlns:o="urn:other">keep<!-- me --></o:edit>'
    body = (
        people("Ada", "Ben")
        + region("Ada", 0.5, 0.5, 0.2, 0.2)
        + bag("digiKam:TagsList", "People/Ada", "Sea")
    )
    (sidecar := folder / "a.xmp").write_bytes(xmp(body + foreign, 'xmp:Rating="2"'))
    add(library, path := write_photo(folder / "a.jpg", xmp=xmp(people("Ada"))))
    library.call(naming.untag, [1], "Ada")
    sync(library)
    assert (in_files(path), sidecar.read_text().count("Ada")) == (["Ben"], 1)
    assert all(part in sidecar.read_text() for part in (foreign, "Sea", 'xmp:Rating="2"'))
    library.call(OpenLibrary.undo)
    sync(library)
    assert (in_files(path), [p.name for p in folder.glob("*.xmp")]) == (["Ada", "Ben"], ["a.xmp"])


@pytest.mark.parametrize("scan_before_undo", [False, True])
def test_what_we_wrote_does_not_outlive_its_undo(library, folder, scan_before_undo):
    (folder / "a.jpg.xmp").write_bytes(xmp(attributes='xmp:Rating="2"'))
    add(library, path := write_photo(folder / "a.jpg"))
    library.call(naming.tag, [1], "Ada"), library.call(rating.rate, [1], 5), sync(library)
    if scan_before_undo:
        rescan(library, Job())
    library.call(OpenLibrary.undo), library.call(OpenLibrary.undo), rescan(library, Job())
    assert (names(library), listing(library)[0].rating) == ([[]], 2)
    sync(library)
    assert (in_files(path), read(path).metadata.rating) == ([], 2)


def test_another_programs_change_since_the_last_scan_survives(library, folder):
    add(library, path := write_photo(folder / "a.jpg", xmp=xmp(attributes='xmp:Rating="1"')))
    library.call(naming.tag, [1], "Ada")
    (folder / "a.jpg.xmp").write_bytes(xmp(people("Ben"), 'xmp:Rating="3"'))
    sync(library), rescan(library, Job())
    assert (in_files(path), names(library), listing(library)[0].rating) == (
        ["Ada", "Ben"],
        [["Ada", "Ben"]],
        3,
    )


def test_takeouts_names_and_time_are_given_back_without_any_edit(library, folder):
    sidecar = write_json(
        folder / "a.jpg.json", people=[{"name": "Ada"}], geoData={"latitude": 48.8, "longitude": 2.3}
    )
    add(library, path := write_photo(folder / "a.jpg"), write_photo(folder / "plain.jpg"))
    assert sync(library).written == 1
    sidecar.unlink()
    found = read(path).metadata
    assert (in_files(path), found.position, str(found.taken)) == (
        ["Ada"],
        pytest.approx((48.8, 2.3)),
        "1 July 2019, 12:00",
    )


def test_base_names_are_a_setting_but_never_shared(library, folder):
    write_photo(folder / "a.HEIC"), write_video(folder / "a.MOV"), write_photo(folder / "b.jpg")
    (folder / "a.xmp").write_bytes(xmp())
    add(library, folder)
    library.call(syncing.set_sidecar_naming, SidecarNaming.BASE)
    library.call(naming.tag, [1, 2, 3], "Ada")
    sync(library)
    assert sorted(path.name for path in folder.glob("*.xmp")) == ["a.MOV.xmp", "a.xmp", "b.xmp"]
    assert ">HEIC<" in (folder / "a.xmp").read_text()
    (folder / "b.xmp").unlink()
    rescan(library, Job())
    assert names(library) == [["Ada"]] * 3


def test_a_sidecar_that_does_not_parse_or_cannot_be_written_is_reported_and_stays_pending(
    library, folder, monkeypatch
):
    add(library, write_photo(folder / "a.jpg"), write_photo(folder / "b.jpg"))
    library.call(naming.tag, [1, 2], "Ada")
    (folder / "a.jpg.xmp").write_text("<x:xmpmeta")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail_with(errno.ENOSPC))
        report = sync(library)
    assert [problem.cause[:10] for problem in report.skipped] == ["the XMP is", "No space l"]
    assert (report.pending, len(list(folder.iterdir()))) == (2, 3)
    assert (sync(library).pending, (folder / "a.jpg.xmp").read_text()) == (1, "<x:xmpmeta")


texts = st.text(st.characters(exclude_categories=["Cs", "Cn"]), max_size=12).map(tidy).filter(bool)
boxes = st.builds(Box.at, *[st.floats(0.01, 0.45)] * 4)
descriptions = st.builds(
    Description,
    size=st.just((60, 40)),
    orientation=st.integers(1, 8),
    people=st.lists(
        st.tuples(texts, st.none() | boxes), unique_by=lambda pair: pair[0].casefold(), max_size=3
    ).map(dict),
    rating=st.integers(-1, 5),
    taken=st.builds(
        CaptureTime,
        st.just(datetime(2001, 2, 3)),
        st.just(TimeSource.SIDECAR),
        st.just(60),
        st.sampled_from([0, 1e6]),
    ),
    position=st.builds(Position, st.floats(-90, 90), st.floats(1, 180)),
)


@given(descriptions, descriptions)
def test_any_description_reads_back_over_any_other(old, new):
    amendment = Amendment(frozenset({"rating", "taken", "position"}), tuple(old.people))
    packet = writing.amended(writing.packet(old), new, amendment)
    found = merge([reading.read_sidecar(packet)], new.orientation)
    assert {n.name: n.box and pytest.approx(n.box, abs=1e-5) for n in found.names} == new.people
    assert (found.rating, found.taken, found.position) == (
        new.rating,
        new.taken,
        pytest.approx(new.position, abs=1e-7),
    )
    assert writing.amended(packet, new, amendment._replace(drop_names=())) is packet


@pytest.mark.parametrize("dated", [False, True])
def test_sidecars_that_renaming_leaves_behind_name_nobody_and_are_set_aside(library, folder, dated):
    one, two = (write_photo(folder / f"{n}.jpg", f"2019:07:0{n} 10:00:00" if dated else None) for n in (1, 2))
    add(library, folder)
    library.call(naming.tag, [1], "Ada"), library.call(naming.tag, [2], "Ben"), sync(library)
    two.rename(folder / "3.jpg"), one.rename(two), write_photo(one, image=picture("newcomer"))
    rescan(library, Job())
    assert [names(library, f"{n}.jpg") for n in (1, 2, 3)] == [[[]], [["Ada"]], [["Ben"]]]
    sync(library)
    assert who_in_files(library, folder) == {"1.jpg": [], "2.jpg": ["Ada"], "3.jpg": ["Ben"]}
    assert "Ben" in (folder / "2.jpg.xmp.old").read_text()


def test_a_sidecar_still_counts_after_its_undated_photo_is_retouched(library, folder):
    add(library, path := write_photo(folder / "a.jpg"))
    library.call(naming.tag, [1], "Ada"), sync(library)
    write_photo(path, image=picture("a.jpg", (90, 60)).point(lambda v: v * 0.8))
    assert who_in_files(library, folder) == {"a.jpg": ["Ada"]}


def test_an_undone_name_does_not_return_with_an_unplugged_copy(library, folder):
    for drive in ("a", "b"):
        write_photo(folder / drive / "x.jpg")
    add(library, folder)
    library.call(naming.tag, [1], "Ada"), sync(library)
    away = (folder / "b").rename(folder.parent / "away")
    (
        rescan(library, Job()),
        library.call(OpenLibrary.undo),
        library.call(naming.tag, [1], "Ben"),
        sync(library),
    )
    away.rename(folder / "b")
    rescan(library, Job()), sync(library)
    assert (names(library), in_files(folder / "b" / "x.jpg")) == ([["Ben"]], ["Ben"])


def test_a_deleted_sidecar_is_written_again_with_only_what_the_user_set(library, folder):
    add(library, write_photo(folder / "a.jpg", xmp=xmp(attributes='xmp:Rating="1"')))
    library.call(naming.tag, [1], "Ada"), sync(library)
    (folder / "a.jpg.xmp").unlink()
    rescan(library, Job()), sync(library)
    assert [word in (folder / "a.jpg.xmp").read_text() for word in ("Ada", "Rating")] == [True, False]


def test_another_programs_box_for_our_name_is_kept_and_a_names_keyword_goes_with_it(library, folder):
    add(library, write_photo(folder / "a.jpg", xmp=xmp(people("Joe") + bag("dc:subject", "Joe", "sea"))))
    library.call(naming.untag, [1], "Joe"), library.call(naming.tag, [1], "Ada"), sync(library)
    (folder / "a.jpg.xmp").write_bytes(xmp(region("Ada", 0.5, 0.5, 0.2, 0.2)))
    rescan(library, Job())
    [record] = listing(library)
    assert (record.people[0].box, record.keywords) == (pytest.approx((0.4, 0.4, 0.6, 0.6)), ("sea",))
    library.call(OpenLibrary.undo)
    assert names(library) == [[]]
