"""Each test here holds one kind of file that is easy to misread."""

from datetime import datetime

import pytest
from PIL import PngImagePlugin
from PIL.ExifTags import Base

from photodesk.model.photo import REJECTED
from tests.files import (
    bag,
    people,
    picture,
    read,
    region,
    sidecar,
    write_clip,
    write_dng,
    write_json,
    write_photo,
    write_video,
    xmp,
)
from tests.libraries import add, listing

JULY = datetime(2019, 7, 1, 10)  # This is the time of Takeout's JSON file, in UTC.


def names(path):
    return [found.name for found in read(path).metadata.names]


def write_with_tags(path, tags):
    exif = picture(1).getexif()
    exif.update(tags)
    picture(1).save(path, exif=exif)
    return path


def write_with_iptc(path, records):
    block = b"".join(
        bytes([0x1C, 2, number]) + len(text).to_bytes(2) + text for number, text in records.items()
    )
    block = b"Photoshop 3.0\0008BIM\4\4\0\0" + len(block).to_bytes(4) + block + b"\0" * (len(block) % 2)
    picture(1).save(path, extra=b"\xff\xed" + (len(block) + 2).to_bytes(2) + block)
    return path


def test_a_video_takes_nothing_from_an_unrelated_still_with_its_number(folder):
    write_json(folder / "IMG_7.JPG.json", people=[{"name": "Ada"}], trashed=True)
    assert names(write_clip(folder / "IMG_7.MP4", taken="2012-02-03T04:05:06Z")) == []


def test_the_clip_of_a_moving_photo_takes_its_stills_names(folder):
    write_json(folder / "IMG_7.HEIC.json", people=[{"name": "Ada"}])
    assert names(write_clip(folder / "IMG_7.MP4", taken="2019-07-01T10:00:01Z")) == ["Ada"]


def test_names_that_differ_only_in_case_each_have_their_own_json(folder):
    for name, person in (("IMG_7.JPG", "Ada"), ("IMG_7.jpg", "Ben")):
        write_photo(folder / name), write_json(folder / f"{name}.json", people=[{"name": person}])
    if len(list(folder.iterdir())) < 4:
        pytest.skip("this file system ignores case")
    assert [names(folder / name) for name in ("IMG_7.JPG", "IMG_7.jpg")] == [["Ada"], ["Ben"]]


@pytest.mark.parametrize(
    ("name", "own", "uploaded", "year"),
    [
        ("corrected.jpg", "2021:03:03 09:00:00", 1700000000, 2019),
        ("uploaded.jpg", "2005:03:03 09:00:00", 1561975203, 2005),
        ("IMG-20110304-WA0001.jpg", None, 1561975203, 2011),
    ],
)
def test_googles_correction_wins_and_its_upload_time_does_not(folder, name, own, uploaded, year):
    write_json(folder / f"{name}.json", creationTime={"timestamp": str(uploaded)})
    assert read(write_photo(folder / name, own)).metadata.taken.wall.year == year


@pytest.mark.parametrize(("field", "year"), [("xmp:CreateDate", 2019), ("exif:DateTimeOriginal", 2023)])
def test_only_a_sidecars_capture_time_beats_the_camera(folder, field, year):
    photo = write_photo(folder / "a.jpg", "2019:07:01 10:00:00")
    sidecar(photo).write_bytes(xmp(attributes=f'{field}="2023-01-01T08:00:00"'))
    assert read(photo).metadata.taken.wall.year == year


@pytest.mark.parametrize(("handler", "is_utc"), [("GoPro AVC", False), ("VideoHandler", True)])
def test_an_action_cameras_header_is_in_local_time(folder, handler, is_utc):
    path = write_video(folder / "a.mp4", tags={"creation_time": "2019-07-01T10:00:00Z"})
    path.write_bytes(path.read_bytes().replace(b"VideoHandler", handler.ljust(12).encode()))
    taken = read(path).metadata.taken
    assert (taken.wall, taken.utc) == (JULY, is_utc)


def test_a_thumbnail_file_dates_its_video_and_is_no_photo(library, folder):
    write_video(folder / "MVI_1.AVI")
    write_photo(folder / "MVI_1.THM", "2019:07:01 10:00:00", format="JPEG")
    add(library, folder)
    assert [(record.name, record.taken.wall) for record in listing(library)] == [("MVI_1.AVI", JULY)]


@pytest.mark.parametrize(
    "text", ["2019:07:01 10:00:00", "Mon, 01 Jul 2019 10:00:00 +0200", "2019-07-01T10:00:00"]
)
def test_a_pngs_text_dates_it(folder, text):
    (info := PngImagePlugin.PngInfo()).add_text("Creation Time", text)
    taken = read(write_photo(folder / "a.png", pnginfo=info)).metadata.taken
    assert taken.wall == JULY and taken.is_guess


@pytest.mark.parametrize(
    ("name", "wall"),
    [("FB_IMG_1561975200123.jpg", JULY), ("1561975200.jpg", JULY), ("123_1561975200_4567890_n.jpg", None)],
)
def test_a_name_may_count_from_1970(folder, name, wall):
    taken = read(write_photo(folder / name)).metadata.taken
    assert (taken and taken.wall) == wall


