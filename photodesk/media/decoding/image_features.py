"""This module measures a thumbnail's colours, sharpness, quality and perceptual hash, without any model."""

import numpy as np
from PIL import Image

from photodesk.media.decoding import pixel_quality
from photodesk.model.arrays import Floats, Ints, Records

_HUES = 12
_DCT_BASIS = np.cos(np.outer(np.arange(1, 9), np.arange(32) + 0.5) * np.pi / 32)
IMAGE_FEATURES = np.dtype(
    [
        ("key", "<i8"),
        *(
            (name, "<f2")
            for name in (
                "sharpness",
                "shadows",
                "highlights",
                "brightness",
                "colourfulness",
                "hues",
                "coarseness",
                "glow",
                "sky",
                "quality",
                "quality_term",
            )
        ),
        ("layout", "<f2", (24,)),
    ]
)


def measure(thumbnail: Image.Image) -> tuple[int, Records]:
    """Return the thumbnail's perceptual hash, and one record of its image features."""
    grey, small = _grey_and_small(thumbnail)
    record = _plain_features(grey, small)
    record["quality"], record["quality_term"] = pixel_quality.predict(_statistics(grey, small, record))
    return _perceptual_hash(np.asarray(small.convert("L"), float)), record


def quality_statistics(thumbnail: Image.Image) -> Floats:
    """Return what the quality is predicted from."""
    grey, small = _grey_and_small(thumbnail)
    return _statistics(grey, small, _plain_features(grey, small))


def _grey_and_small(thumbnail: Image.Image) -> tuple[Image.Image, Image.Image]:
    return thumbnail.convert("L"), thumbnail.resize((32, 32), Image.Resampling.BOX)


def _statistics(grey: Image.Image, small: Image.Image, record: Records) -> Floats:
    plain = [record[name] for name in ("sharpness", "coarseness", "colourfulness", "hues", "sky")]
    return np.concatenate(
        [pixel_quality.contrast_statistics(grey), pixel_quality.tone_statistics(grey, small), *plain]
    )


def _plain_features(grey: Image.Image, small: Image.Image) -> Records:
    record, counts = np.zeros(1, IMAGE_FEATURES), np.cumsum(grey.histogram())
    record["shadows"], record["brightness"], record["highlights"] = (
        np.searchsorted(counts, counts[-1] * np.array([0.02, 0.5, 0.997])) / 255
    )
    record["sharpness"], record["coarseness"] = detail(np.asarray(grey, np.int16))
    red, green, blue = np.moveaxis(np.asarray(small, np.float32) / 255, 2, 0)
    light, opponents = (red + green + blue) / 3, np.stack([red - green, (red + green) / 2 - blue])
    # This is the colourfulness metric of Hasler and Süsstrunk (2003).
    record["colourfulness"] = np.hypot(*opponents.std(axis=(1, 2))) + 0.3 * np.hypot(
        *opponents.mean(axis=(1, 2))
    )
    hue = (np.arctan2(*opponents) / (2 * np.pi) % 1 * _HUES).astype(int)[np.hypot(*opponents) > 0.08]
    record["hues"] = np.count_nonzero(np.bincount(hue) > 0.03 * light.size)
    record["glow"] = ((red - blue > 0.25) & (red > 0.6) & (red > green))[:18].mean()
    record["sky"] = (((blue - red > 0.12) & (blue > 0.5)) | (light > 0.85))[:10].mean()
    record["layout"] = np.append(
        light.reshape(4, 8, 4, 8).mean(axis=(1, 3)), 2 * opponents.reshape(2, 2, 16, 2, 16).mean(axis=(2, 4))
    )
    return record


def _perceptual_hash(grey: Floats) -> int:
    """Return a DCT hash of 64 signed bits, which survives resizing and recompression."""
    return int.from_bytes(np.packbits(_DCT_BASIS @ grey @ _DCT_BASIS.T > 1).tobytes(), signed=True)


def detail(grey: Ints) -> tuple[float, float]:
    """Return the picture's sharpness, and the share of it that is smooth.

    Only the strongest edges count towards sharpness, so that a soft background costs nothing.
    """
    if min(grey.shape) < 8:
        return 0, 1
    bends, slopes = [], []
    for lines in (grey[::3], grey[:, ::3].T):
        step = np.diff(lines, axis=1)
        bends.append(_strongest(np.diff(step, axis=1)))
        slopes.append(_strongest(lines[:, 4:] - lines[:, :-4]))
    # Shake blurs one direction only, so the worse one counts.
    return min(bend / (slope + 2) for bend, slope in zip(bends, slopes, strict=True)), float(
        (abs(step) < 4).mean()
    )


def _strongest(values: Ints) -> float:
    counts = np.cumsum(np.bincount(abs(values).ravel()))
    return float(np.searchsorted(counts, 0.998 * counts[-1]))
