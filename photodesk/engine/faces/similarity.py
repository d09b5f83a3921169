"""How alike two faces are, on a scale that suits any embedder."""

import math
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.learned import logistic
from photodesk.model.arrays import Floats, Ints, Mask

GOOD = 0.5  # a face of this quality may join or found a group


def quality(pixels: Floats, sharpness: Floats, turn: Floats, distinct: Floats, score: Floats) -> Floats:
    """From 0 to 1: how far an embedding can be trusted."""
    parts = (
        np.interp(pixels, (12, 50), (0.1, 1)),
        np.interp(sharpness, (0.2, 0.45), (0.4, 1)),
        np.interp(turn, (0.25, 0.7), (1, 0.2)),
        np.interp(distinct, (0.5, 0.72), (0.05, 1)),
        np.interp(score, (0.7, 0.88), (0.4, 1)),
    )
    return np.asarray(np.prod(parts, axis=0), np.float32)


def likeness(cosine: Floats, threshold: float) -> Floats:
    """0 at the model's threshold, and 0.7 at half its distance."""
    return np.asarray(np.log((1 - threshold) / np.maximum(1 - cosine, 0.02 * (1 - threshold))))


def cosine_at(level: float, threshold: float) -> float:
    return 1 - (1 - threshold) * math.exp(-level)


class Calibration(NamedTuple):
    """The log odds that a group is the person of one that it is linked to, and not someone else."""

    slope: float = 15
    intercept: float = -4.2
    poor: float = 2
    size: float = 1.2

    @staticmethod
    def table(alike: Floats, trust: Floats, size: Ints) -> Floats:
        """From their likeness, the lower quality, and the size of the other group."""
        return np.column_stack(
            [alike * (0.5 + 0.5 * trust), np.ones(len(alike)), 1 - trust, np.log(size.clip(max=30))]
        )

    def odds(self, table: Floats) -> Floats:
        """A face that is next to useless resembles nobody."""
        return np.asarray(
            np.exp((table @ self).clip(-9, 5)) * np.interp(1 - table[:, 2], (0.02, 0.12), (0, 1)) ** 2
        )

    def fitted(self, table: Floats, same: Mask) -> "Calibration":
        """Drawn towards this one, so that a few pairs change little."""
        weights, pull = np.array(self, float), np.diag([0.2, 2, 1, 4])
        for _ in range(8):
            chance = logistic(table @ weights)
            curvature = (table.T * (chance * (1 - chance) + 0.02)) @ table + pull
            weights += np.linalg.solve(curvature, table.T @ (same - chance) - pull @ (weights - self))
        return Calibration(max(weights[0], 1), *weights[1:])
