"""This module judges the light on a face from the small crop that the analysis has stored."""

import io

import numpy as np
from PIL import Image

_SIDE = 32
_FACE = np.s_[8:25, 9:23]  # The rest of a crop is hair and background.
_BURNT = 245


def face_lighting(jpeg: bytes) -> float:
    """Return how well the face is lit, from 0 to 1. A damaged crop gets 0.

    Darkness is judged by the face's highlights and not by its mean, which depends more on the skin.
    """
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as crop:
            crop.draft("RGB", (_SIDE, _SIDE))
            face = np.asarray(crop.convert("RGB").resize((_SIDE, _SIDE)), np.float32)[_FACE]
    except OSError:
        return 0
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
