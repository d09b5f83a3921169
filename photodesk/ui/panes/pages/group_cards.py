"""This view shows a card for each unnamed group, and touches only the cards that are in sight."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame

from photodesk.library.tagging import Group, UnnamedGroups
from photodesk.model.i18n import counted, tr
from photodesk.ui.session.face_crops import FaceCrops
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_ring, draw_text, fill_rounded, square, with_properties

MARGIN, GAP, SEAM = theme.XL, theme.L, 3
_NARROWEST = 136
_SMALL_CROPS = 2  # These stand beside the large crop of the surest face.
_SCROLLING_EDGE = 32  # A card that is dragged this near to the top or the bottom scrolls the view.


def group_title(group: Group) -> str:
    if group.is_singles:
        return tr("Single faces")
    return tr("{}?", group.guessed_name) if group.guessed_name else tr("Unnamed")


class GroupCards(QAbstractScrollArea):
    changed = Signal()  # Another group is current, or is held.
    opened = Signal()
    dropped = Signal()  # The held group was dropped on the current one.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, frameShape=QFrame.Shape.NoFrame, focusPolicy=Qt.FocusPolicy.NoFocus)
        self._crops = FaceCrops(session, self.viewport())
        self.groups, self.current, self._empty_text = UnnamedGroups.none(), 0, ""
        self.held: int | None = None  # The group at this position is picked up, to be merged with another.
        self._pressed_at: QPointF | None = None
        self._dragged_to: QPointF | None = None
        self._scroller = QTimer(self, interval=16)
        self._scroller.timeout.connect(self._scroll_at_edge)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    @property
    def group(self) -> Group | None:
        """This is the current group."""
        return self.groups[self.current] if len(self.groups) else None

    @property
    def columns(self) -> int:
        return max(self._room // (_NARROWEST + GAP), 1)

    @property
    def lines_in_sight(self) -> int:
        return max(self.viewport().height() // self._pitch[1], 1)

    def show_groups(self, groups: UnnamedGroups, empty_text: str) -> None:
        """Show a new list. The current and the held group stay so, wherever they have moved to."""

        def moved(at: int | None) -> int | None:
            if at is None or at >= self.groups.group_count:
                return None
            return groups.position_of(int(self.groups[at].records[0]))

        current, self.held = moved(self.current), moved(self.held)
        if self.held == groups.group_count:
            self.held = None
        self.groups, self._empty_text = groups, empty_text
        self._set_scroll_range()
        self._choose(self.current if current is None else current)

    def go_to(self, at: int) -> None:
        self._choose(at)
        area, bar = self.area(self.current), self.verticalScrollBar()
        below = max(area.bottom() + theme.S - self.viewport().height(), 0)
        bar.setValue(bar.value() + round(min(below, area.top() - theme.S)))

    def hold(self, at: int | None) -> None:
        self.held = at
        self._choose(self.current)

    def area(self, at: int) -> QRectF:
        """Return where a card is in the viewport."""
        (across, down), (line, column) = self._pitch, divmod(at, self.columns)
        top = theme.S + line * down - self.verticalScrollBar().value()
        return QRectF(MARGIN + column * across, top, across - GAP, down - GAP)

    def card_at(self, point: QPointF) -> int | None:
        return next((at for at in self._in_sight() if self.area(at).contains(point)), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_scroll_range()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.card_at(event.position())) is not None:
            self._choose(at)
            if event.button() == Qt.MouseButton.LeftButton and at < self.groups.group_count:
                self._pressed_at = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.card_at(event.position()) == self.current:
            self.opened.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            return
        if self._dragged_to is None:
            if (event.position() - self._pressed_at).manhattanLength() < QApplication.startDragDistance():
                return
            self.hold(self.current)
            self._scroller.start()
        self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        was_dragging, self._pressed_at, self._dragged_to = self._dragged_to is not None, None, None
        self._scroller.stop()
        if was_dragging and self.held is not None:
            if self.card_at(event.position()) == self.current:
                self.dropped.emit()
            self.hold(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours.canvas))
            if not len(self.groups):
                sight = QRectF(self.viewport().rect())
                draw_text(painter, sight, self._empty_text, theme.font(1.2), colours.muted, CENTRE)
            for at in self._in_sight():
                self._paint_card(painter, at)
            if self._dragged_to is not None and self.held is not None:
                ghost = square(self._dragged_to, 56)
                self._crops.draw(painter, ghost, self.groups[self.held].cells(slice(1))[0], theme.RADIUS)
                draw_ring(painter, ghost, colours.canvas, theme.RADIUS, 2)

    def _paint_card(self, painter: QPainter, at: int) -> None:
        colours, line, group = theme.colours(), self.fontMetrics().height(), self.groups[at]
        picture = self.area(at).adjusted(0, 0, 0, -2 * line - theme.M)
        painter.setOpacity(0.3 if at == self.held else 1)
        self._paint_faces(painter, picture, group)
        painter.setOpacity(1)
        if at == self.current:
            draw_ring(painter, picture.adjusted(-4, -4, 4, 4), colours.accent, theme.RADIUS + 4)
        title, detail = group_title(group), counted(len(group), "face")
        if not (group.guessed_name or group.is_singles):
            title, detail = detail, ""
        text = QRectF(picture.left(), picture.bottom() + theme.S, picture.width(), line)
        draw_text(painter, text, title, theme.font(1.05, QFont.Weight.DemiBold), colours.text)
        draw_text(painter, text.translated(0, line + 1), detail, theme.font(0.85), colours.muted)

    def _paint_faces(self, painter: QPainter, picture: QRectF, group: Group) -> None:
        """Paint the surest face large, and beside it one from the middle and the most doubtful one."""
        side = (picture.height() - SEAM) / _SMALL_CROPS
        large = QRectF(picture.left(), picture.top(), picture.height(), picture.height())
        small = QRectF(picture.right() - side, picture.top(), side, side)
        areas = large, small, small.translated(0, side + SEAM)
        if len(group) < len(areas):
            fill_rounded(painter, areas[-1], theme.colours().well, theme.RADIUS / 2)
        for area, face in zip(areas, sorted({0, len(group) // 2, len(group) - 1}), strict=False):
            [cell] = group.cells(slice(face, face + 1))
            self._crops.draw(painter, area, cell, theme.RADIUS if area is large else theme.RADIUS / 2)

    def _choose(self, at: int) -> None:
        self.current = max(min(at, len(self.groups) - 1), 0)
        self.viewport().update()
        self.changed.emit()

    def _drag_to(self, point: QPointF) -> None:
        """Make the card under the pointer current, so that its faces show before the drop."""
        self._dragged_to = point
        if self.held is not None:
            at = self.card_at(point)
            self._choose(self.held if at is None or at == self.groups.group_count else at)

    def _scroll_at_edge(self) -> None:
        if self._dragged_to is None:
            return
        y, bar = round(self._dragged_to.y()), self.verticalScrollBar()
        if past := min(y - _SCROLLING_EDGE, 0) + max(y + _SCROLLING_EDGE - self.viewport().height(), 0):
            bar.setValue(bar.value() + past // 2)
            self._drag_to(self._dragged_to)

    @property
    def _room(self) -> int:
        return max(self.viewport().width() - 2 * MARGIN + theme.M, 50) + GAP

    @property
    def _pitch(self) -> tuple[int, int]:
        """This is the distance from one card to the next, across and down."""
        across = self._room // self.columns
        picture = round((across - GAP - SEAM / 2) * _SMALL_CROPS / (_SMALL_CROPS + 1))
        return across, picture + 2 * self.fontMetrics().height() + theme.M + GAP

    def _in_sight(self) -> range:
        top, down = self.verticalScrollBar().value(), self._pitch[1]
        end = math.ceil((top + self.viewport().height()) / down) * self.columns
        return range(top // down * self.columns, min(end, len(self.groups)))

    def _set_scroll_range(self) -> None:
        height, bar = (
            theme.S + math.ceil(len(self.groups) / self.columns) * self._pitch[1],
            self.verticalScrollBar(),
        )
        bar.setRange(0, max(height - self.viewport().height(), 0))
        bar.setEnabled(height > self.viewport().height())
        bar.setPageStep(self.viewport().height())
