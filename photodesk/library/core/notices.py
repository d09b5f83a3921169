"""The library sends these notices to its listeners. They arrive on the library's own threads."""

from dataclasses import dataclass
from typing import Literal

from photodesk.model.change import Table

Direction = Literal["do", "undo", "redo"]


@dataclass(frozen=True)
class Edited:
    label: str
    direction: Direction
    photos: list[int]
    tables: frozenset[Table] = frozenset()
    widespread: bool = False  # Other photos may have a new event, place or person's name too.


@dataclass(frozen=True)
class Reloaded:
    """Photos came or changed, and were grouped again."""


@dataclass(frozen=True)
class Damaged:
    """The database cannot be read in full."""


@dataclass(frozen=True)
class Analysed:
    """A model's results have changed, or the guesses made from them have."""


Notice = Edited | Reloaded | Damaged | Analysed
