import io

import pytest
from PIL import Image

from photodesk.media.face_crops import brightened


def crop(colour):
    Image.new("RGB", (128, 128), colour).save(encoded := io.BytesIO(), "JPEG")
    return encoded.getvalue()


def test_a_face_in_the_dark_is_lifted_and_keeps_its_hue():
    red, green, blue = Image.open(io.BytesIO(brightened(crop((75, 50, 35))))).getpixel((64, 64))
    assert red == pytest.approx(145, abs=5) and red > green > blue


@pytest.mark.parametrize("jpeg", [crop((160, 105, 75)), b"damaged"])
def test_a_well_lit_or_damaged_crop_is_left_alone(jpeg):
    assert brightened(jpeg) == jpeg
