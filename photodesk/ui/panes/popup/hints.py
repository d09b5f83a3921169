"""The hints are the line under the popup's names that teaches its keys."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_text, fill_rounded

Hint = tuple[str, str]  # A hint is a key, which may be empty, and what it does.
_SIZE, _MARGIN, _CAP, _AFTER_CAP = 0.88, 6, 10, 5


class Hints(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hints: list[Hint] = []
        self.setFixedHeight(self.fontMetrics().height() + theme.M)

    def room_for(self, *hints: Hint) -> int:
        advance = QFontMetricsF(theme.font(_SIZE)).horizontalAdvance
        widths = (advance(key) + _CAP + _AFTER_CAP + advance(text) + theme.M for key, text in hints)
        return math.ceil(sum(widths)) + _MARGIN

    def show_hints(self, *hints: Hint) -> None:
        self.hints = list(hints)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = QRectF(self.rect()).adjusted(_MARGIN, 7, -_MARGIN, -3)
        font, colours = theme.font(_SIZE), theme.colours()
        with QPainter(self) as painter:
            for key, text in self.hints:
                if key:
                    cap = QRectF(
                        area.left(),
                        area.top(),
                        QFontMetricsF(font).horizontalAdvance(key) + _CAP,
                        area.height(),
                    )
                    fill_rounded(painter, cap, colours.line, 4)
                    draw_text(painter, cap, key, font, colours.text, CENTRE)
                    area.setLeft(cap.right() + _AFTER_CAP)
                area.setLeft(area.left() + draw_text(painter, area, text, font, colours.muted) + theme.M)
