"""This module says how a search was read, piece by piece, and what else each piece could mean."""

from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.library.analysis import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.headings import event_title, trip_title
from photodesk.library.queries.plain_words import interpret
from photodesk.library.queries.readings import Vocabulary
from photodesk.library.queries.search import matching
from photodesk.library.queries.typed_names import people_called
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr
from photodesk.model.query import (
    AllOf,
    AnyOf,
    Not,
    Query,
    Term,
    conditions,
    is_plain,
    parse,
    parts,
    query_text,
    terms_in,
)
from photodesk.model.text import shown
from photodesk.model.typed_periods import describe_periods

KIND_TITLES = {
    "toname": tr("To name"),
    "unnamed": tr("No names"),
    "undated": tr("No date"),
    "unplaced": tr("No position"),
    "duplicate": tr("Duplicates"),
    "favourite": tr("Favourites"),
    "photo": tr("Photos"),
    "video": tr("Videos"),
    "live": tr("Live photos"),
    "raw": tr("RAW"),
    "screenshot": tr("Screenshots"),
    "document": tr("Documents"),
    "poor": tr("Poor shots"),
    "keptout": tr("Kept out of memories"),
    "lastimport": tr("Last import"),
}
_WORDED_FIELDS = ("", "word", "looks", "person", "place", "date")  # Their values are words as typed.


class Alternative(NamedTuple):
    """This is another piece that can take the place of one in the search."""

    title: str
    piece: str


def read_pieces(state: OpenLibrary, text: str) -> list[str]:
    """Return the pieces of a search that must all hold, with terms in place of its plain words."""
    query = parse(text)
    if not any(map(is_plain, terms_in(query))):
        return parts(text)
    return [query_text(part) for part in conditions(interpret(state, query))]


def describe(state: OpenLibrary, piece: str) -> tuple[str, str]:
    """Return the field of one piece of a query, and the words that describe it."""
    with suppress(PhotodeskError):
        query = interpret(state, parse(piece))
        fields = {term.field for term in terms_in(query)} - {"", "word"}
        return fields.pop() if len(fields) == 1 else "", _sentence(state, query)
    return "", piece


def other_readings(state: OpenLibrary, piece: str) -> list[Alternative]:
    """Return each of a piece's alternatives alone, what else its words could mean, and its opposite."""
    query = interpret(state, parse(piece))
    others: list[Query] = list(query.parts) if isinstance(query, AnyOf) else []
    for term in terms_in(query) if not isinstance(query, Not) else []:
        if term.field in _WORDED_FIELDS:
            others += [*Vocabulary(state).readings(term.value), Term("", term.value)]
            if scenes.can_search(state) and term.field not in ("person", "date"):
                others.append(Term("looks", term.value))
    found = []
    for other in dict.fromkeys(others):
        if other != query and (count := int(matching(state, other).sum())):
            found.append(
                Alternative(f"{_sentence(state, other)}  ·  {counted(count, 'photo')}", query_text(other))
            )
    opposite = query.part if isinstance(query, Not) else Not(query)
    return [*found, Alternative(_sentence(state, opposite), query_text(opposite))]


def _sentence(state: OpenLibrary, query: Query) -> str:
    match query:
        case Not(Term("is", "done")):
            return tr("Not done")
        case Not(part):
            return tr("Not {}", _sentence(state, part))
        case AllOf(some):
            return tr(" and ").join(_sentence(state, part) for part in some)
        case AnyOf(some):
            return tr(" or ").join(_sentence(state, part) for part in some)
    return _words(state, query)


def _words(state: OpenLibrary, term: Term) -> str:
    index, value = state.index, term.value
    match term.field:
        case "" | "word":
            return f"“{value}”"
        case "person" if len(people := people_called(state, value)) == 1:
            return index.people.names[people[0]]
        case "person":
            return value.title()
        case "place":
            return value.partition(", ")[0].title() if value.islower() else value.partition(", ")[0]
        case "event" | "trip" if value.isdigit() and len(rows := index.photos.where(matching(state, term))):
            return (event_title(state, rows) if term.field == "event" else trip_title(index, rows)).title
        case "date":
            return describe_periods(value, date.today())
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
            return _stars(value)
        case "is":
            return KIND_TITLES.get(value.lower(), value)
    return value


def _stars(value: str) -> str:
    low, dots, high = value.partition("..")
    if not dots:
        return counted(int(low), "star") if low.isdecimal() else value
    if not high:
        return tr("{} or more", _stars(low))
    return tr("{0}–{1} stars", low, high) if low else tr("{} or fewer", _stars(high))
