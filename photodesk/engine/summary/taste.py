"""This module learns from a few liked and disliked photos which others the user would like."""

import numpy as np

from photodesk.model.arrays import Floats

# The library's other photos count as neither liked nor disliked. Each weighs this much beside a verdict, so
# what the liked photos merely share with all the rest teaches nothing.
_USUAL_WEIGHT = 0.05
_PENALTY = 0.6  # With unit features, one verdict then passes about half of itself on to a look-alike.


def liked_direction(examples: Floats, verdicts: Floats, usual: Floats) -> Floats:
    """Return the weights of a ridge regression from features to a liking between -1 and 1.

    The features must be centred on the library's mean, and `usual` holds those of a sample of its photos.
    """
    features = np.vstack([examples, usual * np.sqrt(_USUAL_WEIGHT)])
    wanted = np.append(verdicts, np.zeros(len(usual)))
    gram = features @ features.T + _PENALTY * np.eye(len(features))
    return np.asarray(np.linalg.solve(gram, wanted) @ features, np.float32)
