"""This module completes a query as it is typed, and describes its pieces in words."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.search import KINDS, matching
from photodesk.library.queries.views import event_title, trip_title
from photodesk.model.capture import period_text, years
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.periods import parse_period
from photodesk.model.query import FIELDS, Not, Term, parse, term_text
from photodesk.model.text import fold, shown

MOST = 8
_PHRASES = {
    "is:toname": tr("To name"),
    "is:unnamed": tr("No names"),
    "-is:done": tr("Not done"),
    "is:duplicate": tr("Duplicates"),
}


class Completion(NamedTuple):
    title: str
    field: str
    text: str


def complete(state: OpenLibrary, field: str, typed: str) -> list[Completion]:
    """Return the values of this field, or of any field, that have a word which starts with the text."""
    wanted, found = fold(typed).strip(), []
    for kind in (
        [field] if field else ("person", "event", "album", "place", "keyword", "date", "is", "camera")
    ):
        if kind == "only":  # Its value is a list, of which only the last name is completed.
            lead = typed[: typed.rfind(",") + 1]
            last = wanted.rpartition(",")[2]
        else:
            lead, last = "", wanted
        for title, value in _values(state, kind):
            if f" {last}" in f" {fold(title)}":
                found.append(Completion(title, kind, term_text(kind, lead + value)))
    found.sort(key=lambda each: (fold(each.title) != wanted, not fold(each.title).startswith(wanted)))
    fields = [
        Completion(f"{name}:", "", f"{name}:") for name in FIELDS if not field and name.startswith(wanted)
    ]
    return list(dict.fromkeys(found))[: MOST - len(fields[:2])] + fields[:2]


def _values(state: OpenLibrary, field: str) -> Iterator[tuple[str, str]]:
    """Yield the title and the query value of everything that this field can search for."""
    index, tree = state.index, state.index.places
    match field:
        case "person" | "only" | "maybe":
            people = index.people.in_photos()
            values = [people[p] for p in sorted(people, key=lambda p: -index.names.photos_of_person[p])]
        case "place" | "trip":
            values = [place.name for n, place in enumerate(tree.places) if place.parent < 0 and tree.sizes[n]]
            values += map(tree.town_label, tree.towns)
        case "event":
            yield from (
                (title, str(index.events.ids[event])) for event, title in index.events.shown_titles.items()
            )
            return
        case "date":
            values = list(map(str, np.unique(years(index.photos.wall[~np.isnan(index.photos.wall)]))[::-1]))
        case _:
            known: dict[str, Iterable[str]] = {
                "album": index.labels.albums,
                "keyword": index.labels.keywords,
                "is": KINDS,
            }
            plain = {"camera": list(index.cameras.values()), "rating": ["5", "4..", "3..", "1..", "0"]}
            values = list(known.get(field, ())) or plain.get(field, [])
    yield from ((value, value) for value in values)


def describe(state: OpenLibrary, piece: str) -> tuple[str, str]:
    """Return the field of one piece of a query, and the words that describe it."""
    with suppress(PhotodeskError):
        query = parse(piece)
        term = query.part if isinstance(query, Not) else query
        if isinstance(term, Term):
            words = _words(state, term)
            return term.field, _PHRASES.get(piece) or (words if term is query else tr("Not {}", words))
    return "", piece


def _words(state: OpenLibrary, term: Term) -> str:
    index, value = state.index, term.value
    match term.field:
        case "event" | "trip" if value.isdigit() and len(rows := index.photos.where(matching(state, term))):
            return (event_title(state, rows) if term.field == "event" else trip_title(index, rows)).title
        case "date" if np.isfinite(period := parse_period(value)).all():
            return period_text(*period)
        case "area":
            return index.places.describe(np.flatnonzero(matching(state, term))) or tr("Map area")
        case "path":
            return shown(Path(value).name or value)
        case "camera":
            return tr("Camera {}", value)
        case "maybe":
            return tr("Probably {}", value)
        case "looks":
            return tr("Looks like {}", value)
        case "like":
            return tr("Like this photo")
        case "only":
            return tr("Only {}", value.replace(",", ", "))
        case "rating":
            return (
                tr("{} stars or more", value[0])
                if value.endswith("..")
                else tr("{} stars", value.replace("..", "–"))
            )
    return value.partition(", ")[0] if term.field == "place" else value
