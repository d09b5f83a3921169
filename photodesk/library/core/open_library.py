"""An open library as its worker thread holds it: the database, and the index that follows it."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from photodesk.catalog import change_log, journal
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database, data_version, transaction
from photodesk.library.core.notices import Analysed, Direction, Edited, Notice, Reloaded
from photodesk.library.index import snapshot
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.index.snapshot import Snapshot
from photodesk.model.change import Change, RowChange, Table

# An edit to one of these can change the event, the place or the names of photos that it does not mention.
_WIDESPREAD = {
    Table.TIMES,
    Table.POSITIONS,
    Table.EVENT_MARKS,
    Table.PLACE_NAMES,
    Table.REMOVED,
    Table.HIDDEN_PHOTOS,
    Table.PERSON_NAMES,
}
_ROWS_COPIED_A_SECOND = 5_000_000


class OpenLibrary:
    """An operation is a function that takes this as its first argument."""

    def __init__(self, folder: Path, db: Database, notify: Callable[[Notice], None]) -> None:
        self.folder, self.db = folder, db
        self.notify = notify
        self._index: LibraryIndex | None = None
        self._snapshot_revision: change_log.Revision | None = None
        # An import has written to these photos, and the index has not read them again yet.
        self._unread: set[int] = set()
        # The connection's two counters had these values when the index last caught up.
        self._total_changes = -1
        self._data_version = 0

    @property
    def index(self) -> LibraryIndex:
        """The index, which agrees with the database whenever it is asked for.

        It is built on first use, so that an import from the command line does not pay for it.
        """
        if self._index is None or self._total_changes != self.db.total_changes:
            return self._catch_up()
        return self._index

    def begin_operation(self) -> None:
        """Have the index compared with the database again, which another process may have written to."""
        self._total_changes = -1

    def reload(self) -> None:
        """Tell the views that photos have come, gone or changed other than by an edit."""
        if self._index:
            self._catch_up(imported=True)
        self.notify(Reloaded())

    def reload_seconds(self) -> float:
        """Estimate how long `reload` takes to add a few photos, which copies each of the index's arrays."""
        return len(self._index.photos) / _ROWS_COPIED_A_SECOND if self._index else 0

    def hashes_changed(self) -> None:
        if self._index:
            self._index.stacks.forget_copies()

    def analysis_changed(self, kind: str, rebuild: bool = True) -> None:
        if self._index:
            if rebuild:
                self._index.attachments.drop(kind)
            self._index.answers.clear()
        self.notify(Analysed())

    def edit(self, label: str, rows: Iterable[RowChange]) -> Change | None:
        """This is the write path: journal a change, apply it to the index, and tell the views.

        Return None if there is nothing to change.
        """
        change = Change(label, tuple(rows))
        if not change.rows:
            return None
        if self._index:
            # Without this, what an import has stored would be taken for part of the edit.
            self._catch_up()
        with transaction(self.db):
            journal.record(self.db, change)
        return self._applied(change, "do")

    def files_were_read(self, photos: list[int], change: Change) -> None:
        """Note that an import has stored these photos, and has journalled what it corrected."""
        if self._index:
            self._unread.update(photos)
        if change.rows:
            self._applied(change, "do")

    def changes(self, table: Table, wanted: journal.Wanted) -> list[RowChange]:
        return journal.difference(self.db, table, wanted)

    def undo(self) -> Change | None:
        return self._step("undo")

    def redo(self) -> Change | None:
        return self._step("redo")

    def next_steps(self) -> tuple[str | None, str | None]:
        """Return the labels of what undo and what redo would do."""
        return journal.next_label(self.db, back=True), journal.next_label(self.db, back=False)

    def save_attachments(self) -> None:
        """Save what was worked out from the results of analysis. A reader may do this too."""
        if self._index:
            self.index.attachments.save()

    def save_snapshot(self) -> None:
        """Save the index for the next start, and prune the change log. This needs the writer's lock."""
        latest = change_log.latest(self.db)
        if self._index and len(self._index.photos) >= snapshot.WORTH_KEEPING:
            if latest == self._snapshot_revision:
                return
            self.index.snapshot().save(self.folder)
        elif (self.folder / snapshot.FILE).exists():
            return  # The log is still needed to bring that older snapshot up to date.
        with transaction(self.db):
            change_log.prune_before(self.db, latest)

    def _step(self, direction: Direction) -> Change | None:
        if self._index:
            self._catch_up()
        with transaction(self.db):
            change = journal.step(self.db, back=direction == "undo")
        return change and self._applied(change, direction)

    def _applied(self, change: Change, direction: Direction) -> Change:
        tables = frozenset(change.tables)
        if self._index:
            self._catch_up(change.photos, tables)
        self.notify(Edited(change.label, direction, change.photos, tables, bool(tables & _WIDESPREAD)))
        return change

    def _catch_up(
        self, photos: Iterable[int] = (), tables: frozenset[Table] = frozenset(), imported: bool = False
    ) -> LibraryIndex:
        """Bring the index up to date. An edit names its photos and tables; other writes are in the log."""
        # If this fails half way, the next operation builds a new index and does not trust this one.
        index, self._index = self._index, None
        with self._reading():
            version = data_version(self.db)
            if index is None or not change_log.has_revision(self.db, index.revision):
                index, tables, self._data_version = self._load_index(), frozenset(), version
            # Whatever is in the log without an edit to account for it was written by an import.
            if self._unread or (not tables and index.revision != change_log.latest(self.db)):
                imported = True
            if tables or imported:
                index.catch_up([*photos, *self._unread], tables, imported)
            if version != self._data_version:
                index.reread_unlogged()
        self._index, self._unread = index, set()
        self._total_changes, self._data_version = self.db.total_changes, version
        return index

    def _load_index(self) -> LibraryIndex:
        kept = Snapshot.load(self.folder)
        if kept and change_log.has_revision(self.db, kept.revision):
            self._snapshot_revision = kept.revision
            if len(change_log.since(self.db, kept.revision)) < stored.highest_id(self.db) / 2:
                return LibraryIndex(self.db, kept)
        return LibraryIndex(self.db)

    def _reading(self) -> AbstractContextManager[None]:
        return nullcontext() if self.db.in_transaction else transaction(self.db, write=False)
