"""What the window shows of one person, and of everyone."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from photodesk.catalog import people
from photodesk.catalog import photos as stored
from photodesk.engine.faces.likeness import GOOD
from photodesk.engine.names.learned import SURE
from photodesk.engine.names.suggest import best
from photodesk.library import suggesting
from photodesk.library.browsing.search import people_called
from photodesk.library.browsing.teasers import Shelves, Teaser
from photodesk.library.faces.recognition import recognition
from photodesk.library.state import State
from photodesk.model.arrays import Floats, Ints, matches, members
from photodesk.model.capture import years
from photodesk.model.person import PersonFacts
from photodesk.model.photo import Box
from photodesk.model.query import parts, term_text, value_of
from photodesk.model.words import counted, tr

MOST_LISTED = 4
MOST_LIKELY = 8
IN_GRAPH = 40
_COVER_CANDIDATES = 30


class Profile(NamedTuple):
    person: int
    teaser: Teaser
    facts: PersonFacts
    places: list[str]
    companions: list[str]
    likely: list[int]  # the first of the photos that they are probably also in
    likely_count: int


class Web(NamedTuple):
    """Who appears with whom."""

    people: list[Teaser]
    photos: Ints
    points: Floats  # within the unit square
    links: list[tuple[int, int, int]]  # two positions in `people`, and the photos they share


def person_in(state: State, query: str) -> int | None:
    """The one person whom this query is about."""
    name = value_of(query, "person") or value_of(query, "maybe")
    found = people_called(state, name) if name and len(parts(query)) == 1 else []
    return found[0] if len(found) == 1 and state.memory.listed_photos_of_person()[found[0]] else None


def profile(state: State, person: int) -> Profile:
    memory, tree = state.memory, state.memory.places
    rows = np.flatnonzero(memory.index.by_photo.tally.with_any(np.array([person])) & memory.listed)
    spots = Counter(tree.leaf[rows][tree.leaf[rows] >= 0].tolist())
    places = [tree.places[place].name for place, _ in spots.most_common(MOST_LISTED)]
    companions = [memory.names[other] for other in memory.index.by_photo.friends(person)]
    chances = suggesting.probable_whereabouts(state, person)
    likely = memory.photos.ids[best(chances, MOST_LIKELY)].tolist()
    [teaser] = _teasers(state, {person: rows})
    count = int(np.count_nonzero(chances))
    return Profile(person, teaser, memory.facts(person), places, companions[:MOST_LISTED], likely, count)


def everyone(state: State) -> tuple[Shelves, Web]:
    """The most photographed first."""
    memory, counts = state.memory, state.memory.listed_photos_of_person()
    rows, named = memory.index.by_photo.tally.entries()
    theirs = members(np.where(memory.listed[rows], named, -1))
    persons = sorted(
        (person for person in memory.people() if counts[person]), key=lambda person: -counts[person]
    )
    teasers = dict(zip(persons, _teasers(state, {p: rows[theirs[p]] for p in persons}), strict=True))
    visible = [person for person in persons if not memory.facts(person).hidden]
    hidden = [person for person in persons if memory.facts(person).hidden]
    shelves = {
        title: [teasers[p] for p in some]
        for title, some in ((tr("People"), visible), (tr("Hidden"), hidden))
        if some
    }
    drawn = visible[:IN_GRAPH]
    return shelves, Web([teasers[p] for p in drawn], counts[drawn], *memory.index.by_photo.layout(drawn))


def _teasers(state: State, rows_of: dict[int, Ints]) -> list[Teaser]:
    memory, found = state.memory, []
    for person, rows in rows_of.items():
        wall = memory.photos.wall[rows]
        seen = (
            dict.fromkeys(map(str, years(wall[~np.isnan(wall)][[0, -1]]))) if (~np.isnan(wall)).any() else ()
        )
        detail = "  ·  ".join(filter(None, [counted(len(rows), "photo"), "–".join(seen)]))
        name = memory.names[person]
        found.append(Teaser(name, detail, term_text("person", name), *_cover(state, person, rows)))
    return found


def _cover(state: State, person: int, rows: Ints) -> tuple[int, Box | None]:
    """The chosen one, or else a well rated and recent photo of them alone, with a known face if any has."""
    memory = state.memory
    chosen = memory.photos.ids[rows] == memory.facts(person).cover
    order = np.lexsort((memory.rating[rows], -memory.index.names_in_photo[rows], chosen))[::-1]
    photos = memory.photos.ids[rows[order[: 1 if chosen.any() else _COVER_CANDIDATES]]].tolist()
    boxes = {photo: box for photo, who, box in people.boxes(state.db, photos) if who == person}
    if (found := recognition(state)) and (beliefs := found.beliefs):
        faces = matches(memory.rows(photos), found.faces.row)[1]
        theirs = faces[
            beliefs.claimed[faces] & (beliefs.person[faces] == person) & (beliefs.chance[faces] >= SURE)
        ]
        boxes = {
            photo: box
            for photo, box, _ in map(found.cell, theirs[found.faces.quality[theirs] >= GOOD].tolist())
        } | boxes
    if not boxes:
        return photos[0], None
    merit = np.sqrt([box.area for box in boxes.values()]).clip(max=0.25)
    if found and len(found.box):
        under = found.under(memory.rows(list(boxes)), np.array(list(boxes.values())))
        merit *= np.where(under >= 0, found.faces.quality[under] ** 2 * (1 - found.faces.stray[under]), 0.3)
    photo = list(boxes)[merit.argmax()]
    return photo, boxes[photo].turned(stored.details(state.db, [photo])[photo].turns)
