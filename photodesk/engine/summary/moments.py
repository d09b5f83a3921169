"""This module finds each photo's moment: the shots of one subject that were taken in a row, at one event.

A photographer who takes many shots of a subject cares about it, however the pictures turn out.
"""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.suggest import sample
from photodesk.model.arrays import Floats, Ints

REACH = 12  # A photo is compared with this many on either side of it.
_CHUNK = 4096
_NEIGHBOURS = 5  # A moment stands out if even the few that are most like it are far away.
_MOST_COMPARED = 256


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


def standing_out(moment: Ints, vectors_of: Callable[[Ints], Floats]) -> Floats:
    """Return from 0 to 1 how unlike each photo's moment is to the other moments. The middle one gets 0.5."""
    leaders, of_photo = np.unique(moment, return_inverse=True)
    if len(leaders) <= _NEIGHBOURS + 1:
        return np.full(len(moment), 0.5)
    others = sample(len(leaders), _MOST_COMPARED)
    against, likeness = vectors_of(leaders[others]).T, np.empty(len(leaders))
    for start in range(0, len(leaders), _CHUNK):
        some = np.arange(start, min(start + _CHUNK, len(leaders)))
        cosines = np.where(some[:, None] == others, -1, vectors_of(leaders[some]) @ against)
        likeness[some] = np.partition(cosines, -_NEIGHBOURS)[:, -_NEIGHBOURS:].mean(axis=1)
    ordered = np.sort(likeness)
    rank = (ordered.searchsorted(likeness, "left") + ordered.searchsorted(likeness, "right")) / 2
    return np.asarray(1 - rank / len(leaders))[of_photo]
