"""The face layer shows the boxes over the viewer's photo, and lets the user choose and draw them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen
from PySide6.QtWidgets import QWidget

from photodesk.library import tagging
from photodesk.library.browsing import Record
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import FaceRegion, face_regions
from photodesk.model.face import Face
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.presenting.images import box_in
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.viewer.labels import nearest_point, place_labels
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_ring, draw_text, fill_rounded

SMALLEST_DRAWN = 12  # A box with a side of fewer pixels counts as a click.
_WIDEST_LABEL = 170
_SHADE = QColor(0, 0, 0, 70)  # This lies under white lines, so that they show on a bright photo.


def region_lookup(session: Session) -> Lookup[int, list[FaceRegion]]:
    """Make a cache of the faces of a few photos, which follows the library."""
    regions: Lookup[int, list[FaceRegion]] = Lookup(session.bridge, _fetch_regions, 50)
    session.library_changed.connect(regions.invalidate)
    return regions


def _fetch_regions(state: OpenLibrary, photos: list[int]) -> dict[int, list[FaceRegion]]:
    return {photo: face_regions(state, photo) for photo in photos}


def _opacity(region: FaceRegion) -> int:
    if region.ignored:
        return 45
    return 230 if region.confirmed else 150


def _area(region: FaceRegion, record: Record, picture: QRectF) -> QRectF:
    box = record.shown_box(region.box)
    return box_in(box, picture).adjusted(-2, -2, 2, 2) if box else QRectF()


def _face_at(areas: list[QRectF], point: QPointF | None) -> int | None:
    """Return the smallest face at this point, since a larger one can be reached elsewhere."""
    under = [at for at, area in enumerate(areas) if point is not None and area.contains(point)]
    return min(under, key=lambda at: areas[at].width(), default=None)


def _draw_leader(painter: QPainter, face: QRectF, label: QRectF) -> None:
    """Join a label to its face with a line, since in a crowd it may lie as near to another."""
    end = nearest_point(label.adjusted(label.height() / 2, 0, -label.height() / 2, 0), face.center())
    for pen in (QPen(_SHADE, 3), QPen(QColor("white"), 1.2)):
        painter.setPen(pen)
        painter.drawLine(nearest_point(face, end), end)


class FaceLayer(QObject):
    def __init__(self, session: Session, viewer: QWidget) -> None:
        super().__init__(viewer)
        self._session, self._viewer = session, viewer
        self._regions = region_lookup(session)
        self.visible = True
        self.drawing: QRectF | None = None
        self._pointer: QPointF | None = None
        self._areas: list[QRectF] = []  # The faces were last painted here.
        self._regions.arrived.connect(viewer.update)
        session.selection_changed.connect(self._regions.invalidate)

    def toggle(self) -> None:
        self.visible = not self.visible
        self._viewer.update()

    def step(self, by: int, after_last: Callable[[], object] | None = None) -> None:
        """Choose the next face. After the last one, choose the whole photo or call `after_last`."""

        def choose(regions: list[FaceRegion]) -> None:
            record = session.current
            boxes = [region.box for region in regions if not record or record.shown_box(region.box)]
            chosen = self._chosen_among(boxes)
            if chosen:
                boxes.append(chosen)  # A box that was only just drawn is not in the library yet.
            stops = [None, *sorted(set(boxes))]
            following = stops[(stops.index(chosen) + by) % len(stops)]
            if following is None and after_last:
                after_last()
            else:
                session.choose_face(following)

        session = self._session
        read = session.bridge.read(face_regions, session.selection.current or 0)
        session.before_next_key(read).then(choose)

    def remove(self) -> None:
        session = self._session
        if not session.face:
            session.status_message.emit(tr("Choose a box first, with Tab or a click."))
            return
        session.bridge.write(tagging.remove_box, Face(session.selection.current or 0, session.face))
        session.choose_face(None)

    def release(self, record: Record, picture: QRectF, point: QPointF) -> None:
        """A drag has drawn a box, or a click may have hit one."""
        drawn, self.drawing = (self.drawing or QRectF()).intersected(picture), None
        if min(drawn.width(), drawn.height()) >= SMALLEST_DRAWN:
            corner, width, height = drawn.topLeft() - picture.topLeft(), picture.width(), picture.height()
            box = Box.at(
                corner.x() / width, corner.y() / height, drawn.width() / width, drawn.height() / height
            )
            box = box and record.transform.original_box(box, record.original_size)
        else:
            regions = self._regions.get(record.id) or []
            hit = _face_at([_area(region, record, picture) for region in regions], point)
            box = regions[hit].box if self.visible and hit is not None else None
        self._session.choose_face(box)
        if box:
            self._session.action_requested.emit("name")

    def hover(self, point: QPointF | None) -> None:
        """Follow the pointer, which is None once it has left the viewer."""
        before, self._pointer = self._pointer, point
        if _face_at(self._areas, before) != _face_at(self._areas, point):
            self._viewer.update()

    def paint(self, painter: QPainter, record: Record, picture: QRectF, frame: QRectF) -> None:
        found = self._regions.get(record.id) or []
        chosen = self._chosen_among([region.box for region in found])
        found = [region for region in found if self.visible or region.box == chosen]
        if chosen and all(region.box != chosen for region in found):
            found.append(FaceRegion(chosen, "", False))
        found = [region for region in found if record.shown_box(region.box)]
        self._areas = [_area(region, record, picture) for region in found]
        essential = [at for at, region in enumerate(found) if region.box == chosen]
        if (hovered := _face_at(self._areas, self._pointer)) is not None:
            essential.append(hovered)
        accent = theme.colours().accent
        for region, area in zip(found, self._areas, strict=True):
            draw_ring(painter, area, _SHADE, 5, 3)
            if region.box == chosen:
                draw_ring(painter, area, accent, 5, 3)
            else:
                draw_ring(painter, area, QColor(255, 255, 255, _opacity(region)), 5, 1.2)
        self._paint_labels(painter, found, frame, essential)
        if self.drawing:
            draw_ring(painter, self.drawing, accent, 5, 2)

    def _paint_labels(
        self, painter: QPainter, regions: list[FaceRegion], frame: QRectF, essential: list[int]
    ) -> None:
        """Confirmed names choose their places before guesses do. The `essential` faces' labels stand out."""
        font = theme.font(0.9, QFont.Weight.Medium)
        metrics = QFontMetricsF(font)
        texts = {
            at: region.name if region.confirmed else f"{region.name}?"
            for at, region in sorted(enumerate(regions), key=lambda each: not each[1].confirmed)
            if region.name and self._areas[at].intersects(frame)
        }
        sizes = {
            at: QSizeF(min(metrics.horizontalAdvance(text) + 14, _WIDEST_LABEL), metrics.height() + 4)
            for at, text in texts.items()
        }
        placed = place_labels(self._areas, sizes, frame, essential)
        for at, spot in placed.items():
            _draw_leader(painter, self._areas[at], spot)
        for at, spot in placed.items():
            fill = QColor(theme.colours().accent) if regions[at].confirmed else QColor(0, 0, 0, 170)
            fill_rounded(painter, spot, fill, spot.height() / 2)
            if at in essential:
                draw_ring(painter, spot, "white", spot.height() / 2, 1.5)
            draw_text(painter, spot.adjusted(5, 0, -5, 0), texts[at], font, "white", CENTRE)

    def _chosen_among(self, boxes: list[Box]) -> Box | None:
        """Find the chosen box among these, where naming may have rounded its coordinates."""
        chosen = self._session.face
        return chosen and next((box for box in boxes if math.dist(box, chosen) < 1e-4), chosen)


ACTIONS = ActionSet(FaceLayer)
ACTIONS.add_family(
    "viewer-face",
    tr("Another face"),
    "Tab Shift+Tab",
    Scope.VIEWER,
    {"Tab": lambda faces: faces.step(1), "Shift+Tab": lambda faces: faces.step(-1)},
)
ACTIONS.add("remove-box", tr("Remove the box"), "Backspace", Scope.VIEWER, FaceLayer.remove)
ACTIONS.add("boxes", tr("Show or hide the boxes"), "B", Scope.VIEWER, FaceLayer.toggle)
