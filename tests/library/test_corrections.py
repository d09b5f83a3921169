"""These tests cover the three-way merge of the corrections that another program makes."""

import re

import pytest

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces, naming, rating
from photodesk.library.edits import people as people_edits
from photodesk.library.imports import run
from photodesk.library.sidecars import sync_plans, syncing
from photodesk.model.claims import withdrawn
from photodesk.model.face import Face
from photodesk.model.photo import Box, SidecarNaming
from tests.files import (
    bag,
    people,
    picture,
    region,
    sidecar,
    write_dng,
    write_json,
    write_photo,
    write_video,
    xmp,
)
from tests.libraries import add, listing, names, rescan, sync, who, who_in_files

TAKEN = "2019:07:01 10:00:00"


def says(photo, *persons, words=None, more=""):
    body = people(*persons) + (bag("dc:subject", *words) if words is not None else "")
    sidecar(photo).write_bytes(xmp(body + more))


def facts(library):
    [record] = listing(library)
    return sorted(named.name for named in record.people), sorted(record.keywords)


@pytest.fixture
def photo(folder):
    return write_photo(folder / "a.jpg", TAKEN)


@pytest.mark.parametrize("follow", [rescan, sync], ids=["by a scan", "by a sync that comes first"])
def test_a_correction_is_followed_reported_undoable_and_never_written_back(library, photo, follow):
    says(photo, "Adda", words=["beech"])
    add(library, photo.parent)
    library.call(naming.tag, [1], "Ben")
    says(photo, "Ada", words=["beach"])
    report = follow(library)
    assert [(path, sorted(cause.split(", "))) for path, cause in report.corrected] == [
        (photo, ["+Ada", "+beach", "−Adda", "−beech"])
    ]
    sync(library), rescan(library)
    assert facts(library) == (["Ada", "Ben"], ["beach"])
    assert not any(typo in sidecar(photo).read_text() for typo in ("Adda", "beech"))
    library.call(OpenLibrary.undo), sync(library), rescan(library)
    assert facts(library) == (["Adda", "Ben"], ["beech"])
    assert who_in_files(library, photo.parent) == {"a.jpg": ["Adda", "Ben"]}


def test_the_corrections_of_one_scan_are_one_step(library, folder, monkeypatch):
    monkeypatch.setattr(run, "BATCH", 2)
    photos = [write_photo(folder / f"{n}.jpg") for n in range(5)]
    for name in ("Adda", "Ada"):
        for each in photos:
            says(each, name)
        add(library, folder)
    assert names(library) == [["Ada"]] * 5
    library.call(OpenLibrary.undo)
    assert (names(library), library.call(OpenLibrary.undo)) == ([["Adda"]] * 5, None)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(xmp()),
        lambda path: path.write_bytes(xmp(bag("lr:hierarchicalSubject", "darktable|format|jpg"))),
        lambda path: path.write_bytes(xmp(region("", 0.5, 0.5, 0.1, 0.1, kind="Focus"))),
        lambda path: path.write_text("<x:xmpmeta"),
    ],
)
def test_a_sidecar_with_no_opinion_takes_nothing_away(library, photo, rewrite):
    says(photo, "Ada", words=["sea"])
    add(library, photo.parent)
    rewrite(sidecar(photo))
    assert (rescan(library).corrected, facts(library)) == ([], (["Ada"], ["sea"]))


def test_an_empty_list_takes_the_last_name_away_and_the_same_program_can_put_it_back(library, photo):
    for step in (["Ada"], [], ["Ada"]):
        says(photo, *step, words=step and ["sea"])
        add(library, photo.parent)
        assert facts(library) == (step, step and ["sea"])


def test_our_copy_in_a_property_that_the_other_program_ignores_does_not_outvote_it(library, photo):
    add(library, photo.parent)
    library.call(naming.tag, [1], "Adda"), sync(library)
    sidecar(photo).write_text(sidecar(photo).read_text().replace("<rdf:li>Adda<", "<rdf:li>Ada<"))
    assert "Adda" in sidecar(photo).read_text()
    rescan(library), sync(library)
    assert (facts(library)[0], "Adda" in sidecar(photo).read_text()) == (["Ada"], False)


@pytest.mark.parametrize("box", [None, Box(0.1, 0.2, 0.3, 0.6)])
def test_a_name_that_is_corrected_only_in_the_microsoft_regions_is_followed(library, photo, box):
    add(library, photo.parent), library.call(naming.tag, [1], "Jon")
    if box:
        library.call(faces.name_face, 1, box, library.call(naming.person_exactly, "Jon"))
    sync(library)
    sidecar(photo).write_text(re.sub("(PersonDisplayName[^>]*>)Jon", r"\1John", sidecar(photo).read_text()))
    rescan(library), sync(library)
    assert (facts(library)[0], "Jon" in sidecar(photo).read_text()) == (["John"], False)


