"""The place tree: country > cluster > part, with the places that the user has named beside them."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.engine.grouping import clusters, leaders
from photodesk.engine.grouping.cells import Cells, spots_at
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Arrays, Floats, Ints, Mask, distinct, grown, segment_sum
from photodesk.model.caching import clear_cached
from photodesk.model.text import listed
from photodesk.model.towns import Towns

SPOT_KM = 0.2  # A house and its garden are this large, as a phone's GPS sees them.
AWAY_DAYS = 14  # A place that was photographed on at most this many days is somewhere away from home.
NO_COUNTRY = "Far from any town"
_BLOCK = 512  # This many positions are compared with all spots at once.


class Place(NamedTuple):
    name: str
    parent: int  # A country, and a place that the user has named, have -1.


class Regrouped(NamedTuple):
    """These are the rows of the photos whose cells an update has moved elsewhere in the tree."""

    by_cluster: Ints  # `cluster_keys` gives another answer for these.
    by_leaf: Ints  # `leaf_keys` gives another answer for these.


class PlaceTree:
    """Each photo with a position is in one leaf. The arrays by row hold -1 for the others.

    A place's number is its position in `places`, which any update may change. Whatever keeps counts by
    place uses its key instead, which is the number of its oldest cell.
    """

    def __init__(self, photos: Photos, towns: Callable[[], Towns], saved: Arrays | None = None) -> None:
        """`towns` is called only if some photo has a position, because loading them takes time."""
        self._towns = towns
        self._cells = Cells(photos, towns, saved)
        self._clusters: list[clusters.Cluster] = []
        self._country: Ints = np.empty(0, np.int64)  # This is each cell's country in the gazetteer.
        self._spots: Floats = np.empty((0, 2))
        self._spot_names: list[str] = []
        self._spot_of_cell: Ints = np.full(len(self._cells), -1)
        self._automatic: list[Place] = []
        # The three rows hold each cell's country, cluster and automatic leaf.
        self._levels: Ints = np.empty((3, 0), np.int64)
        self._is_away: Mask = np.empty(0, bool)
        if saved:
            self._automatic = list(map(Place, saved["names"].tolist(), saved["parents"].tolist()))
            self._levels, self._is_away = saved["levels"], saved["away"]
        self._cluster_key, self._leaf_key = _keys(self._levels[1]), _keys(self._levels[2])
        self._lay_own_places_over()
        if not saved:
            self.update(np.arange(len(photos)))

    def arrays(self) -> Arrays:
        """Return what the constructor needs to make the automatic places again."""
        return self._cells.arrays() | {
            "names": np.array([place.name for place in self._automatic], str),
            "parents": np.array([place.parent for place in self._automatic], int),
            "levels": self._levels,
            "away": self._is_away,
        }

    def prepare(self) -> None:
        """Build now what the first change would otherwise wait for."""
        self._recluster(np.zeros(len(self._cells), bool))

    def update(self, rows: Ints) -> Regrouped:
        """Take in the new times and positions of these rows."""
        cells = self._cells
        touched = cells.update(rows)
        if len(rows):
            clear_cached(self)
        if not touched.any():
            return Regrouped(rows[:0], rows[:0])
        keys, away = grown(self._cluster_key, len(cells), -1), grown(self._is_away, len(cells), False)
        self._recluster(touched)
        self._number_places()
        self._cluster_key = _keys(self._levels[1])
        self._spot_of_cell = grown(self._spot_of_cell, len(cells), -1)
        self._spot_of_cell[touched] = self._nearest_spots(np.flatnonzero(touched))
        reclustered = cells.rows_in((keys != self._cluster_key) | (away != self._is_away))
        return Regrouped(reclustered, self._lay_own_places_over())

    def name_spots(self, names: Mapping[tuple[float, float], str]) -> Ints:
        """Take in all of the user's names for positions. Return the rows whose leaf key has changed.

        Each name is a leaf, which holds the photos taken around its positions.
        """
        self._spots, self._spot_names = np.array(list(names)).reshape(-1, 2), list(names.values())
        self._spot_of_cell = self._nearest_spots(np.arange(len(self._cells)))
        clear_cached(self)
        return self._lay_own_places_over()

    def cluster_keys(self, rows: Ints) -> tuple[Ints, Mask]:
        """Return the key of each photo's cluster, and whether that is somewhere away from home."""
        cell = self._cells.of_row[rows]
        return np.append(self._cluster_key, -1)[cell], np.append(self._is_away, False)[cell]

    def leaf_keys(self, rows: Ints) -> Ints:
        return np.append(self._leaf_key, -1)[self._cells.of_row[rows]]

    @cached_property
    def country(self) -> Ints:
        return self._by_row(self._levels[0])

    @cached_property
    def cluster(self) -> Ints:
        return self._by_row(self._levels[1])

    @cached_property
    def leaf(self) -> Ints:
        return self._by_row(self._leaf)

    @cached_property
    def town(self) -> Ints:
        return self._by_row(self._cells.town)

    @cached_property
    def towns(self) -> list[int]:
        """The towns in which some photo was taken."""
        cells = self._cells
        return list(distinct(cells.town[(cells.size > 0) & (cells.town >= 0)]).tolist())

    @cached_property
    def sizes(self) -> Ints:
        """How many photos each place holds."""
        country, cluster, _ = self._levels
        places = np.concatenate([country, cluster, np.where(self._leaf != cluster, self._leaf, -1)])
        return segment_sum(places + 1, np.tile(self._cells.size, 3), len(self.places) + 1)[1:].astype(int)

    def own_name(self, row: int) -> str:
        """Return the user's name for where a photo was taken, or an empty text."""
        return self.places[self.leaf[row]].name if self.leaf[row] >= self.own else ""

    def label(self, place: int) -> str:
        """Return a name that no other place has, such as 'Sintra, Lisbon and Sintra, Portugal'."""
        name, parent = self.places[place]
        return name if parent < 0 else f"{name}, {self.label(parent)}"

    def within(self, places: list[int]) -> Mask:
        country, cluster, _ = self._levels
        inside = np.isin(country, places) | np.isin(cluster, places) | np.isin(self._leaf, places)
        return np.append(inside, False)[self._cells.of_row]

    def town_label(self, town: int, region: bool = False) -> str:
        """Return a town's name with its country, such as 'Lisbon, Portugal'."""
        towns = self._towns()
        middle = towns.regions[towns.region[town]] if region else ""
        return ", ".join(filter(None, [towns.names[town], middle, towns.countries[towns.country[town]]]))

    def describe(self, rows: Ints) -> str:
        """Name where some photos were taken: by the user's places if most are in those, or else by towns."""
        leaf, town = self.leaf[rows], self.town[rows]
        own = np.bincount(leaf[leaf >= self.own])
        if own.sum() > np.count_nonzero(leaf >= 0) / 2:
            least = clusters.SECOND_NAME_SHARE * own.max()
            return listed([self.places[place].name for place in np.argsort(-own)[:2] if own[place] >= least])
        ids, photos = np.unique(town[town >= 0], return_counts=True)
        return clusters.name_by_towns(self._towns(), ids, photos) if len(ids) else ""

    def _by_row(self, by_cell: Ints) -> Ints:
        return np.append(by_cell, -1).astype(np.int32)[self._cells.of_row]

    def _recluster(self, touched: Mask) -> None:
        """Cluster again around the touched cells, and keep each cluster whose cells have not changed."""
        cells = self._cells
        if not self._clusters:
            touched = cells.size > 0  # A snapshot does not hold the clusters, so all of them are found now.
        if not touched.any():
            return
        towns, before = self._towns(), {cluster.group.leader: cluster for cluster in self._clusters}
        self._country = grown(self._country, len(cells), -1)
        self._country[touched] = np.where(cells.town[touched] >= 0, towns.country[cells.town[touched]], -1)

        def cluster_of(group: leaders.Group) -> clusters.Cluster:
            old = before.get(group.leader)
            if old and old.group is group:
                return old
            if old and np.array_equal(old.group.cells, group.cells) and not touched[group.cells].any():
                return old
            return clusters.make_cluster(cells, group, towns)

        groups = [cluster.group for cluster in self._clusters]
        groups = leaders.regroup(cells, groups, touched, self._country, clusters.CLUSTER_KM)
        heads, photos = [group.leader for group in groups], np.array([group.photos for group in groups])
        order = np.lexsort((cells.numbering.keys[heads], -photos, self._country[heads]))
        self._clusters = [cluster_of(groups[at]) for at in order.tolist()]

    def _number_places(self) -> None:
        numbers: dict[Place, int] = {}
        dates: dict[int, frozenset[int]] = {}

        def number(name: str, parent: int) -> int:
            """Parts of one parent that come out with one name are one place."""
            return numbers.setdefault(Place(name, parent), len(numbers))

        self._levels = levels = np.full((3, len(self._cells)), -1)
        for cluster in self._clusters:
            code, cells = self._country[cluster.group.leader], cluster.group.cells
            country = number(self._towns().countries[code] if code >= 0 else NO_COUNTRY, -1)
            name = cluster.name
            if Place(name, country) in numbers and cluster.region:  # A country can have two Springfields.
                name = f"{name} ({cluster.region})"
            parent = number(name, country)
            levels[0][cells] = country
            levels[1][cells] = levels[2][cells] = parent
            dates[parent] = dates.get(parent, frozenset()) | cluster.exact_dates
            for part in cluster.parts:
                side = part.side if part.shares_district or part.district == name else ""
                levels[2][part.cells] = number(part.district + side, parent)
        self._automatic = list(numbers)
        self._is_away = np.isin(levels[1], [each for each, days in dates.items() if len(days) <= AWAY_DAYS])

    def _lay_own_places_over(self) -> Ints:
        """Put the cells around the user's spots in the user's places. Return the rows with a new leaf key."""
        self.own = len(self._automatic)  # The places from this number on are the user's.
        names = sorted(set(self._spot_names)) if self._automatic else []
        self.places = self._automatic + [Place(name, -1) for name in names]
        self._leaf = self._levels[2].copy()
        if names:
            numbers = {name: number for number, name in enumerate(names, self.own)}
            named = (self._spot_of_cell >= 0) & (self._leaf >= 0)
            self._leaf[named] = np.array([numbers[name] for name in self._spot_names])[
                self._spot_of_cell[named]
            ]
        keys = _keys(self._leaf)
        before, self._leaf_key = grown(self._leaf_key, len(keys), -1), keys
        return self._cells.rows_in(before != keys)

    def _nearest_spots(self, some: Ints) -> Ints:
        """Return the user's spot that each of these cells belongs to, or -1."""
        found, spots = np.full(len(some), -1), geo.points(*self._spots.T).T
        if not len(self._spots):
            return found
        middles = spots_at(np.column_stack([self._cells.lat[some], self._cells.lon[some]]))
        for start in range(0, len(some), _BLOCK):
            closeness = geo.points(*middles[start : start + _BLOCK].T) @ spots
            is_near = closeness.max(axis=1) > geo.cosine(SPOT_KM)
            found[start : start + _BLOCK] = np.where(is_near, closeness.argmax(axis=1), -1)
        return found


def _keys(place_of_cell: Ints) -> Ints:
    """Return, for each cell, the lowest cell of its place, or -1 if it has no place."""
    lowest = np.full(place_of_cell.max(initial=-1) + 2, len(place_of_cell))
    np.minimum.at(lowest, place_of_cell, np.arange(len(place_of_cell)))
    lowest[-1] = -1
    return np.asarray(lowest[place_of_cell])
