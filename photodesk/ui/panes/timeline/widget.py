"""The timeline shows when the query's photos were taken. A drag filters them, and a click jumps."""

from datetime import date

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFocusEvent, QMouseEvent, QPainter, QPaintEvent, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from photodesk.library import browsing
from photodesk.model.capture import period_text
from photodesk.model.i18n import counted, tr
from photodesk.model.order import Order
from photodesk.model.query import joined, parse, parts, value_of, with_term
from photodesk.model.typed_periods import searched_periods
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.timeline import scale as limits
from photodesk.ui.panes.timeline.painting import BAR_PIXELS, UNDATED_WIDTH, TimelinePainter
from photodesk.ui.panes.timeline.scale import Scale
from photodesk.ui.session import positions
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.backdrop import Backdrop
from photodesk.ui.style.widgets import with_properties

ZOOM_STEP = 2
_Span = tuple[float, float]


class Timeline(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, accessibleName=tr("Timeline"), focusPolicy=Qt.FocusPolicy.TabFocus, mouseTracking=True
        )
        self.setFixedHeight(88)
        self._session, self._requests = session, LatestRead()
        self.times = browsing.Times()
        self.span = self.times.main_range()
        self._query: str | None = None
        self._moved_by_user = False
        self._in_sight: _Span | None = None
        # The mark runs from where a drag or Shift began to where it is now.
        self._marked: _Span | None = None
        self._pressed: float | None = None
        self._names: Lookup[int, str] = Lookup(session.bridge, browsing.event_names, 500)
        self._backdrop = Backdrop(self)
        self._names.arrived.connect(self._backdrop.invalidate)
        session.view_changed.connect(self._reload)
        session.library_changed.connect(self._names.invalidate)
        session.scrolled.connect(self._on_scroll)

    @property
    def scale(self) -> Scale:
        undated_width = UNDATED_WIDTH if self.times.undated else 0
        return Scale(*self.span, theme.L, max(self.width() - 2 * theme.L - undated_width, 1))

    def zoom(self, steps: float, about: float | None = None) -> None:
        start, end = self.span
        if about is None:
            about = self._cursor if start <= self._cursor <= end else (start + end) / 2
        length = min(max((end - start) / ZOOM_STEP**steps, limits.SHORTEST), limits.LONGEST)
        self._show(about - (about - start) / (end - start) * length, length)

    def fit(self) -> None:
        self.span, self._moved_by_user = self.times.main_range(), False
        self.update()

    def step(self, bars: int, extend: bool) -> None:
        """Go to the next bar that holds photos."""
        start, end = self._bar(self._cursor)
        if bars > 0:
            at = int(np.searchsorted(self.times.matching, end))
        else:
            at = int(np.searchsorted(self.times.matching, start)) - 1
        if 0 <= at < len(self.times.matching):
            self.go_to(float(self.times.matching[at]), extend)

    def go_to_end(self, last: bool) -> None:
        if len(self.times.matching):
            self.go_to(float(self.times.matching[-1 if last else 0]), extend=False)

    def go_to(self, time: float, extend: bool) -> None:
        self._marked = (self._marked[0] if self._marked else self._cursor) if extend else time, time
        if not self.span[0] <= time <= self.span[1]:
            self._show(time - (self.span[1] - self.span[0]) / 2, self.span[1] - self.span[0])
        self._jump(time)
        self.update()

    def filter(self) -> None:
        start, end = self._marked_bars() or self._bar(self._cursor)
        dated = joined([piece for piece in parts(self._session.query) if piece != "is:undated"])
        self._session.search(with_term(dated, "date", self.scale.step(BAR_PIXELS).period(start, end)))

    def clear_filter(self) -> None:
        self._session.narrow("date", None)

    def show_undated(self) -> None:
        pieces = parts(with_term(self._session.query, "date", None))
        rest = [piece for piece in pieces if piece != "is:undated"]
        if "is:undated" not in pieces:
            rest.append("is:undated")
        self._session.search(joined(rest))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._backdrop.draw(painter, (self.span, self._session.query, self.hasFocus()), self._paint_bars)
            painter.setClipRect(QRectF(self.scale.left - 6, 0, self.scale.width + 12, self.height()))
            drawing = TimelinePainter(painter, self.scale, self.times, self.height())
            if marked := self._marked_bars():
                drawing.range(*marked, 70)
            if self._in_sight and len(self.times.everything):
                drawing.marker(*self._in_sight)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.times.undated and self._undated_area().contains(event.position()):
            self.show_undated()
        else:
            self._pressed, self._marked = event.position().x(), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = min(max(event.position().x(), self.scale.left), self.scale.left + self.scale.width)
        if self._pressed is not None and (self._marked or abs(x - self._pressed) > 3):
            self._marked = self.scale.seconds(self._pressed), self.scale.seconds(x)
            self.update()
        start, end = self._marked_bars() or self._bar(self.scale.seconds(x))
        count = int(np.diff(np.searchsorted(self.times.matching, [start, end]))[0])
        self.setToolTip(f"{period_text(start, end)}: {counted(count, 'photo')}")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._marked:
            self.filter()
        elif self._pressed is not None:
            self._click(self._pressed)
        self._pressed = self._marked = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(2, self.scale.seconds(event.position().x()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn, length = event.angleDelta(), self.span[1] - self.span[0]
        sideways = turn.x()
        if not sideways and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            sideways = turn.y()
        if sideways:
            self._show(self.span[0] - sideways / 1200 * length, length)
        else:
            self.zoom(turn.y() / 240, self.scale.seconds(event.position().x()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._marked = None
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    @property
    def _cursor(self) -> float:
        if self._marked:
            return self._marked[1]
        cursor = self._session.selection.cursor
        times = positions.time_span(self._session.view, range(cursor, cursor + 1))
        return times[0] if times else sum(self.span) / 2

    def _click(self, x: float) -> None:
        scale, times = self.scale, self.times.matching
        before, after = times[times < scale.start], times[times > scale.end]
        if len(before) and x < scale.left + 30:
            self.go_to(float(before[-1]), extend=False)
        elif len(after) and x > scale.left + scale.width - 30:
            self.go_to(float(after[0]), extend=False)
        else:
            self._jump(scale.seconds(x))

    def _jump(self, time: float) -> None:
        position = positions.find_by_time(self._session.view, time, self._bar(time))
        if position is not None:
            self._session.move(position)

    def _bar(self, time: float) -> _Span:
        start, end = self.scale.step(BAR_PIXELS).edges(time, time)[:2].tolist()
        return start, end

    def _marked_bars(self) -> _Span | None:
        return self._marked and (self._bar(min(self._marked))[0], self._bar(max(self._marked))[1])

    def _chosen(self) -> _Span | None:
        """Return the range that the query is limited to, if that is one stretch of time."""
        value = value_of(self._session.shown_query, "date")
        found = searched_periods(value, date.today()) if value else []
        return (found[0].start, found[0].end) if len(found) == 1 and not found[0].days else None

    def _undated_area(self) -> QRectF:
        return QRectF(self.width() - UNDATED_WIDTH - theme.S, 0, UNDATED_WIDTH, self.height())

    def _show(self, start: float, length: float) -> None:
        start = min(max(start, limits.EARLIEST), limits.LATEST - length)
        self.span, self._moved_by_user = (start, start + length), True
        self.update()

    def _reload(self) -> None:
        """The timeline's own filter is left out of the query, so that the range can be widened again."""
        pieces = parts(with_term(self._session.shown_query, "date", None))
        query = joined([piece for piece in pieces if piece != "is:undated"])

        def arrived(times: browsing.Times) -> None:
            self._in_sight = self._in_sight if len(self._session.view) else None
            self.times, fresh, self._query = times, query != self._query, query
            self._backdrop.invalidate()
            if fresh or not self._moved_by_user:
                self.fit()

        if self.isVisible():
            read = self._session.bridge.read_in_background(lambda state: browsing.times(state, parse(query)))
            self._requests.replace(read).then(arrived)

    def _on_scroll(self, first: int, last: int) -> None:
        view = self._session.view
        # In another order, the photos in sight are from all over the timeline.
        is_by_time = view.order in (Order.OLDEST, Order.NEWEST)
        in_sight = positions.time_span(view, range(first, last + 1)) if is_by_time else None
        if in_sight != self._in_sight:
            self._in_sight = in_sight
            self.update()

    def _paint_bars(self, painter: QPainter) -> None:
        scale, colours = self.scale, theme.colours()
        painter.fillRect(self.rect(), QColor(colours.panel))
        painter.fillRect(
            0,
            0,
            self.width(),
            2 if self.hasFocus() else 1,
            QColor(colours.accent if self.hasFocus() else colours.line),
        )
        drawing = TimelinePainter(painter, scale, self.times, self.height())
        if self.times.undated:
            drawing.undated(self._undated_area(), "is:undated" in parts(self._session.query))
        painter.setClipRect(QRectF(scale.left - 4, 0, scale.width + 8, self.height()))
        if len(self.times.everything):
            drawing.labels()
            if chosen := self._chosen():
                drawing.range(*chosen, 28)
            drawing.bars(chosen)
            drawing.bands(self._names.get)
            drawing.beyond()


ACTIONS = ActionSet(Timeline)
ACTIONS.add_family(
    "time-jump",
    tr("Jump"),
    "Left Right Home End",
    Scope.TIMELINE,
    {
        "Left": lambda timeline: timeline.step(-1, extend=False),
        "Right": lambda timeline: timeline.step(1, extend=False),
        "Home": lambda timeline: timeline.go_to_end(last=False),
        "End": lambda timeline: timeline.go_to_end(last=True),
    },
)
ACTIONS.add_family(
    "time-mark",
    tr("Mark a range"),
    "Shift+Arrows",
    Scope.TIMELINE,
    {
        "Shift+Left": lambda timeline: timeline.step(-1, extend=True),
        "Shift+Right": lambda timeline: timeline.step(1, extend=True),
    },
)
ACTIONS.add("time-in", tr("Zoom in"), "+ = Up", Scope.TIMELINE, lambda timeline: timeline.zoom(1))
ACTIONS.add("time-out", tr("Zoom out"), "- Down", Scope.TIMELINE, lambda timeline: timeline.zoom(-1))
ACTIONS.add("time-fit", tr("Show all"), "0", Scope.TIMELINE, Timeline.fit)
ACTIONS.add("time-filter", tr("Only the marked range"), "Return Enter", Scope.TIMELINE, Timeline.filter)
ACTIONS.add("time-undated", tr("Only undated photos"), "U", Scope.TIMELINE, Timeline.show_undated)
ACTIONS.add("time-clear", tr("Photos from any time"), "Backspace", Scope.TIMELINE, Timeline.clear_filter)
