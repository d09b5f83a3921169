"""This module measures a face's quality, and the similarity of two faces on a scale that suits any model."""

import math
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.learned import logistic
from photodesk.model.arrays import Floats, Ints, Mask

GOOD = 0.5  # A face needs this quality to join or start a group.

_LOG_ODDS_RANGE = (-9, 5)  # A link's log odds are held within this range.
_USELESS_QUALITY = (0.02, 0.12)  # A link's odds fade to nothing as quality falls through this range.
_PRIOR_PRECISION = (0.2, 2, 1, 4)  # Fitting holds each weight this firmly to its default.
_NEWTON_STEPS = 8


def quality(pixels: Floats, sharpness: Floats, turn: Floats, distinct: Floats, score: Floats) -> Floats:
    """Return how far each face's embedding can be trusted, from 0 to 1."""
    parts = (
        np.interp(pixels, (12, 50), (0.1, 1)),
        np.interp(sharpness, (0.2, 0.45), (0.4, 1)),
        np.interp(turn, (0.25, 0.7), (1, 0.2)),
        np.interp(distinct, (0.5, 0.72), (0.05, 1)),
        np.interp(score, (0.7, 0.88), (0.4, 1)),
    )
    return np.asarray(np.prod(parts, axis=0), np.float32)


def similarity(cosine: Floats, threshold: float) -> Floats:
    """Rescale cosines so that 0 is the model's threshold for one person, and 0.7 is half that distance."""
    return np.asarray(np.log((1 - threshold) / np.maximum(1 - cosine, 0.02 * (1 - threshold))))


def cosine_at(level: float, threshold: float) -> float:
    """Return the cosine that has this similarity."""
    return 1 - (1 - threshold) * math.exp(-level)


class Calibration(NamedTuple):
    """These weights of a logistic regression give the odds that two linked groups are one person."""

    slope: float = 15
    intercept: float = -4.2
    poor: float = 2
    size: float = 1.2

    @staticmethod
    def features(similarities: Floats, qualities: Floats, size: Ints) -> Floats:
        """Return a row per link, from its similarity, its groups' lower quality and its source's size."""
        return np.column_stack(
            [
                similarities * (0.5 + 0.5 * qualities),
                np.ones(len(similarities)),
                1 - qualities,
                np.log(size.clip(max=30)),
            ]
        )

    def odds(self, features: Floats) -> Floats:
        """Return the odds of each link. A face of next to no quality resembles nobody."""
        fade = np.interp(1 - features[:, 2], _USELESS_QUALITY, (0, 1)) ** 2
        return np.asarray(np.exp((features @ self).clip(*_LOG_ODDS_RANGE)) * fade)

    def fitted(self, features: Floats, same: Mask) -> "Calibration":
        """Fit new weights by Newton's method, with these as the prior, so that a few links change little."""
        weights, precision = np.array(self, float), np.diag(_PRIOR_PRECISION)
        for _ in range(_NEWTON_STEPS):
            probability = logistic(features @ weights)
            hessian = (features.T * (probability * (1 - probability) + 0.02)) @ features + precision
            weights += np.linalg.solve(
                hessian, features.T @ (same - probability) - precision @ (weights - self)
            )
        return Calibration(max(weights[0], 1), *weights[1:])
