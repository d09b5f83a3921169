"""K-means finds clusters of similar pictures for coverage, and is also the paper's baseline."""

import numpy as np

from photodesk.model.arrays import Floats, Ints, segment_sum_rows

_ROUNDS = 10


def closest(points: Floats, centres: Floats) -> Ints:
    """Return the number of each point's nearest centre."""
    return np.asarray(((centres**2).sum(axis=1) - 2 * (points @ centres.T)).argmin(axis=1))


def centres_of(points: Floats, count: int, random: np.random.Generator) -> Floats:
    """Return the centres that Lloyd's algorithm finds, starting from random points."""
    centres = points[random.permutation(len(points))[:count]]
    for _ in range(_ROUNDS):
        cluster = closest(points, centres)
        sizes = np.bincount(cluster, minlength=len(centres))[:, None]
        centres = np.where(
            sizes > 0, segment_sum_rows(cluster, points, len(centres)) / sizes.clip(1), centres
        ).astype(np.float32)
    return centres
