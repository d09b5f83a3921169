"""The canvas shows the whole picture under its crop, whose edges and corners can be dragged."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.model.i18n import tr
from photodesk.model.photo import THUMBNAIL_SIDE, Box
from photodesk.model.transform import WHOLE, Transform
from photodesk.presenting.images import box_in
from photodesk.ui.panes.crop.geometry import Grip, moved, resized
from photodesk.ui.session.images import Images, draw_transformed, side_for, unreadable_text
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_text, with_properties

_REACH = 14  # An edge can be caught from this many pixels away.
_CORNER = 18
_Cursor = Qt.CursorShape


class Canvas(QWidget):
    released = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, accessibleName=tr("Crop"), focusPolicy=Qt.FocusPolicy.StrongFocus, mouseTracking=True
        )
        self._images = Images(session.bridge, megabytes=32)
        self._images.arrived.connect(self.update)
        self.record: Record | None = None
        self.draft = Transform()
        self.is_current = False  # While the draft is about to be replaced, no drag may start from it.
        self.keeps_shape = False
        self.shows_fine_grid = False  # A fine grid helps to judge a horizon.
        self._held: tuple[Grip, QPointF, Transform] | None = None

    @property
    def is_held(self) -> bool:
        return self._held is not None

    def clear(self) -> None:
        self.record, self.draft, self.keeps_shape = None, Transform(), False
        self._images.retry()

    def frame_area(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(theme.XL, theme.XL, -theme.XL, -theme.L)
        size = QSizeF(*self.draft.frame(self.record.original_size)) if self.record else room.size()
        area = QRectF(
            QPointF(), size.scaled(room.size().expandedTo(QSizeF(1, 1)), Qt.AspectRatioMode.KeepAspectRatio)
        )
        area.moveCenter(room.center())
        return area

    def adjust(self, start: Transform, grip: Grip, dx: float, dy: float) -> None:
        """Move the crop or one of its edges from where `start` has it, as far as the picture allows."""
        if not self.record:
            return
        size = self.record.original_size
        if any(grip):
            self.draft = start.towards(resized(start.crop, grip, dx, dy, self.keeps_shape), size)
        else:  # Each direction goes on its own, so that the crop slides along a tilted edge.
            across = start.towards(moved(start.crop, dx, 0), size)
            self.draft = across.towards(moved(across.crop, 0, dy), size)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.colours().canvas))
            if not self.record:
                return
            frame, whole = (
                self.frame_area(),
                replace(self.record, transform=Transform(repaired=self.draft.repaired)),
            )
            loaded = self._images.get(whole)
            side = min(
                side_for(max(frame.width(), frame.height()) * self.devicePixelRatioF()), max(whole.size)
            )
            self._images.want([(whole, max(side, THUMBNAIL_SIDE + 1) if loaded else THUMBNAIL_SIDE)])
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if loaded and loaded.image:
                draw_transformed(painter, frame, loaded.image, self.draft._replace(crop=WHOLE), clip=False)
            elif loaded:
                draw_text(
                    painter, frame, unreadable_text(loaded.error), theme.font(), theme.colours().muted, CENTRE
                )
                return
            self._paint_crop(painter, box_in(self.draft.crop, frame))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.is_current:
            self._held = self._grip_at(event.position()), event.position(), self.draft

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._held:
            self.setCursor(_cursor_for(self._grip_at(event.position())))
            return
        (grip, point, start), frame = self._held, self.frame_area()
        by = event.position() - point
        self.adjust(start, grip, by.x() / frame.width(), by.y() / frame.height())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            has_changed, self._held = self._held[2] != self.draft, None
            if has_changed:
                self.released.emit()

    def _grip_at(self, point: QPointF) -> Grip:
        crop = box_in(self.draft.crop, self.frame_area())

        def side(at: float, low: float, high: float) -> int:
            reach = min(_REACH, (high - low) / 3)
            if at < low + reach:
                return -1
            return 1 if at > high - reach else 0

        return Grip(side(point.x(), crop.left(), crop.right()), side(point.y(), crop.top(), crop.bottom()))

    def _paint_crop(self, painter: QPainter, crop: QRectF) -> None:
        veil, outside = QColor(theme.colours().canvas), QPainterPath()
        veil.setAlpha(185)
        outside.addRect(self.rect())
        outside.addRect(crop)
        painter.fillPath(outside, veil)
        painter.setPen(QPen(QColor(255, 255, 255, 110), 1))
        parts = 9 if self.shows_fine_grid else 3
        for step in range(1, parts):
            inner = box_in(Box(0, 0, step / parts, step / parts), crop)
            painter.drawLine(inner.topRight(), QPointF(inner.right(), crop.bottom()))
            painter.drawLine(inner.bottomLeft(), QPointF(crop.right(), inner.bottom()))
        painter.setPen(QPen(QColor(theme.colours().accent), 1))
        painter.drawRect(crop)
        painter.setPen(QPen(QColor(theme.colours().accent), 4, j=Qt.PenJoinStyle.MiterJoin))
        length = min(_CORNER, crop.width() / 3, crop.height() / 3)
        for x, dx in ((crop.left(), length), (crop.right(), -length)):
            for y, dy in ((crop.top(), length), (crop.bottom(), -length)):
                painter.drawPolyline([QPointF(x + dx, y), QPointF(x, y), QPointF(x, y + dy)])


def _cursor_for(grip: Grip) -> Qt.CursorShape:
    if grip.across and grip.down:
        return _Cursor.SizeFDiagCursor if grip.across == grip.down else _Cursor.SizeBDiagCursor
    if any(grip):
        return _Cursor.SizeHorCursor if grip.across else _Cursor.SizeVerCursor
    return _Cursor.SizeAllCursor
