"""An area is a box on the globe, which may reach across the date line."""

from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats, Mask
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr


class Area(NamedTuple):
    south: float
    west: float
    north: float
    east: float

    @classmethod
    def parse(cls, text: str) -> "Area":
        try:
            south, west, north, east = map(float, text.split(","))
            if -90 <= south <= north <= 90 and abs(west) <= 180 and abs(east) <= 180:
                return cls(south, west, north, east)
        except ValueError:
            pass
        raise PhotodeskError(tr("area: takes south,west,north,east in degrees, not '{}'.", text))

    def __str__(self) -> str:
        return ",".join(f"{edge:.6f}".rstrip("0").rstrip(".") for edge in self)

    def holds(self, lat: Floats, lon: Floats) -> Mask:
        past_west, before_east = lon >= self.west, lon <= self.east
        across = past_west & before_east if self.west <= self.east else past_west | before_east
        return np.asarray((lat >= self.south) & (lat <= self.north) & across)


def to_plane(lat: Floats, lon: Floats) -> tuple[Floats, Floats]:
    """Project with Web Mercator, onto coordinates that run from 0 to 1 eastwards and southwards."""
    return lon / 360 + 0.5, 0.5 - np.arcsinh(np.tan(np.radians(np.clip(lat, -85.0511, 85.0511)))) / (
        2 * np.pi
    )


def from_plane(x: float, y: float) -> tuple[float, float]:
    return float(np.degrees(np.arctan(np.sinh((0.5 - y) * 2 * np.pi)))), x % 1 * 360 - 180
