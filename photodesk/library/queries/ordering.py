"""This module puts a query's photos in order, and remembers the order that the user chose for each view."""

import numpy as np

from photodesk.catalog import filing, imports, journal, settings
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.preferences import set_preference
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.index.update import Update
from photodesk.library.queries import terms
from photodesk.library.queries.plain_words import interpret
from photodesk.library.queries.typed_names import albums_called
from photodesk.model.arrays import Ints
from photodesk.model.change import Table
from photodesk.model.order import Order
from photodesk.model.query import AllOf, Query, Term, conditions, is_filter, query_text, terms_in

MOST_REMEMBERED = 500
_SETTING = "orders"
_STORIES = {"event", "trip", "path", "is"}  # A view with one of these terms reads best from its start.


def view_order(state: OpenLibrary, query: Query) -> Order:
    """Return the order that was chosen for this view, or else the one that suits it."""
    chosen = settings.get(state.db, _SETTING, {})
    subject = _subject(query)
    if (key := _view_key(state, query)) in chosen:
        return Order(chosen[key])
    if has_own_order(state, query):
        return Order.OWN
    if any(term.field in _STORIES for term in terms_in(subject)):
        return Order.OLDEST
    return Order(chosen.get(query_text(AllOf()), Order.NEWEST))


def remember_order(state: OpenLibrary, query: Query, order: Order) -> None:
    chosen = settings.get(state.db, _SETTING, {})
    chosen.pop(key := _view_key(state, interpret(state, query)), None)
    set_preference(state, _SETTING, dict([*chosen.items(), (key, order)][-MOST_REMEMBERED:]))


def has_own_order(state: OpenLibrary, query: Query) -> bool:
    return terms.scores(state, query) is not None or album_of(state, query) is not None


def album_of(state: OpenLibrary, query: Query) -> str | None:
    """Return the album that the query shows, perhaps with filters, if it shows one and nothing else."""
    match _subject(query).parts:
        case [Term("album", name)] if len(albums := albums_called(state, name)) == 1:
            return albums[0]
    return None


def in_order(state: OpenLibrary, query: Query, rows: Ints, order: Order) -> Ints:
    """Sort rows that are in order of time. Photos that tie keep that order."""
    index = state.index
    match order:
        case Order.NEWEST:
            return _newest_first(index, rows)
        case Order.NAME:
            keys = index.attachments.get(_NameRanks.KIND, lambda: _NameRanks(state)).of_row[rows]
        case Order.RATING:
            keys = -2 * index.columns.rating[rows] - index.columns.favourite[rows]
        case Order.ADDED:
            keys = -import_numbers(state, rows)
        case Order.OWN if (scores := terms.scores(state, query)) is not None:
            return rows[np.argsort(-scores[rows], kind="stable")]
        case Order.OWN if (album := album_of(state, query)) is not None:
            keys = _album_positions(state, album)[rows]
        case _:
            return rows
    return rows[np.argsort(keys, kind="stable")]


def import_numbers(state: OpenLibrary, rows: Ints) -> Ints:
    """Number the imports that brought these photos from 1, with 0 for those from before any record."""
    return np.searchsorted(list(imports.times(state.db)), state.index.photos.ids[rows], "right")


def _newest_first(index: LibraryIndex, rows: Ints) -> Ints:
    """Reverse time. The scans of an event keep the order of their names, and the undated stay last."""
    is_dated = ~np.isnan(index.photos.wall)[rows]
    dated = rows[is_dated][::-1].copy()
    scans = np.flatnonzero((index.photos.folder >= 0)[dated])
    events = index.events.of_row[dated[scans]]
    run = np.cumsum((np.diff(scans, prepend=-2) > 1) | (np.diff(events, prepend=-2) != 0))
    dated[scans] = dated[scans[np.lexsort((-scans, run))]]
    return np.append(dated, rows[~is_dated])


def _album_positions(state: OpenLibrary, album: str) -> Ints:
    """Return each photo's place in the album. Those that were never placed come last."""
    photos = state.index.photos
    members = photos.ids[state.index.labels.album_rows(album)].tolist()
    placed = journal.rows_of(state.db, Table.ALBUM_ORDER, members)
    by_photo = {photo: position for (photo, name), (position,) in placed.items() if name == album}
    positions = np.full(len(photos), np.iinfo(np.int64).max)
    positions[photos.rows(list(by_photo))] = list(by_photo.values())
    return positions


def _view_key(state: OpenLibrary, query: Query) -> str:
    album = album_of(state, query)
    return query_text(_subject(query if album is None else Term("album", album)))


def _subject(query: Query) -> AllOf:
    """Return the query without its filters, which narrow a view and do not make it another."""
    return AllOf(tuple(part for part in conditions(query) if not is_filter(part)))


class _NameRanks:
    """This holds each photo's rank by file name, until files come, go or are renamed."""

    KIND = "name ranks"

    def __init__(self, state: OpenLibrary) -> None:
        rows = state.index.rows(filing.by_name(state.db))
        self.of_row = np.full(len(state.index.photos), len(rows))
        self.of_row[rows[::-1]] = np.arange(len(rows))[::-1]  # Of a photo's several names, the first counts.

    def follow(self, update: Update) -> bool:
        return not update.imported
