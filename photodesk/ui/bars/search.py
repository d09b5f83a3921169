"""The search box."""

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from photodesk.model.query import MAX_LENGTH
from photodesk.ui.look import icons, theme
from photodesk.ui.look.widgets import restyle, square, with_properties
from photodesk.ui.session.session import Session

PAUSE_MS = 200


class SearchBox(QLineEdit):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, placeholderText="Search people, places, dates and files", accessibleName="Search"
        )
        self._session = session
        self.setMaxLength(MAX_LENGTH)
        self.setAcceptDrops(False)  # files that are dropped here are for the window
        self.setTextMargins(20, 0, 0, 0)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._search)
        self.textEdited.connect(lambda: self._pause.start())
        session.query_changed.connect(self._on_query)
        session.query_failed.connect(lambda: restyle(self, "error"))

    def begin(self) -> None:
        self.setFocus()
        self.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down):
            return super().keyPressEvent(event)
        self._search()
        return self._session.asked.emit("photos")

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            icons.draw(painter, "search", square(QPointF(17, self.height() / 2), 16), theme.colours().muted)

    def _search(self) -> None:
        self._pause.stop()
        self._session.search(self.text())

    def _on_query(self) -> None:
        restyle(self, "")
        if self.text() != self._session.query:
            self._pause.stop()
            self.setText(self._session.query)
