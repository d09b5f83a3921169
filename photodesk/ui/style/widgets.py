"""These small widgets and painting helpers show only plain text, so that no name is taken for markup."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSlider,
    QStyle,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from photodesk.ui.style import icons, theme

W = TypeVar("W", bound=QWidget)
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
MOST_ROWS = 5000  # A table shows no more rows than this.
_HANDLE = 14  # This is the width of a slider's handle in style.qss.


def with_properties(widget: W, **properties: object) -> W:
    """Set Qt properties by name, which PySide's constructors can too, but not its type stubs."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    return widget


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("kind", style)
    return made


def button(text: str, on_click: Callable[[], object], style: str = "") -> QPushButton:
    made = QPushButton(text.replace("&", "&&"))
    made.setProperty("kind", style)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keyboard with the photos.
    made.clicked.connect(lambda: on_click())
    return made


def choice(name: str, *titles: str) -> QComboBox:
    made = with_properties(_Choice(), accessibleName=name)
    made.addItems(titles)
    return made


def slider(name: str, least: int, most: int) -> QSlider:
    """Make a slider that a click moves straight to the pointer, and that leaves the keyboard where it is."""
    made = _Slider(Qt.Orientation.Horizontal)
    return with_properties(
        made, accessibleName=name, minimum=least, maximum=most, focusPolicy=Qt.FocusPolicy.NoFocus
    )


def text_table(headings: list[str], rows: list[list[str]]) -> QTreeWidget:
    table = with_properties(QTreeWidget(), objectName="list", rootIsDecorated=False, uniformRowHeights=True)
    table.setHeaderLabels(headings)
    for cells in rows[:MOST_ROWS]:
        QTreeWidgetItem(table, cells)
    for number in range(len(headings)):
        table.resizeColumnToContents(number)
    return table


def row(*parts: QWidget | QLayout | None, margin: tuple[int, int] = (0, 0), gap: int = theme.S) -> QBoxLayout:
    """Lay the parts out from left to right. None stands for a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, margin, gap)


def column(
    *parts: QWidget | QLayout | None, margin: tuple[int, int] = (0, 0), gap: int = theme.S
) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margin, gap)


def _box(
    direction: QBoxLayout.Direction,
    parts: tuple[QWidget | QLayout | None, ...],
    margin: tuple[int, int],
    gap: int,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(*margin, *margin)
    box.setSpacing(gap)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def restyle(widget: QWidget, style: str) -> None:
    if widget.property("kind") != style:
        widget.setProperty("kind", style)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def draw_text(
    painter: QPainter, area: QRectF, text: str, font: QFont, colour: str, align: Qt.AlignmentFlag = LEFT
) -> float:
    """Draw one line, cut short to fit, and return its width."""
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width() + 1)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, int(align) | int(Qt.TextFlag.TextSingleLine), text)
    return metrics.horizontalAdvance(text)


def fill_rounded(painter: QPainter, area: QRectF, colour: str | QColor | QBrush, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour if isinstance(colour, QBrush) else QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(round(centre.x() - side / 2), round(centre.y() - side / 2), side, side)


class _Slider(QSlider):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        x, room = round(event.position().x()) - _HANDLE // 2, self.width() - _HANDLE
        self.setSliderDown(True)
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, room))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)


class _Choice(QComboBox):
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.draw(
                painter,
                "expanded",
                square(QPointF(self.width() - 14, self.height() / 2), 16),
                theme.colours().muted,
            )


class IconButton(QToolButton):
    """This button paints its icon itself, and so follows a change of theme."""

    def __init__(self, icon: str, name: str, on_click: Callable[[], object], size: int = 28) -> None:
        super().__init__()
        with_properties(self, toolTip=name, accessibleName=name, focusPolicy=Qt.FocusPolicy.TabFocus)
        self._icon = icon
        self.lit = False
        self.setFixedSize(size, size)
        self.clicked.connect(lambda: on_click())

    def light(self, lit: bool) -> None:
        self.lit = lit
        self.update()

    def show_icon(self, icon: str) -> None:
        self._icon = icon
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colour = theme.colours().accent if self.lit else theme.colours().muted
        with QPainter(self) as painter:
            area = square(QRectF(self.rect()).center(), round(self.width() * 0.64))
            icons.draw(
                painter, self._icon, area, colour, filled=self.lit and self._icon in ("star", "favourite")
            )


class ElidedLabel(QLabel):
    """This label cuts its text short rather than widen its pane."""

    def __init__(self, text: str = "", style: str = "", align: Qt.AlignmentFlag = LEFT) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, alignment=align)
        self.setProperty("kind", style)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            colour = self.palette().color(self.foregroundRole()).name()
            draw_text(
                painter, QRectF(self.contentsRect()), self.text(), self.font(), colour, self.alignment()
            )


def draw_ring(painter: QPainter, area: QRectF, colour: str | QColor, radius: float, width: float = 3) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def replace_layout(widget: QWidget, layout: QLayout) -> None:
    """The old parts are deleted later, since one of their buttons may be the caller."""
    if old := widget.layout():
        holder = QWidget(widget)
        holder.hide()
        holder.setLayout(old)
        holder.deleteLater()
    widget.setLayout(layout)
