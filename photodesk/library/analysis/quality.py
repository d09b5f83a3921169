"""This module gives each picture's quality: how people would score it, from 0 to 1.

The pixels give a first score. Where the scene model has seen the photo, its embedding improves on that.
"""

from functools import cache

import numpy as np

from photodesk.library.analysis import image_features
from photodesk.library.analysis.scenes import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.arrays import Floats, Ints
from photodesk.model.resources import resource

COEFFICIENTS = "scene_quality.npz"
POOR = 0.3  # People scored one phone photo in seven below this.
USUAL = 0.55  # This was their mean score. It stands in for a picture that has not been measured.


@cache
def _shipped() -> tuple[str, Floats]:
    """Return the scene model that the weights were fitted on, and the weights."""
    with np.load(resource(COEFFICIENTS)) as arrays:
        return str(arrays["model"]), arrays["weights"]


def of_rows(state: OpenLibrary, rows: Ints) -> Floats:
    """Return the quality of these rows, with NaN where the picture has not been measured."""
    pixels, (model, weights) = image_features.pixel_quality(state, rows), _shipped()
    # Another model's embeddings mean nothing to these weights.
    if not (found := scenes(state)) or found.store.about["model"] != model:
        return pixels.score
    with_scenes = (pixels.term + found.products(rows, weights)).clip(0, 1)
    return np.where(np.isnan(with_scenes), pixels.score, with_scenes)
