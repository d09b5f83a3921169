"""Shelves are rows of cards under headings. A click or Enter shows a card's photos."""

import math

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from photodesk.library.browsing import Card, Shelves
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.rows import ENTER
from photodesk.ui.style.widgets import (
    CENTRE,
    LEFT,
    draw_ring,
    draw_text,
    fill_rounded,
    square,
    with_properties,
)

MARGIN, GAP = theme.XL, theme.L


class ShelfView(QAbstractScrollArea):
    menu_wanted = Signal(object, QPoint)  # It carries a card, and a point of the screen.

    def __init__(self, session: Session, name: str, narrowest: int, round_covers: bool) -> None:
        super().__init__()
        with_properties(self, frameShape=QFrame.Shape.NoFrame, accessibleName=name)
        self._session, self._narrowest, self._round = session, narrowest, round_covers
        self._covers = Covers(session, self.viewport(), megabytes=64, largest=3 * THUMBNAIL_SIDE)
        self._shelves: Shelves = {}
        self._headings: list[tuple[QRectF, str]] = []
        self.cards: list[tuple[QRectF, Card]] = []
        self.current = 0
        self.empty_text = ""
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_shelves(self, shelves: Shelves, empty_text: str) -> None:
        self._shelves, self.empty_text = shelves, empty_text
        self._arrange()

    def open_card(self, card: Card) -> None:
        self._session.search(card.query)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.cards:
            return super().keyPressEvent(event)
        area, card = self.cards[self.current]
        key, last = Qt.Key(event.key()), len(self.cards) - 1
        across = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Home: -last, Qt.Key.Key_End: last}
        if key in (*ENTER, Qt.Key.Key_Space):
            return self.open_card(card)
        if key in across:
            return self._go_to(min(max(self.current + across[key], 0), last))
        if down := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key):
            apart = (
                (down * (other.top() - area.top()), abs(other.left() - area.left()), at)
                for at, (other, _) in enumerate(self.cards)
            )
            return self._go_to(min((each for each in apart if each[0] > 0), default=(self.current,))[-1])
        return super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self._card_at(event.position())) is not None:
            self.current = at
            self.viewport().update()
            if event.button() == Qt.MouseButton.LeftButton:
                self.open_card(self.cards[at][1])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Keyboard:
            if (at := self._card_at(QPointF(event.pos()))) is not None:
                self.menu_wanted.emit(self.cards[at][1], event.globalPos())
        elif self.cards:
            area, card = self.cards[self.current]
            middle = area.center().toPoint() - QPoint(0, self.verticalScrollBar().value())
            self.menu_wanted.emit(card, self.viewport().mapToGlobal(middle))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, top = theme.colours(), self.verticalScrollBar().value()
        sight = QRectF(self.viewport().rect()).translated(0, top)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colours.canvas))
            painter.translate(0, -top)
            if not self._shelves:
                draw_text(painter, sight, self.empty_text, theme.font(1.2), colours.muted, CENTRE)
            for area, title in self._headings:
                draw_text(painter, area, title, theme.font(1.5, QFont.Weight.DemiBold), colours.text)
            for at, (area, card) in enumerate(self.cards):
                if area.intersects(sight):
                    self._paint_card(painter, area, card, at == self.current and self.hasFocus())

    def _paint_card(self, painter: QPainter, area: QRectF, card: Card, current: bool) -> None:
        colours, line = theme.colours(), self.fontMetrics().height()
        picture = area.adjusted(0, 0, 0, -2 * line - theme.M)
        radius, main = picture.width() / 2 if self._round else theme.RADIUS, QRectF(picture)
        if card.highlights:
            main.setWidth(picture.width() * 0.68)
            height = (picture.height() + 3) / len(card.highlights)
            for at, photo in enumerate(card.highlights):
                small = QRectF(
                    main.right() + 3, main.top() + at * height, picture.right() - main.right() - 3, height - 3
                )
                self._covers.draw(painter, small, photo, radius / 2)
        if not card.cover:
            fill_rounded(painter, main, colours.well, radius)
            icons.draw(painter, "albums", square(main.center(), 40), colours.muted)
        else:
            self._covers.draw(painter, main, card.cover, radius, card.box)
        if card.is_memory:
            badge = square(main.bottomLeft() + QPointF(32, -32), 40)
            fill_rounded(painter, badge, QColor(0, 0, 0, 150), 20)
            icons.draw(painter, "play", square(badge.center(), 24), "white", filled=True)
        if current:
            draw_ring(painter, picture.adjusted(-4, -4, 4, 4), colours.accent, radius + 4)
        text, align = (
            QRectF(area.left() - 4, picture.bottom() + theme.S, area.width() + 8, line),
            CENTRE if self._round else LEFT,
        )
        text.translate(0 if self._round else 4, 0)
        draw_text(painter, text, card.title, theme.font(1.05, QFont.Weight.DemiBold), colours.text, align)
        draw_text(painter, text.translated(0, line + 1), card.detail, theme.font(0.85), colours.muted, align)

    def _card_at(self, point: QPointF) -> int | None:
        point = point + QPointF(0, self.verticalScrollBar().value())
        return next((at for at, (area, _) in enumerate(self.cards) if area.contains(point)), None)

    def _go_to(self, position: int) -> None:
        self.current, (area, card), bar = position, self.cards[position], self.verticalScrollBar()
        bar.setValue(
            round(min(max(bar.value(), area.bottom() + GAP - self.viewport().height()), area.top() - 70))
        )
        self.setAccessibleDescription(f"{card.title}, {card.detail}")
        self.viewport().update()

    def _arrange(self) -> None:
        room, line = (
            max(self.viewport().width() - 2 * MARGIN + theme.M, 50) + GAP,
            self.fontMetrics().height(),
        )
        columns = max(room // (self._narrowest + GAP), 1)
        width = room // columns - GAP
        height, y = round(width * (1 if self._round else 0.6)) + 2 * line + theme.M, theme.S
        self._headings, self.cards = [], []
        for title, cards in self._shelves.items():
            above = 3 * line if title else 0
            self._headings.append((QRectF(MARGIN, y, room, above), title))
            for at, card in enumerate(cards):
                left, top = (
                    MARGIN + at % columns * (width + GAP),
                    y + above + at // columns * (height + GAP),
                )
                self.cards.append((QRectF(left, top, width, height), card))
            y += above + math.ceil(len(cards) / columns) * (height + GAP)
        self.current = max(min(self.current, len(self.cards) - 1), 0)
        self.verticalScrollBar().setRange(0, max(y - self.viewport().height(), 0))
        self.verticalScrollBar().setEnabled(y > self.viewport().height())
        self.verticalScrollBar().setPageStep(self.viewport().height())
        self.viewport().update()
