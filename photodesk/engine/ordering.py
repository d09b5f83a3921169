"""Keeping rows sorted, and groups numbered, while a few rows at a time change."""

import math
from bisect import bisect
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photodesk.model.arrays import Ints, distinct, inserted, mask_of, run_starts, without

# Up to this many rows are placed one at a time by binary search. For more, sorting everything is faster.
MOST_INSERTED = 1500


def reordered(order: Ints, leaving: Ints, entering: Ints, keys: Sequence[NDArray[Any]]) -> Ints:
    """Return the sorted rows of `order` without `leaving`, and with `entering` in their proper places.

    Rows are sorted by each of `keys` in turn, with NaN last, and then by their own number.
    """
    kept = without(order, np.flatnonzero(mask_of(leaving, len(keys[0]))[order]))
    if len(entering) > MOST_INSERTED:
        rows = np.sort(np.concatenate([kept, entering]))
        return np.asarray(rows[np.lexsort([key[rows] for key in reversed(keys)])])

    def sort_key(row: int) -> tuple[Any, ...]:
        values = (key.item(row) for key in keys)
        return *[
            math.inf if isinstance(value, float) and math.isnan(value) else value for value in values
        ], row

    ordered = sorted(entering.tolist(), key=sort_key)
    places = [bisect(kept, sort_key(row), key=sort_key) for row in ordered]
    return inserted(kept, np.array(places, int), np.array(ordered, int))


class Numbering:
    """A numbering gives each distinct key a small number, from 0, which it keeps for good."""

    def __init__(self, keys: Ints | None = None) -> None:
        # A number is its key's position here.
        self.keys: Ints = np.empty(0, np.int64) if keys is None else keys
        self.ascending: Ints = np.argsort(self.keys)  # These are the numbers, in order of their keys.

    def __len__(self) -> int:
        return len(self.keys)

    def numbers(self, keys: Ints) -> Ints:
        """Return each key's number, and give the next free ones to keys that are new."""
        starts = run_starts(keys)  # Neighbouring rows mostly have the same key.
        keys, lengths = keys[starts], np.diff(starts, append=len(keys))
        if len(new := np.setdiff1d(distinct(keys), self.keys, assume_unique=True)):
            places = np.searchsorted(self.keys[self.ascending], new)
            self.ascending = np.insert(self.ascending, places, np.arange(len(self), len(self) + len(new)))
            self.keys = np.append(self.keys, new)
        return self.ascending[np.searchsorted(self.keys[self.ascending], keys)].repeat(lengths)
