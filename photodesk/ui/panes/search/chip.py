"""A chip shows one piece of the query, with a cross that removes it. A click elsewhere offers changes."""

import html

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from photodesk.ui.style import icons, theme
from photodesk.ui.style.rows import ENTER
from photodesk.ui.style.widgets import draw_ring, draw_text, fill_rounded, square, with_properties

_ICONS = {
    "person": "people",
    "only": "people",
    "maybe": "to-name",
    "looks": "summary",
    "like": "summary",
    "place": "places",
    "area": "map",
    "date": "events",
    "event": "events",
    "trip": "trips",
    "album": "albums",
    "keyword": "keywords",
    "path": "folders",
    "rating": "star",
}
WIDEST = 260
_CROSS_WIDTH = 21
_NARROW = 76


class Chip(QAbstractButton):
    removed = Signal()
    opened = Signal()
    stepped = Signal(int)  # An arrow key asks for the neighbour on this side.

    def __init__(self, piece: str) -> None:
        super().__init__()
        with_properties(self, focusPolicy=Qt.FocusPolicy.NoFocus)
        self.piece = piece
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.set_words("", piece)

    def set_words(self, field: str, words: str) -> None:
        self._icon, self.words = _ICONS.get(field), words
        self.setAccessibleName(words)
        self.setToolTip(f"<p>{html.escape(words)}</p>")
        self.updateGeometry()
        self.update()

    @property
    def _icon_width(self) -> int:
        return 18 if self._icon else 0

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(
            min(metrics.horizontalAdvance(self.words), WIDEST) + 32 + self._icon_width,
            metrics.height() + 5,
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(min(64, self.sizeHint().width()), self.sizeHint().height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        is_on_cross = event.position().x() > self.width() - _CROSS_WIDTH
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            (self.removed if is_on_cross else self.opened).emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self.removed.emit()
        elif key in (*ENTER, Qt.Key.Key_Space, Qt.Key.Key_Down):
            self.opened.emit()
        elif key in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Escape):
            self.stepped.emit(-1 if key == Qt.Key.Key_Left else 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colours = QRectF(self.rect()), theme.colours()
        with QPainter(self) as painter:
            fill_rounded(painter, area, colours.tint, 5)
            if self.hasFocus():
                draw_ring(painter, area.adjusted(1, 1, -1, -1), colours.accent, 4, 1.5)
            icon_width = self._icon_width if self.width() > _NARROW else 0  # A squeezed chip keeps its words.
            if self._icon and icon_width:
                icons.draw(painter, self._icon, square(QPointF(13, area.center().y()), 14), colours.accent)
            icons.draw(
                painter, "close", square(QPointF(area.right() - 11, area.center().y()), 12), colours.muted
            )
            draw_text(
                painter,
                area.adjusted(7 + icon_width, 0, -_CROSS_WIDTH, 0),
                self.words,
                theme.font(),
                colours.text,
            )
