"""Names for the array types in use, and steps that many modules take with them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Records = NDArray[Any]  # with named fields


def members(groups: Ints) -> list[Ints]:
    """The positions of each group from 0 to the highest, in order. -1 is no group."""
    order = np.argsort(groups, kind="stable")
    return list(np.split(order, np.searchsorted(groups[order], np.arange(groups.max(initial=-1) + 1)))[1:])


def nearest(ordered: Floats, wanted: Floats) -> Ints:
    """The position of the closest of these sorted values, for each wanted one."""
    after = np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)
    before = (after - 1).clip(0)
    return np.where(abs(ordered[before] - wanted) <= abs(ordered[after] - wanted), before, after)


def spans(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Every position in each of these ranges, after the number of its range."""
    lengths = end - first
    at = np.repeat(first - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return np.repeat(np.arange(len(first)), lengths), at


def matches(wanted: Ints, ordered: Ints) -> tuple[Ints, Ints]:
    """The positions of every equal pair from these two, of which the second is sorted."""
    return spans(np.searchsorted(ordered, wanted), np.searchsorted(ordered, wanted, "right"))


def position_in(known: Ints, wanted: Ints) -> Ints:
    """Of each wanted value among the known, in any order, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    order = np.argsort(known, kind="stable")
    at = order.take(np.searchsorted(known[order], wanted), mode="clip")
    return np.where(known[at] == wanted, at, -1)


def ranks_within(groups: Ints, merits: Floats) -> Ints:
    """0 for the best of each group, 1 for the next, and so on."""
    order = np.lexsort((-merits, groups))
    ranks = np.empty(len(order), int)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def segment_sum_rows(groups: Ints, values: Floats, count: int) -> Floats:
    """The sum of the rows of each group."""
    order = np.argsort(groups, kind="stable")
    present, starts = np.unique(groups[order], return_index=True)
    totals = np.zeros((count, values.shape[1]), np.float32)
    totals[present] = np.add.reduceat(values[order], starts, dtype=np.float32) if len(order) else 0
    return totals


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def segment_sum(groups: Ints, values: Floats, count: int = 0) -> Floats:
    """The sum of the values of each group."""
    return np.asarray(np.bincount(groups, values, count), float)


def distinct(values: Ints) -> Ints:
    """As np.unique, whose hash table is ten times slower on large numbers."""
    ordered = np.sort(values)
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]])
