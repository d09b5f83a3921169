"""This module completes a query as it is typed."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.kinds import KINDS
from photodesk.model.capture import years
from photodesk.model.query import FIELDS, term_text
from photodesk.model.text import fold

MOST = 8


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
                "album": sorted(index.labels.album_names),
                "keyword": sorted({path[-1] for path in index.labels.keyword_branches}),
                "is": KINDS,
            }
            plain = {"camera": list(index.cameras.values()), "rating": ["5", "4..", "3..", "1..", "0"]}
            values = list(known.get(field, ())) or plain.get(field, [])
    yield from ((value, value) for value in values)