def test_microsoft_regions_that_were_rebuilt_from_boxes_take_no_name_away(library, photo):
    add(library, photo.parent), library.call(naming.tag, [1], "Ada"), sync(library)
    boxed = r"\1Ben\2<MPReg:Rectangle xmlns:MPReg='http://ns.microsoft.com/photo/1.2/t/Region#'>"
    boxed += "0.1, 0.1, 0.2, 0.2</MPReg:Rectangle>"
    sidecar(photo).write_text(
        re.sub("(PersonDisplayName[^>]*>)Ada(<[^>]*>)", boxed, sidecar(photo).read_text())
    )
    assert (rescan(library).corrected, facts(library)[0]) == ([], ["Ada", "Ben"])


def test_what_picasa_hid_and_turned_stays_so_under_a_new_name(library, photo):
    (ini := photo.with_name(".picasa.ini")).write_text("[a.jpg]\nhidden=yes\nrotate=rotate(1)\n")
    add(library, photo.parent)
    photo.rename(photo.with_name("b.jpg"))
    for entry in ("", "[b.jpg]\nstar=yes\n", "[b.jpg]\ncaption=Sea\n"):
        ini.write_text(f"[a.jpg]\nhidden=yes\nrotate=rotate(1)\n{entry}"), rescan(library)
        assert (
            listing(library),
            [record.transform.orientation for record in listing(library, "is:hidden")],
        ) == ([], [6])


def test_what_picasa_shows_again_is_shown_again(library, photo):
    for entry, shown in (("hidden=yes", {}), ("", {"a.jpg": []})):
        photo.with_name(".picasa.ini").write_text(f"[a.jpg]\n{entry}\n"), add(library, photo.parent)
        assert who(library) == shown


@pytest.mark.parametrize(
    ("before", "now", "ours", "gone"),
    [
        ({"faces": ["Ada"], "tags": ["Ada"]}, {"faces": [], "tags": ["Ada"]}, {}, []),
        ({"faces": ["Ada"], "tags": ["Ada"]}, {"faces": [], "tags": ["Ada"]}, {"tags": ["Ada"]}, ["Ada"]),
        (
            {"MP:RegionInfo": ["Ada"], "tags": ["Ada"]},
            {"MP:RegionInfo": [], "tags": ["Ada"]},
            {"tags": ["Ada"]},
            [],
        ),
        ({"faces": ["Ada"]}, {"tags": ["Ada"]}, {}, []),
        ({"faces": ["Adda"]}, {"tags": ["Ada"]}, {}, ["Adda"]),
        ({"faces": ["Ada"]}, {"tags": []}, {}, []),
    ],
)
def test_which_names_count_as_withdrawn(before, now, ours, gone):
    assert withdrawn(before, now, ours) == gone


@pytest.mark.parametrize("source", ["file", "picasa", "takeout"])
def test_corrections_come_from_every_source(library, photo, source):
    for name in ("Adda", "Ada"):
        if source == "file":
            write_photo(photo, TAKEN, xmp=xmp(people(name)))
        elif source == "picasa":
            ini = f"[a.jpg]\nfaces=rect64(800200040006000),a1\n[Contacts2]\na1={name};;"
            (photo.parent / ".picasa.ini").write_text(ini)
        else:
            write_json(photo.with_name("a.jpg.json"), people=[{"name": name}])
        add(library, photo.parent), sync(library)
    assert who(library) == who_in_files(library, photo.parent) == {"a.jpg": ["Ada"]}


def test_a_correction_in_the_sidecar_outranks_the_typo_in_the_file(library, photo):
    write_photo(photo, TAKEN, xmp=xmp(people("Adda")))
    for name in ("Adda", "Ada"):
        says(photo, name)
        add(library, photo.parent)
    sync(library)
    assert who(library) == who_in_files(library, photo.parent) == {"a.jpg": ["Ada"]}


def test_a_correction_is_followed_when_the_photo_moved_at_the_same_time(library, photo):
    says(photo, "Adda")
    add(library, photo.parent)
    sidecar(photo).unlink(), says(photo.rename(photo.with_name("b.jpg")), "Ada"), rescan(library)
    assert who(library) == {"b.jpg": ["Ada"]}


def test_an_old_copys_sidecar_neither_corrects_nor_brings_back(library, photo, tmp_path):
    says(photo, "Adda")
    add(library, photo.parent)
    says(photo, "Ada"), rescan(library)
    says(write_photo(tmp_path / "old" / "a.jpg", TAKEN), "Adda")
    add(library, tmp_path / "old")
    assert facts(library)[0] == ["Ada"]


