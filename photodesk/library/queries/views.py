"""A view is what the grid shows for a query: photos in order, in sections that have headings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import sections
from photodesk.library.queries.ordering import album_of, has_own_order, import_numbers, in_order, view_order
from photodesk.library.queries.plain_words import interpret
from photodesk.library.queries.search import matching, may_stay_in_view
from photodesk.library.queries.sections import Grouping
from photodesk.library.queries.stacking import close_stacks
from photodesk.library.queries.to_name import TO_NAME, lead_photos
from photodesk.model.arrays import Floats, Ids, Ints, mask_of, run_starts
from photodesk.model.order import Order
from photodesk.model.query import Query, has_positive_term, parse

_BY_TIME = (Order.OLDEST, Order.NEWEST)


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
    events: Ints = field(default_factory=_no_numbers)  # The photos of one event share a number.
    matches: int = 0
    library_size: int = 0
    grouping: Grouping = Grouping.NONE
    order: Order | None = None  # A summary and the duplicates have no order to choose.
    has_own_order: bool = False
    album: str | None = None  # This is set if the view shows one album.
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
    grouping: Grouping = Grouping.EVENTS  # Photos in order of time get a heading for each of these.


STACKED = Arrangement()


def view(
    state: OpenLibrary, query: Query, keep: View | None = None, arrangement: Arrangement = STACKED
) -> View:
    """Return the view of a query. The photos of `keep` stay, so that none vanishes while it is edited."""
    index, query = state.index, interpret(state, query)
    before = index.rows([] if keep is None else keep.ids)
    kept = mask_of(before, len(index.photos)) & may_stay_in_view(index, query)
    found = matching(state, query) | kept
    rows: Ints = index.events.in_order[found[index.events.in_order]]
    if has_positive_term(query, "is", "duplicate"):
        return _view_of_copies(index, rows)

    order, album = view_order(state, query), album_of(state, query)
    rows = index.stacks.without_clips(rows)
    is_ranked = order == Order.OWN and album is None
    # What the user has put into an album, or the search has ranked, is not hidden in a burst.
    stack = index.stacks.shot if album is not None or is_ranked else index.stacks.stack
    opened = index.rows(list(arrangement.opened))
    stacked = close_stacks(state, rows, stack, kept, opened, arrangement.stacked)
    matches = len(rows)
    if len(stacked.hidden):
        rows = rows[~mask_of(stacked.hidden, len(found))[rows]]
    rows = in_order(state, query, rows, order)
    if is_ranked or order == Order.RATING:
        rows = _kept_in_place(rows, before, len(found))

    leads = rows[:0]
    if query == parse(TO_NAME) and order in _BY_TIME:
        leads = lead_photos(state, rows) if keep is None else index.rows(keep.ids[: keep.leads])
        rows = rows[np.argsort(~np.isin(rows, leads), kind="stable")]
        leads = leads[np.isin(leads, rows)]
    if album is None and order in _BY_TIME:
        grouping = arrangement.grouping
        starts = sections.by_time(index, rows[len(leads) :], grouping) + len(leads)
        starts = np.append(0, starts) if len(leads) else starts
    elif album is None and order == Order.ADDED:
        grouping, starts = Grouping.IMPORTS, run_starts(import_numbers(state, rows))
    else:
        grouping, starts = Grouping.NONE, run_starts(np.zeros(len(rows), int))
    return replace(
        plain_view(index, rows, starts),
        behind=stacked.behind[rows],
        matches=matches,
        grouping=grouping,
        order=order,
        has_own_order=has_own_order(state, query),
        album=album,
        leads=len(leads),
        hidden=index.photos.ids[stacked.hidden],
        hidden_under=index.photos.ids[stacked.tops],
    )


def plain_view(index: LibraryIndex, rows: Ints, starts: Ints) -> View:
    """Return a view of just these rows, in sections that start at these positions."""
    return View(
        index.photos.ids[rows],
        index.columns.aspect[rows],
        index.photos.wall[rows],
        np.zeros(len(rows), np.int32),
        starts,
        index.events.of_row[rows],
        matches=len(rows),
        library_size=index.count(index.columns.listed),
    )


def _view_of_copies(index: LibraryIndex, rows: Ints) -> View:
    rows = index.best_copies_first(rows)
    return replace(plain_view(index, rows, run_starts(index.stacks.copies[rows])), grouping=Grouping.COPIES)


def _kept_in_place(rows: Ints, before: Ints, size: int) -> Ints:
    """Put the photos that showed before in their old order, so that an edit moves none under the cursor."""
    place = np.full(size, size)
    place[before] = np.arange(len(before))
    return rows[np.argsort(place[rows], kind="stable")]
