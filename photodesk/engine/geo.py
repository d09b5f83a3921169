"""Distances on the globe. Points are unit vectors, so the poles and the date line need no care."""

import numpy as np

from photodesk.model.arrays import Floats
from photodesk.model.photo import Position

EARTH_KM = 6371.0


def points(lat: Floats, lon: Floats) -> Floats:
    """An unknown position becomes NaN, which is near to nothing."""
    lat, lon = np.radians(lat, dtype=float), np.radians(lon, dtype=float)
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=-1)


def position(point: Floats) -> Position:
    x, y, z = point
    return Position(float(np.degrees(np.arctan2(z, np.hypot(x, y)))), float(np.degrees(np.arctan2(y, x))))


def km(cosine: Floats) -> Floats:
    """The distance between points whose dot product this is."""
    return np.asarray(EARTH_KM * np.arccos(np.clip(cosine, -1, 1)))


def cosine(distance_km: float) -> float:
    return float(np.cos(distance_km / EARTH_KM))
