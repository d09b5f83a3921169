"""What kind of occasion each event was."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from photodesk.catalog import journal
from photodesk.catalog import photos as stored
from photodesk.engine.grouping.events import spread_in_events
from photodesk.engine.names.index import day_of_year
from photodesk.engine.names.suggest import sample
from photodesk.library import scenes
from photodesk.library.edits.grouping import event_rows
from photodesk.library.edits.questions import Option
from photodesk.library.memory import Memory, PhotoIds
from photodesk.library.state import State
from photodesk.model.arrays import Ints, Mask, position_in
from photodesk.model.change import Row, Table
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.resources import read_toml
from photodesk.model.text import fold, shown
from photodesk.model.words import tr

SAMPLE = 24
AGREEING = 0.4  # of an event's photos


class Occasion(NamedTuple):
    title: str
    parent: str = ""
    words: str = ""
    days: str = ""
    common: float = 1


@cache
def tree() -> dict[str, Occasion]:
    try:
        return {name: Occasion(**told) for name, told in read_toml("occasions.toml").items()}
    except TypeError as error:
        raise PhotodeskError(tr("occasions.toml cannot be used: {}.", cause(error))) from error


def number(name: str) -> int:
    return list(tree()).index(name) if name in tree() else -1


@cache
def _words() -> dict[str, int]:
    return {fold(word): at for at, occasion in enumerate(tree().values()) for word in occasion.words.split()}


def in_text(text: str) -> int:
    """A kind within another, such as a beach on a trip, goes before it."""
    found = [_words()[word] for word in re.findall(r"[^\W\d_]+", fold(text)) if word in _words()]
    return min(found, key=lambda at: not list(tree().values())[at].parent, default=-1)


def of_photos(state: State, rows: Ints, predicted: Ints) -> Ints:
    """The user's word first, then texts, the model's classes, dates and trips."""
    memory, found = state.memory, np.full(len(rows), -1)
    event = memory.event[rows]
    by_text = np.full(len(memory.photos), -1)
    captions = {
        text: memory.rows(ids)
        for text, ids in stored.by_text(state.db, "caption", memory.photos.ids[rows]).items()
    }
    folders = ((shown(folder.name), some) for folder, some in memory.folders.items())
    for text, some in (*folders, *memory.albums.items(), *memory.keywords.items(), *captions.items()):
        if (kind := in_text(text)) >= 0:
            by_text[some] = kind
    titled = {each: in_text(title) for each, title in memory.event_titles.items()}
    for source in (
        _lookup(chosen(state), event),
        _lookup(titled, event),
        spread_in_events(by_text[rows], event, AGREEING),
        spread_in_events(_from_model(predicted), event, AGREEING),
        spread_in_events(_by_date(memory, rows), event, AGREEING),
        np.where(memory.trip[rows] >= 0, number("travel"), -1),
    ):
        found = np.where(found >= 0, found, source)
    return found


def chosen(state: State) -> dict[int, int]:
    """By event."""
    memory, marks = state.memory, journal.rows_of(state.db, Table.EVENT_TYPES)
    events = memory.event[memory.photos.rows([photo for (photo,) in marks])].tolist()
    return {event: number(name) for event, (name,) in zip(events, marks.values(), strict=True) if event >= 0}


def title(state: State, event: int) -> str:
    """For an event that has none: its type, if the user has given it or the scene model is sure."""
    kind = chosen(state).get(event, -1)
    if kind < 0 and event >= 0 and scenes.scenes(state):
        rows = state.memory.events[event]
        predicted = _from_model(scenes.classes(state, rows[sample(len(rows), SAMPLE)])["occasion"])
        votes = np.bincount(predicted + 1, minlength=2)[1:]
        kind = int(votes.argmax()) if votes.max() > max(len(predicted) / 2, 2) else -1
    return list(tree().values())[kind].title if kind >= 0 else ""


def question(state: State, photos: PhotoIds, text: str) -> Iterator[Option]:
    def choose(name: str | None, state: State, photos: PhotoIds) -> None:
        memory = state.memory
        rows = event_rows(state, photos)
        wanted: dict[Row, Row | None] = dict.fromkeys((photo,) for photo in memory.photos.ids[rows].tolist())
        if name:
            wanted |= {
                (photo,): (name,)
                for photo in memory.photos.ids[
                    rows[np.unique(memory.event[rows], return_index=True)[1]]
                ].tolist()
            }
        state.edit(tr("Change the event's type"), state.changes(Table.EVENT_TYPES, wanted))

    wanted = fold(text).strip()
    rows = event_rows(state, photos[:1])
    kinds = of_photos(state, rows, scenes.classes(state, rows)["occasion"])
    now = int(np.bincount(kinds + 1).argmax()) - 1
    for name, occasion in sorted(
        tree().items(), key=lambda item: (not fold(item[1].title).startswith(wanted), number(item[0]) != now)
    ):
        if wanted in fold(f"{occasion.title} {occasion.words}"):
            above = tree()[occasion.parent].title if occasion.parent in tree() else ""
            yield Option(
                occasion.title,
                tr("its type now") if number(name) == now else above,
                partial(choose, name),
            )
    if wanted in "automatic":
        yield Option(tr("Automatic"), "", partial(choose, None))


def _from_model(predicted: Ints) -> Ints:
    return np.asarray(np.array([*map(number, scenes.prompts()["occasion"]), -1])[predicted])


def _lookup(by_event: dict[int, int], event: Ints) -> Ints:
    return np.asarray(
        np.append(list(by_event.values()), -1).astype(int)[position_in(np.array(list(by_event), int), event)]
    )


def _by_date(memory: Memory, rows: Ints) -> Ints:
    day, found = day_of_year(memory.photos.only(rows)), np.full(len(rows), -1)

    def on(month_day: str) -> Mask:
        month, date = map(int, month_day.split("-"))
        return np.asarray(day == (month - 1) * 31 + date - 1)

    for at, occasion in enumerate(tree().values()):
        for each in occasion.days.split():
            found[on(each)] = at
    for person, facts in memory.person_facts.items():
        if len(facts.born) == len("2000-01-01"):
            found[on(facts.born[5:]) & memory.index.by_photo.tally.has(rows, np.full(len(rows), person))] = (
                number("birthday")
            )
    return found
