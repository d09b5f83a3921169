"""An open library as its worker thread holds it: the database, and the engine's picture of it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from photodesk.catalog import change_log, journal, people
from photodesk.catalog.database import Database, transaction
from photodesk.library.core.notices import Analysed, Direction, Edited, Notice, Reloaded
from photodesk.library.index.library_index import REGROUPING, LibraryIndex
from photodesk.library.index.snapshot import FILE, WORTH_KEEPING, Snapshot
from photodesk.model.change import Change, RowChange, Table


class OpenLibrary:
    """Operations are functions that take this as their first argument."""

    def __init__(self, folder: Path, db: Database, notify: Callable[[Notice], None]) -> None:
        self.folder, self.db = folder, db
        self.notify = notify
        self._index: LibraryIndex | None = None
        self._snapshot: Snapshot | None = None
        self._kept: change_log.Revision | None = None
        self._meanwhile: list[Change] | None = None
        self.refit: dict[str, Any] = {}

    @property
    def index(self) -> LibraryIndex:
        """Built on first use, so that an import from the command line does not pay for it."""
        if self._index is None:
            self._index = LibraryIndex(self.db, self._snapshot or self._load_survey())
            self._snapshot = self._index.snapshot
        return self._index

    def photos_in_memory(self) -> int:
        return len(self._index.photos) if self._index else 0

    def reload(self) -> None:
        self._meanwhile = None
        self._replace_memory(None)
        self.notify(Reloaded())

    def forget(self, *properties: str) -> None:
        if self._index is not None:
            self._index.forget(*properties)

    def findings_changed(self, kind: str) -> None:
        if self._index is not None:
            self._index.drop(kind)
        self.notify(Analysed())

    def edit(self, label: str, rows: Iterable[RowChange]) -> Change | None:
        """The write path: journal the change, apply it to memory, tell the views. None if nothing changes."""
        change = Change(label, tuple(rows))
        if not change.rows:
            return None
        with transaction(self.db):
            journal.record(self.db, change)
        return self._applied(change, "do")

    def files_were_read(self, photos: list[int], change: Change) -> None:
        """An import has stored these, and journalled what it corrected.

        Their names cannot wait for the reload, since operations in between read boxes from the database
        and look their people up in memory.
        """
        if self._index is not None:
            self._index.take_names_of(photos)
        if change.rows:
            self._applied(change, "do")

    def changes(self, table: Table, wanted: journal.Wanted) -> list[RowChange]:
        return journal.difference(self.db, table, wanted)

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
        if self._meanwhile is not None:
            self._meanwhile.append(change)
        if regrouped := not REGROUPING.isdisjoint(change.tables):
            self._replace_memory(None)
        elif self._index is not None:
            self._index.follow(change)
        widespread = regrouped or Table.PERSON_NAMES in change.tables
        self.notify(Edited(change.label, direction, change.photos, frozenset(change.tables), widespread))
        return change

    def begin_reload(self) -> Snapshot | None:
        """What another thread can build the next memory from. None if there is no need."""
        self._meanwhile = []
        return self._snapshot if self._index else None

    def finish_reload(self, index: LibraryIndex) -> None:
        """It catches up on the edits that were made while it was built."""
        self._snapshot, missed = index.snapshot, self._meanwhile
        if missed is None or any(REGROUPING & change.tables for change in missed):
            return self.reload()
        self._meanwhile, index.db = None, self.db
        self._replace_memory(index)
        for change in missed:
            index.follow(change)
        index.person_names = people.all_people(self.db)
        return self.notify(Reloaded())

    def keep_survey(self) -> None:
        """For the next start. Only the library's writer may."""
        if (
            self._snapshot
            and len(self._snapshot.photos) >= WORTH_KEEPING
            and change_log.latest(self.db) != self._kept
        ):
            with transaction(self.db):
                (snapshot := Snapshot.of(self.db, self._snapshot)).save(self.folder)
                change_log.prune_before(self.db, snapshot.revision)
        elif not (self.folder / FILE).exists():
            with transaction(self.db):
                change_log.prune_before(self.db, change_log.latest(self.db))

    def _replace_memory(self, index: LibraryIndex | None) -> None:
        """What derives from the old one refers back to it, and would keep its arrays alive."""
        if self._index:
            self._index.derived.clear()
            self._index.followers.clear()
        self._index = index

    def _load_survey(self) -> Snapshot | None:
        snapshot = Snapshot.load(self.folder)
        self._kept = snapshot.revision if snapshot else None
        return snapshot
