"""An open library as its worker thread holds it: the database, and the engine's picture of it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from photodesk.catalog import journal
from photodesk.catalog.database import Database, transaction
from photodesk.library.memory import REGROUPING, Memory
from photodesk.library.notices import Analysed, Direction, Edited, Notice, Reloaded
from photodesk.model.change import Change, RowChange, Table


class State:
    """Operations are functions that take this as their first argument."""

    def __init__(self, folder: Path, db: Database, notify: Callable[[Notice], None]) -> None:
        self.folder, self.db = folder, db
        self.notify = notify
        self._memory: Memory | None = None
        self.refit: dict[str, Any] = {}

    @property
    def memory(self) -> Memory:
        """Built on first use, so that an import from the command line does not pay for it."""
        if self._memory is None:
            self._memory = Memory(self.db)
        return self._memory

    def reload(self) -> None:
        if self._memory is not None:
            self._memory = Memory(self.db)
        self.notify(Reloaded())

    def forget(self, *properties: str) -> None:
        if self._memory is not None:
            self._memory.forget(*properties)

    def findings_changed(self, kind: str) -> None:
        if self._memory is not None:
            self._memory.drop(kind)
        self.notify(Analysed())

    def edit(self, label: str, rows: Iterable[RowChange]) -> Change | None:
        """The write path: journal the change, apply it to memory, tell the views. None if nothing changes."""
        change = Change(label, tuple(rows))
        if not change.rows:
            return None
        with transaction(self.db):
            journal.record(self.db, change)
        return self._applied(change, "do")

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
        if regrouped := not REGROUPING.isdisjoint(change.tables):
            self._memory = None
        elif self._memory is not None:
            self._memory.follow(change)
        self.notify(Edited(change.label, direction, change.photos, regrouped))
        return change
