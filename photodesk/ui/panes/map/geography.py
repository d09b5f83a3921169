"""This module reads the coasts, borders and lakes, and cuts them to the size of a tile."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from photodesk.model.area import to_plane
from photodesk.model.arrays import Floats
from photodesk.model.resources import resource

Bounds = tuple[float, float, float, float]  # The order is left, top, right, bottom.


class Layer:
    def __init__(self, name: str) -> None:
        with np.load(resource("world.npz")) as world:
            lon, lat = np.cumsum(world[name], axis=1) / world["steps_a_degree"]
            self._ends = np.cumsum(lengths := world[f"{name}_lengths"])
        self._starts, self._points = self._ends - lengths, np.column_stack(to_plane(lat, lon))
        self._low, self._high = (
            edge.reduceat(self._points, self._starts) for edge in (np.minimum, np.maximum)
        )

    def lines(self, bounds: Bounds, smallest: float) -> Iterator[Floats]:
        """Yield the lines that may show within the bounds, from this copy of the world or its neighbours."""
        visible = (self._high - self._low).max(axis=1) > smallest
        for shift in np.array([[-1, 0], [0, 0], [1, 0]]):
            near = ((self._high + shift > bounds[:2]) & (self._low + shift < bounds[2:])).all(axis=1)
            for at in np.flatnonzero(near & visible).tolist():
                yield self._points[self._starts[at] : self._ends[at]] + shift


layer = cache(Layer)


def clipped(ring: Floats, bounds: Bounds) -> Floats:
    """Return the part of a polygon within the bounds, by the Sutherland-Hodgman algorithm."""
    for side, limit in enumerate(bounds):
        depth = (ring[:, side % 2] - limit) * (1 if side < 2 else -1)
        if (inside := depth >= 0).all():
            continue
        leaving = np.flatnonzero(inside != np.roll(inside, -1))
        following = (leaving + 1) % len(ring)
        share = (depth[leaving] / (depth[leaving] - depth[following]))[:, None]
        crossings = ring[leaving] + share * (ring[following] - ring[leaving])
        ring = np.insert(ring[inside], np.cumsum(inside)[leaving], crossings, axis=0)
    return ring


def thinned(pixels: Floats) -> Floats:
    """Drop the points that fall on the same pixel as the one before."""
    return np.asarray(pixels[(np.diff(np.round(pixels), axis=0, prepend=np.inf) != 0).any(axis=1)])
