"""The histogram shows how the current photo's red, green and blue are spread from dark to light."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.model.arrays import Floats
from photodesk.model.i18n import tr
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import fill_rounded, with_properties

BINS = 64
_GROUND = "#202024"
_CHANNELS = "#901818", "#107820", "#102890"  # Where all three overlap, they add up to grey.


def channel_counts(image: QImage) -> Floats:
    """Return the number of pixels in each bin, with a row for each channel."""
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    levels = np.frombuffer(rgba.constBits(), np.uint8).reshape(-1, 4)[:, :3] // (256 // BINS)
    return np.array([np.bincount(channel, minlength=BINS) for channel in levels.T], float)


class Histogram(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Histogram"))
        self.setFixedHeight(64)
        self._session = session
        self._measured = 0  # This is the cache key of the picture that `counts` is of.
        self.counts: Floats = np.zeros((3, BINS))
        session.thumbnails.arrived.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        record = self._session.current
        loaded = record and self._session.thumbnails.get(record)
        if loaded and loaded.image and loaded.image.cacheKey() != self._measured:
            self._measured, self.counts = loaded.image.cacheKey(), channel_counts(loaded.image)
        # A black sky would flatten all the rest, so the scale leaves out the highest few bins.
        heights = (self.counts / max(1.2 * float(np.percentile(self.counts, 96)), 1)).clip(0, 1)
        area = QRectF(self.rect()).adjusted(4, 4, -4, -4)
        xs = np.linspace(area.left(), area.right(), BINS).tolist()
        with QPainter(self) as painter:
            fill_rounded(painter, QRectF(self.rect()), _GROUND, 6)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Plus)
            painter.setPen(Qt.PenStyle.NoPen)
            for colour, channel in zip(
                _CHANNELS, (area.bottom() - heights * area.height()).tolist(), strict=True
            ):
                painter.setBrush(QColor(colour))
                painter.drawPolygon([area.bottomLeft(), *map(QPointF, xs, channel), area.bottomRight()])
