"""Decoding pictures: upright, in sRGB, and no larger than asked."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageFile, TiffImagePlugin, UnidentifiedImageError

from photodesk.media import exif
from photodesk.media.formats import FORMAT_NAMES, PILLOW_FORMATS, UNSUPPORTED_SUFFIXES
from photodesk.model.arrays import Floats
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import THUMBNAIL_SIDE, Pixels

MAX_PIXELS = 500_000_000
Image.MAX_IMAGE_PIXELS = None  # open_picture holds the limit, and names it

_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SAME_PICTURE = 0.8  # correlation of edges; unrelated pictures are near 0


class Thumbnail(NamedTuple):
    jpeg: bytes
    damage: str | None  # set if only part of the picture could be read


@contextmanager
def open_picture(path: Path) -> Iterator[ImageFile.ImageFile]:
    if not path.stat().st_size:
        raise UnreadableFile("the file is empty")
    with warnings.catch_warnings(action="ignore"):  # Pillow warns of every odd EXIF tag
        try:
            image = Image.open(path, formats=PILLOW_FORMATS)
        except UnidentifiedImageError:
            raise UnreadableFile(f"not a {FORMAT_NAMES} picture") from None
        with image:
            if image.format == "TIFF" and path.suffix.lower() in UNSUPPORTED_SUFFIXES:
                raise UnreadableFile(f"not a {FORMAT_NAMES} picture")
            if image.width * image.height > MAX_PIXELS:
                raise UnreadableFile(f"larger than the limit of {MAX_PIXELS // 10**6} megapixels")
            yield image


def stored_size(image: Image.Image) -> tuple[int, int]:
    if isinstance(image, TiffImagePlugin.TiffImageFile):  # Pillow turns a TIFF upright by itself
        return image.tag_v2[TiffImagePlugin.IMAGEWIDTH], image.tag_v2[TiffImagePlugin.IMAGELENGTH]
    return image.size


def make_thumbnail(path: Path) -> Thumbnail:
    image, damage = _decode_what_is_left(path, THUMBNAIL_SIDE)
    jpeg = io.BytesIO()
    image.save(jpeg, "JPEG", quality=85)
    return Thumbnail(jpeg.getvalue(), damage)


def read_pixels(path: Path, side: int) -> Pixels:
    image = _decode_what_is_left(path, side)[0]
    return Pixels(*image.size, image.tobytes())


def same_picture(thumbnail: bytes, other: bytes) -> bool:
    """Whether one is the other after a change of tone, size or metadata, or a quarter turn."""
    one, two = (
        np.asarray(Image.open(io.BytesIO(jpeg)).convert("L").resize((16, 16), Image.Resampling.BOX), float)
        for jpeg in (thumbnail, other)
    )
    return any(_edges(one) @ _edges(np.rot90(two, turns)) > _SAME_PICTURE for turns in range(4))


def _edges(grey: Floats) -> Floats:
    """Signs, so that one strong horizon does not make all seascapes alike."""
    steps = np.sign(np.concatenate([np.diff(grey, axis=0).ravel(), np.diff(grey, axis=1).ravel()]))
    steps -= steps.mean()
    return np.asarray(steps / max(float(np.linalg.norm(steps)), 1))


def _decode_what_is_left(path: Path, side: int) -> tuple[Image.Image, str | None]:
    try:
        return _decode(path, side), None
    except OSError as error:
        # A global switch, but a decoder process handles one file at a time.
        ImageFile.LOAD_TRUNCATED_IMAGES = True
        try:
            return _decode(path, side), f"damaged, so only part of it shows: {cause(error)}"
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = False


def _decode(path: Path, side: int) -> Image.Image:
    with open_picture(path) as file:
        orientation = 1
        with suppress(Exception):  # damaged EXIF was reported on import
            orientation = 1 if file.format == "TIFF" else exif.orientation(file.getexif())
        scale = min(side / max(file.size), 1)
        size = max(round(file.width * scale), 1), max(round(file.height * scale), 1)
        file.draft(None, size)
        file.load()
        image = _eight_bit(file).resize(size, Image.Resampling.BICUBIC, reducing_gap=3)
        image = _srgb(image, file.info.get("icc_profile"))
    return image.transpose(_UPRIGHT[orientation]) if orientation in _UPRIGHT else image


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # convert() would clip these to white
        grey = np.nan_to_num(np.asarray(image, np.float32))
        white = 65535 if image.mode.startswith("I;16") else max(float(grey.max()), 1)
        return Image.fromarray((grey.clip(0) * (255 / white)).astype(np.uint8))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
            "RGB"
        )
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        with suppress(ImageCms.PyCMSError, OSError):  # a broken profile is no reason to show nothing
            source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
            if not ImageCms.getProfileDescription(source).startswith("sRGB"):
                image = (
                    ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode="RGB")
                    or image
                )
    image = image.convert("RGB")
    image.info.clear()
    return image
