"""The map shows where the query's photos were taken. A click on a cluster or a dragged box filters them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QWidget

from photodesk.library import browsing, editing, opening
from photodesk.library.browsing import TownLabels
from photodesk.library.operations import OpenLibrary
from photodesk.model.area import Area, to_plane
from photodesk.model.arrays import Floats
from photodesk.model.i18n import tr
from photodesk.model.query import parse, value_of, with_term
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.map import painting, tiles
from photodesk.ui.panes.map.camera import CLOSEST_FIT, Camera
from photodesk.ui.panes.map.painting import MapPainter, Marker
from photodesk.ui.panes.map.tiles import DrawnTiles, StreetTiles, TileKey
from photodesk.ui.platform.external_apps import SELECTION, open_elsewhere
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.backdrop import Backdrop
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import IconButton, column, draw_ring, label, square, with_properties

PAN_PIXELS = 90


class Map(QWidget):
    marker_chosen = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Map"), focusPolicy=Qt.FocusPolicy.TabFocus, acceptDrops=True)
        self.setMinimumSize(220, 160)
        self._session, self._covers = session, Covers(session, self)
        self._loading, self._clustering = LatestRead(), LatestRead()
        self.camera, self.locations = Camera(), browsing.MapPoints()
        self.markers: list[Marker] = []
        self.streets: StreetTiles | None = None
        self._drawn = DrawnTiles(session.bridge)
        self._clusters: browsing.Clusters | None = None
        self._labels: TownLabels | None = None
        self._query: str | None = None
        self._moved_by_user = False
        self._pressed = self._pointer = QPointF()
        self._dragging = self._boxing = False
        self._credit, self._wheel = QRectF(), 0
        self._box_tool = IconButton(
            "box",
            tr("Drag a box to filter (or hold Shift)"),
            lambda: self._set_box_tool(not self._box_tool.lit),
            26,
        )
        tools = with_properties(QFrame(self), objectName="tools")
        zooming = (
            IconButton(icon, name, partial(self.zoom, steps), 26)
            for icon, name, steps in (("plus", tr("Zoom in"), 1), ("minus", tr("Zoom out"), -1))
        )
        tools.setLayout(
            column(
                *zooming,
                IconButton("fit", tr("Show all of these photos"), self.fit, 26),
                self._box_tool,
                IconButton(
                    "expand",
                    tr("Fill the window, or stop (Ctrl+Shift+M)"),
                    partial(session.action_requested.emit, "full-map"),
                    26,
                ),
                gap=0,
            )
        )
        tools.move(theme.S, theme.S)
        self._backdrop = Backdrop(self)
        self._drawn.arrived.connect(self._backdrop.invalidate)
        session.view_changed.connect(self._reload)
        session.selection_changed.connect(self._follow_cursor)
        session.bridge.read(opening.preference, "streets").then(self._restore_streets)

    def zoom(self, steps: int, about: QPointF | None = None) -> None:
        about = about or QRectF(self.rect()).center()
        self._set_camera(self.camera.zoomed(steps, about.x(), about.y()))

    def pan(self, dx: int, dy: int) -> None:
        self._set_camera(self.camera.moved(dx * PAN_PIXELS, dy * PAN_PIXELS))

    def fit(self) -> None:
        self._set_camera(self.camera.fitting(*self.locations.extent()))
        self._moved_by_user = False

    def filter_to_view(self) -> None:
        self._session.narrow("area", str(self.camera.area(0, 0, self.width(), self.height())))

    def clear_filter(self) -> None:
        self._session.narrow("area", None)

    def place_selection(self, at: QPointF | None = None) -> None:
        at, self._moved_by_user = at or QRectF(self.rect()).center(), True
        self._session.edit_stacks(editing.set_position, self.camera.position(at.x(), at.y()))

    def ask_for_streets(self, wanted: bool) -> None:
        text = tr(
            "Street maps come from {}, which then sees your network address and which places"
            " you look at. Your photos are never sent.",
            QUrl(tiles.street_address()).host(),
        )
        if wanted:
            Sheet(
                self.window(),
                tr("Show street maps?"),
                tr("Show streets"),
                partial(self._set_streets, True),
                label(text, wrap=True),
            ).open()
        else:
            self._set_streets(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            self._backdrop.draw(painter, (self.camera, self.streets), self._paint_land)
            layers = MapPainter(painter, self.camera)
            if box := self._box():
                layers.box(box)
            here = self._cursor_position()
            for marker in reversed(self.markers):
                layers.marker(marker, self._covers, bool(here is not None and marker.bounds.holds(*here)))
            if self.streets:
                self._credit = layers.note(tiles.CREDIT)
            elif len(self._session.view) and not len(self.locations):
                layers.note(tr("No positions here. Drag photos onto the map."))
            if self.hasFocus():
                icons.draw(painter, "plus", square(QRectF(self.rect()).center(), 28), colours.accent)
                draw_ring(painter, QRectF(self.rect()), colours.accent, 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._pointer = event.position()
        self._boxing = self._box_tool.lit or bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._dragging |= (event.position() - self._pressed).manhattanLength() > 4
        if self._dragging:
            step, self._pointer = self._pointer - event.position(), event.position()
            if self._boxing:
                self.update()
            else:
                self._set_camera(self.camera.moved(step.x(), step.y()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point, box = event.position(), QRectF(self._pressed, self._pointer).normalized()
        if self._dragging and self._boxing:
            self._session.narrow(
                "area", str(self.camera.area(box.left(), box.top(), box.right(), box.bottom()))
            )
            self._set_box_tool(False)
        elif not self._dragging and self.streets and self._credit.contains(point):
            open_elsewhere(QUrl(tiles.CREDIT_LINK))
        elif not self._dragging and (
            marker := next((m for m in self.markers if m.area.contains(point)), None)
        ):
            self._session.narrow("area", str(marker.bounds))
            closest = max(CLOSEST_FIT + 2, self.camera.zoom)
            self._set_camera(self.camera.fitting(*_on_plane(marker.bounds), closest))
            self.marker_chosen.emit()
        self._dragging = self._boxing = False

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.zoom(1, event.position())
        # The release that follows must not count as a click.
        self._dragging, self._pointer = True, event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel += event.angleDelta().y()
        steps = int(self._wheel / 120)
        self._wheel -= steps * 120
        self.zoom(steps, event.position())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(SELECTION))

    def dropEvent(self, event: QDropEvent) -> None:
        event.accept()
        self.place_selection(event.position())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.camera = self.camera._replace(width=self.width(), height=self.height())
        if self._moved_by_user:
            self._set_camera(self.camera.moved(0, 0))
        else:
            self.fit()

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _set_box_tool(self, boxing: bool) -> None:
        self._box_tool.lit = boxing
        self.setCursor(Qt.CursorShape.CrossCursor if boxing else Qt.CursorShape.ArrowCursor)
        self.update()

    def _box(self) -> QRectF | None:
        if self._dragging and self._boxing:
            return QRectF(self._pressed, self._pointer).normalized()
        if not (text := value_of(self._session.shown_query, "area")):
            return None
        left, top, right, bottom = _on_plane(Area.parse(text))
        box = QRectF(0, 0, (right - left) * self.camera.world, (bottom - top) * self.camera.world)
        box.moveCenter(QPointF(*self.camera.to_screen(np.array([left + right, top + bottom]) / 2)))
        return box.intersected(QRectF(self.rect()).adjusted(-9, -9, 9, 9))

    def _set_camera(self, camera: Camera) -> None:
        zoomed, self.camera, self._moved_by_user = camera.zoom != self.camera.zoom, camera, True
        if zoomed:
            self._cluster()
        self.update()

    def _cluster(self) -> None:
        def arrived(clusters: browsing.Clusters | None) -> None:
            self._clusters = clusters
            self._backdrop.invalidate()

        locations, cell = self.locations, painting.CELL / self.camera.world
        read = self._session.bridge.read_aside(lambda: locations.clusters(cell) if len(locations) else None)
        self._clustering.replace(read).then(arrived)

    def _reload(self) -> None:
        """The map's own filter is left out of the query, so that the other clusters stay in reach."""
        query = with_term(self._session.shown_query, "area", None)
        journey = bool(value_of(query, "trip") or value_of(query, "event"))

        def arrived(answer: tuple[browsing.MapPoints, TownLabels]) -> None:
            self.locations, self._labels = answer
            fresh, self._query = query != self._query, query
            if (fresh or not self._moved_by_user) and len(self.locations):
                self.fit()
            self._cluster()

        def read(state: OpenLibrary) -> tuple[browsing.MapPoints, TownLabels]:
            return browsing.map_points(state, parse(query), journey), browsing.town_labels()

        if self.isVisible():
            self._loading.replace(self._session.bridge.read_in_background(read)).then(arrived)

    def _cursor_position(self) -> tuple[Floats, Floats] | None:
        position = (record := self._session.current) and record.position
        return (np.array(position.lat), np.array(position.lon)) if position else None

    def _follow_cursor(self) -> None:
        if self.isVisible() and (here := self._cursor_position()):
            point = np.array(to_plane(*here))
            if not self.camera.sees(self.camera.to_screen(point), -10):
                self._set_camera(self.camera.at(*point.tolist()))
        self.update()

    def _restore_streets(self, agreed_to: str | None) -> None:
        if agreed_to == tiles.street_address():
            self._set_streets(True)

    def _set_streets(self, wanted: bool) -> None:
        if self.streets:
            self.streets.stop()
        self.streets = StreetTiles(self, self._session.library.folder / "map-tiles") if wanted else None
        if self.streets:
            self.streets.arrived.connect(self._backdrop.invalidate)
            self.streets.failed.connect(self._session.status_message)
        address = self.streets and self.streets.address
        self._session.bridge.write(opening.set_preference, "streets", address)
        self.update()

    def _paint_land(self, painter: QPainter) -> None:
        colours, camera, layers = theme.colours(), self.camera, MapPainter(painter, self.camera)
        self.markers = painting.markers(camera, self._clusters) if self._clusters else []
        painter.fillRect(self.rect(), QColor(colours.sea))
        pole = camera.to_screen(np.array([0.5, 1.0]))[1]
        painter.fillRect(QRectF(0, pole - 1, self.width(), self.height()), QColor(colours.land))
        layers.tiles(self._drawn, TileKey(0, 0, 0, colours, self.devicePixelRatioF()))
        covered = self.streets and layers.tiles(self.streets, TileKey(0, 0, 0))
        layers.route(self.locations.route)
        if self._labels and not covered:
            layers.towns(self._labels, [marker.area for marker in self.markers])


