"""These tests generate each kind of file, and read it."""

import io
import struct
import zlib
from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageCms

from photodesk.media.decoding import raw
from photodesk.media.decoding.pictures import make_thumbnail, read_pixels
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Kind
from photodesk.model.transform import Transform
from tests.files import bag, people, picture, read, region, write_dng, write_photo, write_video, xmp


def shown(path):
    return np.asarray(Image.open(io.BytesIO(make_thumbnail(path).jpeg))).astype(int)


def segment(marker, body):
    return bytes([0xFF, marker]) + (len(body) + 2).to_bytes(2) + body


def insert(path, *segments):
    data = path.read_bytes()
    path.write_bytes(data[:2] + b"".join(segments) + data[2:])
    return path


def iptc(*records):
    body = b"".join(bytes([0x1C, *key]) + len(value).to_bytes(2) + value for key, value in records)
    return segment(
        0xED, b"Photoshop 3.0\08BIM\4\4\0\0" + len(body).to_bytes(4) + body + b"\0" * (len(body) % 2)
    )


@pytest.mark.parametrize("suffix", ["jpg", "png", "gif", "bmp", "heic", "avif", "webp"])
@pytest.mark.parametrize("name", ["wrong.nef", "bare"])
def test_the_content_counts_and_not_the_name(folder, suffix, name):
    write_photo(folder / f"a.{suffix}").rename(folder / name)
    reading = read(folder)
    assert (reading.kind, reading.width, shown(folder / name).shape) == (Kind.PHOTO, 60, (40, 60, 3))


def test_a_raw_file_has_its_own_size_and_shows_upright(folder):
    reading = read(path := write_dng(folder / "a.tif", "2020:02:03 04:05:06", orientation=6))
    assert (reading.kind, reading.width, reading.height) == (Kind.RAW, 64, 96)
    assert (reading.metadata.taken.wall, reading.metadata.camera) == (
        datetime(2020, 2, 3, 4, 5, 6),
        "Acme One",
    )
    assert shown(path)[5].mean() > shown(path)[-5].mean() + 50


def test_a_video_has_a_length_a_position_and_an_upright_poster(folder):
    left_half = Image.new("RGB", (64, 48))
    left_half.paste("white", (0, 0, 32, 48))
    path = write_video(
        folder / "a.mp4", tags={"location": "-33.8500+151.2100/"}, rotation=-90, image=left_half
    )
    reading = read(path)
    assert (reading.kind, reading.width, reading.height, reading.duration) == (Kind.VIDEO, 48, 64, 2)
    assert reading.metadata.position == pytest.approx((-33.85, 151.21), abs=1e-4)
    assert (shown(path)[5].mean() > 200, shown(path)[-5].mean() < 50) == (True, True)


def test_a_playlist_under_a_videos_name_is_not_followed(folder):
    write_video(folder / "other.mp4")
    (folder / "a.mp4").write_text("ffconcat version 1.0\nfile other.mp4\n")
    with pytest.raises(UnreadableFile, match="not a photo or video"):
        read(folder / "a.mp4")


def test_a_colour_profile_is_honoured(folder):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    swapped = swapped.replace("sRGB".encode("utf-16-be"), "BGR ".encode("utf-16-be"))
    for suffix in ("jpg", "png", "heic", "avif"):
        path = write_photo(
            folder / f"a.{suffix}", image=Image.new("RGB", (64, 64), "red"), icc_profile=swapped
        )
        assert (
            shown(path)[9, 9].argmax() == np.argmax(list(read_pixels(path, 500, Transform()).rgb[:3])) == 2
        ), suffix


def test_200_megapixels_open_and_a_size_past_the_limit_is_refused(folder):
    Image.new("L", (40000, 5000), 90).save(folder / "wide.jpg")
    assert shown(folder / "wide.jpg").shape == (50, 400, 3)
    data = bytearray(write_photo(folder / "a.png").read_bytes())
    data[16:24] = struct.pack(">II", 90000, 90000)
    data[29:33] = zlib.crc32(data[12:29]).to_bytes(4)
    (folder / "a.png").write_bytes(data)
    with pytest.raises(UnreadableFile, match="limit of 500 megapixels"):
        read(folder / "a.png")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xmp", lambda: b" " * (33 * 2**20), "limit of 32 MB"),
        ("a.xmp", lambda: b"<a>" * 5000, "depth"),
        ("a.jpg.json", lambda: b"[" * 100_000, "nested too deeply"),
    ],
)
def test_companions_past_a_limit_are_refused_and_the_photo_reads(folder, name, content, cause):
    (folder / name).write_bytes(content())
    [problem] = read(write_photo(folder / "a.jpg")).problems
    assert cause in problem.cause


