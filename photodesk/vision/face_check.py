"""This module tests a face model on drawn pictures, since a broken model can run without any error."""

import cv2
import numpy as np

from photodesk.model.i18n import tr
from photodesk.vision.faces import FaceFinder, Picture

_SIDE = 256
# These are the drawn face's eyes, its nose and the corners of its mouth.
_LANDMARKS = np.array([[104, 112], [152, 112], [128, 140], [108, 164], [148, 164]])
_MOST_ASTRAY = 24  # A landmark may be off by this many pixels, which is half the distance between the eyes.
_SHIFT = 2
# Embedders differ widely in the scale of their distances, so only a ratio of distances is tested.
_LEAST_CONTRAST = 3
_LEAST_DISTANCE = 1e-3  # Anything less is lost when embeddings are stored in half precision.


def find_fault(finder: FaceFinder) -> str | None:
    """Return in words what is wrong with the model, or None if it passes."""
    return _detector_fault(finder) or _embedder_fault(finder)


def _detector_fault(finder: FaceFinder) -> str | None:
    found = finder.detect(draw_face())
    astray = np.linalg.norm(found[:, 4:14].reshape(-1, 5, 2) - _LANDMARKS, axis=2).max(axis=1)
    if not (astray <= _MOST_ASTRAY).any():
        return tr("its detector does not find the face in a test picture")
    if len(finder.detect(np.full((_SIDE, _SIDE, 3), 128, np.uint8))):
        return tr("its detector finds faces in a blank picture")
    return None


def _embedder_fault(finder: FaceFinder) -> str | None:
    face = draw_face()
    blotches = np.random.default_rng(0).integers(0, 256, (8, 8, 3), np.uint8)
    others = [255 - face, face[::-1].copy(), np.asarray(cv2.resize(blotches, (_SIDE, _SIDE)), np.uint8)]
    pictures = [face, np.roll(face, _SHIFT, axis=1), *others]
    vectors = np.array([finder.embed(finder.align(each, _LANDMARKS.astype(float))) for each in pictures])
    if not np.isfinite(vectors).all():
        return tr("its embedder gives values that are not numbers")
    # Half the squared distance of two unit vectors is their cosine distance.
    to_shifted, *to_others = np.sum((vectors[1:] - vectors[0]) ** 2, axis=1) / 2
    if max(to_others) < _LEAST_DISTANCE:
        return tr("its embedder gives the same result for different pictures")
    if max(to_others) < _LEAST_CONTRAST * to_shifted:
        return tr("its embedder does not know a face again when it has moved slightly")
    return None


def draw_face() -> Picture:
    """Draw a head and shoulders, softened so that they look more like a photo."""
    picture = np.full((_SIDE, _SIDE, 3), (150, 170, 190), np.uint8)
    skin, shade, hair = (224, 178, 148), (186, 136, 110), (60, 42, 30)

    def oval(x: int, y: int, width: int, height: int, colour: tuple[int, int, int]) -> None:
        cv2.ellipse(picture, (x, y), (width, height), 0, 0, 360, colour, cv2.FILLED, cv2.LINE_AA)

    oval(128, 270, 110, 62, (50, 70, 120))
    oval(128, 196, 28, 34, shade)
    oval(128, 102, 64, 66, hair)
    oval(128, 128, 54, 70, skin)
    for x, y in _LANDMARKS[:2].tolist():
        oval(x, y - 1, 15, 9, shade)
        oval(x, y - 13, 15, 3, hair)
        oval(x, y, 11, 5, (240, 236, 230))
        oval(x, y, 5, 5, hair)
    oval(128, 143, 12, 5, shade)
    oval(128, 164, 20, 6, (170, 84, 84))
    oval(128, 164, 18, 1, hair)
    return np.asarray(cv2.GaussianBlur(picture, (0, 0), 1.5), np.uint8)
