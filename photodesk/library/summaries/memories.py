"""Memories are the stories that the overview offers unasked. They change from week to week."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple, TypeVar

import numpy as np

from photodesk.engine.names.suggest import best
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries.headings import trip_title
from photodesk.model.arrays import Ints, Mask
from photodesk.model.capture import wall_time, years
from photodesk.model.i18n import tr
from photodesk.model.periods import parse_period
from photodesk.model.query import term_text

T = TypeVar("T")

FEWEST_PHOTOS = 12
FEWEST_YEARS = 3
_ANNIVERSARY_DAYS = 10
_GROWN_UP = 18
_MAIN_PEOPLE = 8


class Memory(NamedTuple):
    title: str
    detail: str
    query: str
    rows: Ints  # These are in order of time.
    people: tuple[int, ...] = ()


def memory_size(photo_count: int) -> int:
    """Return how many photos tell a memory, which should play for one to three minutes."""
    return min(max(round(1.5 * photo_count**0.5), 10), 40, photo_count)


def memories(index: LibraryIndex, welcome: Mask, today: date) -> list[Memory]:
    """Return a few memories of each kind, made of the welcome photos, which must all have a date."""
    week = today.toordinal() // 7
    people = [
        person
        for person in best(
            index.names.photos_of_person.astype(float), _MAIN_PEOPLE + len(index.people.with_facts)
        )
        if not (index.people.facts(person).hidden or index.people.facts(person).kept_out)
    ]
    children = list(_children(index, welcome, people))
    grown = [person for person in people[:_MAIN_PEOPLE] if all((person,) != each.people for each in children)]
    trips = list(_trips(index, welcome))
    trips = [trip for trip in trips if _is_anniversary(index, trip, today)] + _turned(trips, week)
    pairs = _pairs(index, welcome, _turned(people[:_MAIN_PEOPLE], week))
    kinds = (
        list({trip.query: trip for trip in trips}.values())[:2],
        list(islice(_years(index, welcome, today, week), 1)),
        [*_turned(children, week), *islice(_lives(index, welcome, _turned(grown, week)), 1)][:2],
        list(islice(pairs, 1)),
    )
    return [kind[turn] for turn in range(2) for kind in kinds if turn < len(kind)]


def _turned(items: list[T], week: int) -> list[T]:
    start = week % max(len(items), 1)
    return items[start:] + items[:start]


def _trips(index: LibraryIndex, welcome: Mask) -> Iterator[Memory]:
    for trip in index.events.trips[::-1]:
        if len(rows := trip[welcome[trip]]) >= FEWEST_PHOTOS:
            yield Memory(*trip_title(index, rows), f"trip:{index.photos.ids[trip].min()}", rows)


def _is_anniversary(index: LibraryIndex, trip: Memory, today: date) -> bool:
    days = (today - wall_time(float(index.photos.wall[trip.rows[0]])).date()).days
    return days > 2 * _ANNIVERSARY_DAYS and (days + _ANNIVERSARY_DAYS) % 365.25 <= 2 * _ANNIVERSARY_DAYS


def _years(index: LibraryIndex, welcome: Mask, today: date, week: int) -> Iterator[Memory]:
    rows = index.photos.where(welcome)
    of_row = years(index.photos.wall[rows])
    values, counts = np.unique(of_row[of_row < today.year], return_counts=True)
    past = values[counts >= FEWEST_PHOTOS][::-1].tolist()
    # In January, the year that has just ended is the one to look back on.
    for year in past if today.month == 1 else _turned(past, week):
        yield Memory(tr("The year {}", str(year)), "", f"date:{year}", rows[of_row == year])


def _children(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Memory]:
    for person in people:
        if born := index.people.facts(person).born:
            last_year = wall_time(parse_period(born)[0]).year + _GROWN_UP
            is_young = index.photos.wall < parse_period(str(last_year))[1]
            title = tr("{} growing up", index.people.names[person])
            for memory in _over_the_years(index, welcome & is_young, title, person):
                yield memory._replace(query=f"{memory.query} date:..{last_year}")


def _lives(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Memory]:
    for person in people:
        yield from _over_the_years(
            index, welcome, tr("{} over the years", index.people.names[person]), person
        )


def _pairs(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Memory]:
    for person in people:
        for other in [friend for friend in index.names.by_photo.friends(person) if friend in people][:1]:
            title = tr("{0} and {1} over the years", index.people.names[person], index.people.names[other])
            yield from _over_the_years(index, welcome, title, person, other)


def _over_the_years(index: LibraryIndex, among: Mask, title: str, *people: int) -> Iterator[Memory]:
    """Yield the memory of the photos that show all of these people, if there are enough of them."""
    rows = index.photos.where(np.all([among, *(index.names.with_any([each]) for each in people)], axis=0))
    seen = np.unique(years(index.photos.wall[rows]))
    if len(rows) >= FEWEST_PHOTOS and len(seen) >= FEWEST_YEARS:
        terms = " ".join(term_text("person", index.people.names[person]) for person in people)
        yield Memory(title, f"{seen[0]}–{seen[-1]}", terms, rows, people)
