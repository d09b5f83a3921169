"""The camera tells which part of the world is in sight."""

import math
from typing import NamedTuple

import numpy as np

from photodesk.model.area import Area, from_plane
from photodesk.model.arrays import Floats, Mask
from photodesk.model.photo import Position
from photodesk.ui.panes.map.tiles import SIDE

CLOSEST = 18
CLOSEST_FIT = 12


class Camera(NamedTuple):
    x: float = 0.5
    y: float = 0.45
    zoom: int = 0
    width: int = 1
    height: int = 1

    @property
    def world(self) -> int:
        """This is the width of the whole world in pixels."""
        return int(SIDE * 2**self.zoom)

    def to_screen(self, points: Floats, wrap: bool = True) -> Floats:
        """Each point goes to the copy of the world that is nearest to the middle."""
        apart = points - (self.x, self.y)
        if wrap:
            apart[..., 0] -= np.round(apart[..., 0])
        return np.asarray(apart * self.world + (self.width / 2, self.height / 2))

    def to_world(self, x: float, y: float) -> tuple[float, float]:
        return self.x + (x - self.width / 2) / self.world, self.y + (y - self.height / 2) / self.world

    def position(self, x: float, y: float) -> Position:
        return Position(*from_plane(*self.to_world(x, y)))

    def area(self, left: float, top: float, right: float, bottom: float) -> Area:
        (north, west), (south, east) = self.position(left, top), self.position(right, bottom)
        return Area(south, -180, north, 180) if right - left >= self.world else Area(south, west, north, east)

    def at(self, x: float, y: float) -> "Camera":
        edge = min(self.height / 2 / self.world, 0.5)
        return self._replace(x=x % 1, y=min(max(y, edge), 1 - edge))

    def moved(self, dx: float, dy: float) -> "Camera":
        return self.at(self.x + dx / self.world, self.y + dy / self.world)

    def zoomed(self, steps: int, x: float, y: float) -> "Camera":
        """Zoom so that what is under this pixel stays there."""
        closer = self._replace(zoom=min(max(self.zoom + steps, 0), CLOSEST))
        under = self.to_world(x, y)
        return closer._replace(x=under[0], y=under[1]).moved(self.width / 2 - x, self.height / 2 - y)

    def fitting(
        self, left: float, top: float, right: float, bottom: float, closest: int = CLOSEST_FIT
    ) -> "Camera":
        room = min(
            max(self.width - 70, 1) / max(right - left, 1e-9),
            max(self.height - 70, 1) / max(bottom - top, 1e-9),
        )
        zoom = min(max(math.floor(math.log2(room / SIDE)), 0), closest)
        return self._replace(zoom=zoom).at((left + right) / 2, (top + bottom) / 2)

    def sees(self, screen: Floats, margin: float) -> Mask:
        return np.asarray(
            ((screen > -margin) & (screen < (self.width + margin, self.height + margin))).all(axis=-1)
        )
