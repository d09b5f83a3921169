"""This module predicts from a thumbnail's pixels how people would score the picture's quality.

The prediction is a ridge regression on random Fourier features, which stands in for a kernel regression
(Rahimi and Recht, 2007). packaging/train_quality.py fits its coefficients.

There are two predictions: the score from the pixels alone, and the pixels' term of the score with scenes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from photodesk.model.arrays import Floats
from photodesk.model.resources import resource

COEFFICIENTS = "pixel_quality.npz"
_SCALES = (1, 2, 4)
_BLOCKS = (12, 12)  # Contrast is also averaged over this grid, which tells a sharp subject from noise.
_LEVELS = np.arange(256)


class Regression(NamedTuple):
    projection: Floats
    phases: Floats
    weights: Floats
    intercept: Floats

    def features(self, statistics: Floats) -> Floats:
        return np.asarray(np.cos(statistics @ self.projection + self.phases))

    def predict(self, statistics: Floats) -> Floats:
        return np.asarray(self.features(statistics) @ self.weights + self.intercept)


@cache
def _shipped() -> Regression:
    with np.load(resource(COEFFICIENTS)) as arrays:
        return Regression(**arrays)


def predict(statistics: Floats) -> tuple[float, float]:
    """Return the score from 0 to 1, and the term to which a scene embedding's is added."""
    score, term = _shipped().predict(statistics.astype(np.float32))
    return float(score.clip(0, 1)), float(term)


def contrast_statistics(grey: Image.Image) -> Floats:
    """Describe the local contrast at three scales. Blur lacks it at the finest, and noise is never flat."""
    by_scale = np.array([_contrast(grey.reduce(scale)) for scale in _SCALES])
    return np.concatenate([by_scale[1], np.diff(by_scale, axis=0).ravel()])


def tone_statistics(grey: Image.Image, small: Image.Image) -> Floats:
    """Describe the exposure, from the grey picture, and the colours, from a small copy."""
    counts = np.array(grey.histogram()) / (grey.width * grey.height)
    light = _quantiles(counts, (0.01, 0.1, 0.5, 0.9, 0.99)) / 255
    clipped = np.sqrt([counts[:12].sum(), counts[248:].sum()])
    entropy = -(counts * np.log2(counts.clip(1e-9))).sum()
    red, green, blue = np.moveaxis(np.asarray(small, np.float32) / 255, 2, 0)
    colours = np.stack([red - green, (red + green) / 2 - blue, np.ptp([red, green, blue], axis=0)])
    return np.concatenate([light, clipped, [entropy], colours.mean(axis=(1, 2)), colours.std(axis=(1, 2))])


def _contrast(grey: Image.Image) -> Floats:
    detail = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(1)))
    counts = np.array(detail.histogram()) / (grey.width * grey.height)
    # The gain keeps faint detail from being rounded away in the blocks' means.
    blocks = np.asarray(detail.point(lambda level: level * 8).resize(_BLOCKS, Image.Resampling.BOX)) / 8
    ordered = np.sort(blocks.ravel())
    values = [
        *_quantiles(counts, (0.75, 0.95, 0.995)),
        counts @ _LEVELS,
        *ordered[[len(ordered) // 10, len(ordered) // 2, -3]],
        blocks[3:-3, 3:-3].mean(),
    ]
    return np.asarray(np.log(np.array(values) + 0.3))


def _quantiles(shares: Floats, wanted: tuple[float, ...]) -> Floats:
    return np.asarray(np.interp(wanted, np.cumsum(shares), _LEVELS))
