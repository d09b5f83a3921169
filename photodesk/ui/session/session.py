"""One query and one selection, of which every pane is a view."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from photodesk.library import browsing
from photodesk.library.browsing import Record, View, records
from photodesk.library.opening import Damaged, Edited, Library, Notice, Reloaded
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ints
from photodesk.model.face import Face
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.model.query import parse, with_term
from photodesk.ui.session.bridge import Bridge, Latest
from photodesk.ui.session.images import Images
from photodesk.ui.session.jobs import Jobs
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.selection import Selection

REFRESH_DELAY_MS = 120  # a run of keys costs one pass over the library, not one each


PATIENT_FROM = 20_000  # photos in view, with which that pass waits for a pause in naming

Lens = Callable[[OpenLibrary, browsing.Arrangement], View]


class Session(QObject):
    query_changed = Signal()
    page_changed = Signal()
    lens_changed = Signal()
    query_failed = Signal(str)
    view_changed = Signal(bool)  # whether it is of another query than before
    selection_changed = Signal()
    library_changed = Signal()  # after a pause in the edits
    edited = Signal(object)
    released = Signal()  # by the last holder
    reloaded = Signal()  # photos came or changed
    damaged = Signal()
    scrolled = Signal(int, int)  # the first and the last photo in sight
    status_message = Signal(str)
    action_requested = Signal(str)  # for the action of this name

    def __init__(self, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.bridge = Bridge(library, self)
        self.jobs = Jobs(self.bridge)
        self.analysis, self.learning = Jobs(self.bridge), Jobs(self.bridge)  # these hold up no import
        self.records: Lookup[int, Record] = Lookup(self.bridge, _fetch_records, 6000)
        self.thumbnails = Images(self.bridge, megabytes=64)
        self.lens: Lens | None = None  # it shows in place of the query's own photos
        self._face: Face | None = None
        self.query = ""
        self.page = ""  # the action whose page shows in place of the photos
        self.selection = Selection(View())
        self.one_at_a_time = False  # where one photo shows, an edit must touch no other
        self.arrangement = browsing.STACKED
        self._shown_query: str | None = None
        self._view_may_move, self._resumed = False, 0
        self._holders: set[object] = set()
        self._views = Latest(self.bridge)
        self._steps: list[Future[Any]] = []
        self._refresh_timer = QTimer(self, singleShot=True, interval=REFRESH_DELAY_MS)
        self._refresh_timer.timeout.connect(self._refresh)
        self.bridge.noticed.connect(self._on_notice)
        self._refresh_timer.start(0)

    @property
    def view(self) -> View:
        return self.selection.view

    @property
    def loaded(self) -> bool:
        return self._shown_query is not None

    @property
    def idle(self) -> bool:
        return (
            self.bridge.idle
            and not self._refresh_timer.isActive()
            and not (self.jobs.running or self.analysis.running)
        )

    @property
    def shown_query(self) -> str:
        """The last one that ran. `query` may be malformed, or still running."""
        return self._shown_query or ""

    @property
    def held(self) -> bool:
        return bool(self._holders)

    @property
    def current(self) -> Record | None:
        photo = self.selection.current
        return None if photo is None else self.records.get(photo)

    @property
    def face(self) -> Box | None:
        """The chosen one in the cursor's photo."""
        return self._face.box if self._face and self._face.photo == self.selection.current else None

    def choose_face(self, box: Box | None) -> None:
        before, self._face = self._face, box and Face(self.selection.current or 0, box)
        if self._face != before:
            self.selection_changed.emit()

    def search(self, query: str) -> None:
        """Asking for the same query again clears out the photos that edits have made stop matching."""
        if self.lens:
            self.lens, self.arrangement = None, browsing.Arrangement(self.arrangement.stacked)
            self.lens_changed.emit()
        if query != self.query:
            self.query = query
            self.query_changed.emit()
        self._load(query, keep=None)
        self.open_page("")

    def look_through(self, lens: Lens) -> None:
        self.lens, self.arrangement, self.selection.touched = (
            lens,
            browsing.Arrangement(self.arrangement.stacked),
            False,
        )
        self._shown_query, query = None, self.shown_query  # so that the panes start afresh
        self.lens_changed.emit()
        self._load(query, keep=None)
        self.settle()

    def open_page(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.page_changed.emit()

    def resume(self, query: str, photo: int) -> None:
        """Go to this photo in this query, as if both had just been chosen."""
        self._resumed, self._shown_query = photo, None
        self.search(query)

    def narrow(self, field: str, value: str | None) -> None:
        self.search(with_term(self.query, field, value))

    def rearrange(self, arrangement: browsing.Arrangement) -> None:
        self.arrangement, self.selection.touched = arrangement, True
        self._load(self.shown_query, keep=None)

    def toggle_stack(self) -> None:
        photos = frozenset(self.view.ids[self.selection.mask & (self.view.behind != 0)].tolist())
        if not photos:
            self.status_message.emit(tr("This photo is in no stack."))
        else:
            opening = (self.view.behind[self.selection.mask] > 0).any()
            self.rearrange(
                self.arrangement._replace(opened=self.arrangement.opened | photos if opening else frozenset())
            )

    def move(self, index: int, extend: bool = False) -> None:
        self._face = None
        self.selection.move(index, extend and not self.one_at_a_time)
        self.selection_changed.emit()

    def choose(self, indices: Ints | range) -> None:
        self.selection.choose(indices)
        self.move(self.selection.cursor) if self.one_at_a_time else self.selection_changed.emit()

    def toggle(self, index: int) -> None:
        self.selection.toggle(index)
        self.selection_changed.emit()

    def edit(self, operation: Callable[..., object], *arguments: object, stacks: bool = False) -> None:
        """Run an operation on the photos that are selected at this moment."""
        photos, self.selection.touched = self.selection.with_stacks if stacks else self.selection.ids, True
        self.bridge.run(lambda state: operation(state, photos, *arguments))

    def reshape(self, operation: Callable[..., object], *arguments: object) -> None:
        """An edit that may move photos in the view, which the next key then waits for."""
        self.edit(operation, *arguments, stacks=True)
        self.reload()

    def reload(self) -> None:
        self._load(self.shown_query, self.view, urgent=True)

    def with_current(self, use: Callable[[Record], object]) -> None:
        photos = [self.selection.current or 0]
        self.bridge.run(lambda state: records(state, photos), lambda found: found and use(found[0]))

    def step(self, back: bool) -> None:
        """Undo or redo, and go to the photos that it changes."""
        query, look = self.shown_query, self._looker(self.shown_query, self.view)

        def run(state: OpenLibrary) -> tuple[View, Ints] | None:
            if not (change := state.undo() if back else state.redo()):
                return None
            view = look(state)
            return view, np.flatnonzero(np.isin(view.ids, change.photos))

        def follow(answer: tuple[View, Ints] | None) -> None:
            if not answer:
                self.status_message.emit(
                    tr("There is nothing to undo.") if back else tr("There is nothing to redo.")
                )
            elif query == self._shown_query == self.query and not self.page:
                if not self._view_may_move:
                    self._views.drop()  # it was asked for with the view as it was
                self._show(query, answer[0])
                self.choose(answer[1])

        self._steps.append(self.bridge.run(run, follow))

    def settle(self) -> None:
        """Wait for answers that will move the selection, so that a key typed ahead meets the right photo."""
        while self._steps:
            self.bridge.finish(self._steps.pop(0))
        if self._view_may_move:
            self._views.finish()

    def hold(self, holder: object, holding: bool) -> None:
        """Photos that stop matching stay until the last holder lets go, so that none moves under a key."""
        if holding:
            self._holders.add(holder)
            self.selection.touched = True
        elif holder in self._holders:
            self._holders.remove(holder)
            if not self._holders and self.query:
                self._load(self.query, keep=None)
            if not self._holders:
                self.released.emit()

    def close(self) -> None:
        self._refresh_timer.stop()
        self.bridge.close()
        for jobs in (self.analysis, self.learning, self.jobs):
            jobs.close()

    def _on_notice(self, notice: Notice) -> None:
        if isinstance(notice, Damaged):
            self.damaged.emit()
            return
        if isinstance(notice, Edited):
            self.records.invalidate(None if notice.widespread else notice.photos)
            self.edited.emit(notice)
        elif isinstance(notice, Reloaded):
            self.thumbnails.retry()
            self.records.invalidate()
            self.reloaded.emit()
        if self.held and isinstance(notice, Edited) and len(self.view) > PATIENT_FROM:
            self._refresh_timer.start(8 * REFRESH_DELAY_MS)
        elif not self._refresh_timer.isActive():
            self._refresh_timer.start(REFRESH_DELAY_MS if isinstance(notice, Edited) else 0)

    def _refresh(self) -> None:
        if self._view_may_move:  # the answer that is on its way may be from before the change
            self._refresh_timer.start(REFRESH_DELAY_MS)
            return
        self._load(self.shown_query, self.view if self.loaded else None)
        self.library_changed.emit()

    def _load(self, query: str, keep: View | None, urgent: bool = False) -> None:
        def arrived(view: View) -> None:
            self._view_may_move = False
            self._show(query, view)

        def refused(message: str) -> None:
            self._view_may_move = False
            self.query_failed.emit(message)
            if not self.loaded and query:
                self._load("", keep=None)

        self._view_may_move = urgent or keep is None
        self._views.ask(
            self._looker(query, keep),
            arrived,
            refused,
            background=not self._view_may_move,
        )

    def _looker(self, query: str, keep: View | None) -> Callable[[OpenLibrary], View]:
        lens, arrangement = self.lens, self.arrangement
        return lambda state: (
            lens(state, arrangement) if lens else browsing.view(state, parse(query), keep, arrangement)
        )

    def _show(self, query: str, view: View) -> None:
        same, self._shown_query = query == self._shown_query, query
        before = self.selection
        self.selection = before.carried_to(view, same)
        if resumed := np.flatnonzero(view.ids == self._resumed).tolist() if self._resumed else None:
            self.selection.move(resumed[0])
        self._resumed = 0
        self.view_changed.emit(not same)
        if before.current != self.selection.current or not np.array_equal(before.ids, self.selection.ids):
            self.selection_changed.emit()


def _fetch_records(photos: list[int]) -> Callable[[OpenLibrary], dict[int, Record]]:
    return lambda state: {record.id: record for record in records(state, photos)}
