"""A table row describes one photo of the data that an experiment runs on."""

from typing import NamedTuple

from photodesk.model.photo import Position


class TableRow(NamedTuple):
    photo: str
    taken: float | None
    position: Position | None
    album: str
    people: tuple[str, ...]
    keywords: tuple[str, ...] = ()
