"""A cluster is a group of cells that is named after its towns, and is divided into parts if it is busy."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping.cells import DAYS_KEPT, NO_DAY, Cells
from photodesk.engine.grouping.leaders import Group, split
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, distinct, ranks_within
from photodesk.model.text import listed
from photodesk.model.towns import Towns

CLUSTER_KM = 30  # A day out from one base stays within this distance.
SUBCLUSTER_KM = 2  # A walk stays within this distance.
OVERLOADED_DAYS = 10  # A cluster that was photographed on more days than this is split into parts.
SECOND_NAME_SHARE = 0.15  # A second town is named if it has this share of the first one's weight.


class Part(NamedTuple):
    cells: Ints
    district: str
    side: str  # A suffix such as " (north)" is used where the district's name alone would be ambiguous.
    shares_district: bool  # Another part of the same cluster has the same district.


class Cluster(NamedTuple):
    """A cluster follows from its cells alone, so it is kept for as long as none of them changes."""

    group: Group
    name: str
    region: str  # The region tells it from another cluster of the same name.
    exact_dates: frozenset[int]  # These are all of its days, or at least DAYS_KEPT of them.
    parts: list[Part]


def make_cluster(cells: Cells, group: Group, towns: Towns) -> Cluster:
    some = group.cells
    dates = frozenset(_first_days(cells.exact_dates, some).tolist())
    if cells.town[some[0]] < 0:
        return Cluster(group, _coordinates(cells.total[some].sum(axis=0)), "", dates, [])
    ids, photos = _totals(cells.town[some], cells.size[some])
    name, region = name_by_towns(towns, ids, photos), towns.regions[towns.region[ids[photos.argmax()]]]
    is_overloaded = len(_first_days(cells.dates, some)) > OVERLOADED_DAYS
    return Cluster(group, name, region, dates, _parts(cells, some, towns) if is_overloaded else [])


def _parts(cells: Cells, some: Ints, towns: Towns) -> list[Part]:
    groups = [group.cells for group in split(cells, some, SUBCLUSTER_KM)]
    if len(groups) == 1:
        return []
    members, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
    owner = np.repeat(np.arange(len(groups)), sizes)
    districts = _commonest(owner, cells.district[members], cells.size[members]).tolist()
    uses = Counter(districts)
    centres = np.add.reduceat(cells.total[members], np.cumsum(sizes) - sizes)
    sides = _sides(centres, np.array(districts), towns)
    return [
        Part(group, towns.names[district], side, uses[district] > 1)
        for group, district, side in zip(groups, districts, sides, strict=True)
    ]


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
