"""This module finds the town that a position is in (offline reverse geocoding)."""

from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.model.arrays import Floats, Ints
from photodesk.model.towns import Towns

FAR_KM = 100  # With no town this near, a position is at sea or in the wild.
_KM_PER_DEGREE = 111.0
_CHUNK = 512


class Located(NamedTuple):
    """Indices into the towns. They are -1 for a position that is far from any."""

    town: Ints  # This is what a visitor would call the place.
    district: Ints  # This is the nearest entry, which in a city is a quarter or a suburb.


def locate(towns: Towns, lat: Floats, lon: Floats) -> Located:
    found = Located(np.full(len(lat), -1), np.full(len(lat), -1))
    tile = np.floor(lat) * 1000 + np.floor(lon)
    order = np.argsort(tile, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(tile[order])) + 1):
        near = _around(towns, lat[members[0]], lon[members[0]]) if len(members) else members
        if not len(near):
            continue
        for start in range(0, len(members), _CHUNK):
            part = members[start : start + _CHUNK]
            found.town[part], found.district[part] = _choose(towns, near, geo.points(lat[part], lon[part]))
    return found


def _around(towns: Towns, lat: float, lon: float) -> Ints:
    """Return the towns that can be within FAR_KM of the one-degree tile that holds this position."""
    lat, lon = np.floor(lat) + 0.5, np.floor(lon) + 0.5
    margin = FAR_KM / _KM_PER_DEGREE
    first, last = np.searchsorted(towns.lat, np.array([lat - 0.5 - margin, lat + 0.5 + margin], np.float32))
    degrees_apart = abs((towns.lon[first:last] - lon + 180) % 360 - 180)
    narrowing = max(np.cos(np.radians(abs(lat) + 0.5 + margin)), 1e-3)
    return np.asarray(first + np.flatnonzero(degrees_apart <= 0.5 + margin / narrowing))


def _radius_km(population: Ints) -> Floats:
    """Estimate a town's radius: 2 km for 25,000 people, 9 km for a million and 23 km for ten million."""
    return np.asarray(0.037 * population**0.4)


def _choose(towns: Towns, near: Ints, points: Floats) -> Located:
    distance = geo.km(points @ geo.points(towns.lat[near], towns.lon[near]).T)
    district = near[distance.argmin(axis=1)]
    population = towns.population[near]
    beyond_edge = distance - _radius_km(population)
    # A city does not reach across a border.
    beyond_edge[towns.country[near] != towns.country[district][:, None]] = np.inf
    # Of the towns that cover the point the largest wins; with none, the one whose edge is nearest.
    town = near[np.where(beyond_edge <= 0, population, -beyond_edge).argmax(axis=1)]
    far = distance.min(axis=1) > FAR_KM
    return Located(np.where(far, -1, town), np.where(far, -1, district))
