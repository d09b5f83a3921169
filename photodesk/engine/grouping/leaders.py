"""Leader clustering (Hartigan, "Clustering Algorithms", 1975) groups cells around the most visited ones.

A cell is a leader unless a more visited leader is within the radius, and every cell joins its nearest leader.
Unlike with single linkage, a road trip cannot chain two groups together.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping.cells import CELLS_PER_DEGREE, Cells
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Ints, Mask, distinct

_BLOCK = 512  # This many cells are looked through at once.
_CELL_KM = 0.2  # A cell's position can move this far when its photos change.
_ROUNDING = 1e-12  # Cosines that differ by less than this count as equal, so that ties always fall one way.


class Group(NamedTuple):
    leader: int
    cells: Ints
    photos: int


def split(cells: Cells, some: Ints, radius_km: float) -> list[Group]:
    """Group these cells, which must be in order of their keys, and return the largest group first."""
    points, band = cells.points.take(some, axis=0), np.round(cells.lat[some] * CELLS_PER_DEGREE)
    reach = np.degrees(radius_km / geo.EARTH_KM) * CELLS_PER_DEGREE + 1
    leader_of, closeness = np.full(len(some), -1), np.full(len(some), geo.cosine(radius_km))
    # Days count before photos, so that one long burst does not outweigh home.
    merit = cells.visits[some] * (cells.size[some].max() + 1) + cells.size[some]
    by_merit = np.sort((merit.max() - merit) * len(some) + np.arange(len(some))) % len(some)
    for start in range(0, len(some), _BLOCK):
        waiting = by_merit[start : start + _BLOCK]
        while len(waiting := waiting[leader_of[waiting] < 0]):
            leader = waiting[0]
            # Keys run from south to north, so only a slice of the cells can be within the radius.
            south, north = band.searchsorted([band[leader] - reach, band[leader] + reach]).tolist()
            cosine = points[south:north] @ points[leader]
            nearer = np.flatnonzero(cosine > closeness[south:north])
            leader_of[south + nearer], closeness[south + nearer] = leader, cosine[nearer] + _ROUNDING
    leaders, order = unpack(np.sort(pack(leader_of, np.arange(len(some)))))
    starts = np.flatnonzero(np.diff(leaders, prepend=-1))
    members, photos = np.split(some[order], starts[1:]), np.add.reduceat(cells.size[some[order]], starts)
    groups = map(Group, some[leaders[starts]].tolist(), members, photos.tolist())
    return sorted(groups, key=lambda group: -group.photos)


def regroup(
    cells: Cells, groups: Sequence[Group], touched: Mask, region: Ints, radius_km: float
) -> list[Group]:
    """Return the groups that `split` would now give for each region, after these cells have changed.

    Only the groups near those cells are split again. If that changes a leader, the groups near that
    leader are included too, until no leader at the edge changes.
    """
    leaders = np.array([group.leader for group in groups], int)
    # Every cell within the radius of a point has a leader within twice the radius of it.
    reach_km = 2 * (radius_km + _CELL_KM)
    affected = _near(cells, leaders, np.flatnonzero(touched), reach_km)
    while True:
        chosen = touched.copy()
        for at in np.flatnonzero(affected).tolist():
            chosen[groups[at].cells] = True
        some = cells.occupied(chosen)
        new = [
            group
            for each in distinct(region[some]).tolist()
            for group in split(cells, some[region[some] == each], radius_km)
        ]
        changed = np.setxor1d(leaders[affected], np.array([group.leader for group in new], int))
        more = _near(cells, leaders, changed, reach_km) & ~affected
        if not more.any():
            return [groups[at] for at in np.flatnonzero(~affected).tolist()] + new
        affected |= more


def _near(cells: Cells, some: Ints, others: Ints, km: float) -> Mask:
    """Return which of `some` cells are within this distance of any of the others."""
    found, points = np.zeros(len(some), bool), cells.points[some]
    for start in range(0, len(others), _BLOCK):
        cosines = points @ cells.points[others[start : start + _BLOCK]].T
        found |= (cosines > geo.cosine(km)).any(axis=1)
    return found
