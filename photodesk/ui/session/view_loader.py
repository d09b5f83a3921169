"""The view loader asks the library for the photos to show, and asks again when the library changes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from photodesk.library import browsing
from photodesk.library.browsing import Arrangement, Grouping, View
from photodesk.library.opening import Edited, Notice
from photodesk.library.operations import OpenLibrary
from photodesk.model.query import parse
from photodesk.ui.session.bridge import Bridge
from photodesk.ui.session.requests import LatestRead

REFRESH_DELAY_MS = 120  # A run of keys then costs one pass over the library, and not one for each key.
NAMING_REFRESH_DELAY_MS = 960
FIRST_SCREEN_MS = 60  # The first photos are asked for within this time, and the other panes wait their turn.
LARGE_VIEW = 20_000  # With more photos in view than this, the refresh waits for a pause in naming.

SummaryView = Callable[[OpenLibrary, Arrangement], View]


class ViewSpec(NamedTuple):
    """This is all that the library's thread needs to build a view."""

    query: str
    keep: View | None  # These photos stay in view even if they no longer match.
    arrangement: Arrangement
    summary: SummaryView | None


def build_view(state: OpenLibrary, spec: ViewSpec) -> View:
    if spec.summary:
        return spec.summary(state, spec.arrangement)
    return browsing.view(state, parse(spec.query), spec.keep, spec.arrangement)


class ViewLoader(QObject):
    loaded = Signal(object, bool)  # It carries the view, and whether its query differs from the last one.
    failed = Signal(str)
    refreshed = Signal()
    released = Signal()  # The last holder has let go.

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self.arrangement = browsing.STACKED
        self.summary: SummaryView | None = None  # It shows in place of the query's own photos.
        # The library's thread calls this with each large view, for work that would stall the window's.
        self.prepare: Callable[[View], object] = lambda view: None
        self._view = View()
        self._shown_query: str | None = None
        self._latest = LatestRead()
        self._latest_spec = self.shown_spec()
        self._latest_may_move = False
        self._holders: set[object] = set()
        self._refresh_timer = QTimer(self, singleShot=True)
        self._refresh_timer.timeout.connect(self._refresh)
        self._refresh_timer.start(0)
        self._has_shown_any = False
        self._first_screen_timer = QTimer(self, singleShot=True)
        self._first_screen_timer.timeout.connect(self.refreshed)
        for timer in (self._refresh_timer, self._first_screen_timer):
            bridge.closing.connect(timer.stop)

    @property
    def shown_query(self) -> str:
        return self._shown_query or ""

    @property
    def has_loaded(self) -> bool:
        return self._shown_query is not None

    @property
    def idle(self) -> bool:
        return not (self._refresh_timer.isActive() or self._first_screen_timer.isActive())

    @property
    def held(self) -> bool:
        return bool(self._holders)

    def is_settled(self) -> bool:
        """Return whether the photos will keep their positions, because no new view is on its way."""
        return not self._latest_may_move or self._latest.is_answered()

    def load(self, query: str) -> None:
        """Load exactly the photos that match the query now."""
        self._request(self._spec(query, keep=None), may_move=True)

    def reload(self) -> None:
        """Load the view again after an edit that may have moved its photos. A pending search still wins."""
        if self.is_settled():
            self._request(self.shown_spec(), may_move=True)
        else:
            self._request(self._spec(self._latest_spec.query, self._latest_spec.keep), may_move=True)

    def regroup(self, grouping: Grouping) -> None:
        """Give the photos on show a heading for each event, month or year."""
        if grouping != self.arrangement.grouping:
            self.arrangement = self.arrangement._replace(grouping=grouping)
            self.reload()

    def start_afresh(self) -> None:
        """Have the next view count as that of another query, so that the panes scroll to the cursor."""
        self._shown_query = None

    def set_summary(self, summary: SummaryView | None) -> None:
        self.summary = summary
        self.arrangement = self.arrangement._replace(opened=frozenset())

    def shown_spec(self) -> ViewSpec:
        return self._spec(self.shown_query, self._view if self.has_loaded else None)

    def adopt(self, view: View) -> None:
        """Show a view that was built from `shown_spec()` as part of another operation, such as undo."""
        if not self._latest_may_move:
            self._latest.cancel()  # That refresh would bring back the photos of the older view.
        self._show(self.shown_query, view)

    def hold(self, holder: object) -> None:
        """Keep photos that stop matching until the last holder lets go, so that none moves under a key."""
        self._holders.add(holder)

    def release(self, holder: object, query: str) -> None:
        if holder not in self._holders:
            return
        self._holders.remove(holder)
        if not self._holders:
            if query:
                self.load(query)
            self.released.emit()

    def schedule_refresh(self, notice: Notice) -> None:
        is_edit = isinstance(notice, Edited)
        if is_edit and self.held and len(self._view) > LARGE_VIEW:
            self._refresh_timer.start(NAMING_REFRESH_DELAY_MS)
        elif not self._refresh_timer.isActive():
            self._refresh_timer.start(REFRESH_DELAY_MS if is_edit else 0)

    def _refresh(self) -> None:
        if not self.is_settled():  # The answer that is on its way may be from before the change.
            self._refresh_timer.start(REFRESH_DELAY_MS)
            return
        self._request(self.shown_spec(), may_move=not self.has_loaded)
        if self._has_shown_any:
            self.refreshed.emit()

    def _spec(self, query: str, keep: View | None) -> ViewSpec:
        return ViewSpec(query, keep, self.arrangement, self.summary)

    def _request(self, spec: ViewSpec, may_move: bool) -> None:
        self._latest_spec, self._latest_may_move = spec, may_move
        read = self._bridge.read if may_move else self._bridge.read_in_background
        self._latest.replace(read(self._build_and_prepare, spec)).then(
            partial(self._show, spec.query), partial(self._on_error, spec.query)
        )

    def _build_and_prepare(self, state: OpenLibrary, spec: ViewSpec) -> View:
        view = build_view(state, spec)
        if len(view) > LARGE_VIEW:
            self.prepare(view)
        return view

    def _show(self, query: str, view: View) -> None:
        is_other_query = query != self._shown_query
        self._shown_query, self._view = query, view
        self.loaded.emit(view, is_other_query)
        if not self._has_shown_any:
            self._has_shown_any = True
            self._first_screen_timer.start(FIRST_SCREEN_MS if len(view) > LARGE_VIEW else 0)

    def _on_error(self, query: str, message: str) -> None:
        self.failed.emit(message)
        if query and not self.has_loaded:
            self.load("")
