"""This module measures distances on the globe.

Points are unit vectors, so the poles and the date line need no special care.
"""

import numpy as np

from photodesk.model.arrays import Floats
from photodesk.model.photo import Position

EARTH_KM = 6371.0


def points(lat: Floats, lon: Floats) -> Floats:
    """Turn degrees into unit vectors. An unknown position becomes NaN, which is within no distance."""
    lat, lon = np.radians(lat, dtype=float), np.radians(lon, dtype=float)
    return np.stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)], axis=-1)


def position(point: Floats) -> Position:
    x, y, z = point
    return Position(float(np.degrees(np.arctan2(z, np.hypot(x, y)))), float(np.degrees(np.arctan2(y, x))))


def km(cosine: Floats) -> Floats:
    """Return the great-circle distance between two points that have this dot product."""
    return np.asarray(EARTH_KM * np.arccos(np.clip(cosine, -1, 1)))


def cosine(distance_km: float) -> float:
    """Return the dot product of two points that lie this far apart."""
    return float(np.cos(distance_km / EARTH_KM))
