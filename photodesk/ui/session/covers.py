"""Covers are the small pictures that panes other than the grid draw."""

import math

import numpy as np
from PySide6.QtCore import QObject, QRectF, QTimer
from PySide6.QtGui import QBrush, QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.model.photo import THUMBNAIL_SIDE, Box
from photodesk.presenting.images import fitted
from photodesk.ui.session.images import Images, side_for
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import fill_rounded

FACE_MARGIN = 1.8
_MOST_FOLLOWED = 200
_USUAL_SUBJECT = 0.4  # Heads are mostly about this far down a picture.


def fill_with(painter: QPainter, area: QRectF, image: QImage, placing: QTransform, radius: float) -> None:
    brush = QBrush(image)
    brush.setTransform(placing)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    fill_rounded(painter, area, brush, radius)


class Covers(QObject):
    """This loads the pictures that a widget tried to draw in its last frame, and then repaints it."""

    def __init__(
        self, session: Session, widget: QWidget, megabytes: int = 16, largest: int = THUMBNAIL_SIDE
    ) -> None:
        super().__init__(widget)
        self._session, self._widget, self._largest = session, widget, largest
        self._images = Images(session.bridge, megabytes)
        self._wanted: dict[int, tuple[Record, int]] = {}
        self._images.arrived.connect(widget.update)
        self._drawn: dict[int, object] = {}
        session.records.arrived.connect(self._on_records)
        session.reloaded.connect(self._images.retry)
        session.reloaded.connect(widget.update)

    def draw(
        self, painter: QPainter, area: QRectF, photo: int, radius: float, box: Box | None = None
    ) -> None:
        """Fill the area with the middle of the photo, or with what is around the box."""
        zoom = 1 if box is None else 1 / min(FACE_MARGIN * math.sqrt(box.area), 1)
        if not (image := self._image(photo, 1.5 * zoom * max(area.width(), area.height()))):
            fill_rounded(painter, area, theme.colours().well, radius)
            return
        scale, middle = (
            max(area.width() / image.width(), area.height() / image.height()),
            np.array([0.5, _USUAL_SUBJECT]),
        )
        size, room = np.array([image.width(), image.height()]), np.array([area.width(), area.height()])
        if box:
            low, high = np.reshape(box, (2, 2))
            scale, middle = max(scale, (room / (FACE_MARGIN * (high - low) * size)).min()), (low + high) / 2
        x, y = (room / 2 - middle * size * scale).clip(room - size * scale, 0).tolist()
        fill_with(
            painter, area, image, QTransform(scale, 0, 0, scale, area.left() + x, area.top() + y), radius
        )

    def draw_whole(self, painter: QPainter, area: QRectF, photo: int) -> QRectF:
        """Draw the photo uncropped, and return the part of the area that it takes."""
        if not (image := self._image(photo, max(area.width(), area.height()))):
            fill_rounded(painter, area, theme.colours().well, 4)
            return area
        target = fitted(image.size().toSizeF(), area)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(target, image)
        return target

    def _request(self) -> None:
        wanted, self._wanted = self._wanted, {}
        self._images.want(list(wanted.values()))

    def _on_records(self) -> None:
        """Repaint only if a drawn picture changed. Most records are of other photos, or bring only a name."""
        if len(self._drawn) > _MOST_FOLLOWED or any(
            self._picture(photo) != picture for photo, picture in self._drawn.items()
        ):
            self._drawn.clear()
            self._widget.update()

    def _picture(self, photo: int) -> object:
        record = self._session.records.get(photo)
        return record.picture_key if record else None

    def _image(self, photo: int, pixels: float) -> QImage | None:
        self._drawn[photo] = self._picture(photo)
        if not (record := self._session.records.get(photo)):
            return None
        if not self._wanted:
            QTimer.singleShot(0, self, self._request)
        loaded = self._images.get(record)
        # The thumbnail comes first, since it is there even if the original is not.
        largest = self._largest if loaded else THUMBNAIL_SIDE
        side = min(side_for(pixels * self._widget.devicePixelRatioF()), largest)
        self._wanted[photo] = record, max(side, self._wanted.get(photo, (record, 0))[1])
        return loaded.image if loaded else None
