"""This module measures how sharp a picture is at full size, where a thumbnail hides a missed focus."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from photodesk.media.decoding.image_features import detail
from photodesk.media.decoding.pictures import decode
from photodesk.model.photo import Box

_LONGEST_SIDE = 6000


def sharpness(path: Path, faces: Sequence[Box]) -> float:
    """Return the mean sharpness of the faces or, if there are none, that of the whole picture."""
    grey = decode(path, _LONGEST_SIDE).convert("L")
    parts = [grey.crop(tuple(np.multiply(face, grey.size * 2).round())) for face in faces] or [grey]
    return float(np.mean([detail(np.asarray(part, np.int16))[0] for part in parts]))
