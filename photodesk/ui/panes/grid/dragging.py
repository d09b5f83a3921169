"""The selection can be dragged out of the grid, onto the map or into another program."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, QUrl
from PySide6.QtGui import QColor, QDrag, QPainter, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.library.browsing import Record, present, records
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_text

MOST_DRAGGED = 5000  # A larger selection can still be dropped on the map, but carries no files.


def start_drag(session: Session, source: QWidget) -> None:
    def run(data: QMimeData) -> None:
        if not QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            return  # The button was released before the library answered.
        drag, record = QDrag(source), session.current
        drag.setMimeData(data)
        if record and (loaded := session.thumbnails.get(record)) and loaded.image:
            small = loaded.image.scaledToHeight(48, Qt.TransformationMode.SmoothTransformation)
            drag.setPixmap(_with_count(QPixmap.fromImage(small), session.selection.count))
            drag.setHotSpot(QPoint(-12, -12))
        drag.exec(Qt.DropAction.CopyAction)  # A move would take the originals away.

    request_drag_data(session, run)


def _with_count(picture: QPixmap, count: int) -> QPixmap:
    if count > 1:
        with QPainter(picture) as painter:
            badge = QRectF(0, picture.height() - 18, picture.width(), 18)
            painter.fillRect(badge, QColor(theme.colours().accent))
            draw_text(painter, badge, f"{count:,}", theme.font(0.9), "white", CENTRE)
    return picture


def request_drag_data(session: Session, use: Callable[[QMimeData], object]) -> None:
    """Look up the selected files, and pass them on with the mark by which our own panes know them."""

    def pack(found: list[Record]) -> None:
        data = QMimeData()
        data.setData(SELECTION, b"")
        if found:
            paths = (present(record.files) for record in found if not record.missing)
            data.setUrls([QUrl.fromLocalFile(path) for path in paths if path])
        use(data)

    if session.selection.count <= MOST_DRAGGED:
        session.bridge.read(records, session.selection.ids).then(pack)
    else:
        pack([])
