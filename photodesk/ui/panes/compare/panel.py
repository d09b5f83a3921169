"""A panel shows one of the compared photos, with its faces enlarged and its stars."""

import math
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED, Box
from photodesk.presenting.images import box_in
from photodesk.ui.panes.rating_row import RatingRow
from photodesk.ui.panes.viewer.zoom import STEP, Zoom, fitted
from photodesk.ui.session.images import Loaded, side_for, unreadable_text
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, ElidedLabel, button, column, draw_ring, draw_text, label, row

_FACE_MARGIN = 1.5
_GAP = theme.XS
FACES_IN_COLUMN = 3


class FaceRoom(NamedTuple):
    side: int = 0
    columns: int = (
        0  # The faces are in this many columns beside the picture or, with none, in a row below it.
    )


class Panel(QWidget):
    chosen = Signal()
    kept = Signal()
    zoomed = Signal()

    def __init__(self, session: Session, zoom: Zoom, picture_of: Callable[[Record], Loaded | None]) -> None:
        """All panels share the `zoom`, which locks them together."""
        super().__init__()
        self._zoom, self._picture_of = zoom, picture_of
        self.record: Record | None = None
        self._faces: list[Box] = []
        self._room = FaceRoom()
        self._is_current = False
        self._grabbed = QPointF()
        self.name = ElidedLabel(style="caption")
        self.rating = RatingRow(session, lambda: [self.record.id] if self.record else [])
        self.keep = button(tr("Keep only this"), self.kept.emit, "tool")
        self.keep.setToolTip(tr("Keep this one, and reject the rest (Enter)"))
        self.suggested = label(tr("Suggested"), "caption")
        self.suggested.setToolTip(tr("It is the best rated, or else the finest and sharpest at full size."))
        self._foot = row(self.rating, None, self.suggested, self.keep, margin=(theme.S, theme.XS + 2))
        self.name.setContentsMargins(theme.M, theme.S, theme.M, theme.XS)
        self.setLayout(column(self.name, None, self._foot, gap=0))

    def show_photo(self, record: Record | None, faces: list[Box], room: FaceRoom, is_current: bool) -> None:
        """The `faces` are as displayed."""
        self.record, self._faces, self._room, self._is_current = record, faces, room, is_current
        if record:
            scale = self._zoom.scale(record, self.frame(), self.devicePixelRatioF())
            self.name.setText("  ·  ".join([f"{scale:.0%}", record.name]))
            self.rating.show_record(record)
        self.update()

    def frame(self) -> QRectF:
        inside = QRectF(self.rect()).adjusted(
            theme.S, self.name.sizeHint().height(), -theme.S, -self._foot.sizeHint().height()
        )
        side, columns = self._room
        if not side:
            return inside
        return inside.adjusted(0, 0, -columns * (side + _GAP), 0 if columns else -side - _GAP)

    def wanted_side(self, record: Record) -> int:
        """Return the size to load, at which both the picture and its smallest face are sharp."""
        ratio, longest = self.devicePixelRatioF(), max(record.size)
        sides = [self._zoom.side(record, self.frame(), ratio)]
        for box, _ in self.face_areas():
            face_pixels = _FACE_MARGIN * math.sqrt(box.area * record.width * record.height)
            sides.append(min(side_for(longest * self._room.side * ratio / face_pixels), longest))
        return max(sides)

    def face_areas(self) -> list[tuple[Box, QRectF]]:
        """Return the largest faces that have room, from left to right, each with its place."""
        frame, (side, columns) = self.frame(), self._room
        pitch = side + _GAP
        most = columns * FACES_IN_COLUMN if columns else int((frame.width() + _GAP) // pitch)
        faces = sorted(sorted(self._faces, key=lambda box: -box.area)[:most])
        if columns:
            corners = [
                frame.topRight() + QPointF(_GAP + at % columns * pitch, at // columns * pitch)
                for at in range(len(faces))
            ]
        else:
            left = frame.center().x() - (len(faces) * pitch - _GAP) / 2
            corners = [QPointF(left + at * pitch, frame.bottom() + _GAP) for at in range(len(faces))]
        return [(box, QRectF(corner, QSizeF(side, side))) for box, corner in zip(faces, corners, strict=True)]

    def magnify(self, steps: float, about: QPointF | None = None) -> None:
        if self.record:
            self._zoom.magnify(STEP**steps, self.record, self.frame(), self.devicePixelRatioF(), about)
            self.zoomed.emit()

    def toggle_zoom(self, about: QPointF | None = None) -> None:
        if self.record:
            self._zoom.toggle(self.record, self.frame(), self.devicePixelRatioF(), about)
            self.zoomed.emit()

    def pan(self, by: QPointF) -> None:
        if self.record:
            self._zoom.pan(self.record, self.frame(), by)
            self.zoomed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._is_current:
                draw_ring(painter, QRectF(self.rect()).adjusted(2, 2, -2, -2), theme.colours().accent, 6, 2)
            if not (self.record and (loaded := self._picture_of(self.record))):
                return
            if not (image := loaded.image):
                draw_text(
                    painter,
                    self.frame(),
                    unreadable_text(loaded.error),
                    theme.font(),
                    theme.colours().muted,
                    CENTRE,
                )
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(0.35 if self.record.rating == REJECTED else 1)
            for box, area in self.face_areas():
                face = box_in(box, QRectF(image.rect()))
                side = min(_FACE_MARGIN * max(face.width(), face.height()), image.width(), image.height())
                left = min(max(face.center().x() - side / 2, 0), image.width() - side)
                top = min(max(face.center().y() - side / 2, 0), image.height() - side)
                painter.drawImage(area, image, QRectF(left, top, side, side))
            painter.setClipRect(self.frame())
            painter.drawImage(self._zoom.target(self.record, self.frame()), image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()
        self.chosen.emit()
        for box, area in self.face_areas():
            if self.record and area.contains(event.position()):
                self._zoom_to(self.record, box)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.pan(event.position() - self._grabbed)
            self._grabbed = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.frame().contains(event.position()):
            self.toggle_zoom(event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.magnify(event.angleDelta().y() / 240, event.position())

    def _zoom_to(self, record: Record, face: Box) -> None:
        """Zoom every panel in on the place where this photo has the face."""
        frame = self.frame()
        height = (face.bottom - face.top) * fitted(record, frame).height()
        self._zoom.reset()
        self._zoom.magnify(frame.height() / 2 / height, record, frame, self.devicePixelRatioF(), None)
        self._zoom.centre = box_in(face, QRectF(0, 0, 1, 1)).center()
        self.zoomed.emit()
