"""A filmstrip shows a row of photos around the current one, and a click chooses another."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from photodesk.model.arrays import Ids
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import draw_ring, with_properties

_SIDE, _GAP = 48, 4


class Filmstrip(QWidget):
    chosen = Signal(int)  # It carries a position among the photos.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Filmstrip"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setFixedHeight(_SIDE + 2 * theme.S)
        self._session, self._covers = session, Covers(session, self)
        self._photos: Ids | Sequence[int] = ()
        self._current = self._wheel = 0
        session.records.arrived.connect(self.update)

    def show_photos(self, photos: Ids | Sequence[int], current: int) -> None:
        self._photos, self._current = photos, current
        self.update()

    def area_of(self, position: int) -> QRectF:
        """The current photo is in the middle, unless that would leave one end of the strip empty."""
        pitch = _SIDE + _GAP
        spare = self.width() - 2 * theme.M - len(self._photos) * pitch + _GAP
        centred = (self.width() - _SIDE) / 2 - self._current * pitch
        start = theme.M + spare / 2 if spare > 0 else min(max(centred, theme.M + spare), theme.M)
        return QRectF(round(start) + position * pitch, theme.S - 2, _SIDE, _SIDE)

    def paintEvent(self, event: QPaintEvent) -> None:
        first, last = self._position_at(QPointF(0, 0)), self._position_at(QPointF(self.width(), 0))
        with QPainter(self) as painter:
            for position in range(max(first, 0), min(last + 1, len(self._photos))):
                photo, area = int(self._photos[position]), self.area_of(position)
                record = self._session.records.get(photo)
                painter.setOpacity(0.3 if record and record.rating == REJECTED else 1)
                self._covers.draw(painter, area, photo, 3)
                painter.setOpacity(1)
                if position == self._current:
                    draw_ring(painter, area.adjusted(-1, -1, 1, 1), theme.colours().accent, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._choose(self._position_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click has moved the strip, so the second would choose another photo."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y() or event.angleDelta().x()
        steps = int(self._wheel / 120)
        self._wheel -= steps * 120
        self._choose(self._current + steps)

    def _position_at(self, point: QPointF) -> int:
        return int((point.x() - self.area_of(0).left()) // (_SIDE + _GAP))

    def _choose(self, position: int) -> None:
        if position != self._current and 0 <= position < len(self._photos):
            self.chosen.emit(position)
