"""The preview shows the whole photo of a review's current cell, with the reason for its guess."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.model.text import listed
from photodesk.presenting.images import box_in
from photodesk.ui.panes.board.cells import GAP, Cells
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import draw_ring, draw_text


class Preview(QWidget):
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
        height = min(self.width() * record.height / record.width, self.height() - 4 * line - 2 * GAP)
        with QPainter(self) as painter:
            picture = self._covers.draw_whole(painter, QRectF(0, GAP, self.width(), height), cell.photo)
            if box := record.shown_box(cell.box):
                draw_ring(painter, box_in(box, picture), "white", 4, 2)
            facts = (
                cell.reason,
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
                    colours.text if text == cell.reason else colours.muted,
                )
