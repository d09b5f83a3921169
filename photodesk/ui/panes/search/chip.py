"""A chip shows one piece of the query, which a click removes."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from photodesk.model.i18n import tr
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import draw_text, fill_rounded, square, with_properties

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
WIDEST = 220


class Chip(QAbstractButton):
    def __init__(self, piece: str) -> None:
        super().__init__()
        with_properties(self, focusPolicy=Qt.FocusPolicy.NoFocus, toolTip=tr("Remove from the search"))
        self.piece = piece
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.set_words("", piece)

    def set_words(self, field: str, words: str) -> None:
        self._icon, self.words = _ICONS.get(field), words
        self.setAccessibleName(tr("Remove {} from the search", words))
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
        return QSize(48, self.sizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, colours = QRectF(self.rect()), theme.colours()
        with QPainter(self) as painter:
            fill_rounded(painter, area, colours.accent, 5)
            if self._icon:
                icons.draw(painter, self._icon, square(QPointF(13, area.center().y()), 14), "white")
            icons.draw(painter, "close", square(QPointF(area.right() - 11, area.center().y()), 12), "white")
            draw_text(
                painter,
                area.adjusted(7 + self._icon_width, 0, -21, 0),
                self.words,
                theme.font(),
                "white",
            )
