"""This module runs the face detector YuNet (Wu, Peng and Yu 2023) on a picture of any size."""

from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from photodesk.model.arrays import Floats
from photodesk.vision.free_shapes import without_shapes
from photodesk.vision.runtime import open_session

_STRIDES = 8, 16, 32
_OUTPUTS = [f"{part}_{stride}" for stride in _STRIDES for part in ("cls", "obj", "bbox", "kps")]


class YuNet:
    def __init__(self, path: Path) -> None:
        self._session = open_session(without_shapes(path.read_bytes()))

    def candidates(self, rgb: NDArray[np.uint8], least_score: float) -> Floats:
        """Return rows of a corner, an extent, five landmarks and a score. A face may have several rows."""
        height, width = (side + -side % _STRIDES[-1] for side in rgb.shape[:2])
        planes = np.zeros((1, 3, height, width), np.float32)
        for plane, colour in zip(planes[0, ::-1], cv2.split(rgb), strict=True):  # It was trained on BGR.
            plane[: rgb.shape[0], : rgb.shape[1]] = colour
        outputs, found = iter(self._session.run(_OUTPUTS, {"input": planes})), []
        for stride in _STRIDES:
            is_face, is_object, boxes, landmarks = (next(outputs)[0] for _ in range(4))
            scores = np.sqrt(is_face.clip(0, 1) * is_object.clip(0, 1))
            cells = np.flatnonzero(scores >= least_score)
            places = np.column_stack(np.divmod(cells, width // stride)[::-1])
            extents = np.exp(boxes[cells, 2:])
            corners = places + boxes[cells, :2] - extents / 2
            geometry = np.hstack([corners, extents, np.tile(places, 5) + landmarks[cells]])
            found.append(np.hstack([stride * geometry, scores[cells]]))
        return np.concatenate(found)
