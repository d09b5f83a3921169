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


class Subject(NamedTuple):
    """This is what a card of the overview is about."""

    title: str
    detail: str
    query: str
    rows: Ints  # These are in order of time.
    people: tuple[int, ...] = ()


def memory_size(photo_count: int) -> int:
    """Return how many photos tell a memory, which should play for one to three minutes."""
    return min(max(round(1.5 * photo_count**0.5), 10), 40, photo_count)


def memories(index: LibraryIndex, welcome: Mask, today: date) -> list[Subject]:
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
    long = [trip for trip in trips(index, welcome) if len(trip.rows) >= FEWEST_PHOTOS]
    journeys = [trip for trip in long if _is_anniversary(index, trip, today)] + _turned(long, week)
    pairs = _pairs(index, welcome, _turned(people[:_MAIN_PEOPLE], week))
    kinds = (
        list({trip.query: trip for trip in journeys}.values())[:2],
        _past_years(index, welcome, today, week)[:1],
        [*_turned(children, week), *islice(_lives(index, welcome, _turned(grown, week)), 1)][:2],
        list(islice(pairs, 1)),
    )
    return [kind[turn] for turn in range(2) for kind in kinds if turn < len(kind)]


def _turned(items: list[T], week: int) -> list[T]:
    start = week % max(len(items), 1)
    return items[start:] + items[:start]


def trips(index: LibraryIndex, among: Mask) -> list[Subject]:
    """Return the trips that have some of these photos, with the latest first."""
    return [
        Subject(*trip_title(index, trip), f"trip:{index.photos.ids[trip].min()}", trip[among[trip]])
        for trip in index.events.trips[::-1]
        if among[trip].any()
    ]


def calendar_years(index: LibraryIndex, among: Mask) -> list[Subject]:
    rows = index.photos.where(among)
    of_row = years(index.photos.wall[rows])
    return [
        Subject(str(year), "", f"date:{year}", rows[of_row == year])
        for year in np.unique(of_row)[::-1].tolist()
    ]


def _is_anniversary(index: LibraryIndex, trip: Subject, today: date) -> bool:
    days = (today - wall_time(float(index.photos.wall[trip.rows[0]])).date()).days
    return days > 2 * _ANNIVERSARY_DAYS and (days + _ANNIVERSARY_DAYS) % 365.25 <= 2 * _ANNIVERSARY_DAYS


def _past_years(index: LibraryIndex, welcome: Mask, today: date, week: int) -> list[Subject]:
    is_past = index.photos.wall < parse_period(str(today.year))[0]
    past = [
        year._replace(title=tr("The year {}", year.title))
        for year in calendar_years(index, welcome & is_past)
        if len(year.rows) >= FEWEST_PHOTOS
    ]
    # In January, the year that has just ended is the one to look back on.
    return past if today.month == 1 else _turned(past, week)


def _children(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Subject]:
    for person in people:
        if born := index.people.facts(person).born:
            last_year = wall_time(parse_period(born)[0]).year + _GROWN_UP
            is_young = index.photos.wall < parse_period(str(last_year))[1]
            title = tr("{} growing up", index.people.names[person])
            for memory in _over_the_years(index, welcome & is_young, title, person):
                yield memory._replace(query=f"{memory.query} date:..{last_year}")


def _lives(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Subject]:
    for person in people:
        yield from _over_the_years(
            index, welcome, tr("{} over the years", index.people.names[person]), person
        )


def _pairs(index: LibraryIndex, welcome: Mask, people: list[int]) -> Iterator[Subject]:
    for person in people:
        for other in [friend for friend in index.names.by_photo.friends(person) if friend in people][:1]:
            title = tr("{0} and {1} over the years", index.people.names[person], index.people.names[other])
            yield from _over_the_years(index, welcome, title, person, other)


def _over_the_years(index: LibraryIndex, among: Mask, title: str, *people: int) -> Iterator[Subject]:
    """Yield the memory of the photos that show all of these people, if there are enough of them."""
    rows = index.photos.where(np.all([among, *(index.names.with_any([each]) for each in people)], axis=0))
    seen = np.unique(years(index.photos.wall[rows]))
    if len(rows) >= FEWEST_PHOTOS and len(seen) >= FEWEST_YEARS:
        terms = " ".join(term_text("person", index.people.names[person]) for person in people)
        yield Subject(title, f"{seen[0]}–{seen[-1]}", terms, rows, people)
