"""This module tells whether one picture was cut out of another, by template matching on their thumbnails."""

import io

import numpy as np
from PIL import Image

from photodesk.model.arrays import Floats

_CROP_PIXELS = 40 * 40  # The crop is compared at about this area, whatever its share of the original.
_SMALLEST_SHARE = 0.3  # A crop is looked for down to this share of the original's side.
_SCALE_STEP = 1.03
_NOISE = 1  # A step of this many grey levels or fewer counts as flat.
_LEAST_DETAIL = 0.25  # With a smaller share of edges, a few outlines could match by chance.
_SAME_PICTURE = 0.55  # Unrelated photos score below 0.4, and a true crop about 0.75.


def is_crop(original: bytes, crop: bytes) -> bool:
    return crop_score(original, crop) > _SAME_PICTURE


def crop_score(original: bytes, crop: bytes) -> float:
    """Return the best normalized cross-correlation of their edges, over all places and scales."""
    whole, part = (Image.open(io.BytesIO(jpeg)).convert("L") for jpeg in (original, crop))
    shrink = (_CROP_PIXELS / (part.width * part.height)) ** 0.5
    template = _edges(part, shrink)
    if np.count_nonzero(template) < _LEAST_DETAIL * template.size:
        return 0
    template -= template.mean(axis=(1, 2), keepdims=True)
    # At this scale the crop only just fits into the original.
    tightest = shrink * max(part.width / whole.width, part.height / whole.height)
    steps = int(np.log(1 / _SMALLEST_SHARE) / np.log(_SCALE_STEP))
    return max(_best_fit(_edges(whole, tightest * _SCALE_STEP**step), template) for step in range(steps + 1))


def _edges(grey: Image.Image, scale: float) -> Floats:
    """Return the signs of the vertical and horizontal gradients, which no change of tone alters."""
    size = max(round(grey.width * scale), 2), max(round(grey.height * scale), 2)
    pixels = np.asarray(grey.resize(size, Image.Resampling.BICUBIC), float)
    steps = np.stack([np.diff(pixels, axis=0)[:, 1:], np.diff(pixels, axis=1)[1:]])
    return np.where(abs(steps) > _NOISE, np.sign(steps), 0)


def _best_fit(image: Floats, template: Floats) -> float:
    height, width = template.shape[1:]
    if height > image.shape[1] or width > image.shape[2]:
        return 0
    products = _correlate(image, template)
    energies = _correlate(image**2, np.ones_like(template))
    return float((products / np.sqrt(np.maximum(energies * (template**2).sum(), 1))).max())


def _correlate(image: Floats, template: Floats) -> Floats:
    """Return the sum of products at each place where the template fits, by the FFT."""
    size = image.shape[1:]
    spectrum = np.fft.rfft2(image) * np.fft.rfft2(template, size).conj()
    sums = np.fft.irfft2(spectrum.sum(axis=0), size)
    return sums[: size[0] - template.shape[1] + 1, : size[1] - template.shape[2] + 1]
