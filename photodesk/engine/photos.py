"""When and where each photo was taken, as columns."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from photodesk.engine import geo
from photodesk.model.arrays import Floats, Ids, Ints, Mask, PhotoIds


@dataclass
class Photos:
    """The engine knows a photo by its row in these columns. Unknown values are NaN.

    A photo keeps its row whatever happens to it, so rows are not in order of time. `order` lists the rows
    by time, with undated photos last, and a photo's rank is its position in that list.

    `wall` is in seconds since 1970 on the local clock, and `instant` is what orders photos from different
    zones. `offset` is in minutes east of UTC, and is either recorded or borrowed from a neighbour.
    """

    ids: Ids
    wall: Floats
    offset: Floats
    instant: Floats
    lat: Floats
    lon: Floats
    span: Floats  # A rough date ends this many seconds after `wall`.
    utc: Mask  # No zone is known for these photos, so their `wall` is in UTC.
    folder: Ints  # This groups the photos whose day is unknown. It is -1 for the others.
    file_order: Ints  # This orders photos whose times cannot. It is -1 for those with a camera's time.

    def only(self, rows: Ints) -> "Photos":
        return Photos(*(getattr(self, column.name)[rows] for column in fields(self)))

    def __len__(self) -> int:
        return len(self.ids)

    def rows(self, ids: PhotoIds) -> Ints:
        """Return each id's row, or -1 for an id that is not here."""
        return self.row_by_id.take(np.asarray(ids, dtype=np.int64), mode="clip")

    def by_time(self, rows: Ints) -> Ints:
        """Return these rows in order of time."""
        return self.order[np.sort(self.rank[rows])]

    def where(self, chosen: Mask) -> Ints:
        """Return the rows that a mask over all photos selects, in order of time."""
        return self.order[chosen[self.order]]

    def overlapping(self, start: float, end: float) -> Mask:
        """Match the photos of a period of wall time. A rough date matches any period that it overlaps."""
        return np.asarray(((self.wall >= start) | (self.wall + self.span > start)) & (self.wall < end))

    @cached_property
    def order(self) -> Ints:
        return np.lexsort((self.ids, self.file_order, self.span, self.instant))

    @cached_property
    def rank(self) -> Ints:
        rank = np.empty(len(self), np.int64)
        rank[self.order] = np.arange(len(self))
        return rank

    @cached_property
    def instant_by_rank(self) -> Floats:
        return self.instant[self.order]

    def points(self, rows: Ints) -> Floats:
        return geo.points(self.lat[rows], self.lon[rows])

    @cached_property
    def located(self) -> Mask:
        return ~np.isnan(self.lat)

    @cached_property
    def timed(self) -> Mask:
        """The photos whose time of day is known."""
        return np.asarray(~np.isnan(self.wall) & (self.span == 0))

    @cached_property
    def track(self) -> tuple[Floats, Ints]:
        """The instants and rows of the photos that have a time and a position, in order of time."""
        rows = self.where(self.located & self.timed)
        return self.instant[rows], rows.astype(np.int32)

    @cached_property
    def row_by_id(self) -> Ints:
        rows = np.full(int(self.ids.max(initial=0)) + 2, -1)
        rows[self.ids] = np.arange(len(self))
        return rows
