import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageDraw, ImageOps

from photodesk.cli.output import record_fields
from photodesk.library import browsing, editing
from photodesk.library.core.jobs import Job
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.exports.exporting import ExportOptions, export
from photodesk.media.decoding.transforms import repaired, transformed
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Box
from photodesk.model.query import parse
from photodesk.model.transform import Transform
from tests.files import picture, read, region, sidecar, write_photo, write_video, xmp
from tests.libraries import add, listing, sync

SIZE, FACE = (300, 200), Box(0.55, 0.35, 0.65, 0.5)
crops = st.builds(Box, *[st.floats(0, 0.3)] * 2, *[st.floats(0.7, 1)] * 2)
transforms = st.builds(Transform, st.integers(1, 8), st.floats(-20, 20), crops).map(
    lambda t: t.without_gaps(SIZE)
)


def with_face():
    image = Image.new("RGB", SIZE, "blue")
    ImageDraw.Draw(image).rectangle(np.multiply(FACE, SIZE * 2).tolist(), "red")
    return image


def middle_of_red(image):
    ys, xs = np.nonzero(np.asarray(image.convert("RGB"))[..., 0] > 128)
    return [(xs.mean() + 0.5) / image.width, (ys.mean() + 0.5) / image.height]


def middle(box):
    return [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]


@given(transforms)
def test_the_box_and_the_pixels_move_together_and_no_corner_is_empty(transform):
    image, box = transformed(with_face(), transform), transform.shown_box(FACE, SIZE)
    assert image.size == pytest.approx(transform.size(SIZE), abs=1)
    assert (np.asarray(image)[1:-1, 1:-1].max(axis=2) > 100).all()
    if box and min(box) > 0 and max(box) < 1:
        assert middle_of_red(image) == pytest.approx(middle(box), abs=0.03)
        assert transform.original_box(box, SIZE) == pytest.approx(FACE)


@given(transforms)
def test_a_turn_or_a_flip_keeps_what_the_crop_shows(transform):
    shown = np.asarray(transformed(with_face(), transform).resize((20, 20)), int)
    for changed, expected in (
        (transform.turned(1), np.rot90(shown, -1)),
        (transform.flipped(), shown[:, ::-1]),
    ):
        assert abs(np.asarray(transformed(with_face(), changed).resize((20, 20))) - expected).mean() < 3


def test_the_repair_brings_a_faded_print_back():
    original = np.asarray(repaired(picture("print", (300, 200))), float)
    faded = original * [0.55, 0.45, 0.4] + [100, 70, 60]
    scan = ImageOps.expand(Image.fromarray(faded.astype(np.uint8)), 80, "white")
    restored = np.asarray(repaired(scan))[80:-80, 80:-80]
    assert abs(restored - original).mean() < abs(faded - original).mean() / 5


def test_the_repair_does_not_make_noise_of_a_blank_picture():
    assert np.asarray(repaired(Image.new("RGB", (9, 9), (200, 200, 200)))).mean() == pytest.approx(200, abs=2)


@pytest.mark.parametrize("name", ["a.jpg", "a.png"])
def test_a_crop_shows_in_the_record_the_view_and_the_export_but_not_in_the_sidecar(
    library, folder, tmp_path, name
):
    photo = write_photo(folder / name, image=with_face())
    sidecar(photo).write_bytes(xmp(region("Ada", 0.6, 0.425, 0.1, 0.15)))
    before = photo.read_bytes()
    add(library, photo)
    library.call(editing.crop, [1], Transform(crop=Box(0.5, 0, 1, 1)))
    library.call(editing.flip, [1])
    library.call(editing.rate, [1], 3)
    fields = record_fields(listing(library)[0])
    assert (fields["width"], fields["height"], fields["people"][0]["box"]) == (
        150,
        200,
        [0.7, 0.35, 0.9, 0.5],
    )
    assert library.call(browsing.view, parse("")).aspect.tolist() == [0.75]

    [copy] = export(library, [1], tmp_path / "out", ExportOptions(with_metadata=True), Job()).copies
    assert copy.endswith(name) and Image.open(copy).size == (150, 200)
    assert middle_of_red(Image.open(copy)) == pytest.approx([0.8, 0.425], abs=0.01)
    assert read(tmp_path / "out" / name).metadata.names[0].box == pytest.approx((0.7, 0.35, 0.9, 0.5))
    sync(library)
    assert read(photo).metadata.names[0].box == pytest.approx(FACE)
    assert photo.read_bytes() == before


def test_a_face_that_is_cropped_away_keeps_its_name_and_comes_back(library, folder):
    sidecar(write_photo(folder / "a.jpg", image=with_face())).write_bytes(
        xmp(region("Ada", 0.6, 0.4, 0.1, 0.1))
    )
    add(library, folder)
    library.call(editing.crop, [1], Transform(crop=Box(0, 0, 0.4, 1)))
    assert record_fields(listing(library)[0])["people"] == [{"name": "Ada", "box": None}]
    library.call(editing.revert, [1])
    assert record_fields(listing(library)[0])["people"][0]["box"] == [0.55, 0.35, 0.65, 0.45]
    library.call(OpenLibrary.undo)
    assert listing(library)[0].width == 120


def test_a_video_is_not_cropped(library, folder):
    add(library, write_video(folder / "a.mp4"))
    with pytest.raises(PhotodeskError, match="only be rotated"):
        library.call(editing.flip, [1])


def test_a_rotated_scan_of_sixteen_bits_keeps_its_greys(library, folder, tmp_path):
    Image.fromarray(np.full((20, 30), 32768, np.uint16)).save(folder / "scan.png")
    add(library, folder)
    library.call(editing.rotate, [1], 1)
    [copy] = export(library, [1], tmp_path / "out", ExportOptions(), Job()).copies
    assert (Image.open(copy).size, Image.open(copy).convert("L").getextrema()) == ((20, 30), (127, 127))
