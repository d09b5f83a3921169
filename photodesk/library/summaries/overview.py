"""The overview shows memories, this day in other years, the years and the trips, each by a small summary."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date

import numpy as np

from photodesk.engine.names.index import day_of_year
from photodesk.engine.names.suggest import best, sample
from photodesk.engine.summary.choosing import Picks, Weights, fill
from photodesk.engine.summary.pool import Pool
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries.cards import NO_COVER, Card, Shelves
from photodesk.library.queries.headings import trip_title
from photodesk.library.queries.kept_out import kept_out
from photodesk.library.summaries.memories import Memory, memories, memory_size
from photodesk.library.summaries.traits import eligible, gather
from photodesk.model.arrays import Floats, Ints, matches
from photodesk.model.capture import years
from photodesk.model.i18n import counted, tr
from photodesk.model.typed_periods import Period

HIGHLIGHTS = 2
_NOT_KEPT_OUT = "-is:keptout"
SAMPLE = 80  # Each card's pictures are chosen from about this many of its photos.


def overview(state: OpenLibrary, today: date) -> Shelves:
    """Return the shelves. No card pictures a photo that is kept out of memories."""
    index, photos = state.index, state.index.photos
    is_dated = ~np.isnan(photos.wall) & index.columns.listed
    unwelcome = kept_out(state)
    welcome = is_dated & ~unwelcome
    subjects = [
        *((tr("Memories"), _memory_card(index, each), each.rows) for each in memories(index, welcome, today)),
        *((tr("On this day"), *each) for each in _on_this_day(index, photos.where(welcome), today)),
        *((tr("Years"), *each) for each in _years(index, photos.where(is_dated))),
        *((tr("Trips"), *each) for each in _trips(index)),
    ]
    samples = [_sampled(index, rows[welcome[rows]]) for *_, rows in subjects]
    usable = eligible(state, photos.ids[np.concatenate([np.empty(0, int), *samples])])
    traits = gather(state, usable).traits if len(usable) else None
    shelves = defaultdict(list)
    for (shelf, card, rows), some in zip(subjects, samples, strict=True):
        at = matches(photos.rank[some], photos.rank[usable])[1]
        if not traits or not len(at):
            continue
        chosen = np.flatnonzero(index.columns.cover[usable[at]])[:1].tolist()
        picks = fill(Picks(Pool(traits.only(at)), chosen), 1 + HIGHLIGHTS, Weights(quality=3)).chosen
        cover, *highlights = photos.ids[usable[at[picks]]].tolist()
        count = memory_size(len(rows)) if card.is_memory else len(rows)
        detail = "  ·  ".join(filter(None, [card.detail, counted(count, "photo")]))
        if unwelcome.any():
            card = card._replace(query=f"{card.query} {_NOT_KEPT_OUT}")
        period = "" if card.people else _days_of(photos.wall[rows])
        shelves[shelf].append(
            card._replace(detail=detail, cover=cover, highlights=tuple(highlights), period=period)
        )
    return shelves


def _memory_card(index: LibraryIndex, memory: Memory) -> Card:
    people = tuple((person, index.people.names[person]) for person in memory.people)
    return Card(memory.title, memory.detail, memory.query, NO_COVER, is_memory=True, people=people)


def _on_this_day(index: LibraryIndex, rows: Ints, today: date) -> Iterator[tuple[Card, Ints]]:
    rows = rows[day_of_year(index.photos)[rows] == (today.month - 1) * 31 + today.day - 1]
    of_row = years(index.photos.wall[rows])
    for year in np.unique(of_row[of_row < today.year])[::-1].tolist():
        title, some = tr("{} ago", counted(today.year - year, "year")), rows[of_row == year]
        yield Card(title, index.places.describe(some), f"date:{year}-{today:%m-%d}", NO_COVER), some


def _years(index: LibraryIndex, rows: Ints) -> Iterator[tuple[Card, Ints]]:
    of_row = years(index.photos.wall[rows])
    for year in np.unique(of_row)[::-1].tolist():
        yield Card(str(year), "", f"date:{year}", NO_COVER), rows[of_row == year]


def _trips(index: LibraryIndex) -> Iterator[tuple[Card, Ints]]:
    for rows in index.events.trips[::-1]:
        yield Card(*trip_title(index, rows), f"trip:{index.photos.ids[rows].min()}", NO_COVER), rows


def _days_of(wall: Floats) -> str:
    return Period(float(np.nanmin(wall)), float(np.nanmax(wall)) + 1).value


def _sampled(index: LibraryIndex, rows: Ints) -> Ints:
    """Return the best rated of these rows and an even spread of the rest, in order of time."""
    merit = np.where(index.columns.cover[rows], 9.0, 0) + index.columns.rating[rows].astype(float)
    chosen = {*sample(len(rows), SAMPLE).tolist(), *best(merit, 10)}
    return rows[sorted(chosen)]
