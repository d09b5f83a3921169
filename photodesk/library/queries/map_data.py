"""This module computes what the map shows. Points are on the plane of `model/area.py`."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.search import matching
from photodesk.media.towns import load_towns
from photodesk.model.area import to_plane
from photodesk.model.arrays import Floats, Ids, Ints
from photodesk.model.query import Query


class Clusters(NamedTuple):
    points: Floats
    counts: Ints
    covers: Ids
    bounds: Floats  # The columns are south, west, north and east.


@dataclass(frozen=True)
class MapPoints:
    """These immutable points are the positions of some photos.

    A run of photos at one position is one point.
    """

    degrees: Floats = field(default_factory=lambda: np.empty((0, 2)))
    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    counts: Ints = field(default_factory=lambda: np.empty(0, int))
    covers: Ids = field(default_factory=lambda: np.empty(0, np.uint32))
    merits: Floats = field(default_factory=lambda: np.empty(0))
    route: Floats = field(default_factory=lambda: np.empty((0, 2)))  # It runs on past the date line.

    def clusters(self, cell: float) -> Clusters:
        """Group the points by a grid with cells of this size."""
        columns, rows = np.floor(self.points / cell).astype(np.int64).T
        keys = columns * 2**31 + rows
        order = np.lexsort((-self.merits, keys))
        starts = np.flatnonzero(np.diff(keys[order], prepend=-(2**62)))
        counts, degrees = np.add.reduceat(self.counts[order], starts), self.degrees[order]
        centres = np.add.reduceat((self.points * self.counts[:, None])[order], starts) / counts[:, None]
        bounds = np.hstack([np.minimum.reduceat(degrees, starts), np.maximum.reduceat(degrees, starts)])
        return Clusters(centres, counts, self.covers[order[starts]], bounds)

    def extent(self) -> tuple[float, float, float, float]:
        """Return the left, top, right and bottom of the points, going the short way round the globe."""
        if not len(self.points):
            return 0.05, 0.2, 0.95, 0.7
        x = np.sort(self.points[:, 0])
        widest = int(np.diff(x, append=x[0] + 1).argmax())
        left, right = (x[0], x[-1]) if widest == len(x) - 1 else (x[widest + 1], x[widest] + 1)
        return float(left), float(self.points[:, 1].min()), float(right), float(self.points[:, 1].max())


def map_points(state: OpenLibrary, query: Query, with_route: bool) -> MapPoints:
    index, photos = state.index, state.index.photos
    if not len(rows := photos.where(matching(state, query) & photos.located)):
        return MapPoints()
    merit = 2.0 * index.columns.rating[rows]
    merit[index.columns.cover[rows]] += 20
    merit[index.names.names_in_photo[rows] > 0] += 1
    moved = (np.diff(photos.lat[rows], prepend=np.inf) != 0) | (
        np.diff(photos.lon[rows], prepend=np.inf) != 0
    )
    starts, run = np.flatnonzero(moved), np.cumsum(moved) - 1
    best = np.maximum.reduceat(merit, starts)
    covers = np.zeros(len(starts), np.uint32)
    covers[run[merit == best[run]]] = photos.ids[rows[merit == best[run]]]
    degrees = np.column_stack([photos.lat[rows[starts]], photos.lon[rows[starts]]])
    points = np.column_stack(to_plane(*degrees.T))
    route = points[photos.timed[rows[starts]]] if with_route else np.empty((0, 2))
    route[:, 0] = np.unwrap(route[:, 0], period=1)
    return MapPoints(degrees, points, np.diff(starts, append=len(rows)), covers, best, route)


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
