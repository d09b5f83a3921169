"""The line under the popup's names that teaches its keys."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.ui.look import theme
from photodesk.ui.look.widgets import CENTRE, draw_text, fill_rounded

Hint = tuple[str, str]  # a key, which may be empty, and what it does


class Hints(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.hints: list[Hint] = []
        self.setFixedHeight(self.fontMetrics().height() + theme.M)

    def show_hints(self, *hints: Hint) -> None:
        self.hints = list(hints)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area, font, colours = QRectF(self.rect()).adjusted(6, 7, -6, -3), theme.font(0.88), theme.colours()
        with QPainter(self) as painter:
            for key, text in self.hints:
                if key:
                    cap = QRectF(
                        area.left(),
                        area.top(),
                        QFontMetricsF(font).horizontalAdvance(key) + 10,
                        area.height(),
                    )
                    fill_rounded(painter, cap, colours.line, 4)
                    draw_text(painter, cap, key, font, colours.text, CENTRE)
                    area.setLeft(cap.right() + 5)
                area.setLeft(area.left() + draw_text(painter, area, text, font, colours.muted) + theme.M)
