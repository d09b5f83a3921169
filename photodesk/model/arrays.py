"""Names for the array types in use, and steps that many modules take with them."""

from itertools import pairwise
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]  # These are rows, ranks or groups. -1 can stand for none.
# Photo ids are unsigned, so that mypy refuses them where rows are wanted, and refuses rows where ids are.
Ids = NDArray[np.uint32]
PhotoIds = Ids | list[int]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Records = NDArray[Any]  # These have named fields.
Arrays = dict[str, NDArray[Any]]  # A snapshot stores arrays by name, like this.
Array = TypeVar("Array", bound=NDArray[Any])
Whole = TypeVar("Whole", Ints, Ids)
_MANY = 10_000
_MOST_SLICES = 300  # Beyond this many, cutting an array into slices is slower than masking it.


def members(groups: Ints) -> list[Ints]:
    """Return the positions of each group from 0 to the highest, in order. -1 is no group."""
    order = np.argsort(groups, kind="stable")
    return list(np.split(order, np.searchsorted(groups[order], np.arange(groups.max(initial=-1) + 1)))[1:])


def nearest(ordered: Floats, wanted: Floats) -> Ints:
    """Return the position of the closest of these sorted values, for each wanted one."""
    after = np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)
    before = (after - 1).clip(0)
    return np.where(abs(ordered[before] - wanted) <= abs(ordered[after] - wanted), before, after)


