"""Face crops are the small pictures of faces that the analysis has kept."""

from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import Cell, face_crops
from photodesk.model.transform import Transform
from photodesk.presenting.images import from_jpeg
from photodesk.ui.session.covers import fill_with
from photodesk.ui.session.images import unit_transform
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import fill_rounded

_KEPT = 600


def _fetch(state: OpenLibrary, faces: list[tuple[int, int]]) -> dict[tuple[int, int], QImage]:
    jpegs = face_crops(state, [record for _, record in faces])
    return {(photo, record): from_jpeg(jpegs[record]) for photo, record in faces if record in jpegs}


class FaceCrops(QObject):
    """This loads the crops that a widget tried to draw in its last frame, and then repaints it."""

    def __init__(self, session: Session, widget: QWidget) -> None:
        super().__init__(widget)
        self._session = session
        # The photo is part of the key, since another model numbers its faces anew.
        self._crops: Lookup[tuple[int, int], QImage] = Lookup(session.bridge, _fetch, _KEPT)
        self._crops.arrived.connect(widget.update)
        session.records.arrived.connect(widget.update)

    def draw(self, painter: QPainter, area: QRectF, cell: Cell, radius: float) -> None:
        record, crop = self._session.records.get(cell.photo), self._crops.get((cell.photo, cell.face))
        if not (record and crop):
            fill_rounded(painter, area, theme.colours().well, radius)
            return
        scale = area.width() / crop.width()
        upright = crop.transformed(unit_transform(Transform(record.transform.orientation), (1, 1)))
        fill_with(painter, area, upright, QTransform(scale, 0, 0, scale, area.left(), area.top()), radius)
