"""An open library as its worker thread holds it: the database, and the engine's picture of it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from photodesk.catalog import change_log, journal, people
from photodesk.catalog.database import Database, transaction
from photodesk.library.memory import REGROUPING, Memory
from photodesk.library.notices import Analysed, Direction, Edited, Notice, Reloaded
from photodesk.library.survey import FILE, WORTH_KEEPING, Survey
from photodesk.model.change import Change, RowChange, Table


class State:
    """Operations are functions that take this as their first argument."""

    def __init__(self, folder: Path, db: Database, notify: Callable[[Notice], None]) -> None:
        self.folder, self.db = folder, db
        self.notify = notify
        self._memory: Memory | None = None
        self._survey: Survey | None = None
        self._kept: change_log.Revision | None = None
        self._meanwhile: list[Change] | None = None
        self.refit: dict[str, Any] = {}

    @property
    def memory(self) -> Memory:
        """Built on first use, so that an import from the command line does not pay for it."""
        if self._memory is None:
            self._memory = Memory(self.db, self._survey or self._load_survey())
            self._survey = self._memory.survey
        return self._memory

    def photos_in_memory(self) -> int:
        return len(self._memory.photos) if self._memory else 0

    def reload(self) -> None:
        self._meanwhile = None
        self._replace_memory(None)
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

    def files_were_read(self, photos: list[int], change: Change) -> None:
        """An import has stored these, and journalled what it corrected.

        Their names cannot wait for the reload, since operations in between read boxes from the database
        and look their people up in memory.
        """
        if self._memory is not None:
            self._memory.take_names_of(photos)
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
        elif self._memory is not None:
            self._memory.follow(change)
        widespread = regrouped or Table.PERSON_NAMES in change.tables
        self.notify(Edited(change.label, direction, change.photos, frozenset(change.tables), widespread))
        return change

    def begin_reload(self) -> Survey | None:
        """What another thread can build the next memory from. None if there is no need."""
        self._meanwhile = []
        return self._survey if self._memory else None

    def finish_reload(self, memory: Memory) -> None:
        """It catches up on the edits that were made while it was built."""
        self._survey, missed = memory.survey, self._meanwhile
        if missed is None or any(REGROUPING & change.tables for change in missed):
            return self.reload()
        self._meanwhile, memory.db = None, self.db
        self._replace_memory(memory)
        for change in missed:
            memory.follow(change)
        memory.names = people.all_people(self.db)
        return self.notify(Reloaded())

    def keep_survey(self) -> None:
        """For the next start. Only the library's writer may."""
        if (
            self._survey
            and len(self._survey.photos) >= WORTH_KEEPING
            and change_log.latest(self.db) != self._kept
        ):
            with transaction(self.db):
                (survey := Survey.of(self.db, self._survey)).save(self.folder)
                change_log.prune_before(self.db, survey.revision)
        elif not (self.folder / FILE).exists():
            with transaction(self.db):
                change_log.prune_before(self.db, change_log.latest(self.db))

    def _replace_memory(self, memory: Memory | None) -> None:
        """What derives from the old one refers back to it, and would keep its arrays alive."""
        if self._memory:
            self._memory.derived.clear()
            self._memory.followers.clear()
        self._memory = memory

    def _load_survey(self) -> Survey | None:
        survey = Survey.load(self.folder)
        self._kept = survey.revision if survey else None
        return survey
