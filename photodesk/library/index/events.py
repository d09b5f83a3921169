"""Events and trips as the views know them: numbered in order of time, with their titles."""

from functools import cached_property

import numpy as np

from photodesk.catalog import journal, roots
from photodesk.catalog.database import Database
from photodesk.engine.grouping.events import EventGrouping
from photodesk.engine.grouping.places import PlaceTree
from photodesk.engine.grouping.trips import find_trips
from photodesk.engine.photos import Photos
from photodesk.library.index.columns import Columns
from photodesk.library.index.update import Update
from photodesk.model.arrays import Arrays, Floats, Ids, Ints, members, position_in
from photodesk.model.caching import clear_cached
from photodesk.model.change import Table
from photodesk.model.text import fold, shown, tidy


class Events:
    """An event's number holds only until the next change. Outside the index it is known by its id."""

    def __init__(
        self, db: Database, photos: Photos, places: PlaceTree, columns: Columns, saved: Arrays | None
    ) -> None:
        self._db, self._photos, self._places, self._columns = db, photos, places, columns
        self.grouping = EventGrouping(photos, places, saved)
        self._title_of_mark: dict[int, str] = {}
        self._folder_names: dict[int, str] = {}

    def follow(self, update: Update, in_other_clusters: Ints) -> Ints:
        """Regroup around the updated photos. Return the rows whose event label has changed."""
        # Trips also depend on where home is, and on which photos are listed.
        if update.changes("hidden") or update.writes(Table.PLACE_NAMES):
            clear_cached(self, Events.trip_of_row, Events.trips)
        if update.imported:
            self._folder_names.clear()
        if update.imported or update.changes("has_own_time"):
            clear_cached(self, Events.shown_titles)
        moved = np.append(update.moved, in_other_clusters)
        return self._regroup(update.rows, moved, update.moves.old_instants)

    def read_all_marks(self) -> Ints:
        """Read every photo's mark. Return the rows whose event label has changed."""
        everything = np.arange(len(self._photos))
        return self._regroup(everything, everything[:0], np.empty(0))

    def _regroup(self, rows: Ints, moved: Ints, old_instants: Floats) -> Ints:
        """Read the marks of `rows`, and regroup around those and the `moved` ones."""
        photos, marks = self._photos, np.full(len(rows), -1)
        wanted = None if len(rows) == len(photos) else photos.ids[rows].tolist()
        if stored := journal.rows_of(self._db, Table.EVENT_MARKS, wanted):
            self._title_of_mark.update(stored.values())
            clear_cached(self, Events.titles, Events.shown_titles)
            at = position_in(rows, photos.rows([photo for (photo,) in stored]))
            marks[at[at >= 0]] = np.array([mark for mark, _ in stored.values()])[at >= 0]
        remarked = self.grouping.set_marks(rows, np.where(self._columns.removed[rows], -1, marks))
        if len(changed := np.append(moved, remarked)):
            clear_cached(self)
        return self.grouping.update(changed, old_instants)

    def unused_mark(self) -> int:
        return max(self._title_of_mark, default=0) + 1

    @cached_property
    def of_row(self) -> Ints:
        """Each photo's event, or -1."""
        return self.grouping.numbers()

    def rows(self, event: int) -> Ints:
        """Return one event's rows in order of time."""
        return self.in_order[self._starts[event] : self._starts[event + 1]]

    @cached_property
    def _starts(self) -> Ints:
        """Where each event starts in `in_order`, and where the last one ends."""
        return np.append(0, np.bincount(self.of_row + 1)[1:].cumsum())

    @cached_property
    def in_order(self) -> Ints:
        """All rows in order of time, but with each event's together, and those in none last."""
        order = self._photos.order
        events = self.of_row[order]
        events[events < 0] = len(events)
        return order if (events[1:] >= events[:-1]).all() else order[np.argsort(events, kind="stable")]

    @cached_property
    def ids(self) -> Ids:
        """Each event's id, which is the lowest of its photos' ids, since later imports rarely change that."""
        lowest = np.full(self.of_row.max(initial=-1) + 2, len(self.of_row))  # The last entry is for -1.
        np.minimum.at(lowest, self.of_row, np.arange(len(self.of_row)))
        return self._photos.ids[lowest[:-1]]

    @cached_property
    def titles(self) -> dict[int, str]:
        """The titles that the user has given, by event."""
        marks = self.grouping.marks
        example = np.full(marks.max(initial=-1) + 1, -1)
        marked = np.flatnonzero(marks >= 0)
        example[marks[marked]] = self.of_row[marked]
        titled = ((event, self._title_of_mark.get(mark)) for mark, event in enumerate(example.tolist()))
        return {event: title for event, title in titled if title and event >= 0}

    @cached_property
    def shown_titles(self) -> dict[int, str]:
        """The titles by event: the user's or else, for an event of scans, its folder's name."""
        events, folders = self._events_of_folders()
        if not self._folder_names.keys() >= set(folders):
            paths = roots.folder_paths(self._db)
            self._folder_names = {folder: tidy(shown(path.name)) for folder, path in paths.items()}
        names = zip(events, map(self._folder_names.__getitem__, folders), strict=True)
        return {event: name for event, name in names if name} | self.titles

    def _events_of_folders(self) -> tuple[list[int], list[int]]:
        """Return the events in which no photo has a known day, and the folder of each one's first photo.

        Where a folder has several events, those with a date of their own are left out, since the date tells
        them apart better.
        """
        photos = self._photos
        rows = photos.where(photos.folder >= 0)
        events, first, sizes = np.unique(self.of_row[rows], return_index=True, return_counts=True)
        folders, whole = photos.folder[rows[first]], sizes == np.bincount(self.of_row + 1)[events + 1]
        named = whole & ((np.bincount(folders)[folders] == 1) | ~self._columns.has_own_time[rows[first]])
        return events[named].tolist(), folders[named].tolist()

    @cached_property
    def trip_of_row(self) -> Ints:
        """Each photo's trip, or -1."""
        tree = self._places
        homes = [
            place for place in range(tree.own, len(tree.places)) if fold(tree.places[place].name) == "home"
        ]
        of_event = find_trips(self._photos, self.of_row, tree.cluster, tree.within(homes))
        return np.append(of_event, -1).astype(np.int32)[self.of_row]

    @cached_property
    def trips(self) -> list[Ints]:
        """The listed rows of each trip that has any, in order of time."""
        rows = self._photos.where(self._columns.listed & (self.trip_of_row >= 0))
        return [rows[at] for at in members(self.trip_of_row[rows]) if len(at)]
