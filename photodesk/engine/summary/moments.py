"""This module finds each photo's moment: the shots of one subject that were taken in a row, at one event.

A photographer who takes many shots of a subject cares about it, however the pictures turn out.
"""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats, Ints

REACH = 12  # A photo is compared with this many on either side of it.
_CHUNK = 4096


class Moments(NamedTuple):
    takes: Ints  # This counts the shots of each photo's subject, including the photo itself.
    finest: Ints  # This is the position of the finest frame of each photo's moment, and so names the moment.


def find_moments(
    quality: Floats, event: Ints, vectors_of: Callable[[slice], Floats], least_cosine: float
) -> Moments:
    """Group photos that are in order of time. `vectors_of` gives their unit vectors, a part at a time.

    This is quick shift (Vedaldi and Soatto, 2008): each photo joins the most similar of its finer takes.
    """
    rank = quality.argsort(kind="stable").argsort()
    takes, finest = np.ones(len(rank), int), np.arange(len(rank))
    nearest = np.full(len(rank), -1.0)
    for start in range(0, len(rank), _CHUNK):
        vectors = vectors_of(slice(start, start + _CHUNK + REACH))
        for step in range(1, REACH + 1):
            later = vectors[step : step + _CHUNK]
            cosines = np.einsum("ij,ij->i", vectors[: len(later)], later)
            alike = np.flatnonzero(cosines > least_cosine)
            alike = alike[event[start + alike] == event[start + alike + step]]
            for one, other in permutations((start + alike, start + alike + step)):
                takes[one] += 1
                joins = (rank[other] > rank[one]) & (cosines[alike] > nearest[one])
                finest[one[joins]], nearest[one[joins]] = other[joins], cosines[alike][joins]
    while not np.array_equal(finest, further := finest[finest]):
        finest = further
    return Moments(takes, finest)
