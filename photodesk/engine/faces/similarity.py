"""This module measures a face's quality, and the similarity of two faces on a scale that suits any model."""

import math
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.learned import logistic
from photodesk.model.arrays import Floats

GOOD = 0.5  # A face of this quality is clear enough for a portrait.
GROUPABLE = 0.3  # A face needs this quality to join or start a group.

# Until a library has enough faces of its own, these offsets from the model's threshold stand in for them.
_DIFFERENT, _SAME, _SPREAD = -0.45, 0.6, 0.19
_PRIOR_PAIRS = 20  # Each of those defaults counts as this many pairs.
_SAME_SPREAD = 1.6  # The pairs of one person spread this many times as widely as those of two people.
_MERGE_LOG_ODDS = 4.5  # Faces merge where their closeness is this much likelier for one person than two.
_ROUNDS = 20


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


def closeness(cosine: Floats) -> Floats:
    """Return the negative logarithm of the cosine distance, which spreads alike for different models."""
    return np.asarray(-np.log(np.maximum(1 - cosine, 1e-3)))


class Scale(NamedTuple):
    """A scale turns cosines into similarities.

    A similarity of 0 is where groups merge, and its unit is the standard deviation among different people.
    """

    merge: float  # This is a closeness.
    spread: float

    def similarity(self, cosine: Floats) -> Floats:
        return (closeness(cosine) - self.merge) / self.spread

    @property
    def merge_cosine(self) -> float:
        return 1 - math.exp(-self.merge)

    @classmethod
    def calibrated(cls, threshold: float, in_one_photo: Floats, in_nearby_photos: Floats) -> "Scale":
        """Learn the scale from the cosines of some pairs of faces, with the model's threshold as the prior.

        Two faces in one photo are two people. Pairs from nearby photos are a mixture of those and of one
        person twice, and expectation maximization finds the mean of the second kind.
        """
        prior, apart = -math.log(1 - threshold), closeness(in_one_photo)
        mean = _shrunk(apart, np.ones(len(apart)), prior + _DIFFERENT)
        # A mirror or a collage shows one person twice, so the highest pairs are left out.
        usual = apart < mean + 4 * _SPREAD
        mean = _shrunk(apart, usual * 1.0, prior + _DIFFERENT)
        spread = math.sqrt(_shrunk((apart - mean) ** 2, usual * 1.0, _SPREAD**2))

        scores = (closeness(in_nearby_photos) - mean) / spread
        same = default = (prior + _SAME - mean) / spread
        share = 0.2
        for _ in range(_ROUNDS):
            log_ratio = (scores**2 - ((scores - same) / _SAME_SPREAD) ** 2) / 2 - math.log(_SAME_SPREAD)
            weights = logistic(log_ratio + math.log(share / (1 - share))) * (scores > 0)
            same, share = _shrunk(scores, weights, default), (weights.sum() + 1) / (len(scores) + 5)
        same = max(same, 3)
        return cls(mean + spread * (same / 2 + _MERGE_LOG_ODDS / same), spread)


def _shrunk(values: Floats, weights: Floats, default: float) -> float:
    """Return the weighted mean, drawn towards a default."""
    return float((values @ weights + _PRIOR_PAIRS * default) / (weights.sum() + _PRIOR_PAIRS))
