"""The viewer shows the cursor's photo, fitted or zoomed, and loads its neighbours ahead."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QHideEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from photodesk.library.browsing import Record
from photodesk.library.opening import Edited
from photodesk.model.i18n import tr
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.viewer.controls import Arrow, VideoBar
from photodesk.ui.panes.viewer.faces import FaceLayer
from photodesk.ui.panes.viewer.filmstrip import Filmstrip
from photodesk.ui.panes.viewer.footer import Footer
from photodesk.ui.panes.viewer.playback import Playback
from photodesk.ui.panes.viewer.slideshow_bar import SlideshowBar
from photodesk.ui.panes.viewer.stage import Stage
from photodesk.ui.panes.viewer.zoom import STEP, Zoom
from photodesk.ui.platform import settings
from photodesk.ui.session import positions
from photodesk.ui.session.images import Images, draw_transformed, transformed_image
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, column, draw_text, fill_rounded, with_properties

_NEIGHBOURS = (1, -1, 2)
_CONTROLS_MS = 2500  # The arrows and a playing video's bar go when the pointer has rested for this long.
_WIDEST_BAR = 640


class Viewer(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, focusPolicy=Qt.FocusPolicy.StrongFocus, accessibleName=tr("Photo"))
        self.setMouseTracking(True)
        self._session = session
        self.images = Images(session.bridge, megabytes=96)
        self.faces, self.playback, self._zoom = FaceLayer(session, self), Playback(session, self), Zoom()
        self.stage = Stage(session, self)
        self._bare = False
        self._pressed = self._grabbed = QPointF()
        self._inset = 0
        self._pointer_active = QTimer(self, singleShot=True, interval=_CONTROLS_MS)
        self._pointer_active.timeout.connect(self._place_controls)
        self._last_edit, self._edit_shown = "", QTimer(self, singleShot=True, interval=_CONTROLS_MS)
        self._edit_shown.timeout.connect(self.update)
        session.edited.connect(self._on_edit)
        self._make_children()
        for signal in (
            session.records.arrived,
            session.view_changed,
            session.selection_changed,
            self.images.arrived,
            self.stage.slides.arrived,
        ):
            signal.connect(self._refresh)
        session.thumbnails.arrived.connect(self.update)
        self.playback.frame_arrived.connect(lambda: self.update(self.photo_area()))
        self.playback.changed.connect(self._on_playback)

    @property
    def magnification(self) -> float:
        return self._zoom.magnification

    @property
    def bare(self) -> bool:
        """A bare viewer shows nothing but the photo, on black."""
        return self._bare

    def set_bare(self, bare: bool) -> None:
        self._bare = bare
        self._foot.setVisible(not bare)
        self._refresh()

    def run_slideshow(self, is_running: bool) -> None:
        self.stage.set_running(is_running)
        self.slideshow_bar.set_playing(is_running)
        self._refresh()

    def show_filmstrip(self, is_shown: bool) -> None:
        settings.put("filmstrip", is_shown)
        self.has_filmstrip = is_shown
        self._place_filmstrip()

    def zoom(self, steps: float, about: QPointF | None = None) -> None:
        if record := self._session.current:
            self._zoom.magnify(STEP**steps, record, self._frame(), self.devicePixelRatioF(), about)
            self._refresh()

    def toggle_zoom(self, about: QPointF | None = None) -> None:
        if record := self._session.current:
            self._zoom.toggle(record, self._frame(), self.devicePixelRatioF(), about)
            self._refresh()

    def move_lines(self, lines: int, extend: bool) -> None:
        if self.magnification > 1 and (record := self._session.current):
            self._zoom.pan(record, self._frame(), QPointF(0, -lines * self.height() / 5))
            self.update()
        else:
            self.move_pages(lines, extend)

    def move_pages(self, pages: int, extend: bool) -> None:
        self._session.move(self._session.selection.cursor + pages, extend)

    def photo_area(self) -> QRect:
        """Return the area on screen of the photo."""
        record, frame = self._session.current, self._frame()
        return (self._zoom.target(record, frame).intersected(frame) if record else frame).toAlignedRect()

    def wanted_size(self) -> QSize:
        """Return the room in which a landscape photo would be as high as the window."""
        height = self.window().height()
        return QSize(height * 3 // 2, height)

    def set_inset(self, pixels: int) -> None:
        self._inset = pixels
        self.setContentsMargins(0, 0, pixels, 0)
        self._place_filmstrip()

    def showEvent(self, event: QShowEvent) -> None:
        self._session.hold_view(self)
        self.images.retry()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._zoom.reset()
            self.playback.follow(None)
            self._session.choose_face(None)
            self._session.release_view(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor("black" if self.bare else theme.colours().canvas))
            if not (record := self._session.current):
                return
            frame = self._frame()
            target = self._zoom.target(record, frame)
            full, small = self.images.get(record), self._session.thumbnails.get(record)
            painter.setClipRect(frame)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            moving = self.playback.frame()
            has_no_picture = full and not (full.image or (small and small.image) or moving)
            if self._is_staged and not (self.playback.error or has_no_picture):
                # A thumbnail would blur on the whole screen, so it stands in only for a file that is gone.
                still = full and (full.image or (small and small.image))
                image = transformed_image(moving, record.transform) if moving else still
                self.stage.paint(painter, frame, self._screen(), record, image)
            elif moving:
                draw_transformed(painter, target, moving, record.transform)
            elif image := (full and full.image) or (small and small.image):
                painter.drawImage(target, image)
            elif full:
                draw_text(painter, frame, tr("No picture"), theme.font(1.3), theme.colours().muted, CENTRE)
            if not (self.bare or moving):
                self.faces.paint(painter, record, target, frame)
            if self.playback.error:
                _paint_notice(painter, frame, self.playback.error)
            elif self.bare and self._edit_shown.isActive():
                _paint_notice(painter, frame.adjusted(0, 0.75 * frame.height(), 0, 0), self._last_edit)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(event.angleDelta().y() / 240, event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._frame().contains(event.position()):
            self.toggle_zoom(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = self._pressed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.faces.hover(event.position())
        self._pointer_active.start()
        self._place_controls()
        if not (event.buttons() & Qt.MouseButton.LeftButton and (record := self._session.current)):
            return
        if self.magnification == 1 or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.faces.drawing = QRectF(self._pressed, event.position()).normalized()
        else:
            self._zoom.pan(record, self._frame(), event.position() - self._grabbed)
        self._grabbed = event.position()
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.faces.hover(None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        record, has_moved = self._session.current, (event.position() - self._pressed).manhattanLength() > 4
        if record and event.button() == Qt.MouseButton.LeftButton and self._frame().contains(self._pressed):
            if self.playback.is_video and not has_moved:
                self.playback.toggle()
            elif not self.bare and (self.faces.drawing or not has_moved):
                self.faces.release(record, self._zoom.target(record, self._frame()), event.position())
        self.faces.drawing = None
        self.update()

    def _make_children(self) -> None:
        session = self._session
        self.footer, self.filmstrip, self._foot = Footer(session), Filmstrip(session), QWidget()
        self._foot.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        # In a narrow window the footer is cut short, and does not push the panes beside it out.
        self._foot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._foot.setLayout(column(self.footer, self.filmstrip, gap=0))
        self.setLayout(column(None, self._foot, gap=0))
        self.has_filmstrip = settings.get("filmstrip", True)
        self.filmstrip.setVisible(self.has_filmstrip)
        self.filmstrip.chosen.connect(session.move)
        self.previous = Arrow("back", tr("Previous photo"), partial(self.move_pages, -1, False))
        self.next = Arrow("forward", tr("Next photo"), partial(self.move_pages, 1, False))
        self.bar, self.slideshow_bar = VideoBar(self.playback), SlideshowBar(session)
        for control in (self.previous, self.next, self.bar, self.slideshow_bar):
            control.setParent(self)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        session, record = self._session, self._session.current
        self.playback.follow(record, plays_live=self.stage.is_open)
        self.filmstrip.show_photos(session.view.ids, session.selection.cursor)
        if record:
            full, scale = (
                self.images.get(record),
                self._zoom.scale(record, self._frame(), self.devicePixelRatioF()),
            )
            error = tr("Cannot be shown in full: {}", full.error) if full and full.error else ""
            self.footer.show_record(record, scale, error)
            self._request(record)
        self._place_controls()
        self.update()

    def _place_filmstrip(self) -> None:
        self.filmstrip.setVisible(self.has_filmstrip and not self._inset)  # Naming needs the room for faces.
        self._refresh()

    def _on_edit(self, edit: Edited) -> None:
        """A bare viewer has no status bar, so it tells of an edit itself."""
        self._last_edit = tr("Undone: {}", edit.label) if edit.direction == "undo" else edit.label
        self._edit_shown.start()

    def _on_playback(self) -> None:
        self._place_controls()
        if not self.playback.is_playing:
            self.update()

    def _place_controls(self) -> None:
        frame, selection, playback = self._frame().toRect(), self._session.selection, self.playback
        controls = self.previous, self.next, self.bar, self.slideshow_bar
        is_wanted = self._pointer_active.isActive() or any(each.underMouse() for each in controls)
        top = frame.center().y() - self.next.height() // 2
        self.previous.move(frame.left() + theme.S, top)
        self.next.move(frame.right() - theme.S - self.next.width(), top)
        self.previous.setVisible(is_wanted and selection.cursor > 0)
        self.next.setVisible(is_wanted and selection.cursor < len(selection.view) - 1)
        self.bar.resize(min(frame.width() - 2 * theme.L, _WIDEST_BAR), self.bar.sizeHint().height())
        self.bar.move(
            QPoint(frame.center().x() - self.bar.width() // 2, frame.bottom() - theme.M - self.bar.height())
        )
        self.bar.setVisible(
            playback.is_video and not playback.error and (is_wanted or not playback.is_playing)
        )
        self.slideshow_bar.adjustSize()
        self.slideshow_bar.move(frame.center().x() - self.slideshow_bar.width() // 2, frame.top() + theme.M)
        self.slideshow_bar.setVisible(self.stage.is_open and (is_wanted or not self.slideshow_bar.is_playing))
        if self._is_staged and not is_wanted:
            self.setCursor(Qt.CursorShape.BlankCursor)
        else:
            self.setCursor(
                Qt.CursorShape.OpenHandCursor if self.magnification > 1 else Qt.CursorShape.ArrowCursor
            )

    @property
    def _is_staged(self) -> bool:
        return self.stage.is_open and self.magnification == 1 and not self._inset

    def _screen(self) -> QSize:
        return (self._frame().size() * self.devicePixelRatioF()).toSize()

    def _side(self, record: Record) -> int:
        staged = self.stage.side(record, self._screen()) if self._is_staged else None
        return staged or self._zoom.side(record, self._frame(), self.devicePixelRatioF())

    def _frame(self) -> QRectF:
        if self.bare:
            return QRectF(self.rect()).adjusted(0, 0, -self._inset, 0)
        foot = self.footer.sizeHint().height() + (0 if self.filmstrip.isHidden() else self.filmstrip.height())
        return QRectF(self.rect()).adjusted(theme.M, theme.M, -theme.M - self._inset, -foot - theme.XS)

    def _request(self, record: Record) -> None:
        session = self._session
        # A video brings its own frames, and decoding a poster would only compete with its start.
        wanted = [] if self.playback.is_video else [(record, self._side(record))]
        # At a high zoom one picture is large, so only the next is loaded ahead.
        for step in _NEIGHBOURS if self.magnification == 1 else _NEIGHBOURS[:1]:
            at = session.selection.cursor + step
            if 0 <= at < len(session.view) and (
                other := session.records.get(positions.photo_at(session.view, at))
            ):
                wanted.append((other, self._side(other)))
        self.images.want(wanted)
        if not session.thumbnails.get(record):
            session.thumbnails.want([(record, THUMBNAIL_SIDE)])


def _paint_notice(painter: QPainter, frame: QRectF, text: str) -> None:
    flags = int(CENTRE) | int(Qt.TextFlag.TextWordWrap)
    painter.setFont(theme.font(1.1))
    room = QRectF(0, 0, min(frame.width() - 4 * theme.L, 520), frame.height())
    area = painter.boundingRect(room, flags, text)
    area.moveCenter(frame.center())
    fill_rounded(
        painter, area.adjusted(-theme.L, -theme.M, theme.L, theme.M), QColor(0, 0, 0, 200), theme.RADIUS
    )
    painter.setPen(QColor("white"))
    painter.drawText(area, flags, text)


ACTIONS = ActionSet(Viewer)
ACTIONS.add("actual-size", tr("Fit, or 100%"), "Ctrl+0", Scope.VIEWER, Viewer.toggle_zoom)
ACTIONS.add_switch("filmstrip", tr("Filmstrip"), lambda viewer: viewer.has_filmstrip, Viewer.show_filmstrip)
