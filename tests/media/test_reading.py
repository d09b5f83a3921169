import io
from datetime import datetime

import numpy as np
import pytest
from PIL import Image, ImageOps

from photodesk.media.decoding.pictures import make_thumbnail
from tests.files import people, read, region, write_photo, xmp

SUFFIXES = ["jpg", "png", "webp", "tif", "heic", "avif"]


def marked():
    """Make a picture that is white where `region(..., 0.25, 0.2, 0.3, 0.2)` lies."""
    image = Image.new("RGB", (200, 100))
    image.paste("white", (20, 10, 80, 30))
    return image


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_time_offset_and_position(folder, suffix):
    path = write_photo(folder / f"a.{suffix}", "2024:05:12 23:04:05", offset="-03:30", gps=(-33.5, -70.25))
    found = read(path).metadata
    assert (found.taken.wall, found.taken.offset) == (datetime(2024, 5, 12, 23, 4, 5), -210)
    assert found.position == pytest.approx((-33.5, -70.25))


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("orientation", range(1, 9))
def test_size_picture_and_box_turn_together(folder, suffix, orientation):
    path = write_photo(folder / f"a.{suffix}", image=marked(), orientation=orientation)
    path.with_suffix(".xmp").write_bytes(xmp(region("Ada", 0.25, 0.2, 0.3, 0.2)))
    reading, shown = read(path), Image.open(io.BytesIO(make_thumbnail(path).jpeg))
    upright = marked()
    upright.getexif()[0x112] = orientation
    assert (reading.width, reading.height) == shown.size == ImageOps.exif_transpose(upright).size
    white = np.array(shown.convert("L").point(lambda grey: 255 if grey > 128 else 0).getbbox()) / (
        shown.size * 2
    )
    assert reading.metadata.names[0].box == pytest.approx(white, abs=0.02)


def test_names_are_the_union_of_the_file_and_both_sidecars(folder):
    path = write_photo(folder / "a.jpg", xmp=xmp(people("Ada") + region("Rex", 0.5, 0.5, 0.1, 0.1, "Pet")))
    (folder / "a.jpg.xmp").write_bytes(b"\xef\xbb\xbf" + xmp(people(" Ben ")))
    (folder / "a.XMP").write_bytes(xmp(people("Cleo", "ben")).decode().encode("utf-16"))
    assert sorted(found.name for found in read(path).metadata.names) == ["Ada", "Ben", "Cleo"]


def test_a_broken_sidecar_is_reported_and_the_photo_still_reads(folder):
    path = write_photo(folder / "a.jpg", "2024:05:12 10:00:00")
    (folder / "a.xmp").write_bytes(xmp(people("Ada"))[:-20])
    reading = read(path)
    assert reading.metadata.taken
    assert [problem.path.name for problem in reading.problems] == ["a.xmp"]


def test_a_sidecar_cannot_read_other_files(folder):
    (folder / "secret").write_text("Secret")
    declaration = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(folder / "secret").as_uri()}">]>'.encode()
    (folder / "a.xmp").write_bytes(declaration + xmp(people("Ada", "@")).replace(b"@", b"&e;"))
    assert [found.name for found in read(write_photo(folder / "a.jpg")).metadata.names] == ["Ada"]


@pytest.mark.parametrize("text", ["0000:00:00 00:00:00", "    :  :     :  :  ", "2023:02:30 10:00:00"])
def test_a_filler_date_is_no_date(folder, text):
    assert read(write_photo(folder / "a.jpg", text)).metadata.taken is None


def test_what_is_left_of_a_cut_file_shows(folder):
    path = write_photo(folder / "a.jpg", image=Image.effect_noise((300, 200), 50))
    path.write_bytes(path.read_bytes()[:9000])
    assert "damaged" in make_thumbnail(path).damage
