"""These widgets show a review's screenful of photos or faces, some of which are crossed out."""

import math

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import Cell, face_crops
from photodesk.model.text import listed
from photodesk.ui.panes.grid.tiles import TilePainter
from photodesk.ui.session.covers import Covers, fill_with
from photodesk.ui.session.images import from_jpeg
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import box_in, draw_ring, draw_text, fill_rounded, square

GAP = 6
SMALLEST_FACE, LARGEST_FACE = 76, 150
SMALLEST_PHOTO, LARGEST_PHOTO = 170, 320


def _fetch_crops(state: OpenLibrary, records: list[int]) -> dict[int, QImage]:
    return {record: from_jpeg(jpeg) for record, jpeg in face_crops(state, records).items()}


class Cells(QWidget):
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._covers = session, Covers(session, self, megabytes=48)
        self.cells: tuple[Cell, ...] = ()
        self._crops: Lookup[int, QImage] = Lookup(session.bridge, _fetch_crops, 400)
        self._crops.arrived.connect(self.update)
        session.records.arrived.connect(self.update)
        self.dropped: set[int] = set()
        self.current = 0

    def room(self, faces: bool) -> int:
        return max(math.prod(self._grid(SMALLEST_FACE if faces else SMALLEST_PHOTO)), 1)

    @property
    def columns(self) -> int:
        return max(self._grid(self._side)[0], 1)

    def show_cells(self, cells: tuple[Cell, ...]) -> None:
        self.cells, self.dropped = cells, set()
        self._crops.clear()  # Another model may have numbered its faces anew.
        self.go_to(0)

    def go_to(self, at: int) -> None:
        self.current = max(min(at, len(self.cells) - 1), 0)
        self.moved.emit()
        self.update()

    def area(self, at: int) -> QRectF:
        side, (line, column) = self._side, divmod(at, self.columns)
        return QRectF(GAP + column * (side + GAP), GAP + line * (side + GAP), side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for at in range(len(self.cells)):
            if self.area(at).contains(event.position()):
                self.dropped ^= {at}
                self.go_to(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            tiles = TilePainter(painter)
            for at, cell in enumerate(self.cells):
                area = self.area(at)
                painter.setOpacity(0.25 if at in self.dropped else 1)
                if cell.face < 0:
                    # The photo is not cropped, since the person may be at its edge.
                    area = self._covers.draw_whole(painter, area, cell.photo)
                else:
                    self._draw_face(painter, area, cell)
                painter.setOpacity(1)
                if at in self.dropped:
                    icons.draw(painter, "close", square(area.center(), 40), colours.danger)
                elif cell.note:
                    tiles.note(area, cell.note)
                if at == self.current:
                    draw_ring(painter, area.adjusted(-2, -2, 2, 2), colours.accent, 8)

    def _draw_face(self, painter: QPainter, area: QRectF, cell: Cell) -> None:
        record, crop = self._session.records.get(cell.photo), self._crops.get(cell.face)
        if not (record and crop):
            fill_rounded(painter, area, theme.colours().well, 6)
            return
        scale = area.width() / crop.width()
        upright = crop.transformed(QTransform().rotate(90 * record.rotation))
        fill_with(painter, area, upright, QTransform(scale, 0, 0, scale, area.left(), area.top()), 6)

    def _grid(self, side: int) -> tuple[int, int]:
        return (self.width() - GAP) // (side + GAP), (self.height() - GAP) // (side + GAP)

    @property
    def _side(self) -> int:
        """This is the largest side at which all cells are in sight, since all are confirmed together."""
        largest = LARGEST_FACE if self.cells and self.cells[0].face >= 0 else LARGEST_PHOTO
        return next(
            (side for side in range(largest, 20, -2) if math.prod(self._grid(side)) >= len(self.cells)), 20
        )


class Preview(QWidget):
    """The preview shows the whole photo of the current cell."""

    def __init__(self, session: Session, cells: Cells) -> None:
        super().__init__()
        self._session, self._cells, self._covers = session, cells, Covers(session, self, largest=1131)
        cells.moved.connect(self.update)
        session.records.arrived.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._cells.cells:
            return
        cell, colours = self._cells.cells[self._cells.current], theme.colours()
        if not (record := self._session.records.get(cell.photo)):
            return
        line = self.fontMetrics().height() + 2
        height = min(self.width() * record.height / record.width, self.height() - 3 * line - 2 * GAP)
        with QPainter(self) as painter:
            picture = self._covers.draw_whole(painter, QRectF(0, GAP, self.width(), height), cell.photo)
            if cell.box:
                draw_ring(painter, box_in(cell.box.turned(record.rotation), picture), "white", 4, 2)
            facts = (
                listed([named.name for named in record.people]),
                str(record.taken or ""),
                record.place or "",
            )
            for at, text in enumerate(filter(None, facts)):
                draw_text(
                    painter,
                    QRectF(0, height + 2 * GAP + at * line, self.width(), line),
                    text,
                    theme.font(),
                    colours.muted,
                )
