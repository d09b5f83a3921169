"""A view is what the grid shows for a query: photos in order, in sections that have headings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import occasions
from photodesk.library.queries.search import matching, may_stay_in_view, ranking
from photodesk.library.queries.to_name import TO_NAME, lead_photos
from photodesk.model.arrays import Floats, Ids, Ints, Mask
from photodesk.model.capture import DAY, days_text, span_text, wall_time
from photodesk.model.i18n import counted, tr
from photodesk.model.query import Query, has_positive_term, parse
from photodesk.model.text import listed

NAMES_IN_HEADING = 4


def _no_ids() -> Ids:
    return np.empty(0, np.uint32)


def _no_numbers() -> Ints:
    return np.empty(0, np.int64)


class Heading(NamedTuple):
    title: str
    details: str


class Note(NamedTuple):
    text: str
    pinned: bool


@dataclass(frozen=True)
class View:
    """A view holds the photos on show, and their sections. It never changes, so any thread may hold it."""

    ids: Ids = field(default_factory=_no_ids)
    aspect: Floats = field(default_factory=lambda: np.empty(0))
    wall: Floats = field(default_factory=lambda: np.empty(0))
    # This counts the photos that each one hides in its stack. It is -1 in an opened stack.
    behind: Ints = field(default_factory=_no_numbers)
    sections: Ints = field(default_factory=_no_numbers)  # These are the positions at which sections start.
    matches: int = 0
    library_size: int = 0
    of_copies: bool = False  # Its sections are sets of duplicates, not events.
    ranked: bool = False  # Its photos are in one section, with the best match first.
    leads: int = 0  # This many photos at the start are worth naming first.
    hidden: Ids = field(default_factory=_no_ids)  # These photos are inside closed stacks.
    hidden_under: Ids = field(default_factory=_no_ids)  # These are the photos that hide them.

    headings: tuple[Heading, ...] = ()  # They are given only where they do not follow from the photos.
    notes: Mapping[int, Note] = field(default_factory=dict)  # The keys are photo ids.

    def with_stacks(self, photos: Ids) -> Ids:
        return np.append(photos, self.hidden[np.isin(self.hidden_under, photos)])

    def __len__(self) -> int:
        return len(self.ids)

    def looks_like(self, other: "View") -> bool:
        return all(np.array_equal(getattr(self, f), getattr(other, f)) for f in ("ids", "aspect", "sections"))

    def section_of(self, index: int) -> int:
        return int(np.searchsorted(self.sections, index, "right")) - 1

    def span(self, section: int) -> range:
        end = self.sections[section + 1] if section + 1 < len(self.sections) else len(self)
        return range(int(self.sections[section]), int(end))


class Arrangement(NamedTuple):
    stacked: bool = True
    opened: frozenset[int] = frozenset()  # It holds one photo of each stack that shows in full.


STACKED = Arrangement()


def view(
    state: OpenLibrary, query: Query, keep: View | None = None, arrangement: Arrangement = STACKED
) -> View:
    """Return the view of a query. The photos of `keep` stay, so that none vanishes while it is edited."""
    index, found = state.index, matching(state, query)
    kept = index.mask([] if keep is None else keep.ids) & may_stay_in_view(index, query)
    found |= kept
    of_copies = has_positive_term(query, "is", "duplicate")
    scores = ranking(state, query)
    rows: Ints = index.events.in_order[found[index.events.in_order]]
    behind: Ints = np.zeros(len(rows), int)
    hidden, tops, leads = rows[:0], rows[:0], rows[:0]
    if of_copies:
        rows = rows[np.lexsort((-index.columns.shots.pixels[rows], index.stacks.copies[rows]))]
        groups = index.stacks.copies[rows]
    elif scores is not None:
        place = np.full(len(found), len(found))
        before = index.rows([] if keep is None else keep.ids)
        place[before] = np.arange(len(before))
        rows = rows[np.lexsort((-scores[rows], place[rows]))]
        groups = np.zeros(len(rows), int)
    else:
        rows, behind, hidden, tops = _collapse(index, rows, kept, arrangement)
        groups = index.events.of_row[rows]
        if query == parse(TO_NAME):
            leads = lead_photos(index, rows) if keep is None else index.rows(keep.ids[: keep.leads])
            order = np.argsort(~np.isin(rows, leads), kind="stable")
            rows, behind, leads = rows[order], behind[order], leads[np.isin(leads, rows)]
            groups = np.where(np.arange(len(rows)) < len(leads), -3, groups[order])
    ids = index.photos.ids
    return View(
        ids[rows],
        index.columns.aspect[rows],
        index.photos.wall[rows],
        behind,
        np.flatnonzero(np.diff(groups, prepend=-2)),
        int(np.count_nonzero(found)),
        int(np.count_nonzero(index.columns.listed)),
        of_copies,
        scores is not None,
        len(leads),
        ids[hidden],
        ids[tops],
    )


def _collapse(
    index: LibraryIndex, rows: Ints, kept: Mask, arrangement: Arrangement
) -> tuple[Ints, Ints, Ints, Ints]:
    """Close the stacks. Return the rows that show, how many each hides, the hidden rows, and their tops.

    The top of a stack is the photo that showed before, or else the cover, the best rated, an edit or a still.
    """
    stack, behind = index.stacks.stack[rows], np.zeros(len(rows), int)
    sizes = np.bincount(stack)[stack]
    opened = np.isin(stack, index.stacks.stack[index.rows(list(arrangement.opened))])
    behind[opened & (sizes > 1)] = -1
    closed = np.flatnonzero((sizes > 1) & ~opened) if arrangement.stacked else _no_numbers()
    some = rows[closed]
    merits = (
        -index.columns.shots.kind[some],
        index.columns.shots.edited[some],
        index.columns.rating[some],
        index.columns.cover[some],
        kept[some],
    )
    ranked = closed[np.lexsort((-index.photos.rank[some], *merits, stack[closed]))]
    on_top = np.diff(stack[ranked], append=-1) != 0
    behind[ranked[on_top]] = sizes[ranked[on_top]] - 1
    under, tops = ranked[~on_top], ranked[on_top][np.cumsum(on_top)[~on_top]]
    return np.delete(rows, under), np.delete(behind, under), rows[under], rows[tops]


def heading(state: OpenLibrary, shown: View, photos: Ids) -> Heading:
    """Return the heading for the photos of one section."""
    index = state.index
    if shown.of_copies:
        exact = Heading(tr("Identical files"), tr("one photo in several places"))
        return Heading(tr("Likely copies"), tr("largest first")) if len(photos) > 1 else exact
    if shown.ranked:
        return Heading(tr("Best matches first"), counted(len(photos), "photo"))
    if shown.leads and photos[0] == shown.ids[0]:
        return Heading(
            tr("Start here"), tr("One photo from each large event without a name: these teach the most")
        )
    if not len(rows := index.rows(shown.with_stacks(photos))):
        return Heading("", "")
    title, days = event_title(state, rows)
    counts = np.bincount(index.names.by_photo.people.entries(rows)[1])
    people = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    names = ", ".join(index.people.names[person] for person in people[:NAMES_IN_HEADING])
    if len(people) > NAMES_IN_HEADING:
        names += tr(" and {} more", len(people) - NAMES_IN_HEADING)
    return Heading(title, "  ·  ".join(filter(None, [days, counted(len(rows), "photo"), names])))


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
