"""A card is a picture with a title that leads to some photos."""

from typing import NamedTuple

from photodesk.model.photo import Box


class Card(NamedTuple):
    title: str
    detail: str
    query: str
    cover: int
    box: Box | None = None  # This is the part of the cover to show, as displayed.
    highlights: tuple[int, ...] = ()


Shelves = dict[str, list[Card]]  # The keys are the shelves' headings.
