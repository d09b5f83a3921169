"""This module predicts from a thumbnail's pixels how people would score the picture's quality.

The prediction is a ridge regression on random Fourier features, which stands in for a kernel regression
(Rahimi and Recht, 2007). packaging/train_quality.py fits its coefficients.

There are two predictions: the score from the pixels alone, and the pixels' term of the score with scenes.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from photodesk.model.arrays import Floats, Ints
from photodesk.model.resources import resource

COEFFICIENTS = "pixel_quality.npz"
_SCALES = (1, 2, 4)
_BLOCKS = (12, 12)  # Contrast is also averaged over this grid, which tells a sharp subject from noise.
_LEVELS = np.arange(256.0)
_BLUR = ImageFilter.BoxBlur(1)
_GAIN = 8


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


def predict(statistics: Floats) -> tuple[Floats, Floats]:
    """Return each picture's score from 0 to 1, and the term to which its scene embedding's is added."""
    score, term = _shipped().predict(statistics.astype(np.float32)).T
    return score.clip(0, 1), term


def contrast_statistics(greys: Sequence[Image.Image]) -> Floats:
    """Describe the local contrast at three scales. Blur lacks it at the finest, and noise is never flat."""
    fine, middle, coarse = (_contrast([grey.reduce(scale) for grey in greys]) for scale in _SCALES)
    return np.hstack([middle, middle - fine, coarse - middle])


def tone_statistics(histograms: Ints, colours: Floats) -> Floats:
    """Describe the exposure, from histograms of grey, and the colours, from the planes of small copies."""
    shares = _shares(histograms)
    light = _quantiles(shares, (0.01, 0.1, 0.5, 0.9, 0.99)) / 255
    clipped = np.sqrt([shares[:, :12].sum(axis=1), shares[:, 248:].sum(axis=1)])
    entropy = -(shares * np.log2(shares.clip(1e-9))).sum(axis=1)
    red, green, blue = colours
    tints = np.stack([red - green, (red + green) / 2 - blue, np.ptp(colours, axis=0)])
    return np.column_stack([light, *clipped, entropy, *tints.mean(axis=(2, 3)), *tints.std(axis=(2, 3))])


def _contrast(greys: Sequence[Image.Image]) -> Floats:
    details = [ImageChops.difference(grey, grey.filter(_BLUR)) for grey in greys]
    shares = _shares(np.array([detail.histogram() for detail in details]))
    # The gain keeps faint detail from being rounded away in the blocks' means.
    amplified = (ImageChops.add(detail, detail, scale=2 / _GAIN) for detail in details)
    means = b"".join(each.resize(_BLOCKS, Image.Resampling.BOX).tobytes() for each in amplified)
    blocks = np.frombuffer(means, np.uint8).reshape(-1, *_BLOCKS) / _GAIN
    ordered = np.sort(blocks.reshape(len(blocks), -1))
    values = [
        _quantiles(shares, (0.75, 0.95, 0.995)),
        shares @ _LEVELS,
        ordered[:, [ordered.shape[1] // 10, ordered.shape[1] // 2, -3]],
        blocks[:, 3:-3, 3:-3].mean(axis=(1, 2)),
    ]
    return np.asarray(np.log(np.column_stack(values) + 0.3))


def _shares(histograms: Ints) -> Floats:
    return np.asarray(histograms / histograms.sum(axis=1, keepdims=True))


def _quantiles(shares: Floats, wanted: tuple[float, ...]) -> Floats:
    return np.array([np.interp(wanted, below, _LEVELS) for below in shares.cumsum(axis=1)])
