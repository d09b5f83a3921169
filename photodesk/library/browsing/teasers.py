"""Cards that each lead to some photos."""

from typing import NamedTuple

from photodesk.model.photo import Box


class Teaser(NamedTuple):
    title: str
    detail: str
    query: str
    cover: int
    box: Box | None = None  # the part of the cover to show, as displayed
    highlights: tuple[int, ...] = ()


Shelves = dict[str, list[Teaser]]  # by heading
