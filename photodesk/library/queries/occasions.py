"""This module works out what kind of occasion each event was."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np

from photodesk.catalog import journal
from photodesk.catalog import photos as stored
from photodesk.engine.grouping.events import spread_in_events
from photodesk.engine.names.index import day_of_year
from photodesk.engine.names.suggest import sample
from photodesk.library.analysis import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.model.arrays import Ints, Mask, position_in
from photodesk.model.change import Table
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.resources import read_toml
from photodesk.model.text import fold, shown

SAMPLE = 24
AGREEING = 0.4  # A kind spreads to a whole event when this share of its photos has it.


class Occasion(NamedTuple):
    title: str
    parent: str = ""
    words: str = ""
    days: str = ""
    common: float = 1


@cache
def tree() -> dict[str, Occasion]:
    try:
        return {name: Occasion(**fields) for name, fields in read_toml("occasions.toml").items()}
    except TypeError as error:
        raise PhotodeskError(tr("occasions.toml cannot be used: {}.", cause(error))) from error


def number(name: str) -> int:
    return list(tree()).index(name) if name in tree() else -1


@cache
def _words() -> dict[str, int]:
    return {fold(word): at for at, occasion in enumerate(tree().values()) for word in occasion.words.split()}


def in_text(text: str) -> int:
    """Return the occasion that a text names, or -1. A narrower one wins, such as a beach over a trip."""
    found = [_words()[word] for word in re.findall(r"[^\W\d_]+", fold(text)) if word in _words()]
    return min(found, key=lambda at: not list(tree().values())[at].parent, default=-1)


def of_photos(state: OpenLibrary, rows: Ints, predicted: Ints) -> Ints:
    """Return each row's occasion, or -1. The user's choice wins, then texts, the model, dates and trips."""
    index, found = state.index, np.full(len(rows), -1)
    event = index.events.of_row[rows]
    by_text = np.full(len(index.photos), -1)
    captions = {
        text: index.rows(ids)
        for text, ids in stored.by_text(state.db, "caption", index.photos.ids[rows]).items()
    }
    folders = ((shown(folder.name), some) for folder, some in index.labels.folders.items())
    for text, some in (
        *folders,
        *index.labels.albums.items(),
        *((" ".join(path), rows) for path, rows in index.labels.keywords.items()),
        *captions.items(),
    ):
        if (kind := in_text(text)) >= 0:
            by_text[some] = kind
    titled = {each: in_text(title) for each, title in index.events.titles.items()}
    for source in (
        _lookup(chosen(state), event),
        _lookup(titled, event),
        spread_in_events(by_text[rows], event, AGREEING),
        spread_in_events(_from_model(predicted), event, AGREEING),
        spread_in_events(_by_date(index, rows), event, AGREEING),
        np.where(index.events.trip_of_row[rows] >= 0, number("travel"), -1),
    ):
        found = np.where(found >= 0, found, source)
    return found


def chosen(state: OpenLibrary) -> dict[int, int]:
    """Return the occasion that the user has chosen for each event that has one."""
    index, marks = state.index, journal.rows_of(state.db, Table.EVENT_TYPES)
    events = index.events.of_row[index.photos.rows([photo for (photo,) in marks])].tolist()
    return {event: number(name) for event, (name,) in zip(events, marks.values(), strict=True) if event >= 0}


def title(state: OpenLibrary, event: int) -> str:
    """Return a title for an untitled event: its occasion, if the user chose it or the scene model is sure."""
    kind = chosen(state).get(event, -1)
    if kind < 0 and event >= 0 and scenes.scenes(state):
        rows = state.index.events.rows(event)
        predicted = _from_model(scenes.classes(state, rows[sample(len(rows), SAMPLE)])["occasion"])
        votes = np.bincount(predicted + 1, minlength=2)[1:]
        kind = int(votes.argmax()) if votes.max() > max(len(predicted) / 2, 2) else -1
    return list(tree().values())[kind].title if kind >= 0 else ""


def _from_model(predicted: Ints) -> Ints:
    return np.asarray(np.array([*map(number, scenes.prompts()["occasion"]), -1])[predicted])


def _lookup(by_event: dict[int, int], event: Ints) -> Ints:
    return np.asarray(
        np.append(list(by_event.values()), -1).astype(int)[position_in(np.array(list(by_event), int), event)]
    )


def _by_date(index: LibraryIndex, rows: Ints) -> Ints:
    day, found = day_of_year(index.photos.only(rows)), np.full(len(rows), -1)

    def on(month_day: str) -> Mask:
        month, date = map(int, month_day.split("-"))
        return np.asarray(day == (month - 1) * 31 + date - 1)

    for at, occasion in enumerate(tree().values()):
        for each in occasion.days.split():
            found[on(each)] = at
    for person, facts in index.people.with_facts.items():
        if len(facts.born) == len("2000-01-01"):
            is_named = index.names.by_photo.people.has(rows, np.full(len(rows), person))
            found[on(facts.born[5:]) & is_named] = number("birthday")
    return found
