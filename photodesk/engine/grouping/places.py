"""The place tree: country > cluster > subcluster, named after towns."""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping.gazetteer import locate
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, Mask, distinct
from photodesk.model.capture import DAY
from photodesk.model.text import listed
from photodesk.model.towns import Towns

CLUSTER_KM = 30  # a day out from one base
SUBCLUSTER_KM = 2  # a walk
OVERLOADED_DAYS = 10  # a cluster photographed on more days than this is split
SPOT_KM = 0.2  # a house and its garden, as a phone sees them
SECOND_NAME_SHARE = 0.15
NO_COUNTRY = "Far from any town"
_CELLS_PER_DEGREE = 1000


@dataclass(frozen=True)
class Place:
    name: str
    parent: int  # -1 for a country


class PlaceTree:
    """Each located photo is in one leaf. The per-photo arrays hold -1 where there is no position."""

    def __init__(
        self, photos: Photos, towns: Callable[[], Towns], grown: tuple[list[Place], Ints] | None = None
    ) -> None:
        """`towns` is called only if some photo has a position. `grown` is another tree's places
        and levels."""
        self._photos, self._towns = photos, towns
        self.places: list[Place] = grown[0] if grown else []
        self.levels: Ints = grown[1] if grown else np.full((5, len(photos)), -1, np.int32)
        self.country, self.cluster, self.leaf, self.town, self._district = (
            self.levels[at, :] for at in range(5)
        )
        self.own = sys.maxsize
        self._numbers: dict[Place, int] = {}
        if not grown and len(rows := np.flatnonzero(photos.located)):
            self._grow(rows)
        self.own = len(self.places)  # from here on they are the user's

    def with_names(self, names: Mapping[tuple[float, float], str]) -> "PlaceTree":
        """The user's names for some positions. Each name is a leaf, with the photos taken around it."""
        photos = self._photos
        if not names or not len(rows := np.flatnonzero(photos.located)):
            return self
        tree = PlaceTree(photos, self._towns, (list(self.places), self.levels.copy()))
        numbers = {name: self.own + at for at, name in enumerate(sorted(set(names.values())))}
        tree.places += [Place(name, -1) for name in numbers]
        first, cell = _cells(photos, rows)
        found = nearest_spots(spots_of(photos, rows[first]), np.array(list(names)))[cell]
        tree.leaf[rows[found >= 0]] = np.array([numbers[name] for name in names.values()])[found[found >= 0]]
        return tree

    @cached_property
    def towns(self) -> list[int]:
        """Those in which some photo was taken."""
        return np.flatnonzero(np.bincount(self.town[self.town >= 0])).tolist()

    @cached_property
    def sizes(self) -> Ints:
        """How many photos each place holds."""
        levels = np.concatenate([self.country, self.cluster, self.leaf[self.leaf != self.cluster]])
        return np.bincount(levels[levels >= 0], minlength=len(self.places))

    def own_name(self, row: int) -> str:
        return self.places[self.leaf[row]].name if self.leaf[row] >= self.own else ""

    def label(self, place: int) -> str:
        """'Sintra, Lisbon and Sintra, Portugal': no two places share one."""
        name, parent = self.places[place].name, self.places[place].parent
        return name if parent < 0 else f"{name}, {self.label(parent)}"

    def within(self, places: list[int]) -> Mask:
        return np.isin(self.country, places) | np.isin(self.cluster, places) | np.isin(self.leaf, places)

    def town_label(self, town: int, region: bool = False) -> str:
        """'Lisbon, Portugal'."""
        towns = self._towns()
        middle = towns.regions[towns.region[town]] if region else ""
        return ", ".join(filter(None, [towns.names[town], middle, towns.countries[towns.country[town]]]))

    def describe(self, rows: Ints) -> str:
        """Name some photos by their one or two towns, weighted by photos and by population."""
        own = np.bincount(self.leaf[rows][self.leaf[rows] >= self.own])
        if own.sum() > np.count_nonzero(self.leaf[rows] >= 0) / 2:
            main = [place for place in np.argsort(-own)[:2] if own[place] >= SECOND_NAME_SHARE * own.max()]
            return listed([self.places[place].name for place in main])
        ids, photos = np.unique(self.town[rows][self.town[rows] >= 0], return_counts=True)
        if not len(ids):
            return ""
        towns = self._towns()
        weight = photos * np.log(towns.population[ids] + 10)
        best = np.argsort(-weight, kind="stable")[:2]
        best = best[weight[best] >= SECOND_NAME_SHARE * weight[best[0]]]
        best = best[np.argsort(-towns.population[ids[best]], kind="stable")]
        return listed(list(dict.fromkeys(towns.names[town] for town in ids[best])))

    def _grow(self, rows: Ints) -> None:
        towns = self._towns()
        first, cell = _cells(self._photos, rows)
        located = locate(towns, self._photos.lat[rows[first]], self._photos.lon[rows[first]])
        self.town[rows], self._district[rows] = located.town[cell], located.district[cell]
        country = np.where(self.town[rows] >= 0, towns.country[self.town[rows]], -1)
        for code in np.unique(country):
            members = rows[country == code]
            parent = self._add(towns.countries[code] if code >= 0 else NO_COUNTRY, -1)
            self.country[members] = parent
            for cluster in _clusters(self._photos, members, CLUSTER_KM):
                self._add_cluster(cluster, parent)

    def _add(self, name: str, parent: int) -> int:
        """Parts of one parent that come out with one name are one place."""
        place = Place(name, parent)
        if place not in self._numbers:
            self._numbers[place] = len(self.places)
            self.places.append(place)
        return self._numbers[place]

    def _add_cluster(self, rows: Ints, country: int) -> None:
        towns = self._towns()
        name = self.describe(rows) or _coordinates(self._centre(rows))
        if Place(name, country) in self._numbers:  # two Springfields
            region = towns.regions[towns.region[_commonest(self.town[rows])]]
            name = f"{name} ({region})" if region else name
        self.cluster[rows] = self.leaf[rows] = cluster = self._add(name, country)
        wall = self._photos.wall[rows]
        if len(np.unique(wall[~np.isnan(wall)] // DAY)) <= OVERLOADED_DAYS or self.town[rows[0]] < 0:
            return
        parts = list(_clusters(self._photos, rows, SUBCLUSTER_KM))
        districts = [_commonest(self._district[part]) for part in parts]
        uses = Counter(districts)
        for part, district in zip(parts, districts, strict=True) if len(parts) > 1 else ():
            side = self._side(part, district) if uses[district] > 1 or towns.names[district] == name else ""
            self.leaf[part] = self._add(towns.names[district] + side, cluster)

    def _centre(self, rows: Ints) -> Floats:
        total = self._photos.points[rows].sum(axis=0)
        return np.asarray(total / np.linalg.norm(total))

    def _side(self, rows: Ints, town: int) -> str:
        """Tell apart two parts of one town by where they lie from its centre."""
        towns = self._towns()
        lat, lon = geo.position(self._centre(rows))
        north = lat - towns.lat[town]
        east = ((lon - towns.lon[town] + 180) % 360 - 180) * np.cos(np.radians(lat))
        if np.radians(np.hypot(north, east)) * geo.EARTH_KM < SUBCLUSTER_KM / 2:
            return " (centre)"
        return (" (north)", " (east)", " (south)", " (west)")[
            round(np.arctan2(east, north) / (np.pi / 2)) % 4
        ]


def spots_of(photos: Photos, rows: Ints) -> Floats:
    """Latitude and longitude, to the 100 m or so at which places are named."""
    return (
        np.round(np.column_stack([photos.lat[rows], photos.lon[rows]]) * _CELLS_PER_DEGREE)
        / _CELLS_PER_DEGREE
    )


def nearest_spots(positions: Floats, spots: Floats) -> Ints:
    """The spot that each position belongs to, or -1."""
    found, points = np.full(len(positions), -1), geo.points(*spots.T).T
    for start in range(0, len(positions), 512):
        closeness = geo.points(*positions[start : start + 512].T) @ points
        found[start : start + 512] = np.where(
            closeness.max(axis=1) > geo.cosine(SPOT_KM), closeness.argmax(axis=1), -1
        )
    return found


def _commonest(values: Ints) -> int:
    each, counts = np.unique(values, return_counts=True)
    return int(each[counts.argmax()])


def _coordinates(point: Floats) -> str:
    lat, lon = geo.position(point)
    return f"{abs(lat):.1f}°{'N' if lat >= 0 else 'S'} {abs(lon):.1f}°{'E' if lon >= 0 else 'W'}"


def _cells(photos: Photos, rows: Ints) -> tuple[Ints, Ints]:
    """Bin positions to about 100 m. Gives each cell's first member and each member's cell."""
    key = np.round(photos.lat[rows] * _CELLS_PER_DEGREE) * 1e6 + np.round(
        photos.lon[rows] * _CELLS_PER_DEGREE
    )
    _, first, cell = np.unique(key, return_index=True, return_inverse=True)
    return first, cell


def _clusters(photos: Photos, rows: Ints, radius_km: float) -> Iterator[Ints]:
    """Split rows around the most visited spots. Unlike single linkage, a road trip cannot chain them."""
    first, cell = _cells(photos, rows)
    points = photos.points[rows[first]]
    # Days, not photos: one long burst must not outweigh home.
    day = np.nan_to_num(photos.wall[rows] // DAY).astype(np.int64)
    visits = np.bincount(distinct(cell * 2**24 + day % 2**24) // 2**24) + np.bincount(cell) / (len(rows) + 1)
    label = np.full(len(points), -1)
    closeness = np.full(len(points), geo.cosine(radius_km))
    for leader in np.argsort(-visits, kind="stable").tolist():
        if label[leader] < 0:
            cosine = points @ points[leader]
            nearer = cosine > closeness
            label[nearer], closeness[nearer] = leader, cosine[nearer]
    order = np.argsort(label[cell], kind="stable")
    parts = np.split(rows[order], np.flatnonzero(np.diff(label[cell][order])) + 1)
    yield from sorted(parts, key=len, reverse=True)
