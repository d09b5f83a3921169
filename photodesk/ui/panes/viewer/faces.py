"""The face layer shows the boxes over the viewer's photo, and lets the user choose and draw them."""

import math
from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from photodesk.library import tagging
from photodesk.library.browsing import Record
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import FaceRegion, face_regions
from photodesk.model.face import Face
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, box_in, draw_ring, draw_text, fill_rounded

SMALLEST_DRAWN = 12  # A box with a side of fewer pixels counts as a click.


def _fetch_regions(state: OpenLibrary, photos: list[int]) -> dict[int, list[FaceRegion]]:
    return {photo: face_regions(state, photo) for photo in photos}


class FaceLayer(QObject):
    def __init__(self, session: Session, viewer: QWidget) -> None:
        super().__init__(viewer)
        self._session, self._viewer = session, viewer
        self._regions: Lookup[int, list[FaceRegion]] = Lookup(session.bridge, _fetch_regions, 50)
        self.visible = True
        self.drawing: QRectF | None = None
        self._regions.arrived.connect(viewer.update)
        session.library_changed.connect(self._regions.invalidate)
        session.selection_changed.connect(self._regions.invalidate)

    def toggle(self) -> None:
        self.visible = not self.visible
        self._viewer.update()

    def step(self, by: int, after_last: Callable[[], object] | None = None) -> None:
        """Choose the next face. After the last one, choose the whole photo or call `after_last`."""

        def choose(regions: list[FaceRegion]) -> None:
            boxes = [region.box for region in regions]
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
            box = box and box.turned(-record.rotation)
        else:
            hit = (
                s.box
                for s in self._regions.get(record.id) or ()
                if box_in(s.box.turned(record.rotation), picture).contains(point)
            )
            box = next(hit, None) if self.visible else None
        self._session.choose_face(box)
        if box:
            self._session.action_requested.emit("name")

    def paint(self, painter: QPainter, record: Record, picture: QRectF) -> None:
        found = self._regions.get(record.id) or []
        chosen = self._chosen_among([region.box for region in found])
        found = [region for region in found if self.visible or region.box == chosen]
        if chosen and all(region.box != chosen for region in found):
            found.append(FaceRegion(chosen, "", False))
        font, accent = theme.font(0.9, QFont.Weight.Medium), theme.colours().accent
        for box, name, confirmed in found:
            area = box_in(box.turned(record.rotation), picture).adjusted(-2, -2, 2, 2)
            draw_ring(painter, area, QColor(0, 0, 0, 70), 5, 3)
            draw_ring(
                painter,
                area,
                accent if box == chosen else QColor(255, 255, 255, 230 if confirmed else 150),
                5,
                3 if box == chosen else 1.2,
            )
            if name:
                text = name if confirmed else f"{name}?"
                metrics = QFontMetricsF(font)
                tag = QRectF(
                    0,
                    0,
                    min(metrics.horizontalAdvance(text) + 14, max(area.width() * 1.5, 110)),
                    metrics.height() + 4,
                )
                tag.moveCenter(
                    QPointF(
                        area.center().x(),
                        min(area.bottom() + 3 + tag.height() / 2, picture.bottom() - tag.height() / 2),
                    )
                )
                fill_rounded(
                    painter, tag, QColor(accent) if confirmed else QColor(0, 0, 0, 150), tag.height() / 2
                )
                draw_text(painter, tag.adjusted(5, 0, -5, 0), text, font, "white", CENTRE)
        if self.drawing:
            draw_ring(painter, self.drawing, accent, 5, 2)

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
