"""Photos are binned by position into cells of about 100 m. Places are made of cells, which are far fewer."""

from collections.abc import Callable

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping.gazetteer import locate
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.ordering import Numbering
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Arrays, Floats, Ints, Mask, differs, distinct, grown, mask_of
from photodesk.model.capture import DAY
from photodesk.model.towns import Towns

CELLS_PER_DEGREE = 1000
# A cell keeps only this many of its days, since no rule asks whether a place has more than that.
DAYS_KEPT = 15
NO_DAY = -1
_DAY_ZERO = 2**23  # This is added to days since 1970, so that all are positive.
_BY_CELL = ("size", "visits", "lat", "lon", "points", "total", "town", "district", "dates", "exact_dates")


class Cells:
    """Each array but `of_row` has an entry for each cell. A cell keeps its number, even when it empties.

    `size` counts a cell's photos, and `visits` the days on which they were taken. A cell's position is that
    of its earliest photo, and `total` is the sum of all its photos' unit vectors. `dates` holds its first few
    days, padded with NO_DAY, and `exact_dates` leaves out those of roughly dated photos.
    """

    def __init__(self, photos: Photos, towns: Callable[[], Towns], saved: Arrays | None = None) -> None:
        self._photos, self._towns = photos, towns
        self.numbering = Numbering(saved["keys"] if saved else None)
        self.of_row: Ints = np.empty(0, np.int32)  # A photo without a position has -1.
        self.size: Ints = np.empty(0, np.int64)
        self.visits: Ints = np.empty(0, np.int64)
        self.lat: Floats = np.empty(0)
        self.lon: Floats = np.empty(0)
        self.points: Floats = np.empty((0, 3))
        self.total: Floats = np.empty((0, 3))
        self.town: Ints = np.empty(0, np.int64)
        self.district: Ints = np.empty(0, np.int64)
        self.dates: Ints = np.empty((0, DAYS_KEPT), np.int32)
        self.exact_dates: Ints = np.empty((0, DAYS_KEPT), np.int32)
        if saved:
            for name in ("of_row", *_BY_CELL):
                setattr(self, name, saved[name])

    def arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in ("of_row", *_BY_CELL)} | {"keys": self.numbering.keys}

    def __len__(self) -> int:
        return len(self.numbering)

    def occupied(self, chosen: Mask) -> Ints:
        """Return those of the chosen cells that hold a photo, in order of their keys."""
        ascending = self.numbering.ascending
        return ascending[(chosen & (self.size > 0))[ascending]]

    def rows_in(self, chosen: Mask) -> Ints:
        """Return the rows of the photos in the cells that a mask selects."""
        return np.flatnonzero(np.append(chosen, False)[self.of_row]) if chosen.any() else np.empty(0, int)

    def update(self, rows: Ints) -> Mask:
        """Take in the new times and positions of these rows. Return the cells that they left or are in."""
        photos = self._photos
        self.of_row = grown(self.of_row, len(photos), -1)
        left, located = self.of_row[rows], rows[~np.isnan(photos.lat[rows])]
        self.of_row[rows] = -1
        lat, lon = np.round(positions_of(photos, located) * CELLS_PER_DEGREE).astype(np.int64).T
        self.of_row[located] = self.numbering.numbers(lat * 10**6 + lon)
        for name in _BY_CELL:
            setattr(self, name, grown(getattr(self, name), len(self), -1))
        touched = mask_of(np.append(left[left >= 0], self.of_row[located]), len(self))
        self.size[touched] = 0
        if len(members := self.rows_in(touched)):
            self._measure(members)
        return touched

    def _measure(self, rows: Ints) -> None:
        """Work out everything about the cells of these rows, which must be all of their photos."""
        photos, cell = self._photos, self.of_row[rows]
        sizes = np.bincount(cell)
        cells = np.flatnonzero(sizes)
        is_new = self.visits[cells] < 0
        self.size[cells] = sizes[cells]
        points = photos.points(rows)
        self.total[cells] = np.column_stack([np.bincount(cell, axis)[cells] for axis in points.T])

        earliest = np.full(len(sizes), len(photos))
        np.minimum.at(earliest, cell, photos.rank[rows])
        lat, lon = positions_of(photos, photos.order[earliest[cells]]).T
        moved = cells[is_new | differs(self.lat[cells], lat) | differs(self.lon[cells], lon)]
        self.lat[cells], self.lon[cells] = lat, lon
        if len(moved):
            self.points[moved] = geo.points(self.lat[moved], self.lon[moved])
            self.town[moved], self.district[moved] = locate(self._towns(), self.lat[moved], self.lon[moved])

        wall = photos.wall[rows]
        dated = ~np.isnan(wall)
        visit = pack(cell, np.floor(np.where(dated, wall, 0) / DAY).astype(np.int64) + _DAY_ZERO)
        self.visits[cells] = np.bincount(unpack(distinct(visit))[0])[cells]
        for table, counted in ((self.dates, dated), (self.exact_dates, dated & (photos.span[rows] <= DAY))):
            owner, day = unpack(distinct(visit[counted]))
            column = np.arange(len(owner)) - np.searchsorted(owner, owner)
            kept = column < DAYS_KEPT
            table[cells] = NO_DAY
            table[owner[kept], column[kept]] = day[kept]


def positions_of(photos: Photos, rows: Ints) -> Floats:
    return np.column_stack([photos.lat[rows], photos.lon[rows]])


def spots_at(positions: Floats) -> Floats:
    """Round latitudes and longitudes to the middle of their cells, where the user's names are put."""
    return np.asarray(np.round(positions * CELLS_PER_DEGREE) / CELLS_PER_DEGREE)
