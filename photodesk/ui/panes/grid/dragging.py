"""The selection can be dragged out of the grid, onto the map or into another program."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDrag, QPixmap
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.library.browsing import Record, present, records
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session.session import Session

MOST_DRAGGED = 5000  # A larger selection can still be dropped on the map, but carries no files.


def start_drag(session: Session, source: QWidget) -> None:
    def run(data: QMimeData) -> None:
        if not QApplication.mouseButtons() & Qt.MouseButton.LeftButton:
            return  # The button was released before the library answered.
        drag, record = QDrag(source), session.current
        drag.setMimeData(data)
        if record and (loaded := session.thumbnails.get(record)) and loaded.image:
            small = loaded.image.scaledToHeight(48, Qt.TransformationMode.SmoothTransformation)
            drag.setPixmap(QPixmap.fromImage(small))
            drag.setHotSpot(QPoint(-12, -12))
        drag.exec(Qt.DropAction.CopyAction)  # A move would take the originals away.

    request_drag_data(session, run)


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