@pytest.mark.parametrize("zero", ["0000:00:00 00:00:00", "1970:01:01 01:00:00", "1904:01:01 00:00:00"])
def test_a_clock_that_was_never_set_dates_nothing(folder, zero):
    assert read(write_photo(folder / "a.jpg", zero)).metadata.taken is None


@pytest.mark.parametrize("marker", ["Unknown", "Unbekannt", "Ignored", "ffffffffffffffff"])
def test_a_marker_for_an_unknown_face_is_no_person_and_no_keyword(folder, marker):
    packet = xmp(region(marker, 0.5, 0.5, 0.2, 0.2) + people("Ada") + bag("dc:subject", marker))
    found = read(write_photo(folder / "a.jpg", xmp=packet)).metadata
    assert ([each.name for each in found.names], found.keywords) == (["Ada"], [])


def test_acdsees_faces_are_read(folder):
    face = region("Ada", 0.5, 0.5, 0.2, 0.4).replace("mwg-rs:Area", "mwg-rs:DLYArea")
    packet = xmp(face.replace("mwg-rs", "acdsee-rs").replace("stArea", "acdsee-stArea"))
    [found] = read(write_photo(folder / "a.jpg", xmp=packet)).metadata.names
    assert (found.name, found.box) == ("Ada", pytest.approx((0.4, 0.3, 0.6, 0.7)))


@pytest.mark.parametrize("branch", ["Personen", "Personnes", "Люди"])
def test_a_branch_of_people_may_be_in_any_language(folder, branch):
    packet = xmp(bag("lr:hierarchicalSubject", f"{branch}|Family|Ada", "Nature|Birds"))
    found = read(write_photo(folder / "a.jpg", xmp=packet)).metadata
    assert ([each.name for each in found.names], found.keywords) == (["Ada"], ["Birds"])


def test_kphotoalbums_compressed_categories_may_have_accents(folder):
    (folder / "index.xml").write_text(
        '<KPhotoAlbum version="8" compressed="1"><Categories>'
        '<Category name="Személyek"><value value="Ada" id="1"/></Category>'
        '<Category name="Événements"><value value="Noël" id="1"/></Category></Categories><images>'
        '<image file="a.jpg" Szem_.FFFFFFE9lyek="1" _.FFFFFFC9v_.FFFFFFE9nements="1"/>'
        "</images></KPhotoAlbum>",
        "utf-8",
    )
    found = read(write_photo(folder / "a.jpg")).metadata
    assert ([each.name for each in found.names], found.keywords) == (["Ada"], ["Noël"])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents_survive_in_exif_and_iptc(folder, encoding):
    text = "Zoë’s café"
    tagged = write_with_tags(folder / "a.jpg", {Base.ImageDescription: text.encode(encoding)})
    found = read(
        write_with_iptc(folder / "b.jpg", dict.fromkeys((5, 25, 120), text.encode(encoding)))
    ).metadata
    assert (read(tagged).metadata.caption, found.title, found.caption, *found.keywords) == (text,) * 4


@pytest.mark.parametrize(
    "filler", ["OLYMPUS DIGITAL CAMERA   ", "SONY DSC", "DCF 1.0", "DCIM\\100GOPRO\\GOPR0001.JPG", "Acme One"]
)
def test_a_cameras_filler_is_no_caption(folder, filler):
    photo = write_with_tags(
        folder / "a.jpg", {Base.ImageDescription: filler, Base.Make: "Acme", Base.Model: "One"}
    )
    assert read(photo).metadata.caption is None


@pytest.mark.parametrize(
    ("flag", "expected"),
    [
        ('digiKam:PickLabel="3"', (True, 2)),
        ('digiKam:PickLabel="1"', (None, REJECTED)),
        ('xmpDM:pick="-1"', (None, REJECTED)),
    ],
)
def test_titles_and_flags_come_in(folder, flag, expected):
    packet = xmp(bag("dc:title", "Dawn"), f'{flag} xmp:Rating="2"')
    found = read(write_photo(folder / "a.jpg", xmp=packet)).metadata
    assert (found.title, found.caption, found.favourite, found.rating) == ("Dawn", None, *expected)


@pytest.mark.parametrize(
    ("still", "other"),
    [
        ("PXL_20190701_100000123.MP.jpg", "PXL_20190701_100000123.MP"),
        ("PXL_20190701_100000123.RAW-01.COVER.jpg", "PXL_20190701_100000123.RAW-02.ORIGINAL.dng"),
        ("IMG_1.jpg", "IMG_1.jpg.mp4"),
        ("IMG_1.jpg", "IMG_1.MOV"),
    ],
)
def test_the_files_of_one_shot_stack_even_if_the_clips_header_is_in_utc(library, folder, still, other):
    write_photo(folder / still, "2019:07:01 12:00:00")
    if other.endswith(".dng"):
        write_dng(folder / other, "2019:07:01 12:00:00")
    else:
        write_video(folder / other, muxer="mp4", tags={"creation_time": "2019-07-01T10:00:01Z"})
    assert add(library, folder).added == 2
    first, second = library.call(lambda state: state.index.stacks.stack.tolist())
    assert first == second >= 0
