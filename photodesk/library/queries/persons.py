"""This module computes what the window shows of one person, and of everyone."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.cards import Card, Shelves
from photodesk.library.queries.portraits import portraits
from photodesk.library.queries.typed_names import people_called
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Floats, Ints, members
from photodesk.model.capture import years
from photodesk.model.i18n import counted, tr
from photodesk.model.person import PersonFacts
from photodesk.model.query import parts, term_text, value_of

MOST_LISTED = 4
MOST_LIKELY = 8
IN_GRAPH = 40


class Profile(NamedTuple):
    person: int
    card: Card
    facts: PersonFacts
    places: list[str]
    companions: list[str]
    likely: list[int]  # These are the likeliest of the photos that they are probably also in.


class PeopleGraph(NamedTuple):
    """This graph shows who appears with whom."""

    people: list[Card]
    photos: Ints
    points: Floats  # They lie within the unit square.
    links: list[tuple[int, int, int]]  # Each has two positions in `people` and a count of shared photos.


def person_in(state: OpenLibrary, query: str) -> int | None:
    """Return the one person whom this query is about, or None."""
    name = value_of(query, "person") or value_of(query, "maybe")
    found = people_called(state, name) if name and len(parts(query)) == 1 else []
    return found[0] if len(found) == 1 and state.index.people.listed_photos()[found[0]] else None


def profile(state: OpenLibrary, person: int) -> Profile:
    index, tree = state.index, state.index.places
    rows = index.photos.where(index.names.with_any([person]) & index.columns.listed)
    spots = Counter(tree.leaf[rows][tree.leaf[rows] >= 0].tolist())
    places = [tree.places[place].name for place, _ in spots.most_common(MOST_LISTED)]
    companions = [index.people.names[other] for other in index.names.by_photo.friends(person)]
    probabilities = suggesting.probable_photos(state, person, suggesting.PROBABLE)
    likely = index.photos.ids[suggesting.best_rows(index, probabilities, MOST_LIKELY)].tolist()
    [card] = _cards(state, {person: rows})
    return Profile(person, card, index.people.facts(person), places, companions[:MOST_LISTED], likely)


def everyone(state: OpenLibrary) -> tuple[Shelves, PeopleGraph]:
    """Return a card for each person, the most photographed first, and the graph of who appears with whom."""
    index, counts = state.index, state.index.people.listed_photos()
    rows, named = index.names.by_photo.people.entries()
    theirs = members(np.where(index.columns.listed[rows], named, -1))
    persons = sorted(
        (person for person in index.people.in_photos() if counts[person]), key=lambda person: -counts[person]
    )
    rows_of = {person: index.photos.by_time(rows[theirs[person]]) for person in persons}
    cards = dict(zip(persons, _cards(state, rows_of), strict=True))
    visible = [person for person in persons if not index.people.facts(person).hidden]
    hidden = [person for person in persons if index.people.facts(person).hidden]
    shelves = {
        title: [cards[p] for p in some]
        for title, some in ((tr("People"), visible), (tr("Hidden"), hidden))
        if some
    }
    drawn = visible[:IN_GRAPH]
    return shelves, PeopleGraph([cards[p] for p in drawn], counts[drawn], *index.names.by_photo.layout(drawn))


def _cards(state: OpenLibrary, rows_of: dict[int, Ints]) -> list[Card]:
    """Return a card for each person, given their rows in order of time."""
    index, covers, found = state.index, portraits(state, rows_of), []
    for person, rows in rows_of.items():
        wall = index.photos.wall[rows]
        dated = wall[~np.isnan(wall)]
        seen = dict.fromkeys(map(str, years(dated[[0, -1]]))) if len(dated) else {}
        detail = "  ·  ".join(filter(None, [counted(len(rows), "photo"), "–".join(seen)]))
        name = index.people.names[person]
        found.append(Card(name, detail, term_text("person", name), *covers[person]))
    return found
