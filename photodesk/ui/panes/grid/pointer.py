"""This module handles the mouse in the grid: hovering, clicks, the tiles' buttons, and drags."""

from typing import Protocol

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.library import editing
from photodesk.ui.panes.grid import tiles
from photodesk.ui.panes.grid.dragging import start_drag
from photodesk.ui.platform.external_apps import SELECTION
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session

_SCROLL_EDGE = 48  # A drag scrolls the grid within this many pixels of its top or its foot.
_Type = QEvent.Type


class Geometry(Protocol):
    def photo_at(self, point: QPoint) -> int | None: ...

    def section_at(self, point: QPoint) -> int | None: ...

    def area_of(self, position: int) -> QRect: ...


class GridPointer(QObject):
    scroll_wanted = Signal(int)

    def __init__(self, session: Session, viewport: QWidget, grid: Geometry) -> None:
        super().__init__(viewport)
        self._session, self._viewport, self._grid = session, viewport, grid
        self._point: QPoint | None = None
        self._grabbed: QPoint | None = None
        self._ticked: int | None = None  # The user began a selection by ticking this photo.
        self._dragged_to: QPoint | None = None
        self._scrolling = QTimer(self, interval=30)
        self._scrolling.timeout.connect(self._scroll_under_drag)
        viewport.setMouseTracking(True)
        viewport.setAcceptDrops(True)
        viewport.installEventFilter(self)

    @property
    def hovered(self) -> int | None:
        return None if self._point is None else self._grid.photo_at(self._point)

    @property
    def has_ticked(self) -> bool:
        return self._ticked is not None and self._ticked == self._session.selection.current

    def insertion_bar(self) -> QRectF | None:
        """Return the bar that shows where the dragged photos would go in the album."""
        if not (target := self._drop_target()):
            return None
        area, is_after = self._grid.area_of(target[0]), target[1]
        return QRectF(area.right() if is_after else area.left() - 4, area.top(), 5, area.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent):
            return self._on_drag(event)
        if event.type() == _Type.DragLeave:
            self._follow_drag(None)
        elif event.type() == _Type.Leave:
            self._hover(None)
        elif isinstance(event, QMouseEvent):
            point = event.position().toPoint()
            if event.type() == _Type.MouseMove:
                self._on_move(point)
            elif event.type() == _Type.MouseButtonRelease:
                self._on_release()
            elif event.type() == _Type.MouseButtonDblClick:
                self._on_double_click(event, point)
            else:
                self._on_press(event, point)
        return False

    def _on_press(self, event: QMouseEvent, point: QPoint) -> None:
        session, keys, position = self._session, event.modifiers(), self._grid.photo_at(point)
        is_plain_click = event.button() == Qt.MouseButton.LeftButton and not keys
        self._grabbed = None
        if position is None:
            if (section := self._grid.section_at(point)) is not None:
                session.choose(session.view.span(section))
            return
        if is_plain_click and self._press_button(position, point):
            return
        if is_plain_click:
            self._grabbed, self._ticked = point, None
        if session.selection.includes(position) and (
            is_plain_click or event.button() != Qt.MouseButton.LeftButton
        ):
            return  # This may be the start of a drag, or a call for the selection's menu.
        if keys & Qt.KeyboardModifier.ControlModifier:
            session.toggle(position)
        else:
            session.move(position, extend=bool(keys & Qt.KeyboardModifier.ShiftModifier))

    def _press_button(self, position: int, point: QPoint) -> bool:
        """Carry out the tile's button at this point, and return whether there is one."""
        session, area = self._session, QRectF(self._grid.area_of(position))
        if area.height() < tiles.SMALLEST_MARKED:
            return False
        photo = positions.photo_at(session.view, position)
        if tiles.heart_button(area).contains(point):
            session.bridge.write(editing.toggle_favourite, [photo])
        elif tiles.tick_button(area).contains(point):
            if session.selection.count > 1 or self.has_ticked:
                session.toggle(position)
            else:
                self._ticked = photo
                session.move(position)
        elif tiles.stack_button(area).contains(point) and positions.is_in_stack(session.view, position):
            session.move(position)
            session.action_requested.emit("stack")
        else:
            return False
        return True

    def _on_move(self, point: QPoint) -> None:
        self._hover(point)
        if self._grabbed and (point - self._grabbed).manhattanLength() > QApplication.startDragDistance():
            self._grabbed = None
            start_drag(self._session, self._viewport)

    def _on_release(self) -> None:
        if self._grabbed and (position := self._grid.photo_at(self._grabbed)) is not None:
            self._session.move(position)
        self._grabbed = None

    def _on_double_click(self, event: QMouseEvent, point: QPoint) -> None:
        position = self._grid.photo_at(point)
        if event.button() != Qt.MouseButton.LeftButton or position is None:
            return
        if self._press_button(position, point):
            return
        is_tiny = self._grid.area_of(position).height() < tiles.SMALLEST_MARKED
        self._session.action_requested.emit("zoom-to-events" if is_tiny else "open")

    def _hover(self, point: QPoint | None) -> None:
        before, self._point = self.hovered, point
        if before != self.hovered:
            for position in (before, self.hovered):
                if position is not None:
                    self._viewport.update(self._grid.area_of(position))

    def _on_drag(self, event: QDropEvent) -> bool:
        """Let photos be dragged into order within an album. Any other drag is left to the window."""
        session = self._session
        if session.view.album is None or not event.mimeData().hasFormat(SELECTION):
            event.ignore()
            return False
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._follow_drag(event.position().toPoint())
        if event.type() == _Type.Drop:
            if target := self._drop_target():
                session.place_in_album(target[0] + 1 if target[1] else target[0])
            self._follow_drag(None)
        return True

    def _follow_drag(self, point: QPoint | None) -> None:
        self._dragged_to = point
        if point is None:
            self._scrolling.stop()
        elif not self._scrolling.isActive():
            self._scrolling.start()
        self._viewport.update()

    def _drop_target(self) -> tuple[int, bool] | None:
        """Return the photo beside which a drop would go, and whether it goes after that photo."""
        if (point := self._dragged_to) is None or not len(self._session.view):
            return None
        # A point in the gap between two tiles belongs to the one before it.
        found = (self._grid.photo_at(point - QPoint(dx, dy)) for dx, dy in ((0, 0), (4, 0), (0, 4), (4, 4)))
        if (position := next((each for each in found if each is not None), None)) is not None:
            return position, point.x() > self._grid.area_of(position).center().x()
        last = len(self._session.view) - 1
        return (last, True) if point.y() >= self._grid.area_of(last).top() else None

    def _scroll_under_drag(self) -> None:
        if self._dragged_to is not None:
            y, height = self._dragged_to.y(), self._viewport.height()
            self.scroll_wanted.emit((min(y - _SCROLL_EDGE, 0) + max(y - height + _SCROLL_EDGE, 0)) // 2)
