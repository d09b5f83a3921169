"""The boxes over the viewer's photo: showing, choosing and drawing them."""

import math
from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtWidgets import QWidget

from photodesk.library import tagging
from photodesk.library.browsing import Record
from photodesk.library.tagging import FaceRegion, face_regions
from photodesk.model.face import Face
from photodesk.model.i18n import tr
from photodesk.model.photo import Box
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, box_in, draw_ring, draw_text, fill_rounded

SMALLEST_DRAWN = 12  # pixels


class FaceLayer(QObject):
    def __init__(self, session: Session, viewer: QWidget) -> None:
        super().__init__(viewer)
        self._session, self._viewer = session, viewer
        self._regions: Lookup[int, list[FaceRegion]] = Lookup(
            session.bridge, lambda photos: lambda state: {p: face_regions(state, p) for p in photos}, 50
        )
        self.visible = True
        self.drawing: QRectF | None = None
        self._regions.arrived.connect(viewer.update)
        session.library_changed.connect(self._regions.invalidate)
        session.selection_changed.connect(self._regions.invalidate)

    def toggle(self) -> None:
        self.visible = not self.visible
        self._viewer.update()

    def step(self, by: int, around: bool = True) -> bool:
        """To the next face, with the whole photo between the last and the first. Whether one is chosen."""
        session = self._session
        boxes = [region.box for region in session.library.call(face_regions, session.selection.current or 0)]
        stops = [None, *sorted({*boxes, *filter(None, [self._own(boxes)])})]
        following = stops[(stops.index(self._own(boxes)) + by) % len(stops)]
        if following or around:
            session.choose_face(following)
        return following is not None

    def remove(self) -> None:
        session = self._session
        if not session.face:
            session.status_message.emit(tr("Choose a box first, with Tab or a click."))
            return
        session.bridge.run(
            partial(tagging.remove_box, face=Face(session.selection.current or 0, session.face))
        )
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
        chosen = self._own([region.box for region in found])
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
            if text := name + "?" * bool(name and not confirmed):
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

    def _own(self, boxes: list[Box]) -> Box | None:
        """The chosen box as it is among these, where naming has rounded it."""
        chosen = self._session.face
        return chosen and next((box for box in boxes if math.dist(box, chosen) < 1e-4), chosen)