def spans(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Expand ranges. Return the number of the range, and the position, for every position in each."""
    lengths = end - first
    at = np.repeat(first - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())
    return np.repeat(np.arange(len(first)), lengths), at


def matches(wanted: Ints, ordered: Ints) -> tuple[Ints, Ints]:
    """Return the positions of every equal pair from these two, of which the second is sorted."""
    if len(wanted) > _MANY and len(ordered) and ordered[0] >= 0 and ordered[-1] < 4 * len(wanted):
        # For many small numbers, a table of where each one starts is several times as fast as searching.
        starts = np.append(0, np.bincount(ordered).cumsum())
        return spans(starts.take(wanted, mode="clip"), starts.take(wanted + 1, mode="clip"))
    wanted = wanted.astype(ordered.dtype, copy=False)  # Otherwise numpy would convert all of `ordered`.
    return spans(np.searchsorted(ordered, wanted), np.searchsorted(ordered, wanted, "right"))


def run_starts(values: Ints) -> Ints:
    """Return the positions at which a run of equal values begins."""
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def position_in(known: Whole, wanted: Whole) -> Ints:
    """Return the position of each wanted value among the known ones, which need not be sorted, or -1."""
    if not len(known):
        return np.full(len(wanted), -1)
    order = np.argsort(known, kind="stable")
    at = order.take(np.searchsorted(known[order], wanted), mode="clip")
    return np.where(known[at] == wanted, at, -1)


def ranks_within(groups: Ints, merits: Floats) -> Ints:
    """Return 0 for the best of each group, 1 for the next, and so on."""
    order = np.lexsort((-merits, groups))
    ranks = np.empty(len(order), int)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def segment_sum_rows(groups: Ints, values: Floats, count: int) -> Floats:
    """Return the sum of the rows of each group."""
    order = np.argsort(groups, kind="stable")
    present, starts = np.unique(groups[order], return_index=True)
    totals = np.zeros((count, values.shape[1]), np.float32)
    totals[present] = np.add.reduceat(values[order], starts, dtype=np.float32) if len(order) else 0
    return totals


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def segment_sum(groups: Ints, values: Floats, count: int = 0) -> Floats:
    """Return the sum of the values of each group."""
    return np.asarray(np.bincount(groups, values, count), float)


def distinct(values: Ints) -> Ints:
    """Do what np.unique does, whose hash table is ten times slower on large numbers."""
    ordered = np.sort(values)
    return np.asarray(ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]])


def mask_of(positions: Ints, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[positions] = True
    return mask


class _Buffer(np.ndarray[Any, np.dtype[Any]]):
    """This is the memory behind an array that `grown` has made. It has room for more entries."""

    used: int


def grown(array: Array, size: int, fill: float) -> Array:
    """Return the array, filled up to this size if it is shorter. The result may share its memory.

    As with a Python list, spare room is kept at the end, so that growing by a little rarely copies.
    """
    if len(array) >= size:
        return array
    buffer = array.base
    if not (isinstance(buffer, _Buffer) and buffer.used == len(array) and size <= len(buffer)):
        buffer = _Buffer((size + size // 8, *array.shape[1:]), array.dtype)
        buffer[: len(array)] = array
    buffer[len(array) : size], buffer.used = fill, size
    return cast(Array, np.ndarray((size, *array.shape[1:]), array.dtype, buffer))


def differs(one: NDArray[Any], other: NDArray[Any]) -> Mask:
    """Compare two arrays, taking NaN to equal NaN."""
    return np.asarray((one != other) & ((one == one) | (other == other)))


def covered(first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Merge the ranges that overlap or touch. Both `first` and `end` must be ascending."""
    apart = np.flatnonzero(first[1:] > end[:-1])
    return np.append(first[:1], first[apart + 1]), np.append(end[apart], end[-1:])


def without(array: Array, positions: Ints) -> Array:
    """Do what np.delete does for sorted positions. For a few of them this is several times as fast."""
    if not len(positions):
        return array
    if len(positions) > _MOST_SLICES:
        return cast(Array, np.delete(array, positions))
    starts, ends = [0, *(positions + 1).tolist()], [*positions.tolist(), len(array)]
    return cast(Array, np.concatenate([array[start:end] for start, end in zip(starts, ends, strict=True)]))


def inserted(array: Array, positions: Ints, values: NDArray[Any]) -> Array:
    """Do what np.insert does for sorted positions. For a few of them this is several times as fast."""
    if not len(positions):
        return array
    if len(positions) > _MOST_SLICES:
        return cast(Array, np.insert(array, positions, values))
    pieces, values = np.split(array, positions), values.astype(array.dtype)
    joined = (part for at, piece in enumerate(pieces) for part in (piece, values[at : at + 1]))
    return cast(Array, np.concatenate(list(joined)))


def insert_in_place(array: Array, positions: Ints, values: NDArray[Any]) -> Array:
    """Do as `inserted` does, but in the array's own memory if there is room, which spoils the array."""
    if len(positions) > _MOST_SLICES:
        return inserted(array, positions, values)
    end, array = len(array), grown(array, len(array) + len(positions), 0)
    for shift, start in reversed(list(enumerate(positions.tolist(), 1))):
        array.data[start + shift : end + shift] = array.data[start:end]
        array[start + shift - 1], end = values[shift - 1], start
    return array


def delete_in_place(array: Array, positions: Ints) -> Array:
    """Do as `without` does, but in the array's own memory, which spoils the array."""
    if len(positions) > _MOST_SLICES:
        return without(array, positions)
    for shift, (start, end) in enumerate(pairwise([*positions.tolist(), len(array)]), 1):
        array.data[start + 1 - shift : end - shift] = array.data[start + 1 : end]
    size, buffer = len(array) - len(positions), array.base
    if isinstance(buffer, _Buffer) and buffer.used == len(array):
        buffer.used = size
        return cast(Array, np.ndarray(size, array.dtype, buffer))
    return cast(Array, array[:size])


def toggled(ordered: Ints, values: Ints) -> Ints:
    """Return a sorted array without those of these values that it has, and with the others."""
    at = np.searchsorted(ordered, values := np.sort(values))
    present = np.searchsorted(ordered, values, "right") > at
    kept = without(ordered, at[present])
    return inserted(kept, np.searchsorted(kept, values[~present]), values[~present])


def either_side(ordered: Ints, values: Ints, wanted: Ints, reach: int) -> Ints:
    """Return the values of this many sorted entries below and above each wanted one, padded with -1."""
    at = np.searchsorted(ordered, wanted.astype(ordered.dtype))
    return taken_or_none(values, at[:, None] + np.arange(-reach, reach))


def taken_or_none(values: Ints, at: Ints) -> Ints:
    """Return the values at these positions, with -1 for a position outside the array."""
    if not len(values):
        return np.full(at.shape, -1)
    return np.where((at >= 0) & (at < len(values)), values.take(at, mode="clip"), -1)
