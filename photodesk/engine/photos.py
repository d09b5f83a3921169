"""The photos as columns, in order of capture."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from photodesk.engine import geo
from photodesk.model.arrays import Floats, Ints, Mask, nearest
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
    span: Floats  # for a rough date, the seconds from `wall` to its end
    utc: Mask  # where no zone is known, so that `wall` is in UTC

    @classmethod
    def in_order(
        cls,
        ids: Ints,
        taken: Floats,
        offset: Floats,
        lat: Floats,
        lon: Floats,
        span: Floats | None = None,
        utc: Mask | None = None,
    ) -> "Photos":
        """`taken` is wall time, or UTC where `utc` says so."""
        span = np.zeros(len(ids)) if span is None else span
        utc = np.zeros(len(ids), bool) if utc is None else utc
        lent, apart = _nearest_offsets(taken, offset, taken)
        if utc.any():
            lent[utc], apart[utc] = _nearest_offsets(taken - offset * MINUTE, offset, taken[utc])
        lent, apart = np.where(np.isnan(offset), lent, offset), np.where(np.isnan(offset), apart, 0)
        # Even a far neighbour's offset keeps a camera without one in step with the rest of the library.
        instant = np.where(utc, taken, taken - np.nan_to_num(lent) * MINUTE) + np.minimum(span, DAY) / 2
        offset = np.where((apart <= OFFSET_REACH) & (span <= DAY), lent, np.nan)
        wall = np.where(utc, taken + np.nan_to_num(offset) * MINUTE, taken)
        order = np.lexsort((ids, span, instant))
        columns: list[Any] = [ids, wall, offset, instant, lat, lon, span, utc & np.isnan(offset)]
        return cls(*(column[order] for column in columns))

    def only(self, rows: Ints) -> "Photos":
        return Photos(*(getattr(self, column.name)[rows] for column in fields(self)))

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def points(self) -> Floats:
        return geo.points(self.lat, self.lon)

    @cached_property
    def located(self) -> Mask:
        return ~np.isnan(self.lat)

    @cached_property
    def timed(self) -> Mask:
        """Where the time of day is known."""
        return np.asarray(~np.isnan(self.wall) & (self.span == 0))

    @cached_property
    def track(self) -> tuple[Floats, Floats]:
        """The instants and points of the photos that have both."""
        return self.instant[self.located & self.timed], self.points[self.located & self.timed]

    @cached_property
    def _row_by_id(self) -> Ints:
        rows = np.full(self.ids.max(initial=0) + 2, -1)
        rows[self.ids] = np.arange(len(self))
        return rows

    def rows(self, ids: Ints | list[int]) -> Ints:
        """Each id's row, or -1 for an id that is not here."""
        return self._row_by_id.take(np.asarray(ids, dtype=np.int64), mode="clip")


def _nearest_offsets(times: Floats, offset: Floats, wanted: Floats) -> tuple[Floats, Floats]:
    """For each wanted time, the recorded offset that is nearest in time, and how far off it is."""
    known = np.flatnonzero(~np.isnan(offset) & ~np.isnan(times))
    if not len(known):
        return np.full(len(wanted), np.nan), np.zeros(len(wanted))
    known = known[np.argsort(times[known], kind="stable")]
    closest = known[nearest(times[known], wanted)]
    return offset[closest], abs(times[closest] - wanted)
