"""This page shows a few summaries side by side, of which none is better than another in every way."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.summarizing import Alternative
from photodesk.model.i18n import tr
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.rows import ENTER
from photodesk.ui.style.widgets import RIGHT, draw_text, fill_rounded, with_properties

GAP = 3


class AlternativesPage(QWidget):
    chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, accessibleName=tr("Alternative summaries"), focusPolicy=Qt.FocusPolicy.StrongFocus
        )
        self._covers, self._current = Covers(session, self, megabytes=48), 0
        self.found: list[Alternative] = []

    def show_alternatives(self, found: list[Alternative]) -> None:
        self.found, self._current = found, 0
        self.setAccessibleDescription(", ".join(each.title for each in found))
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.found and (step := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))):
            self._current = (self._current + step) % len(self.found)
            self.update()
        elif self.found and event.key() in (*ENTER, Qt.Key.Key_Space):
            self.chosen.emit(self.found[self._current].photos)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at, each in enumerate(self.found):
            if self._column(at).contains(event.position()):
                self.chosen.emit(each.photos)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours(), self.fontMetrics().height() + 2
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.canvas))
            top = QRectF(theme.L, 0, self.width() - 2 * theme.L, 3 * line)
            draw_text(
                painter, top, tr("Choose a summary"), theme.font(1.5, QFont.Weight.DemiBold), colours.text
            )
            draw_text(
                painter,
                top,
                tr("Left, Right and Enter, or click. Esc keeps yours."),
                theme.font(),
                colours.muted,
                RIGHT,
            )
            for at, (title, measures, photos) in enumerate(self.found):
                area = self._column(at)
                fill_rounded(
                    painter, area, colours.tint if at == self._current else colours.panel, theme.RADIUS
                )
                text = QRectF(area.left() + theme.S, area.top() + theme.S, area.width() - 2 * theme.S, line)
                draw_text(painter, text, title, theme.font(1.15, QFont.Weight.DemiBold), colours.text)
                for name, value, most in zip(
                    (tr("Shots"), tr("Variety"), tr("Coverage")),
                    measures,
                    map(max, zip(*(each.measures for each in self.found), strict=True)),
                    strict=True,
                ):
                    text.translate(0, line)
                    draw_text(painter, text, name, theme.font(0.9), colours.muted)
                    bar = QRectF(
                        text.left() + 4.5 * line,
                        text.center().y() - 2,
                        (text.width() - 4.5 * line) * value / max(most, 1e-9),
                        4,
                    )
                    fill_rounded(painter, bar, colours.accent, 2)
                self._mosaic(
                    painter,
                    QRectF(
                        text.bottomLeft() + QPointF(0, theme.S),
                        area.bottomRight() - QPointF(theme.S, theme.S),
                    ),
                    photos,
                )

    def _mosaic(self, painter: QPainter, area: QRectF, photos: list[int]) -> None:
        columns = next(
            (n for n in range(1, 7) if math.ceil(len(photos) / n) * area.width() / n * 0.75 <= area.height()),
            7,
        )
        width = (area.width() + GAP) / columns
        for at, photo in enumerate(photos[: columns * int((area.height() + GAP) / (width * 0.75))]):
            cell = QRectF(
                area.left() + at % columns * width,
                area.top() + at // columns * width * 0.75,
                width - GAP,
                width * 0.75 - GAP,
            )
            self._covers.draw(painter, cell, photo, 3)

    def _column(self, at: int) -> QRectF:
        width, top = (self.width() - theme.L) / len(self.found), 3 * (self.fontMetrics().height() + 2)
        return QRectF(theme.L + at * width, top, width - theme.L, self.height() - top - theme.L)
