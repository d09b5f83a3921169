"""The overview shows the years, the trips and this day in other years, each by a small summary."""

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
from photodesk.library.queries.headings import trip_title
from photodesk.library.summaries.traits import eligible, gather
from photodesk.model.arrays import Ints, matches
from photodesk.model.capture import years
from photodesk.model.i18n import counted, tr

HIGHLIGHTS = 2
SAMPLE = 80  # Each card's pictures are chosen from about this many of its photos.


def overview(state: OpenLibrary, today: date) -> Shelves:
    index, photos = state.index, state.index.photos
    dated = photos.where(~np.isnan(photos.wall) & index.columns.listed)
    year = years(photos.wall[dated])
    same_day = day_of_year(photos)[dated] == (today.month - 1) * 31 + today.day - 1
    cards: list[tuple[str, str, str, str, Ints]] = []
    for each in np.unique(year[same_day & (year < today.year)])[::-1].tolist():
        rows = dated[same_day & (year == each)]
        cards.append(
            (
                tr("On this day"),
                tr("{} ago", counted(today.year - each, "year")),
                index.places.describe(rows),
                f"date:{each}-{today:%m-%d}",
                rows,
            )
        )
    cards += [
        (tr("Years"), str(each), "", f"date:{each}", dated[year == each])
        for each in np.unique(year)[::-1].tolist()
    ]
    cards += [
        (tr("Trips"), *trip_title(index, rows), f"trip:{photos.ids[rows].min()}", rows)
        for rows in index.events.trips[::-1]
    ]
    samples = [_sampled(index, rows) for *_, rows in cards]
    usable = eligible(state, photos.ids[np.concatenate([dated[:0], *samples])])
    traits = gather(state, usable).traits if len(usable) else None
    shelves = defaultdict(list)
    for (shelf, title, detail, query, rows), some in zip(cards, samples, strict=True):
        at = matches(photos.rank[some], photos.rank[usable])[1]
        if not traits or not len(at):
            continue
        chosen = np.flatnonzero(index.columns.cover[usable[at]])[:1].tolist()
        picks = fill(Picks(Pool(traits.only(at)), chosen), 1 + HIGHLIGHTS, Weights(quality=3)).chosen
        shown = photos.ids[usable[at[picks]]].tolist()
        detail = "  ·  ".join(filter(None, [detail, counted(len(rows), "photo")]))
        shelves[shelf].append(Card(title, detail, query, shown[0], highlights=tuple(shown[1:])))
    return shelves


def _sampled(index: LibraryIndex, rows: Ints) -> Ints:
    """Return the best rated of these rows and an even spread of the rest, in order of time."""
    merit = np.where(index.columns.cover[rows], 9.0, 0) + index.columns.rating[rows].astype(float)
    chosen = {*sample(len(rows), SAMPLE).tolist(), *best(merit, 10)}
    return rows[sorted(chosen)]
