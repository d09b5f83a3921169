"""An open library as its worker thread holds it: the database, and the engine's picture of it."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from photodesk.catalog import journal, people
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database, transaction
from photodesk.engine.events import find_events
from photodesk.engine.index import NameIndex
from photodesk.engine.photos import Photos
from photodesk.engine.places import PlaceTree
from photodesk.library.notices import Direction, Edited, Notice, Reloaded
from photodesk.media.towns import load_towns
from photodesk.model.arrays import Ints
from photodesk.model.change import Change, RowChange


class Memory:
    """Everything that is derived from the database. Its arrays follow the rows of `photos`."""

    def __init__(self, db: Database) -> None:
        with transaction(db, write=False):
            columns = stored.columns(db)
            self.photos = Photos.in_order(
                columns.ids, columns.taken, columns.offset, columns.lat, columns.lon
            )
            self.aspect = np.ones(len(self.photos), np.float32)
            self.aspect[self.photos.rows(columns.ids)] = columns.aspect
            self.places = PlaceTree(self.photos, load_towns)
            self.event = find_events(self.photos, self.places.cluster)
            self.index = NameIndex(self.photos, self.event, self.places.leaf)
            self.rating = np.zeros(len(self.photos), np.int8)
            self.done = np.zeros(len(self.photos), bool)
            self.folders = {folder: self.rows(ids) for folder, ids in stored.folders(db).items()}
            self.names: dict[int, str] = {}
            self.follow(db, None)

    def follow(self, db: Database, photos: list[int] | None) -> None:
        """Take in the user's facts for these photos, or for all."""
        name_photos, name_people = people.confirmed(db, photos)
        rows = np.arange(len(self.photos)) if photos is None else self.rows(photos)
        name_rows = self.photos.rows(name_photos)
        self.index.replace(rows, name_rows[name_rows >= 0], name_people[name_rows >= 0])
        marks = stored.marks(db, photos)
        at = self.photos.rows(marks.ids)
        self.rating[at[at >= 0]], self.done[at[at >= 0]] = marks.rating[at >= 0], marks.done[at >= 0]
        self.names = people.all_people(db)

    def rows(self, photos: Ints | list[int]) -> Ints:
        """The rows of those of these photos that are here."""
        rows = self.photos.rows(photos)
        return rows[rows >= 0]

    def people(self) -> dict[int, str]:
        """Everyone who is in some photo."""
        return {person: self.names[person] for person in np.flatnonzero(self.index.photos_of_person).tolist()}

    @cached_property
    def event_ids(self) -> Ints:
        """An event is known outside by its lowest photo id, which later imports rarely change."""
        ids = np.full(self.event.max(initial=-1) + 1, np.iinfo(np.int64).max)
        np.minimum.at(ids, self.event[self.event >= 0], self.photos.ids[self.event >= 0])
        return ids


class State:
    """Operations are functions that take this as their first argument."""

    def __init__(self, folder: Path, db: Database, notify: Callable[[Notice], None]) -> None:
        self.folder, self.db = folder, db
        self._notify = notify
        self._memory: Memory | None = None

    @property
    def memory(self) -> Memory:
        """Built on first use, so that an import from the command line does not pay for it."""
        if self._memory is None:
            self._memory = Memory(self.db)
        return self._memory

    def reload(self) -> None:
        if self._memory is not None:
            self._memory = Memory(self.db)
        self._notify(Reloaded())

    def edit(self, label: str, rows: Iterable[RowChange]) -> Change | None:
        """The write path: journal the change, apply it to memory, tell the views. None if nothing changes."""
        change = Change(label, tuple(rows))
        if not change.rows:
            return None
        with transaction(self.db):
            journal.record(self.db, change)
        return self._applied(change, "do")

    def undo(self) -> Change | None:
        return self._step("undo")

    def redo(self) -> Change | None:
        return self._step("redo")

    def next_steps(self) -> tuple[str | None, str | None]:
        """What undo and what redo would do."""
        return journal.next_label(self.db, back=True), journal.next_label(self.db, back=False)

    def _step(self, direction: Direction) -> Change | None:
        with transaction(self.db):
            change = journal.step(self.db, back=direction == "undo")
        return change and self._applied(change, direction)

    def _applied(self, change: Change, direction: Direction) -> Change:
        photos = change.photos
        if self._memory is not None:
            self._memory.follow(self.db, photos)
        self._notify(Edited(change.label, direction, photos))
        return change
