"""These widgets show a short painted list under a text field, which keeps the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsDropShadowEffect, QLayout, QLineEdit, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import RIGHT, column, draw_text, fill_rounded, label, with_properties

MOST_SHOWN = 12
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Rows(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Choices"))
        self.rows: list[tuple[str, str]] = []
        self.highlight = 0  # At -1, no row is highlighted.
        self.row_height = self.fontMetrics().height() + theme.M

    def show_rows(self, rows: list[tuple[str, str]]) -> None:
        """Show these rows, each of which is a title and a detail."""
        self.rows = rows
        self.setFixedHeight(self.row_height * min(len(rows), MOST_SHOWN))
        self.setAccessibleDescription("; ".join(map(" ".join, rows)))
        self.update()

    def take_key(self, event: QKeyEvent) -> bool:
        if step := {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}.get(Qt.Key(event.key())):
            self.step(step)
        return bool(step)

    def step(self, by: int) -> None:
        self.highlight = (max(self.highlight, -1 if by > 0 else 0) + by) % max(len(self.rows), 1)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.highlight = self._first + int(event.position().y() // self.row_height)
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            for at, (title, detail) in enumerate(self.rows[self._first :][:MOST_SHOWN]):
                area = QRectF(0, at * self.row_height, self.width(), self.row_height)
                if self._first + at == self.highlight:
                    fill_rounded(painter, area, colours.tint, 6)
                area.adjust(theme.S, 0, -theme.S, 0)
                area.setLeft(
                    area.left() + draw_text(painter, area, title, theme.font(), colours.text) + theme.M
                )
                draw_text(painter, area, detail, theme.font(0.92), colours.muted, RIGHT)

    @property
    def _first(self) -> int:
        return max(self.highlight + 1 - MOST_SHOWN, 0)


class InputCard(QFrame):
    """A card is a field over a list, near the top of the window. Esc or a loss of focus closes it."""

    WIDTH = 560

    def __init__(self, parent: QWidget, refocus: Callable[[], object], title: str, hint: str) -> None:
        super().__init__(parent)
        for other in parent.findChildren(InputCard):
            if other is not self:
                other.close()
        self._refocus = refocus
        with_properties(self, objectName="card")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = with_properties(
            QLineEdit(), placeholderText=hint, accessibleName=title or hint, kind="bare"
        )
        self.rows, self.note, heading = Rows(), label(style="caption", wrap=True), label(title, "caption")
        for text in (heading, self.note):
            text.setContentsMargins(theme.S - 2, theme.XS, theme.S, 0)
        self.rows.setFixedWidth(self.WIDTH)
        layout = column(heading, self.field, self.rows, self.note, margin=(theme.S, theme.S), gap=theme.XS)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        heading.setVisible(bool(title))
        self.field.textChanged.connect(self._on_text)
        self.rows.clicked.connect(self.choose)
        self.move(QPoint((parent.width() - self.WIDTH) // 2, 84))
        self.setGraphicsEffect(
            QGraphicsDropShadowEffect(self, offset=QPointF(0, 6), blurRadius=32, color=QColor(0, 0, 0, 90))
        )
        self.field.installEventFilter(self)

    def offer(self, rows: list[tuple[str, str]], note: str = "") -> None:
        self.rows.show_rows(rows)
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def refill(self) -> None:
        raise NotImplementedError

    def choose(self) -> None:
        raise NotImplementedError

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.choose()
        elif event.key() == Qt.Key.Key_Escape:
            self.close()
        else:
            self.rows.take_key(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        self.rows.step(1 if forward else -1)
        return True

    def showEvent(self, event: QShowEvent) -> None:
        self.field.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.window().focusWidget() is self.field:
            self._refocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QFocusEvent)
            and event.lostFocus()
            and self.window().focusWidget() is not self.field
        ):
            QTimer.singleShot(0, self, self.close)
        return False

    def _on_text(self) -> None:
        self.rows.highlight = 0
        self.refill()
