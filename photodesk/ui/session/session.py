"""The session holds the one query and the one selection that every pane shows."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Arrangement, Record, View, records
from photodesk.library.editing import place_in_album
from photodesk.library.opening import Damaged, Edited, Library, Notice, Reloaded
from photodesk.library.operations import OpenLibrary
from photodesk.model.arrays import Ids, Ints
from photodesk.model.face import Face
from photodesk.model.photo import Box
from photodesk.model.query import with_term
from photodesk.ui.session import positions
from photodesk.ui.session.bridge import Bridge
from photodesk.ui.session.images import Images
from photodesk.ui.session.jobs import Jobs
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.requests import Request
from photodesk.ui.session.selection import Selection
from photodesk.ui.session.type_ahead import TypeAhead
from photodesk.ui.session.view_loader import SummaryView, ViewLoader

P = ParamSpec("P")
R = TypeVar("R", bound=Request[Any])
PhotoEdit = Callable[Concatenate[OpenLibrary, Ids, P], object]
RECORDS_KEPT = 6000


class Session(QObject):
    query_changed = Signal()
    query_failed = Signal(str)
    page_changed = Signal()
    summary_toggled = Signal()
    view_changed = Signal(bool)  # It tells whether the view is of another query than before.
    selection_changed = Signal()
    selection_used = Signal()  # The user has changed the selection, or has edited it.
    library_changed = Signal()  # It comes after a pause in the edits.
    edited = Signal(object)
    reloaded = Signal()  # Photos were added, or their files changed.
    damaged = Signal()
    scrolled = Signal(int, int)  # It carries the positions of the first and the last photo in sight.
    status_message = Signal(str)
    action_requested = Signal(str)  # A pane runs an action by its name, without knowing its owner.

    def __init__(self, library: Library, window: QWidget) -> None:
        super().__init__(window)
        self.library = library
        self.bridge = Bridge(library, self)
        self.views = ViewLoader(self.bridge)
        self.type_ahead = TypeAhead(self.bridge, window)
        self.jobs = Jobs(self.bridge)
        # Analysis and learning have queues of their own, so that they hold up no import.
        self.analysis = Jobs(self.bridge)
        self.learning = Jobs(self.bridge)
        self.records: Lookup[int, Record] = Lookup(self.bridge, _fetch_records, RECORDS_KEPT)
        self.thumbnails = Images(self.bridge, megabytes=64)
        self.query = ""
        self.page = ""  # This names the action whose page shows in place of the photos.
        self.selection = Selection(View())
        self.one_at_a_time = False  # Where only one photo shows, an edit must touch no other.
        self._face: Face | None = None
        self._photo_to_resume: int | None = None
        self.bridge.noticed.connect(self._on_notice)
        self.views.loaded.connect(self._on_view)
        self.views.failed.connect(self.query_failed)
        self.views.refreshed.connect(self.library_changed)

    @property
    def view(self) -> View:
        return self.selection.view

    @property
    def idle(self) -> bool:
        return self.bridge.idle and self.views.idle and not (self.jobs.running or self.analysis.running)

    @property
    def shown_query(self) -> str:
        """This is the last query that ran, whereas `query` may be malformed or still running."""
        return self.views.shown_query

    @property
    def shows_summary(self) -> bool:
        return self.views.summary is not None

    @property
    def current(self) -> Record | None:
        photo = self.selection.current
        return None if photo is None else self.records.get(photo)

    @property
    def face(self) -> Box | None:
        """This is the chosen face, as long as the cursor is on its photo."""
        return self._face.box if self._face and self._face.photo == self.selection.current else None

    def search(self, query: str) -> None:
        """Show this query. Repeating a query clears out the photos that edits have made stop matching."""
        if self.shows_summary:
            self.views.set_summary(None)
            self.summary_toggled.emit()
        if query != self.query:
            self.query = query
            self.query_changed.emit()
        self.views.load(query)
        self.open_page("")

    def narrow(self, field: str, value: str | None) -> None:
        self.search(with_term(self.query, field, value))

    def resume(self, query: str, photo: int) -> None:
        """Go to this photo in this query, as if both had just been chosen."""
        self._photo_to_resume = photo
        self.views.start_afresh()
        self.search(query)

    def reload_at(self, photo: int) -> None:
        """Load exactly what matches now, with only this photo selected, or else the top of its stack."""
        self.move(self.selection.cursor)
        self._photo_to_resume = photo
        self.views.load(self.shown_query)

    def show_from_start(self, query: str) -> None:
        """Show this query with the cursor on its first photo, even if it is on show already."""
        self.selection.touched = False
        self.views.start_afresh()
        self.search(query)

    def show_summary(self, summary: SummaryView) -> None:
        query = self.shown_query
        self.selection.touched = False
        self.views.set_summary(summary)
        self.views.start_afresh()
        self.views.load(query)
        self.summary_toggled.emit()
        self.type_ahead.hold_until(self.views.is_settled)

    def rearrange(self, arrangement: Arrangement) -> None:
        self.selection.touched = True
        self.views.arrangement = arrangement
        self.views.load(self.shown_query)

    def open_page(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.page_changed.emit()

    def hold_view(self, holder: object) -> None:
        self.selection.touched = True
        self.views.hold(holder)

    def release_view(self, holder: object) -> None:
        self.views.release(holder, self.query)

    def move(self, position: int, extend: bool = False) -> None:
        self._face = None
        self.selection.move(position, extend and not self.one_at_a_time)
        self.selection_used.emit()
        self.selection_changed.emit()

    def choose(self, chosen: Ints | range) -> None:
        self.selection.choose(chosen)
        self.selection_used.emit()
        if self.one_at_a_time:
            self.move(self.selection.cursor)
        else:
            self.selection_changed.emit()

    def toggle(self, position: int) -> None:
        self.selection.toggle(position)
        self.selection_used.emit()
        self.selection_changed.emit()

    def choose_face(self, box: Box | None) -> None:
        face = Face(self.selection.current or 0, box) if box else None
        if face != self._face:
            self._face = face
            self.selection_changed.emit()

    def edit(self, operation: PhotoEdit[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run an edit on the photos that are selected at this moment."""
        self.selection.touched = True
        self.selection_used.emit()
        self.bridge.write(operation, self.selection.ids, *args, **kwargs)

    def edit_stacks(self, operation: PhotoEdit[P], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Run an edit on the selected photos and on the photos stacked under them."""
        self.selection.touched = True
        self.selection_used.emit()
        self.bridge.write(operation, self.selection.with_stacks, *args, **kwargs)

    def with_current(self, use: Callable[[Record], object]) -> None:
        """Pass on the cursor's photo as it is after every edit so far, and before any later key."""

        def use_if_found(found: list[Record]) -> None:
            if found:
                use(found[0])

        self.before_next_key(self.bridge.read(records, [self.selection.current or 0])).then(use_if_found)

    def place_in_album(self, position: int) -> None:
        """Move the selected photos of an album to just before the photo that is at this position."""
        view, selection = self.view, self.selection
        if view.album is not None:
            following = view.ids[position:][~selection.mask[position:]]
            self.edit(place_in_album, view.album, int(following[0]) if len(following) else None)
            self.views.reload()

    def before_next_key(self, request: R) -> R:
        """Buffer keys until this request is answered, because its answer decides what they mean."""
        self.type_ahead.hold_until(lambda: not request.pending)
        return request

    def when_settled(self, task: Callable[[], object]) -> None:
        """Run the task once the photos have their final positions, and before any later key."""
        self.type_ahead.hold_until(self.views.is_settled, task)

    def close(self) -> None:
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
        self.views.schedule_refresh(notice)

    def _on_view(self, view: View, is_other_query: bool) -> None:
        before = self.selection
        self.selection = before.carried_to(view, same_query=not is_other_query)
        if self._photo_to_resume is not None:
            if (
                position := positions.find(view, positions.shown_for(view, self._photo_to_resume))
            ) is not None:
                self.selection.move(position)
            self._photo_to_resume = None
        self.view_changed.emit(is_other_query)
        if before.current != self.selection.current or not np.array_equal(before.ids, self.selection.ids):
            self.selection_changed.emit()


def _fetch_records(state: OpenLibrary, photos: list[int]) -> dict[int, Record]:
    return {record.id: record for record in records(state, photos)}
