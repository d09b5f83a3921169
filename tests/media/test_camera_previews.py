"""A camera's preview stands in for its picture only when the two are alike."""

import io
import struct

import numpy as np
import piexif
import pytest
from PIL import Image, ImageOps

from photodesk.media.decoding import pictures
from tests.files import scenery

PICTURE = scenery(1, (1600, 1200))
LARGE_THUMBNAIL, OTHER_PICTURE = 0x010002, 0


def encoded(image, kind="JPEG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def marked(image, size=(480, 360)):
    """Make a preview that can be told from its picture, by a green square in the middle."""
    preview = image.resize(size)
    preview.paste("lime", (size[0] // 2 - 40, size[1] // 2 - 40, size[0] // 2 + 40, size[1] // 2 + 40))
    return preview


def without_jfif(data):
    return data[:2] + data[20:]


def with_exif_preview(image, preview, orientation=1, more=None):
    tags = {"0th": {274: orientation} | (more or {}), "1st": {259: 6}, "thumbnail": encoded(preview)}
    return encoded(image, exif=piexif.dump(tags))


def with_second_picture(preview, kind):
    data = bytearray(encoded(PICTURE, "MPO", save_all=True, append_images=[preview]))
    first_entry = data.index(struct.pack("<L", 0x030000), data.index(b"0100", data.index(b"MPF\0")))
    struct.pack_into("<L", data, first_entry + 16, kind)
    return without_jfif(bytes(data))


def thumbnail_of(folder, data):
    (folder / "a.jpg").write_bytes(data)
    made = pictures.make_thumbnail(folder / "a.jpg")
    return Image.open(io.BytesIO(made.jpeg)), made.damage


def is_preview(image):
    return np.allclose(image.getpixel((image.width // 2, image.height // 2)), (0, 255, 0), atol=12)


def test_a_preview_makes_the_thumbnail_upright_but_never_the_large_picture(folder):
    thumbnail, _ = thumbnail_of(folder, without_jfif(with_exif_preview(PICTURE, marked(PICTURE), 6)))
    assert is_preview(thumbnail) and thumbnail.size == (300, 400)
    assert not is_preview(pictures.decode(folder / "a.jpg", 450))


@pytest.mark.parametrize(("kind", "is_used"), [(LARGE_THUMBNAIL, True), (OTHER_PICTURE, False)])
def test_only_a_second_picture_that_is_a_preview_is_used(folder, kind, is_used):
    thumbnail, _ = thumbnail_of(folder, with_second_picture(marked(PICTURE, (800, 600)), kind))
    assert is_preview(thumbnail) == is_used
    assert is_preview(pictures.decode_roughly(folder / "a.jpg", 700, 1400)) == is_used


@pytest.mark.parametrize(
    "data",
    [
        with_exif_preview(PICTURE, marked(PICTURE)),
        without_jfif(with_exif_preview(PICTURE.rotate(180), marked(PICTURE))),
        without_jfif(with_exif_preview(ImageOps.mirror(PICTURE), marked(PICTURE))),
        without_jfif(with_exif_preview(PICTURE.point(lambda level: level // 2), marked(PICTURE))),
        without_jfif(with_exif_preview(PICTURE.crop((0, 0, 1600, 1000)), marked(PICTURE))),
        without_jfif(with_exif_preview(PICTURE, marked(PICTURE, (160, 120)))),
        without_jfif(with_exif_preview(PICTURE, marked(PICTURE), more={305: "GIMP 2.10"})),
        without_jfif(with_exif_preview(PICTURE, marked(PICTURE), more={306: "2024:01:01 10:00:00"})),
    ],
    ids=[
        "saved by an editor",
        "turned",
        "mirrored",
        "darkened",
        "cropped",
        "too small",
        "an editor's name",
        "changed later",
    ],
)
def test_a_preview_that_may_differ_is_not_used(folder, data):
    assert not is_preview(thumbnail_of(folder, data)[0])


def test_a_preview_does_not_hide_that_the_picture_is_cut_short(folder):
    thumbnail, damage = thumbnail_of(
        folder, without_jfif(with_exif_preview(PICTURE, marked(PICTURE)))[:-2000]
    )
    assert "damaged" in damage and not is_preview(thumbnail)
