"""What the library tells its listeners. Notices arrive on the library's own threads."""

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
    widespread: bool = False  # other photos may have changed too, in event, place or a person's name


@dataclass(frozen=True)
class Reloaded:
    """Photos came or changed, and were grouped again."""


@dataclass(frozen=True)
class Damaged:
    """The database cannot be read in full."""


@dataclass(frozen=True)
class Analysed:
    """There are other findings, or other guesses from them."""


Notice = Edited | Reloaded | Damaged | Analysed
