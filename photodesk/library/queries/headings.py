"""This module words the headings of a view's sections, and the titles of events and trips."""

from datetime import datetime

import numpy as np

from photodesk.catalog import imports
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import occasions
from photodesk.library.queries.ordering import import_numbers
from photodesk.library.queries.sections import Grouping
from photodesk.library.queries.views import Heading, View
from photodesk.model.arrays import Ids, Ints
from photodesk.model.capture import DAY, day_text, days_text, span_text, wall_time
from photodesk.model.i18n import counted, tr
from photodesk.model.order import Order
from photodesk.model.text import listed

NAMES_IN_HEADING = 4
_SEQUENCES: dict[Order | None, str] = {
    Order.NAME: tr("By file name"),
    Order.RATING: tr("Most stars first"),
    Order.OWN: tr("Best matches first"),
}


def heading(state: OpenLibrary, shown: View, photos: Ids) -> Heading:
    """Return the heading for the photos of one section."""
    index = state.index
    if shown.grouping == Grouping.COPIES:
        exact = Heading(tr("Identical files"), tr("one photo in several places"))
        return Heading(tr("Likely copies"), tr("the best copy first")) if len(photos) > 1 else exact
    if shown.leads and photos[0] == shown.ids[0]:
        return Heading(
            tr("Start here"), tr("One photo from each large event without a name: these teach the most")
        )
    if not len(rows := index.stacks.without_clips(index.rows(shown.with_stacks(photos)))):
        return Heading("", "")
    title, details = _title(state, shown, rows)
    return Heading(
        title, "  ·  ".join(filter(None, [details, counted(len(rows), "photo"), _who(index, rows)]))
    )


def _title(state: OpenLibrary, shown: View, rows: Ints) -> Heading:
    index = state.index
    if shown.album is not None:
        return Heading(shown.album, when(index, rows)[0])
    if shown.grouping == Grouping.NONE:
        return Heading(_SEQUENCES[shown.order], "")
    if shown.grouping == Grouping.IMPORTS:
        if not (number := int(import_numbers(state, rows[:1])[0])):
            return Heading(tr("Added earlier"), "")
        added = datetime.fromtimestamp(list(imports.times(state.db).values())[number - 1])
        return Heading(tr("Added {}", day_text(added)), f"{added:%H:%M}")
    events, wall = index.events.of_row[rows], index.photos.wall[rows]
    if np.isnan(wall).all() and shown.grouping != Grouping.EVENTS:
        return Heading(tr("Undated"), "")
    if shown.grouping == Grouping.EVENTS and (events == events[0]).all():
        return event_title(state, rows)
    first, last = wall_time(float(np.nanmin(wall))), wall_time(float(np.nanmax(wall)))
    if shown.grouping == Grouping.YEARS:
        title = str(first.year)
    elif shown.grouping == Grouping.EVENTS and first.year != last.year:
        title = f"{first.year} – {last.year}"
    elif shown.grouping == Grouping.MONTHS or (first.year, first.month) == (last.year, last.month):
        title = f"{first:%B %Y}"
    else:
        title = f"{first:%B} – {last:%B %Y}"
    # A place is named only if it speaks for most of the photos.
    return Heading(title, index.places.describe(rows) if index.photos.located[rows].mean() > 0.5 else "")


def _who(index: LibraryIndex, rows: Ints) -> str:
    counts = np.bincount(index.names.by_photo.people.entries(rows)[1])
    people = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    names = ", ".join(index.people.names[person] for person in people[:NAMES_IN_HEADING])
    if len(people) > NAMES_IN_HEADING:
        names += tr(" and {} more", len(people) - NAMES_IN_HEADING)
    return names


def event_title(state: OpenLibrary, rows: Ints) -> Heading:
    """Return an event's heading: its title or folder, or else its occasion and place, or else its day."""
    index = state.index
    day, hours = when(index, rows)
    where = index.places.describe(rows)
    if title := index.events.shown_titles.get(int(index.events.of_row[rows[0]])):
        return Heading(title, "  ·  ".join(filter(None, [day, where])))
    if index.columns.removed[rows].all():
        return Heading(tr("Removed from the library"), "")
    if kind := occasions.title(state, int(index.events.of_row[rows[0]])):
        return Heading(f"{kind}, {where}" if where else kind, day)
    if where or not hours:
        return Heading(where, day) if where and day else Heading(day or tr("Undated"), "")
    return Heading(f"{wall_time(float(np.nanmin(index.photos.wall[rows]))):%A} {day}", hours)


def when(index: LibraryIndex, rows: Ints) -> tuple[str, str]:
    """Return the days of these photos in words and, for one day with known times, the hours."""
    photos = index.photos
    if not len(rows := rows[~np.isnan(photos.wall[rows])]):
        return "", ""
    wall, span = photos.wall[rows], photos.span[rows]
    first, last = wall_time(wall.min()), wall_time(wall.max())
    is_rough = span.max() > DAY
    days = span_text(first, float((wall + span).max() - wall.min())) if is_rough else days_text(first, last)
    if index.columns.guessed[rows].all():
        return tr("Probably {}", days), ""
    if is_rough:
        return days, ""
    timed = wall[span == 0] if first.date() == last.date() else wall[:0]
    hours = [f"{wall_time(each):%H:%M}" for each in ((timed.min(), timed.max()) if len(timed) else ())]
    return days, "–".join(dict.fromkeys(hours))


def trip_title(index: LibraryIndex, rows: Ints) -> Heading:
    """Return a trip's heading: its one event's title, or its towns, or the countries of a long journey."""
    tree, events = index.places, np.unique(index.events.of_row[rows]).tolist()
    title = index.events.titles.get(events[0]) if len(events) == 1 else None
    located = rows[tree.country[rows] >= 0]
    if not title and len(np.unique(tree.cluster[located])) > 2:
        countries = np.bincount(tree.country[located])
        main = np.argsort(-countries, kind="stable")[: min(np.count_nonzero(countries), 3)]
        title = listed([tree.places[country].name for country in main])
    return Heading(title or tree.describe(rows) or tr("Trip"), when(index, rows)[0])