def _on_plane(area: Area) -> tuple[float, float, float, float]:
    (left, right), (top, bottom) = to_plane(
        np.array([area.north, area.south]), np.array([area.west, area.east])
    )
    if right < left:  # The area crosses the date line.
        right += 1
    return left, top, right, bottom


ACTIONS = ActionSet(Map)
ACTIONS.add_switch(
    "streets", tr("Street maps from the internet"), lambda pane: bool(pane.streets), Map.ask_for_streets
)
ACTIONS.add_family(
    "map-pan",
    tr("Move the map"),
    "Arrows",
    Scope.MAP,
    arrow_keys(Map.pan),
)
ACTIONS.add("map-in", tr("Zoom in"), "+ =", Scope.MAP, lambda pane: pane.zoom(1))
ACTIONS.add("map-out", tr("Zoom out"), "-", Scope.MAP, lambda pane: pane.zoom(-1))
ACTIONS.add("map-fit", tr("Show all"), "0", Scope.MAP, Map.fit)
ACTIONS.add("map-filter", tr("Only the photos in sight"), "Return Enter", Scope.MAP, Map.filter_to_view)
ACTIONS.add("map-clear", tr("Photos from anywhere"), "Backspace", Scope.MAP, Map.clear_filter)
ACTIONS.add("map-place", tr("Put the selection at the cross"), "L", Scope.MAP, Map.place_selection)
