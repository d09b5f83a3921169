"""The photos as columns, in order of capture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from photodesk.engine import geo
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import DAY, MINUTE

OFFSET_REACH = 2 * DAY


@dataclass(frozen=True)
class Photos:
    """The engine knows a photo by its row here. Unknown values are NaN, and undated photos come last."""

    ids: Ints
    wall: Floats  # seconds since 1970 on the local clock
    offset: Floats  # minutes east of UTC, recorded or lent by a neighbour
    instant: Floats  # what orders photos from different zones
    lat: Floats
    lon: Floats

    @classmethod
    def in_order(cls, ids: Ints, wall: Floats, offset: Floats, lat: Floats, lon: Floats) -> "Photos":
        lent, apart = _nearest_offsets(wall, offset)
        # Even a far neighbour's offset keeps a camera without one in step with the rest of the library.
        instant = wall - np.nan_to_num(lent) * MINUTE
        offset = np.where(apart <= OFFSET_REACH, lent, np.nan)
        order = np.lexsort((ids, instant))
        return cls(ids[order], wall[order], offset[order], instant[order], lat[order], lon[order])

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def points(self) -> Floats:
        return geo.points(self.lat, self.lon)

    @cached_property
    def located(self) -> Mask:
        return ~np.isnan(self.lat)

    @cached_property
    def _row_by_id(self) -> Ints:
        rows = np.full(self.ids.max(initial=0) + 2, -1)
        rows[self.ids] = np.arange(len(self))
        return rows

    def rows(self, ids: Ints | list[int]) -> Ints:
        """Each id's row, or -1 for an id that is not here."""
        return self._row_by_id.take(np.asarray(ids, dtype=np.int64), mode="clip")


def _nearest_offsets(wall: Floats, offset: Floats) -> tuple[Floats, Floats]:
    """For each photo, the recorded offset nearest in time (its own, if it has one), and how far off."""
    known = np.flatnonzero(~np.isnan(offset) & ~np.isnan(wall))
    if not len(known):
        return offset, np.zeros(len(wall))
    known = known[np.argsort(wall[known], kind="stable")]
    after = np.searchsorted(wall[known], wall)
    before, later = known.take(after - 1, mode="clip"), known.take(after, mode="clip")
    nearest = np.where(abs(wall[before] - wall) <= abs(wall[later] - wall), before, later)
    nearest[known] = known
    return offset[nearest], abs(wall[nearest] - wall)