@pytest.mark.parametrize(
    "records", [[((2, 25), b"M\xfcnchen")], [((1, 90), b"\x1b%G"), ((2, 25), "München".encode())]]
)
def test_iptc_text_in_either_encoding(folder, records):
    date = ((2, 55), b"20150703"), ((2, 60), b"100443+0000")
    found = read(insert(write_photo(folder / "a.jpg"), iptc(*records, *date))).metadata
    assert (found.keywords, found.taken.wall, found.taken.offset) == (
        ["München"],
        datetime(2015, 7, 3, 10, 4, 43),
        None,
    )


def test_names_in_extended_xmp(folder):
    packet, digest = xmp(people("Ada")), b"A" * 32
    head = b"http://ns.adobe.com/xmp/extension/\0" + digest + len(packet).to_bytes(4)
    parts = [
        segment(0xE1, head + at.to_bytes(4) + packet[at : at + 700]) for at in range(0, len(packet), 700)
    ]
    path = insert(
        write_photo(folder / "a.jpg", xmp=xmp(attributes=f'dc:source="{digest.decode()}"')), *parts[::-1]
    )
    assert [name.name for name in read(path).metadata.names] == ["Ada"]


def test_microsofts_boxes_are_corner_based_and_only_the_people_branch_names_people(folder):
    regions = (
        '<MP:RegionInfo rdf:parseType="Resource"><MPRI:Regions><rdf:Bag>'
        '<rdf:li MPReg:PersonDisplayName="Ada" MPReg:Rectangle=" 0.1, 0.2,&#10;0.3, 0.4"/>'
        '<rdf:li MPReg:PersonDisplayName="Ben"/></rdf:Bag></MPRI:Regions></MP:RegionInfo>'
    )
    trees = bag("lr:hierarchicalSubject", "People", "People|Family", "People|Family|Cleo", "Places|Paris")
    trees += bag("digiKam:TagsList", "Personen/Dev", "People/Unknown")
    names = read(write_photo(folder / "a.jpg", image=picture(1), xmp=xmp(regions + trees))).metadata.names
    assert [name.name for name in names] == ["Ada", "Ben", "Cleo", "Dev"]
    assert (names[0].box, names[1].box) == (pytest.approx((0.1, 0.2, 0.4, 0.6)), None)


def test_embedded_boxes_and_a_sidecars_turn_alike(folder):
    packet = xmp(region("Ada", 0.25, 0.2, 0.3, 0.2))
    embedded = write_photo(folder / "a.jpg", orientation=8, xmp=packet)
    (folder / "b.xmp").write_bytes(packet)
    boxes = [
        read(path).metadata.names[0].box for path in (embedded, write_photo(folder / "b.jpg", orientation=8))
    ]
    assert boxes[0] == boxes[1] == pytest.approx((0.1, 0.6, 0.3, 0.9))


def test_a_raw_files_rating_is_read_from_a_base_name_sidecar_unless_that_is_for_another_file(folder):
    (folder / "a.xmp").write_bytes(xmp(attributes='xmp:Rating="4" photoshop:SidecarForExtension="DNG"'))
    paths = write_dng(folder / "a.DNG", "2020:02:03 04:05:06"), write_photo(folder / "a.JPG")
    assert [read(path).metadata.rating for path in paths] == [4, None]


@pytest.mark.parametrize("magic", [b"*\0", b"RO", b"U\0"])
def test_a_raw_files_tags_are_read_whatever_its_makers_magic_number(folder, magic):
    data = write_dng(folder / "a.dng", "2024:05:12 10:00:00").read_bytes()
    (folder / "a.dng").write_bytes(data[:2] + magic + data[4:])
    assert "Acme" in [tag.value for tag in raw._list_tiff_tags(folder / "a.dng")]