def test_a_sync_that_was_killed_is_not_taken_for_a_correction(library, photo, monkeypatch):
    says(photo, "Ada", "Ben")
    add(library, photo.parent)
    library.call(naming.untag, [1], "Ada")
    with monkeypatch.context() as patch:
        patch.setattr(sync_plans, "finish", lambda *arguments: None)
        sync(library)
    library.call(OpenLibrary.undo)
    assert (rescan(library).corrected, facts(library)[0]) == ([], ["Ada", "Ben"])


def test_a_rating_gives_way_only_if_the_other_program_replaced_that_very_one(library, photo):
    add(library, photo.parent)
    library.call(rating.rate, [1], 3), sync(library)
    sidecar(photo).write_text(sidecar(photo).read_text().replace(">3<", ">5<"))
    rescan(library)
    assert listing(library)[0].rating == 5
    library.call(rating.rate, [1], 1)
    sidecar(photo).write_text(sidecar(photo).read_text().replace(">5<", ">4<"))
    sync(library)
    assert (listing(library)[0].rating, ">1<" in sidecar(photo).read_text()) == (1, True)


@pytest.mark.parametrize("named", ["here", "there, later", "there, with a place of that name"])
def test_removing_a_person_leaves_a_keyword_that_was_there_first(library, photo, named):
    if named == "there, with a place of that name":
        says(photo, "Paris", words=["Paris"], more=bag("lr:hierarchicalSubject", "Places|Paris"))
    else:
        says(photo, words=["Paris"])
    add(library, photo.parent)
    if named == "there, later":
        says(photo, "Paris", words=["Paris"]), rescan(library)
    library.call(naming.tag, [1], "Paris"), sync(library)
    library.call(naming.untag, [1], "Paris"), sync(library), rescan(library)
    assert (facts(library), sidecar(photo).read_text().count(">Paris<")) == (([], ["Paris"]), 1)


def test_a_rename_here_reaches_the_sidecar_and_is_no_correction(library, photo):
    says(photo, "Adda", words=["Adda", "sea"])
    add(library, photo.parent)
    library.call(people_edits.rename, 1, "Ada"), sync(library)
    assert (rescan(library).corrected, facts(library)) == ([], (["Ada"], ["sea"]))
    assert "Adda" not in sidecar(photo).read_text()
    library.call(OpenLibrary.undo), rescan(library), sync(library)
    assert who(library) == who_in_files(library, photo.parent) == {"a.jpg": ["Adda"]}


@pytest.mark.parametrize(
    ("naming_", "expected"),
    [(None, ["a.jpg.xmp", "a.xmp", "b.xmp"]), (SidecarNaming.LONG, ["a.dng.xmp", "a.jpg.xmp", "b.dng.xmp"])],
)
def test_raw_files_get_the_name_that_lightroom_reads(library, photo, naming_, expected):
    write_dng(photo.with_suffix(".dng"), TAKEN), write_dng(photo.with_name("b.dng"), "2020:01:01 10:00:00")
    add(library, photo.parent)
    if naming_:
        library.call(syncing.set_sidecar_naming, naming_)
    library.call(naming.tag, [1, 2, 3], "Ada"), sync(library)
    assert sorted(path.name for path in photo.parent.glob("*.xmp")) == expected
    assert list(who_in_files(library, photo.parent).values()) == [["Ada"]] * 3


@pytest.mark.parametrize("namesake", ["unrelated", "undated", "its video", "its raw"])
def test_a_base_sidecar_is_still_written_once_a_namesake_appears(library, photo, namesake):
    (base := photo.with_suffix(".xmp")).write_bytes(xmp(people("Ada", "Wrong")))
    add(library, photo.parent)
    other = {
        "unrelated": lambda: write_photo(photo.with_suffix(".png"), "2024:01:01 10:00:00", image=picture(2)),
        "undated": lambda: write_video(photo.with_suffix(".mov")),
        "its video": lambda: write_video(
            photo.with_suffix(".mov"), tags={"creation_time": "2019-07-01T10:00:01Z"}
        ),
        "its raw": lambda: write_dng(photo.with_suffix(".dng"), TAKEN),
    }[namesake]()
    rescan(library)
    library.call(naming.untag, [1], "Wrong"), sync(library)
    expected = {"a.jpg": ["Ada"], other.name: ["Ada"] if namesake.startswith("its") else []}
    assert "Wrong" not in base.read_text()
    assert who(library) == who_in_files(library, photo.parent) == expected


def test_a_removed_box_leaves_the_sidecar(library, photo):
    sidecar(photo).write_bytes(xmp(region("Ada", 0.5, 0.5, 0.2, 0.2)))
    add(library, photo.parent)
    library.call(faces.remove_box, Face(1, listing(library)[0].people[0].box)), sync(library)
    assert ("stArea:x" in sidecar(photo).read_text(), who_in_files(library, photo.parent)) == (
        False,
        {"a.jpg": ["Ada"]},
    )
