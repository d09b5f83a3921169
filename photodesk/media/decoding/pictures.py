"""This module decodes pictures so that they are upright, in sRGB, and no larger than asked."""

import io
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageCms, ImageFile

from photodesk.media.decoding import camera_previews, image_features
from photodesk.media.decoding.geometry import fit_within, upright
from photodesk.media.decoding.media_file import MediaFile
from photodesk.media.decoding.opening import open_media
from photodesk.media.decoding.transforms import transformed
from photodesk.media.metadata import exif
from photodesk.model.arrays import Floats
from photodesk.model.errors import cause
from photodesk.model.photo import THUMBNAIL_SIDE, Pixels
from photodesk.model.transform import Size, Transform

_SAME_PICTURE = 0.8  # This is the least correlation of edges. Unrelated pictures are near 0.
_UPRIGHT_BONUS = 0.05  # A symmetrical picture must fit this much better when turned, to count as turned.


class Thumbnail(NamedTuple):
    jpeg: bytes
    damage: str | None  # This is set if only part of the picture could be read.


class Measured(NamedTuple):
    made: Thumbnail | None  # This is None if the thumbnail was there already.
    perceptual_hash: int
    features: bytes  # These are the bytes of one record of image features.


def make_thumbnail(path: Path) -> Thumbnail:
    return _thumbnail(path)[0]


def measure_thumbnails(sources: list[Path | bytes]) -> list[Measured]:
    """Measure these thumbnails, making them first where a source is a photo's file."""
    opened = [
        _thumbnail(source) if isinstance(source, Path) else (None, Image.open(io.BytesIO(source)))
        for source in sources
    ]
    hashes, records = image_features.measure([image for _, image in opened])
    return [
        Measured(made, bits, record.tobytes())
        for (made, _), bits, record in zip(opened, hashes, records, strict=True)
    ]


def _thumbnail(path: Path) -> tuple[Thumbnail, Image.Image]:
    image, damage = _decode_what_is_left(path, THUMBNAIL_SIDE)
    return Thumbnail(_encoded(image), damage), image


def thumbnail_of(media: MediaFile) -> bytes:
    return _encoded(_picture(media, THUMBNAIL_SIDE))


def _encoded(thumbnail: Image.Image) -> bytes:
    thumbnail.save(jpeg := io.BytesIO(), "JPEG", quality=85)
    return jpeg.getvalue()


def read_pixels(path: Path, side: int, transform: Transform, develop: bool = False) -> Pixels:
    """Return the transformed picture. `side` limits the original, so a crop of it comes out smaller."""
    image = transformed(_decode_what_is_left(path, side, develop)[0], transform)
    return Pixels(*image.size, image.tobytes())


def transformed_jpeg(jpeg: bytes, transform: Transform) -> Pixels:
    """Transform a small JPEG that photodesk has made, such as a thumbnail."""
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as small:
        image = transformed(small.convert("RGB"), transform)
    return Pixels(*image.size, image.tobytes())


def render(path: Path, side: int, transform: Transform, original: Size, develop: bool = False) -> Image.Image:
    """Return the transformed picture, with at most this longer side."""
    image = transformed(decode(path, transform.source_side(side, original), develop), transform)
    return image.resize(fit_within(image.size, side), Image.Resampling.BICUBIC)


def orientation_between(thumbnail: bytes, other: bytes) -> int | None:
    """Return the EXIF orientation, if any, that turns one picture into the other, whatever their tone and
    size.
    """
    one, two = (
        Image.open(io.BytesIO(jpeg)).convert("L").resize((16, 16), Image.Resampling.BOX)
        for jpeg in (thumbnail, other)
    )
    wanted = _edges(np.asarray(two, float))
    fits = {n: float(_edges(np.asarray(upright(one, n), float)) @ wanted) for n in range(1, 9)}
    fits[1] += _UPRIGHT_BONUS
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] > _SAME_PICTURE + (_UPRIGHT_BONUS if best == 1 else 0) else None


