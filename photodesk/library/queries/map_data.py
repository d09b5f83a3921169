"""This module computes what the map shows. Points are on the plane of `model/area.py`."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.sparse_counts import pack
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.search import matching
from photodesk.media.towns import load_towns
from photodesk.model.area import to_plane
from photodesk.model.arrays import Floats, Ids, Ints, run_starts
from photodesk.model.query import Query

_ROUGH_DEGREES = 0.02
_UNNOTICED = 0.2  # Points that are nearer than this share of a cell may be merged before they are clustered.


class Clusters(NamedTuple):
    points: Floats
    counts: Ints
    covers: Ids
    bounds: Floats  # The columns are south, west, north and east.


class _Spots(NamedTuple):
    """Each spot stands for some photos. The last axis of each array runs over the spots."""

    middle: Floats  # These three have a row of latitudes and a row of longitudes.
    lowest: Floats
    highest: Floats
    counts: Ints
    covers: Ints  # Each is a merit packed with a photo's id, so that the highest is the best cover.

    @classmethod
    def none(cls) -> "_Spots":
        return cls(*np.empty((3, 2, 0)), *np.empty((2, 0), int))

    def merged(self, starts: Ints) -> "_Spots":
        counts = np.add.reduceat(self.counts, starts)
        return _Spots(
            np.add.reduceat(self.middle * self.counts, starts, -1) / counts,
            np.minimum.reduceat(self.lowest, starts, -1),
            np.maximum.reduceat(self.highest, starts, -1),
            counts,
            np.maximum.reduceat(self.covers, starts),
        )

    def thinned(self, degrees: float) -> "_Spots":
        """Merge the spots that follow each other within one square of this size, as most of an event's do."""
        rows, columns = np.floor(self.middle / degrees)
        return self.merged(
            np.flatnonzero(np.append(True, (rows[1:] != rows[:-1]) | (columns[1:] != columns[:-1])))
        )

    def on_plane(self) -> Floats:
        return np.column_stack(to_plane(*self.middle))


@dataclass(frozen=True)
class MapPoints:
    """These immutable points are the positions of some photos."""

    exact: _Spots = field(default_factory=_Spots.none)
    rough: _Spots = field(default_factory=_Spots.none)  # These serve until the map is zoomed in to a town.
    route: Floats = field(default_factory=lambda: np.empty((0, 2)))  # It runs on past the date line.

    def __len__(self) -> int:
        return len(self.exact.counts)

    def clusters(self, cell: float) -> Clusters:
        """Group the points by a grid with cells of this size."""
        unnoticed = 360 * cell * _UNNOTICED
        spots = self.rough if unnoticed >= _ROUGH_DEGREES else self.exact.thinned(unnoticed)
        columns, rows = np.floor(spots.on_plane() / cell).astype(np.int64).T
        order = np.argsort(keys := columns * 2**31 + rows)
        cells = _Spots._make(column[..., order] for column in spots).merged(run_starts(keys[order]))
        bounds = np.vstack([cells.lowest, cells.highest]).T
        return Clusters(cells.on_plane(), cells.counts, cells.covers.astype(np.uint32), bounds)

    def extent(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of the points, going the short way round the globe."""
        if not len(self):
            return 0.05, 0.2, 0.95, 0.7
        x, y = to_plane(*np.hstack([self.rough.lowest, self.rough.highest]))
        x = np.sort(x)
        widest = int(np.diff(x, append=x[0] + 1).argmax())
        left, right = (x[0], x[-1]) if widest == len(x) - 1 else (x[widest + 1], x[widest] + 1)
        return float(left), float(y.min()), float(right), float(y.max())


def map_points(state: OpenLibrary, query: Query, with_route: bool) -> MapPoints:
    index, photos = state.index, state.index.photos
    if not len(rows := photos.where(matching(state, query) & photos.located)):
        return MapPoints()
    merits = (
        2 * index.columns.rating + 20 * index.columns.cover.view(np.int8) + (index.names.names_in_photo > 0)
    )
    degrees = np.array([photos.lat[rows], photos.lon[rows]])
    covers = pack(merits[rows], photos.ids[rows].astype(np.int64))
    exact = _Spots(degrees, degrees, degrees, np.broadcast_to(1, len(rows)), covers)
    route = _route(degrees[:, photos.timed[rows]]) if with_route else np.empty((0, 2))
    return MapPoints(exact, exact.thinned(_ROUGH_DEGREES), route)


def _route(degrees: Floats) -> Floats:
    x, y = to_plane(*degrees[:, np.diff(degrees, prepend=np.inf).any(axis=0)])
    return np.column_stack([np.unwrap(x, period=1), y])


class TownLabels(NamedTuple):
    """These are the towns' names and points, with the largest town first."""

    x: Floats
    y: Floats
    population: Ints
    names: tuple[str, ...]


@cache
def town_labels() -> TownLabels:
    towns = load_towns()
    order = np.argsort(-towns.population, kind="stable")
    x, y = to_plane(towns.lat[order].astype(float), towns.lon[order].astype(float))
    return TownLabels(x, y, towns.population[order], tuple(towns.names[t] for t in order.tolist()))
