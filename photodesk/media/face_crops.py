"""This module works on the small crop of a face that the analysis has stored: its light and its hair."""

import io

import numpy as np
from PIL import Image

from photodesk.model.arrays import Floats, Ints

_SIDE = 32
_FACE = np.s_[8:25, 9:23]  # The rest of a crop is hair and background.
_HAIR = np.s_[1:8, 9:23]
_BURNT = 245
_DARK = 145  # A face whose highlights are below this is hard to recognize on a screen.
_LEAST_GAMMA = 0.45
_LEVELS = np.digitize(np.arange(256), (60, 140))  # Each channel is dark, middling or light.
HAIR_COLOURS = 3**3


def face_lighting(jpeg: bytes) -> float:
    """Return how well the face is lit, from 0 to 1. A damaged crop gets 0.

    Darkness is judged by the face's highlights and not by its mean, which depends more on the skin.
    """
    if (crop := _pixels(jpeg)) is None:
        return 0
    face = crop[_FACE].astype(np.float32)
    grey = face @ (0.3, 0.59, 0.11)
    highlights = np.sort(grey, axis=None)[grey.size * 9 // 10]
    darker, lighter = sorted(half.mean() + 1 for half in np.hsplit(grey, 2))
    red, green, blue = face.mean(axis=(0, 1)) + 1
    bright = np.interp(highlights, (30, 140), (0.1, 1))
    unburnt = np.interp(np.mean(grey > _BURNT), (0.03, 0.4), (1, 0.2))
    even = np.interp(darker / lighter, (0.3, 0.75), (0.4, 1))
    # All skin is somewhat red in white light, so much more or less red means a coloured lamp.
    natural = np.interp(max(green, blue) / red, (0.45, 0.62, 0.95, 1.4), (0.4, 1, 1, 0.4))
    return float(bright * unburnt * even * natural)


def hair_colours(jpeg: bytes) -> Floats:
    """Return a colour histogram of the hair or hat, as square roots scaled to 255, or zeros if damaged."""
    if (crop := _pixels(jpeg)) is None:
        return np.zeros(HAIR_COLOURS)
    bins = (_LEVELS[crop[_HAIR]] @ (9, 3, 1)).ravel()
    return np.asarray(255 * np.sqrt(np.bincount(bins, minlength=HAIR_COLOURS) / len(bins)))


def brightened(jpeg: bytes) -> bytes:
    """Return the crop with a dark face lifted by a gamma curve, or else unchanged."""
    if (crop := _pixels(jpeg)) is None or (highlights := np.percentile(crop[_FACE].max(axis=2), 90)) >= _DARK:
        return jpeg
    gamma = max(np.log(_DARK / 255) / np.log(max(highlights, 1) / 255), _LEAST_GAMMA)
    with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
        lifted = image.point(lambda value: 255 * (value / 255) ** gamma)
    lifted.save(encoded := io.BytesIO(), "JPEG", quality=90)
    return encoded.getvalue()


def _pixels(jpeg: bytes) -> Ints | None:
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as crop:
            crop.draft("RGB", (_SIDE, _SIDE))
            return np.asarray(crop.convert("RGB").resize((_SIDE, _SIDE)))
    except OSError:
        return None
