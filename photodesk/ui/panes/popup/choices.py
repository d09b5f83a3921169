"""This widget paints the popup's list of names."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.tagging import Choice, Offer, Standing
from photodesk.model.i18n import tr
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import CENTRE, RIGHT, draw_text, fill_rounded, square, with_properties

_MARKS = {
    Standing.CONFIRMED: "check",
    Standing.SURE: "check",
    Standing.REJECTED: "close",
    Standing.NEW: "plus",
}


class Choices(QWidget):
    clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Suggested names"))
        self.offer = Offer()
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    @property
    def row_height(self) -> int:
        return round(QFontMetricsF(theme.font()).height()) + theme.L - 2

    def show_offer(self, offer: Offer) -> None:
        self.offer = offer
        self.setFixedHeight(self.row_height * len(offer.choices))
        self.setAccessibleDescription(
            "; ".join(f"{c.number or ''} {c.name}, {c.reason}" for c in offer.choices)
        )
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if 0 <= (at := int(event.position().y() // self.row_height)) < len(self.offer.choices):
            self.clicked.emit(self.offer.choices[at])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A double click is ignored, because its second click would take the name off again."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for at, choice in enumerate(self.offer.choices):
                area = QRectF(0, at * self.row_height, self.width(), self.row_height)
                if at == self.offer.highlight:
                    fill_rounded(painter, area, theme.colours().tint, 6)
                _paint_choice(painter, area.adjusted(6, 0, -6, 0), choice)


def _paint_choice(painter: QPainter, area: QRectF, choice: Choice) -> None:
    colours, confirmed = theme.colours(), choice.standing == Standing.CONFIRMED
    if choice.number:
        key = square(QPointF(area.left() + 10, area.center().y()), 20)
        fill_rounded(painter, key, colours.accent if confirmed else colours.line, 5)
        ink = "white" if confirmed else colours.text
        draw_text(painter, key, str(choice.number), theme.font(0.95, QFont.Weight.DemiBold), ink, CENTRE)
        area.setLeft(key.right() + theme.S)
    mark = square(QPointF(area.right() - 9, area.center().y()), 18)
    if confirmed:
        fill_rounded(painter, mark, colours.accent, 9)
        icons.draw(painter, "check", square(mark.center(), 14), "white")
    elif choice.standing in _MARKS:
        ink = colours.muted if choice.standing == Standing.REJECTED else colours.accent
        icons.draw(painter, _MARKS[choice.standing], mark, ink)
    area.setRight(mark.left() - theme.XS)
    font = theme.font(1.05, QFont.Weight.DemiBold if confirmed else QFont.Weight.Medium)
    font.setStrikeOut(choice.standing == Standing.REJECTED)
    room = area.adjusted(0, 0, -area.width() * 0.3, 0)
    area.setLeft(area.left() + draw_text(painter, room, choice.name, font, colours.text) + theme.M)
    draw_text(painter, area, choice.reason, theme.font(0.9), colours.muted, RIGHT)
