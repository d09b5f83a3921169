"""Dividing a country's cells into clusters and their parts, and naming those after towns."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping.cells import CELLS_PER_DEGREE, DAYS_KEPT, NO_DAY, Cells
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, distinct, ranks_within
from photodesk.model.text import listed
from photodesk.model.towns import Towns

CLUSTER_KM = 30  # a day out from one base
SUBCLUSTER_KM = 2  # a walk
OVERLOADED_DAYS = 10  # a cluster photographed on more days than this is split into parts
SECOND_NAME_SHARE = 0.15  # a second town is named if it has this share of the first one's weight
_BLOCK = 512  # how many candidates for leader are looked through at once


class Part(NamedTuple):
    cells: Ints
    district: str
    side: str  # such as " (north)", for where the district's name alone would be ambiguous
    shares_district: bool  # with another part of the same cluster


class Cluster(NamedTuple):
    """It follows from its cells alone, so it stands for as long as none of them changes."""

    cells: Ints
    name: str
    region: str  # tells it from another cluster of that name
    exact_dates: frozenset[int]  # all of its days, or at least DAYS_KEPT of them
    parts: list[Part]


def split(cells: Cells, some: Ints, radius_km: float) -> list[Ints]:
    """Group cells around the most visited ones (leader clustering), and return the largest group first.

    Unlike with single linkage, a road trip cannot chain two groups together. The cells must be in order of
    their keys, which is from south to north.
    """
    points, band = cells.points.take(some, axis=0), np.round(cells.lat[some] * CELLS_PER_DEGREE)
    reach = np.degrees(radius_km / geo.EARTH_KM) * CELLS_PER_DEGREE + 1
    label, closeness = np.full(len(some), -1), np.full(len(some), geo.cosine(radius_km))
    # Days count before photos, so that one long burst does not outweigh home.
    merit = cells.visits[some] * (cells.size.max() + 1) + cells.size[some]
    by_merit = np.sort((merit.max() - merit) * len(some) + np.arange(len(some))) % len(some)
    for start in range(0, len(some), _BLOCK):
        waiting = by_merit[start : start + _BLOCK]
        while len(waiting := waiting[label[waiting] < 0]):
            leader = waiting[0]
            south, north = band.searchsorted([band[leader] - reach, band[leader] + reach]).tolist()
            cosine = points[south:north] @ points[leader]
            nearer = np.flatnonzero(cosine > closeness[south:north])
            label[south + nearer], closeness[south + nearer] = leader, cosine[nearer]
    order = unpack(np.sort(pack(label, np.arange(len(some)))))[1]
    starts = np.flatnonzero(np.diff(label[order], prepend=-1))
    groups, photos = np.split(some[order], starts[1:]), np.add.reduceat(cells.size[some[order]], starts)
    return [groups[at] for at in np.argsort(-photos, kind="stable").tolist()]


def make_cluster(cells: Cells, some: Ints, towns: Towns) -> Cluster:
    dates = frozenset(_first_days(cells.exact_dates, some).tolist())
    if cells.town[some[0]] < 0:
        return Cluster(some, _coordinates(cells.total[some].sum(axis=0)), "", dates, [])
    ids, photos = _totals(cells.town[some], cells.size[some])
    name, region = name_by_towns(towns, ids, photos), towns.regions[towns.region[ids[photos.argmax()]]]
    if len(_first_days(cells.dates, some)) <= OVERLOADED_DAYS:
        return Cluster(some, name, region, dates, [])
    groups = split(cells, some, SUBCLUSTER_KM)
    if len(groups) == 1:
        return Cluster(some, name, region, dates, [])
    members, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
    owner = np.repeat(np.arange(len(groups)), sizes)
    districts = _commonest(owner, cells.district[members], cells.size[members]).tolist()
    uses = Counter(districts)
    centres = np.add.reduceat(cells.total[members], np.cumsum(sizes) - sizes)
    sides = _sides(centres, np.array(districts), towns)
    parts = [
        Part(group, towns.names[district], side, uses[district] > 1)
        for group, district, side in zip(groups, districts, sides, strict=True)
    ]
    return Cluster(some, name, region, dates, parts)


def name_by_towns(towns: Towns, ids: Ints, photos: Ints) -> str:
    """Name the one or two main towns, given the photos in each. Population adds to a town's weight."""
    weight = photos * np.log(towns.population[ids] + 10)
    best = np.argsort(-weight, kind="stable")[:2]
    best = best[weight[best] >= SECOND_NAME_SHARE * weight[best[0]]]
    best = best[np.argsort(-towns.population[ids[best]], kind="stable")]
    return listed(list(dict.fromkeys(towns.names[town] for town in ids[best])))


def _first_days(table: Ints, some: Ints) -> Ints:
    """Return all days of these cells, or else DAYS_KEPT of them."""
    if len(full := some[table[some, -1] != NO_DAY]):
        return np.asarray(table[full[0]])
    days = distinct(table[some].ravel())
    return np.asarray(days[days != NO_DAY][:DAYS_KEPT])


def _totals(values: Ints, weights: Ints) -> tuple[Ints, Ints]:
    each = distinct(values)
    return each, np.bincount(np.searchsorted(each, values), weights).astype(int)


def _commonest(owner: Ints, values: Ints, weights: Ints) -> Ints:
    """Return the value with the most weight for each owner, from 0."""
    pairs, totals = _totals(pack(owner, values), weights)
    owners, candidates = unpack(pairs)
    return np.asarray(candidates[ranks_within(owners, totals.astype(float)) == 0])


def _sides(centres: Floats, districts: Ints, towns: Towns) -> list[str]:
    """Say where each centre lies from the middle of its district."""
    x, y, z = centres.T
    lat, lon = np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x))
    north = lat - towns.lat[districts]
    east = ((lon - towns.lon[districts] + 180) % 360 - 180) * np.cos(np.radians(lat))
    is_central = np.radians(np.hypot(north, east)) * geo.EARTH_KM < SUBCLUSTER_KM / 2
    quarter = np.round(np.arctan2(east, north) / (np.pi / 2)).astype(int) % 4
    compass = np.array([" (north)", " (east)", " (south)", " (west)"])
    return list(np.where(is_central, " (centre)", compass[quarter]).tolist())


def _coordinates(point: Floats) -> str:
    lat, lon = geo.position(point)
    return f"{abs(lat):.1f}°{'N' if lat >= 0 else 'S'} {abs(lon):.1f}°{'E' if lon >= 0 else 'W'}"
