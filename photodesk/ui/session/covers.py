"""Small pictures for panes other than the grid."""

from PySide6.QtCore import QObject, QRectF, QTimer
from PySide6.QtGui import QBrush, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing.records import Record
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.look import theme
from photodesk.ui.look.widgets import fill_rounded
from photodesk.ui.session.images import Images, side_for
from photodesk.ui.session.session import Session


class Covers(QObject):
    """What one frame draws is what is loaded next."""

    def __init__(self, session: Session, widget: QWidget, megabytes: int = 16) -> None:
        super().__init__(widget)
        self._session, self._widget = session, widget
        self._images = Images(session.bridge, megabytes)
        self._wanted: list[tuple[Record, int]] = []
        self._images.arrived.connect(widget.update)
        session.records.arrived.connect(widget.update)

    def draw(self, painter: QPainter, area: QRectF, photo: int, radius: float) -> None:
        record = self._session.records.get(photo)
        loaded = record and self._images.get(record)
        if record:
            if not self._wanted:
                QTimer.singleShot(0, self, self._request)
            side = side_for(1.5 * max(area.width(), area.height()) * self._widget.devicePixelRatioF())
            self._wanted.append((record, min(side, THUMBNAIL_SIDE)))
        if not (loaded and (image := loaded.image)):
            fill_rounded(painter, area, theme.colours().well, radius)
            return
        scale = max(area.width() / image.width(), area.height() / image.height())
        corner = area.center() - QRectF(image.rect()).center() * scale
        brush = QBrush(image)
        brush.setTransform(QTransform(scale, 0, 0, scale, corner.x(), corner.y()))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        fill_rounded(painter, area, brush, radius)

    def _request(self) -> None:
        wanted, self._wanted = self._wanted, []
        self._images.want(wanted)
