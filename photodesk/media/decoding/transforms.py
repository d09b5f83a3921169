"""This module applies the user's transform to a picture: it turns, tilts, crops and repairs it."""

import numpy as np
from PIL import Image

from photodesk.media.decoding.geometry import upright
from photodesk.model.arrays import Floats
from photodesk.model.transform import WHOLE, Transform

_SAMPLE_SIDE = 200  # The repair measures a copy of this size, so that every size of a picture gets the same.
_BORDER = 0.06  # This share of each side is not measured, since a print's edge is often damaged.
_PAPER = 215  # A row or column at the edge that is all lighter than this is paper, or the scanner's lid.
_CLIPPED_PERCENT = 0.4
_NARROWEST_RANGE = 70  # A channel with fewer levels than this is stretched only as if it had this many.
_NEUTRALITY = 0.5  # The middle tones go this far towards grey. All the way would drain a green lawn.


def transformed(image: Image.Image, transform: Transform) -> Image.Image:
    # The repair measures the whole picture, or a crop of only snow would be stretched to grey and black.
    image = upright(repaired(image) if transform.repaired else image, transform.orientation)
    if transform.angle:
        image = image.rotate(-transform.angle, Image.Resampling.BICUBIC)
    if transform.crop != WHOLE:
        left, top, right, bottom = np.multiply(transform.crop, image.size * 2).tolist()
        left, top = min(round(left), image.width - 1), min(round(top), image.height - 1)
        image = image.crop((left, top, max(round(right), left + 1), max(round(bottom), top + 1)))
    return image


def repaired(image: Image.Image) -> Image.Image:
    """Restore a faded print, whose dyes have each lost range at their own rate.

    Each channel is stretched to the full range, as "auto levels" does. A gamma for each channel then takes
    out part of the cast that is left in the middle tones, by the grey-world assumption.
    """
    rgb = image.convert("RGB")
    sample = _printed_part(rgb).reshape(-1, 3)
    black, white = np.percentile(sample, [_CLIPPED_PERCENT, 100 - _CLIPPED_PERCENT], axis=0)
    lacking = (_NARROWEST_RANGE - (white - black)).clip(0)
    black = black - lacking * black / np.maximum(black + 255 - white, 1)
    span = np.maximum(white - black, _NARROWEST_RANGE)
    means = ((sample - black) / span).clip(0, 1).mean(axis=0).clip(0.05, 0.95)
    gamma = (np.log(means + _NEUTRALITY * (means.mean() - means)) / np.log(means)).clip(0.7, 1.4)
    levels = ((np.arange(256)[:, None] - black) / span).clip(0, 1) ** gamma
    result = rgb.point((255 * levels).round().astype(int).T.ravel().tolist())
    if image.mode == "RGBA":
        result.putalpha(image.getchannel("A"))
    return result


def _printed_part(rgb: Image.Image) -> Floats:
    """Return a small copy of the picture without its white border, which is no highlight."""
    small = np.asarray(rgb.resize((_SAMPLE_SIDE, _SAMPLE_SIDE), Image.Resampling.BOX), float)
    is_printed = small.min(axis=2) < _PAPER
    for axis in (0, 1):
        if len(lines := np.flatnonzero(is_printed.any(axis=1 - axis))):
            margin = int(_BORDER * len(lines))
            small = small.take(range(lines[0] + margin, lines[-1] + 1 - margin), axis)
    return small
