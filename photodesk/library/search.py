"""Finding the photos that match a query."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.library.naming import spelled_like
from photodesk.library.state import State
from photodesk.media.walk import canonical
from photodesk.model.arrays import Ints, Mask
from photodesk.model.errors import PhotodeskError
from photodesk.model.periods import parse_period
from photodesk.model.photo import REJECTED, Kind
from photodesk.model.query import AllOf, AnyOf, Not, Query, Term
from photodesk.model.text import fold, shown, tidy


def find(state: State, query: Query) -> Ints:
    """The ids of the matching photos, in order of capture."""
    return state.memory.photos.ids[matching(state, query)]


def matching(state: State, query: Query) -> Mask:
    match query:
        case Term(field, value):
            return _FIELDS[field](state, value)
        case Not(part):
            return ~matching(state, part)
        case AllOf(parts):
            found = ~_nothing(state)
            for part in parts:
                found &= matching(state, part)
        case AnyOf(parts):
            found = _nothing(state)
            for part in parts:
                found |= matching(state, part)
    return found


def _nothing(state: State) -> Mask:
    return np.zeros(len(state.memory.photos), bool)


def _just(state: State, photos: list[int]) -> Mask:
    return state.memory.mask(photos)


def _with_people(state: State, persons: list[int]) -> Mask:
    return state.memory.index.by_photo.tally.with_any(np.array(persons, int))


def _person(state: State, name: str) -> Mask:
    """The person of this whole name or, with none, those who have it as a part: Ada for Ada Byron."""
    words = f" {fold(tidy(name))} "
    partly = [person for person, known in state.memory.people().items() if words in f" {fold(known)} "]
    return _with_people(state, spelled_like(state, tidy(name)) or partly)


def _place(state: State, name: str) -> Mask:
    """A place by its full label or, with none, whatever lies in a town, region or country so named."""
    tree, wanted = state.memory.places, fold(tidy(name))
    if exact := [place for place in range(len(tree.places)) if fold(tree.label(place)) == wanted]:
        return tree.within(exact)
    towns = [t for t in np.unique(tree.town[tree.town >= 0]).tolist() if _names_town(state, t, wanted)]
    # "Lisbon and Sintra" is left to its towns, or Sintra would find all of Lisbon.
    parts = [
        number
        for number, place in enumerate(tree.places)
        if fold(place.name) == wanted or fold(place.name).startswith(f"{wanted} (")
    ]
    return np.isin(tree.town, towns) | tree.within(parts)


def _names_town(state: State, town: int, wanted: str) -> bool:
    labels = (fold(state.memory.places.town_label(town, region)) for region in (False, True))
    return any(f" {wanted}" in f" {label}" for label in labels)


def _date(state: State, text: str) -> Mask:
    start, end = parse_period(text)
    return (state.memory.photos.wall >= start) & (state.memory.photos.wall < end)


def _event(state: State, number: str) -> Mask:
    if not (number.isascii() and number.isdigit() and len(number) < 19):
        raise PhotodeskError(f"event: takes an event's number, not '{number}'.")
    events = state.memory.event[state.memory.rows([int(number)])]
    return np.isin(state.memory.event, events[events >= 0])


def _path(state: State, path: str) -> Mask:
    try:
        return _just(state, stored.under(state.db, canonical(Path(path))))
    except (OSError, ValueError):  # no file can have such a name
        return _nothing(state)


def _album(state: State, name: str) -> Mask:
    found = _nothing(state)
    for album, rows in state.memory.albums.items():
        found[rows] |= fold(album) == fold(tidy(name))
    return found


def _is(state: State, kind: str) -> Mask:
    memory = state.memory
    kinds = {
        "unnamed": memory.index.names_in_photo == 0,
        "done": memory.done.copy(),
        "rejected": memory.rating == REJECTED,
        "undated": np.isnan(memory.photos.wall),
        "missing": memory.missing.copy(),
        "archived": memory.archived.copy(),
        **{kind.value: memory.of_kind(kind) for kind in Kind},
    }
    if kind.lower() not in kinds:
        raise PhotodeskError(f"There is no 'is:{kind}'; use {', '.join('is:' + known for known in kinds)}.")
    return np.asarray(kinds[kind.lower()])


def _word(state: State, word: str) -> Mask:
    wanted = fold(tidy(word))
    persons = [person for person, name in state.memory.people().items() if wanted in fold(name)]
    found = (
        _with_people(state, persons) | _place(state, word) | _just(state, stored.mentioning(state.db, wanted))
    )
    for folder, rows in state.memory.folders.items():
        if wanted in fold(shown(folder.name)):
            found[rows] = True
    return found


_FIELDS: dict[str, Callable[[State, str], Mask]] = {
    "": _word,
    "person": _person,
    "place": _place,
    "date": _date,
    "event": _event,
    "album": _album,
    "path": _path,
    "is": _is,
}
