"""This module measures thumbnails' colours, sharpness, quality and perceptual hashes, without any model.

Each picture is first reduced to a few small arrays. All else is worked out for many pictures at once, since
for a single one most of the time would go into calling numpy.
"""

from collections.abc import Sequence
from typing import NamedTuple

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
_PICTURE = (1, 2)  # These are the axes of one picture in a stack of them.


class _Reduced(NamedTuple):
    """Each array has an entry for each picture."""

    greys: Sequence[Image.Image]
    histograms: Ints
    small_greys: Floats
    colours: Floats  # These are the red, green and blue planes of small copies, from 0 to 1.


def measure(thumbnails: Sequence[Image.Image]) -> tuple[list[int], Records]:
    """Return each thumbnail's perceptual hash, and a record of its image features."""
    reduced = _reduce(thumbnails)
    records = _plain_features(reduced)
    records["quality"], records["quality_term"] = pixel_quality.predict(_statistics(reduced, records))
    return _perceptual_hashes(reduced.small_greys), records


def quality_statistics(thumbnail: Image.Image) -> Floats:
    """Return what the quality is predicted from."""
    reduced = _reduce([thumbnail])
    return np.asarray(_statistics(reduced, _plain_features(reduced))[0])


def _reduce(thumbnails: Sequence[Image.Image]) -> _Reduced:
    greys = [thumbnail.convert("L") for thumbnail in thumbnails]
    small = Image.new("RGB", (32, 32 * len(thumbnails)))
    for number, thumbnail in enumerate(thumbnails):
        small.paste(thumbnail.resize((32, 32), Image.Resampling.BOX), (0, 32 * number))
    planes = np.array([np.asarray(plane, np.float32) for plane in small.split()]) / 255
    return _Reduced(
        greys,
        np.array([grey.histogram() for grey in greys]),
        np.asarray(small.convert("L"), float).reshape(-1, 32, 32),
        planes.reshape(3, -1, 32, 32),
    )


def _statistics(reduced: _Reduced, records: Records) -> Floats:
    return np.column_stack(
        [
            pixel_quality.contrast_statistics(reduced.greys),
            pixel_quality.tone_statistics(reduced.histograms, reduced.colours),
            *(records[name] for name in ("sharpness", "coarseness", "colourfulness", "hues", "sky")),
        ]
    )


def _plain_features(reduced: _Reduced) -> Records:
    count = len(reduced.greys)
    records, below = np.zeros(count, IMAGE_FEATURES), reduced.histograms.cumsum(axis=1)
    for name, share in (("shadows", 0.02), ("brightness", 0.5), ("highlights", 0.997)):
        records[name] = (below < share * below[:, -1:]).sum(axis=1) / 255
    details = [detail(np.asarray(grey).astype(np.int16)) for grey in reduced.greys]
    records["sharpness"], records["coarseness"] = np.transpose(details)
    red, green, blue = reduced.colours
    light, opponents = (red + green + blue) / 3, (red - green, (red + green) / 2 - blue)
    # This is the colourfulness metric of Hasler and Süsstrunk (2003).
    spread = np.hypot(*(each.std(axis=_PICTURE) for each in opponents))
    records["colourfulness"] = spread + 0.3 * np.hypot(*(each.mean(axis=_PICTURE) for each in opponents))
    records["hues"] = _count_hues(*opponents)
    records["glow"] = ((red - blue > 0.25) & (red > 0.6) & (red > green))[:, :18].mean(axis=_PICTURE)
    records["sky"] = (((blue - red > 0.12) & (blue > 0.5)) | (light > 0.85))[:, :10].mean(axis=_PICTURE)
    records["layout"] = np.hstack([_cell_means(light, 4), *(2 * _cell_means(each, 2) for each in opponents)])
    return records


def _count_hues(red_green: Floats, yellow_blue: Floats) -> Ints:
    """Count the hues that fill a noticeable part of each picture."""
    count = len(red_green)
    turns = np.arctan2(red_green, yellow_blue) / (2 * np.pi)
    hue = ((turns - np.floor(turns)) * _HUES).astype(np.int32).clip(max=_HUES - 1)
    is_coloured = red_green**2 + yellow_blue**2 > 0.08**2
    bins = hue + _HUES * np.arange(count)[:, None, None]
    areas = np.bincount(bins.ravel(), is_coloured.ravel(), count * _HUES).reshape(count, _HUES)
    return np.asarray((areas > 0.03 * hue[0].size).sum(axis=1))


def _cell_means(pictures: Floats, cells: int) -> Floats:
    """Average square pictures over a grid with this many cells a side."""
    averaging = np.eye(cells, dtype=np.float32).repeat(pictures.shape[1] // cells, axis=1)
    averaging /= averaging.sum(axis=1, keepdims=True)
    return np.asarray(averaging @ pictures @ averaging.T).reshape(len(pictures), -1)


def _perceptual_hashes(greys: Floats) -> list[int]:
    """Return DCT hashes of 64 signed bits, which survive resizing and recompression."""
    bits = (_DCT_BASIS @ greys @ _DCT_BASIS.T > 1).reshape(len(greys), -1)
    return list(np.packbits(bits).view(">i8").tolist())


def detail(grey: Ints) -> tuple[float, float]:
    """Return the picture's sharpness, and the share of it that is smooth.

    Only the strongest edges count towards sharpness, so that a soft background costs nothing.
    """
    if min(grey.shape) < 8:
        return 0, 1
    ratios = []
    for lines in (grey[::3], grey[:, ::3].T):
        step = lines[:, 1:] - lines[:, :-1]
        ratios.append(_strongest(step[:, 1:] - step[:, :-1]) / (_strongest(lines[:, 4:] - lines[:, :-4]) + 2))
    # Shake blurs one direction only, so the worse one counts.
    return min(ratios), np.count_nonzero(abs(step) < 4) / step.size


def _strongest(values: Ints) -> float:
    counts = np.bincount(abs(values).ravel("K")).cumsum()
    return float(counts.searchsorted(0.998 * values.size))
