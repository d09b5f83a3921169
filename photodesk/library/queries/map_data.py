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


class Clusters(NamedTuple):
    points: Floats
    counts: Ints
    covers: Ids
    bounds: Floats  # The columns are south, west, north and east.


class _Merged(NamedTuple):
    """The last axis of each array runs over some points or groups of them."""

    sums: Floats
    counts: Ints
    lowest: Floats
    highest: Floats
    covers: Ints

    def reduced(self, starts: Ints) -> "_Merged":
        ways = np.add, np.add, np.minimum, np.maximum, np.maximum
        return _Merged._make(way.reduceat(column, starts, -1) for way, column in zip(ways, self, strict=True))


@dataclass(frozen=True)
class MapPoints:
    """These immutable points are the positions of some photos.

    A run of photos at one position is one point.
    """

    degrees: Floats = field(default_factory=lambda: np.empty((0, 2)))
    points: Floats = field(default_factory=lambda: np.empty((0, 2)))
    counts: Ints = field(default_factory=lambda: np.empty(0, int))
    # Each is a merit packed with a photo's id, so that the highest is the best cover.
    covers: Ints = field(default_factory=lambda: np.empty(0, int))
    route: Floats = field(default_factory=lambda: np.empty((0, 2)))  # It runs on past the date line.

    def clusters(self, cell: float) -> Clusters:
        """Group the points by a grid with cells of this size."""
        columns, rows = (self.points.T / cell).astype(np.int64)
        # Photos that follow each other are mostly in one cell, so merging those first leaves little to sort.
        starts = run_starts(keys := columns * 2**31 + rows)
        sums = self.points.T * self.counts
        runs = _Merged(sums, self.counts, self.degrees.T, self.degrees.T, self.covers).reduced(starts)
        order = np.argsort(keys[starts], kind="stable")
        cells = _Merged._make(column[..., order] for column in runs).reduced(run_starts(keys[starts[order]]))
        bounds = np.vstack([cells.lowest, cells.highest]).T
        return Clusters((cells.sums / cells.counts).T, cells.counts, cells.covers.astype(np.uint32), bounds)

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
    merits = (
        2 * index.columns.rating + 20 * index.columns.cover.view(np.int8) + (index.names.names_in_photo > 0)
    )
    lat, lon = photos.lat[rows], photos.lon[rows]
    starts = np.flatnonzero(np.append(True, (lat[1:] != lat[:-1]) | (lon[1:] != lon[:-1])))
    covers = np.maximum.reduceat(pack(merits[rows], photos.ids[rows].astype(np.int64)), starts)
    degrees = np.array([lat[starts], lon[starts]])
    points = np.array(to_plane(*degrees)).T
    route = points[photos.timed[rows[starts]]] if with_route else np.empty((0, 2))
    route[:, 0] = np.unwrap(route[:, 0], period=1)
    return MapPoints(degrees.T, points, np.diff(starts, append=len(rows)), covers, route)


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
