"""A card is a picture with a title that leads to some photos."""

from typing import NamedTuple

from photodesk.model.photo import Box

NO_COVER = 0  # No photo has this id.


class Card(NamedTuple):
    title: str
    detail: str
    query: str
    cover: int  # An empty album has NO_COVER.
    box: Box | None = None  # This is the part of the cover to show, as displayed.
    highlights: tuple[int, ...] = ()
    is_memory: bool = False
    people: tuple[tuple[int, str], ...] = ()  # These are the ids and names of those whom the card is about.
    period: str = ""  # A card that is about some days gives them as the value of a date: term.


Shelves = dict[str, list[Card]]  # The keys are the shelves' headings.
