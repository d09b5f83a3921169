"""A shot says when and where one photo of a simulated family was taken, and who is in it."""

from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from photodesk.model.photo import Position


class Scene(Enum):
    ROOM = auto()
    PARK = auto()
    TOWN = auto()
    BEACH = auto()
    HILLS = auto()
    SNOW = auto()


class Shot(NamedTuple):
    wall: datetime
    offset: int  # This is in minutes east of UTC.
    position: Position
    scene: Scene
    event: int
    people: tuple[int, ...]