def _edges(grey: Floats) -> Floats:
    """Return the gradients' signs alone, so that one strong horizon does not make all seascapes alike."""
    steps = np.sign(np.concatenate([np.diff(grey, axis=0).ravel(), np.diff(grey, axis=1).ravel()]))
    steps -= steps.mean()
    return np.asarray(steps / max(float(np.linalg.norm(steps)), 1))


def _decode_what_is_left(path: Path, side: int, develop: bool = False) -> tuple[Image.Image, str | None]:
    try:
        return decode(path, side, develop), None
    except OSError as error:
        # The switch is global, but a decoder process handles one file at a time.
        ImageFile.LOAD_TRUNCATED_IMAGES = True
        try:
            return decode(path, side, develop), f"damaged, so only part of it shows: {cause(error)}"
        finally:
            ImageFile.LOAD_TRUNCATED_IMAGES = False


def decode(path: Path, side: int, develop: bool = False) -> Image.Image:
    """Return the upright sRGB picture.

    With `develop`, a RAW file whose preview is too small is rendered from the sensor's data.
    """
    with open_media(path) as media:
        return _picture(media, side, develop)


def _picture(media: MediaFile, side: int, develop: bool = False) -> Image.Image:
    whole = (side <= THUMBNAIL_SIDE and media.preview(side)) or media.picture(side)
    if develop and media.develop and max(whole.size) < 0.95 * min(side, max(media.size)):
        whole = media.develop(side)
    resampling = Image.Resampling.BICUBIC if side > THUMBNAIL_SIDE else Image.Resampling.HAMMING
    image = eight_bit(whole).resize(fit_within(whole.size, side), resampling, reducing_gap=3)
    return _srgb(image, whole.info.get("icc_profile"))


def decode_roughly(path: Path, least: int, most: int) -> Image.Image:
    """Decode at whatever size in this range is quickest. Resampling takes longer than decoding a JPEG."""
    with open_media(path) as media:
        whole = media.preview(least) or media.picture(least)
        image = eight_bit(whole)
        if (factor := max(image.size) // least) > 1:
            image = image.reduce(factor)
        if max(image.size) > most:
            image = image.resize(fit_within(image.size, most), Image.Resampling.BILINEAR)
        return _srgb(image, whole.info.get("icc_profile"))


def eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # Pillow's convert() would clip these to white.
        grey = np.nan_to_num(np.asarray(image, np.float32))
        white = 65535 if image.mode.startswith("I;16") else max(float(grey.max()), 1)
        return Image.fromarray((grey.clip(0) * (255 / white)).astype(np.uint8))
    if image.has_transparency_data:
        return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA")).convert(
            "RGB"
        )
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


@lru_cache(16)
def _to_srgb(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    """Building a transform takes longer than applying it to a thumbnail, and few profiles are in use."""
    with suppress(ImageCms.PyCMSError, OSError):  # A broken profile is no reason to show nothing.
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        if not ImageCms.getProfileDescription(source).startswith("sRGB"):
            return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    return None


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile and (transform := _to_srgb(bytes(profile), image.mode)):
        image = transform.apply(image)
    image = image.convert("RGB")
    image.info.clear()
    return image


def embedded_preview(path: Path) -> bytes | None:
    """Return the tiny picture in a JPEG's EXIF.

    It is quick to read but may be stale, so it only stands in.
    """
    with suppress(Exception), Image.open(path, formats=["JPEG"]) as image:
        with camera_previews.in_exif(image) as small:
            # This runs in the window's own process, so a large picture is refused.
            if max(small.size) > 4 * THUMBNAIL_SIDE:
                return None
            upright(small.convert("RGB"), exif.orientation(image.getexif())).save(
                jpeg := io.BytesIO(), "JPEG"
            )
        return jpeg.getvalue()
    return None
