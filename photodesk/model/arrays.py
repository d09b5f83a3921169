"""Names for the array types in use, and steps that many modules take with them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def members(groups: Ints) -> list[Ints]:
    """The positions of each group from 0 to the highest, in order. -1 is no group."""
    order = np.argsort(groups, kind="stable")
    return list(np.split(order, np.searchsorted(groups[order], np.arange(groups.max(initial=-1) + 1)))[1:])


def nearest(ordered: Floats, wanted: Floats) -> Ints:
    """The position of the closest of these sorted values, for each wanted one."""
    after = np.searchsorted(ordered, wanted).clip(max=len(ordered) - 1)
    before = (after - 1).clip(0)
    return np.where(abs(ordered[before] - wanted) <= abs(ordered[after] - wanted), before, after)
