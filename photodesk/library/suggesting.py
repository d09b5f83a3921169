"""Suggested names, with the user's rejections left out."""

from typing import NamedTuple

from photodesk.catalog import people
from photodesk.engine.names.methods import METHODS
from photodesk.engine.names.suggest import Suggestions
from photodesk.library.state import State
from photodesk.model.arrays import Ints

DEFAULT_METHOD = "context"
METHOD_NAMES = tuple(METHODS)


class Suggestion(NamedTuple):
    name: str
    score: float
    reason: str


def for_rows(state: State, rows: Ints, method: str = DEFAULT_METHOD) -> Suggestions:
    photos = state.memory.photos
    rejected = [
        (int(photos.rows([photo])[0]), person)
        for photo, person in people.rejected(state.db, photos.ids[rows])
    ]
    return Suggestions(state.memory.index, rows, rejected, METHODS[method])


def suggest(state: State, photo: int, count: int = 5, method: str = DEFAULT_METHOD) -> list[Suggestion]:
    found, names = for_rows(state, state.memory.rows([photo]), method), state.memory.names
    return [Suggestion(names[p], float(found.scores[p]), found.why(p, names)) for p in found.best(count)]


def warm_up(state: State) -> None:
    """Build the PeopleRank graphs before the first key press needs them."""
    for rank in (state.memory.index.by_photo, state.memory.index.by_event):
        _ = rank.graph
