"""K-means, for motifs and as the paper's baseline."""

import numpy as np

from photodesk.model.arrays import Floats, Ints, segment_sum_rows


def closest(points: Floats, centres: Floats) -> Ints:
    return np.asarray(((centres**2).sum(axis=1) - 2 * (points @ centres.T)).argmin(axis=1))


def centres_of(points: Floats, count: int, random: np.random.Generator) -> Floats:
    centres = points[random.permutation(len(points))[:count]]
    for _ in range(10):
        cluster = closest(points, centres)
        sizes = np.bincount(cluster, minlength=len(centres))[:, None]
        centres = np.where(
            sizes > 0, segment_sum_rows(cluster, points, len(centres)) / sizes.clip(1), centres
        ).astype(np.float32)
    return centres
