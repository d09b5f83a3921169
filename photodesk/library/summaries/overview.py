"""The overview shows memories, this day in other years, the years and the trips, each by a small summary."""

from collections import defaultdict
from datetime import date

import numpy as np

from photodesk.engine.names.index import day_of_year
from photodesk.engine.names.suggest import best, sample
from photodesk.engine.summary.choosing import Picks, Weights, fill
from photodesk.engine.summary.pool import Pool
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries.cards import Card, Shelves
from photodesk.library.queries.kept_out import kept_out
from photodesk.library.summaries.memories import Subject, calendar_years, memories, trips
from photodesk.library.summaries.traits import eligible, gather, may_be_picked
from photodesk.model.arrays import Floats, Ints, Mask, matches
from photodesk.model.i18n import counted, tr
from photodesk.model.typed_periods import Period

HIGHLIGHTS = 2
_MEMORIES = tr("Memories")
_NOT_KEPT_OUT = "-is:keptout"
SAMPLE = 80  # Each card's pictures are chosen from about this many of its photos.


def overview(state: OpenLibrary, today: date) -> Shelves:
    """Return the shelves. No card pictures, counts or leads to a photo that is kept out of memories."""
    index, photos = state.index, state.index.photos
    unwelcome = kept_out(state)
    welcome = ~np.isnan(photos.wall) & index.columns.listed & ~unwelcome
    by_shelf = {
        _MEMORIES: memories(index, welcome & may_be_picked(index), today),
        tr("On this day"): _on_this_day(index, welcome, today),
        tr("Years"): calendar_years(index, welcome),
        tr("Trips"): trips(index, welcome),
    }
    subjects = [(shelf, subject) for shelf, some in by_shelf.items() for subject in some]
    samples = [_sampled(index, subject.rows) for _, subject in subjects]
    usable = eligible(state, photos.ids[np.concatenate([np.empty(0, int), *samples])])
    traits = gather(state, usable).traits if len(usable) else None
    shelves = defaultdict(list)
    for (shelf, subject), some in zip(subjects, samples, strict=True):
        at = matches(photos.rank[some], photos.rank[usable])[1]
        if not traits or not len(at):
            continue
        chosen = np.flatnonzero(index.columns.cover[usable[at]])[:1].tolist()
        picks = fill(Picks(Pool(traits.only(at)), chosen), 1 + HIGHLIGHTS, Weights(quality=3)).chosen
        if unwelcome.any():
            subject = subject._replace(query=f"{subject.query} {_NOT_KEPT_OUT}")
        shelves[shelf].append(
            _card(index, subject, photos.ids[usable[at[picks]]].tolist(), shelf == _MEMORIES)
        )
    return shelves


def _card(index: LibraryIndex, subject: Subject, pictures: list[int], is_memory: bool) -> Card:
    amount = counted(len(subject.rows), "photo")
    details = [subject.detail, tr("the best of {}", amount) if is_memory else amount]
    return Card(
        subject.title,
        "  ·  ".join(filter(None, details)),
        subject.query,
        pictures[0],
        highlights=tuple(pictures[1:]),
        is_memory=is_memory,
        people=tuple((person, index.people.names[person]) for person in subject.people),
        period="" if subject.people else _days_of(index.photos.wall[subject.rows]),
    )


def _on_this_day(index: LibraryIndex, among: Mask, today: date) -> list[Subject]:
    is_today = day_of_year(index.photos) == (today.month - 1) * 31 + today.day - 1
    return [
        Subject(
            tr("{} ago", counted(ago, "year")), index.places.describe(rows), f"{query}-{today:%m-%d}", rows
        )
        for year, _, query, rows, _ in calendar_years(index, among & is_today)
        if (ago := today.year - int(year)) > 0
    ]


def _days_of(wall: Floats) -> str:
    return Period(float(np.nanmin(wall)), float(np.nanmax(wall)) + 1).value


def _sampled(index: LibraryIndex, rows: Ints) -> Ints:
    """Return the best rated of these rows and an even spread of the rest, in order of time."""
    merit = np.where(index.columns.cover[rows], 9.0, 0) + index.columns.rating[rows].astype(float)
    chosen = {*sample(len(rows), SAMPLE).tolist(), *best(merit, 10)}
    return rows[sorted(chosen)]
