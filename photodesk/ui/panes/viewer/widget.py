"""The viewer shows the cursor's photo, fitted or zoomed, and loads its neighbours ahead."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import REJECTED, THUMBNAIL_SIDE, Kind
from photodesk.model.text import listed
from photodesk.ui.panes.viewer.faces import FaceLayer
from photodesk.ui.session import positions
from photodesk.ui.session.images import Images, side_for
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import CENTRE, RIGHT, draw_text, fill_rounded, square, with_properties

ZOOM_STEP = 1.5
MOST_MAGNIFIED = 4  # One pixel of the photo covers at most this many on screen.
LONGEST_SIDE = 12_800
_NEIGHBOURS = (1, -1, 2)
_FOOTER = 40
_PLAY = 72


class Viewer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName=tr("Photo"))
        self.setMouseTracking(True)
        self._session = session
        self.images = Images(session.bridge, megabytes=96)
        self.faces = FaceLayer(session, self)
        self._pressed = QPointF()
        self.magnification = 1.0  # At 1, the photo fits the window.
        self._centre = QPointF(0.5, 0.5)  # This point of the photo is in the middle of the frame.
        self._grabbed = QPointF()
        self._inset = 0
        self.bare = False  # A bare viewer shows nothing but the photo, on black.
        self._photo: int | None = None
        for signal in (
            session.records.arrived,
            session.thumbnails.arrived,
            self.images.arrived,
            session.view_changed,
        ):
            signal.connect(self._refresh)
        session.selection_changed.connect(self._on_selection)

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        if not (record := self._session.current):
            return
        about, before = about or self._frame().center(), self._target(record)
        most = max(MOST_MAGNIFIED * record.width / self.devicePixelRatioF() / self._fitted(record).width(), 1)
        magnification = min(max(self.magnification * ZOOM_STEP**steps, 1), most)
        growth, self.magnification = (
            magnification / self.magnification,
            magnification if magnification > 1.01 else 1,
        )
        self._place(record, about - (about - before.topLeft()) * growth)

    def move_lines(self, lines: int, extend: bool) -> None:
        if self.magnification > 1 and (record := self._session.current):
            self._place(record, self._target(record).topLeft() - QPointF(0, lines * self.height() / 5))
        else:
            self.move_pages(lines, extend)

    def move_pages(self, pages: int, extend: bool) -> None:
        self._session.move(self._session.selection.cursor + pages, extend)

    def photo_area(self) -> QRect:
        """Return the area on screen of the photo."""
        record, frame = self._session.current, self._frame()
        return (self._target(record).intersected(frame) if record else frame).toRect()

    def wanted_size(self) -> QSize:
        """Return the room in which a landscape photo would be as high as the window."""
        height = self.window().height()
        return QSize(height * 3 // 2, height)

    def set_inset(self, pixels: int) -> None:
        self._inset = pixels
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._session.hold_view(self)
        self.images.retry()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.magnification = 1
            self._session.choose_face(None)
            self._session.release_view(self)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor("black" if self.bare else theme.colours().canvas))
            if not (record := self._session.current):
                return
            self._session.scrolled.emit(self._session.selection.cursor, self._session.selection.cursor)
            full, small = self.images.get(record), self._session.thumbnails.get(record)
            if not self.bare:
                self._paint_footer(painter, record, full.error if full else "")
            painter.setClipRect(self._frame())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if image := (full and full.image) or (small and small.image):
                painter.drawImage(self._target(record), image)
            elif full:
                draw_text(
                    painter, self._frame(), tr("No picture"), theme.font(1.3), theme.colours().muted, CENTRE
                )
            if not self.bare:
                self.faces.paint(painter, record, self._target(record), self._frame())
            if record.kind == Kind.VIDEO:
                fill_rounded(painter, self._play_button(), QColor(0, 0, 0, 150), _PLAY / 2)
                icons.draw(painter, "play", square(self._frame().center(), _PLAY / 2), "white", filled=True)
        self._request(record, placeholder=not small)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 240, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(-100 if self.magnification > 1 else 3, event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = self._pressed = event.position()
        record = self._session.current
        if record and record.kind == Kind.VIDEO and self._play_button().contains(event.position()):
            self._session.action_requested.emit("play")

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.faces.hover(event.position())
        if not event.buttons():
            return
        if self.magnification == 1 or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.faces.drawing = QRectF(self._pressed, event.position()).normalized()
            self.update()
        elif record := self._session.current:
            self._place(record, self._target(record).topLeft() + event.position() - self._grabbed)
        self._grabbed = event.position()

    def leaveEvent(self, event: QEvent) -> None:
        self.faces.hover(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        panned = not self.faces.drawing and (event.position() - self._pressed).manhattanLength() > 4
        if (
            (record := self._session.current)
            and event.button() == Qt.MouseButton.LeftButton
            and not (panned or self.bare)
        ):
            self.faces.release(record, self._target(record), event.position())
        self.faces.drawing = None
        self.update()

    def _refresh(self) -> None:
        self.update()

    def _on_selection(self) -> None:
        if self._photo != self._session.selection.current:
            self._photo, self.magnification = self._session.selection.current, 1
            self.unsetCursor()
        self.update()

    def _frame(self) -> QRectF:
        if self.bare:
            return QRectF(self.rect()).adjusted(0, 0, -self._inset, 0)
        return QRectF(self.rect()).adjusted(theme.M, theme.M, -theme.M - self._inset, -_FOOTER)

    def _play_button(self) -> QRectF:
        return square(self._frame().center(), _PLAY)

    def _fitted(self, record: Record) -> QSizeF:
        """Return the size that fits the frame. A small picture is enlarged to twice its size at most."""
        size = QSizeF(record.width, record.height)
        return size.scaled(self._frame().size().boundedTo(size * 2), Qt.AspectRatioMode.KeepAspectRatio)

    def _target(self, record: Record) -> QRectF:
        frame, size = self._frame(), self._fitted(record) * self.magnification

        def start(middle: float, room: float, length: float, centre: float) -> float:
            slack = max(length - room, 0) / 2
            return middle - length / 2 + min(max((0.5 - centre) * length, -slack), slack)

        left = start(frame.center().x(), frame.width(), size.width(), self._centre.x())
        top = start(frame.center().y(), frame.height(), size.height(), self._centre.y())
        return QRectF(QPointF(left, top), size)

    def _place(self, record: Record, corner: QPointF) -> None:
        size, middle = self._fitted(record) * self.magnification, self._frame().center() - corner
        self._centre = QPointF(middle.x() / size.width(), middle.y() / size.height())
        self.setCursor(
            Qt.CursorShape.OpenHandCursor if self.magnification > 1 else Qt.CursorShape.ArrowCursor
        )
        self.update()

    def _request(self, record: Record, placeholder: bool) -> None:
        session, wanted = self._session, [(record, self._side(record, self.magnification))]
        for step in _NEIGHBOURS:
            at = session.selection.cursor + step
            if 0 <= at < len(session.view) and (
                other := session.records.get(positions.photo_at(session.view, at))
            ):
                wanted.append((other, self._side(other, 1)))
        self.images.want(wanted)
        if placeholder:
            session.thumbnails.want([(record, THUMBNAIL_SIDE)])

    def _side(self, record: Record, magnification: float) -> int:
        size = self._fitted(record) * magnification * self.devicePixelRatioF()
        side = min(side_for(max(size.width(), size.height())), record.width + record.height, LONGEST_SIDE)
        return max(min(side, max(record.width, record.height)), THUMBNAIL_SIDE + 1)

    def _paint_footer(self, painter: QPainter, record: Record, error: str) -> None:
        colours, selection = theme.colours(), self._session.selection
        area = QRectF(theme.L, self.height() - _FOOTER, self._frame().width() - theme.S, _FOOTER)
        place = tr("{0:,} of {1:,}", selection.cursor + 1, len(selection.view))
        area.setRight(
            area.right() - draw_text(painter, area, place, theme.font(), colours.muted, RIGHT) - theme.L
        )
        if names := listed([named.name for named in record.people]):
            width = draw_text(painter, area, names, theme.font(1, QFont.Weight.DemiBold), colours.text)
            area.setLeft(area.left() + width + theme.L)
        text = tr("Cannot be shown in full: {}", error) if error else "  ·  ".join(_facts(record))
        draw_text(painter, area, text, theme.font(), colours.danger if error else colours.muted)


def _facts(record: Record) -> Iterator[str]:
    if record.taken:
        guess = tr("probably ") if record.taken.source.is_guess else ""
        yield guess + str(record.taken)
    if record.place:
        yield record.place
    if record.rating == REJECTED:
        yield "rejected"
    elif record.rating:
        yield counted(record.rating, "star")
