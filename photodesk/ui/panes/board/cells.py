"""This widget shows a review's screenful of photos or faces, and keeps which of them are chosen."""

import math
import string
from collections import deque

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.tagging import Answer, Cell, Room
from photodesk.presenting.images import box_in
from photodesk.ui.panes.grid.tiles import TilePainter
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.face_crops import FaceCrops
from photodesk.ui.session.session import Session
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import CENTRE, draw_ring, draw_text, fill_rounded, square

GAP = 6
LETTERS = string.ascii_uppercase
SMALLEST_FACE, LARGEST_FACE = 76, 150
SMALLEST_PHOTO, LARGEST_PHOTO, PHOTO_ASPECT = 160, 360, 1.5


class Cells(QWidget):
    moved = Signal()
    outgrown = Signal()  # The cells have become too small, and none has been marked yet.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._covers = session, Covers(session, self, megabytes=48)
        self.cells: tuple[Cell, ...] = ()
        self._crops = FaceCrops(session, self)
        self.toggled: set[int] = set()  # These cells are the opposite of how they started.
        self._settled: dict[int, str] = {}  # These cells have been given a name, one by one.
        self._earlier: deque[tuple[tuple[Cell, ...], set[int]]] = deque(maxlen=50)
        self.current = 0

    def room(self) -> Room:
        faces, photos = self._grid(SMALLEST_FACE, 1), self._grid(SMALLEST_PHOTO, PHOTO_ASPECT)
        return Room(max(math.prod(faces), 1), max(math.prod(photos), 1))

    @property
    def has_letters(self) -> bool:
        """Whole photos have a letter each, by which they are ticked."""
        return bool(self.cells) and self.cells[0].face < 0

    @property
    def has_ticks(self) -> bool:
        """Where some cells start unchosen, each shows a tick or an empty ring, and none is crossed out."""
        return self.has_letters or not all(cell.chosen for cell in self.cells)

    @property
    def awaits_name(self) -> bool:
        """Whether the user has ticked faces that have no guess."""
        return any(
            self.cells[at].person < 0 and not self.cells[at].chosen
            for at in self.toggled - set(self._settled)
        )

    def answer(self) -> Answer:
        cells = [(self._is_chosen(at), cell) for at, cell in enumerate(self.cells) if at not in self._settled]
        chosen, others = ([cell for is_chosen, cell in cells if is_chosen == side] for side in (True, False))
        return Answer(chosen, others, self.cells[self.current])

    def toggle(self, at: int) -> None:
        if 0 <= at < len(self.cells):
            self.toggled ^= {at}
            self.go_to(self.current)

    def drop_rest(self) -> None:
        self.toggled ^= {at for at in range(self.current, len(self.cells)) if self._is_chosen(at)}
        self.go_to(self.current)

    def choose_all(self) -> None:
        self.toggled = {at for at, cell in enumerate(self.cells) if not cell.chosen and cell.note}
        self.go_to(self.current)

    def settle(self, cells: list[Cell], name: str) -> bool:
        """Show these cells as named, and go to the next open one. Return whether there is one."""
        self._settled |= {at: name for at, cell in enumerate(self.cells) if cell in cells}
        onward = [*range(self.current, len(self.cells)), *range(self.current)]
        still_open = [at for at in onward if at not in self._settled]
        self.go_to(still_open[0] if still_open else self.current)
        return bool(still_open)

    @property
    def columns(self) -> int:
        return max(self._grid(self._width, self._aspect)[0], 1)

    def show_cells(self, cells: tuple[Cell, ...]) -> None:
        """Cells that come back after an undo get their ticks and crosses back."""
        if self.toggled:
            self._earlier.append((self.cells, self.toggled))
        toggled = next((toggled for earlier, toggled in reversed(self._earlier) if earlier == cells), ())
        self.cells, self.toggled, self._settled = cells, set(toggled), {}
        self.go_to(0)

    def go_to(self, at: int) -> None:
        self.current = max(min(at, len(self.cells) - 1), 0)
        self.moved.emit()
        self.update()

    def area(self, at: int) -> QRectF:
        width, (line, column) = self._width, divmod(at, self.columns)
        height = round(width / self._aspect)
        return QRectF(GAP + column * (width + GAP), GAP + line * (height + GAP), width, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        smallest = SMALLEST_PHOTO if self.has_letters else SMALLEST_FACE
        if self.cells and self._width < 0.75 * smallest and not (self.toggled or self._settled):
            self.outgrown.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A right click only moves the cursor, to show a cell's photo or to name it."""
        if (at := self._cell_at(event)) is not None:
            if event.button() == Qt.MouseButton.LeftButton:
                self.toggle(at)
            self.go_to(at)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, has_ticks = theme.colours(), self.has_ticks
        with QPainter(self) as painter:
            tiles = TilePainter(painter)
            for at, cell in enumerate(self.cells):
                is_settled, chosen = at in self._settled, self._is_chosen(at)
                is_crossed = not (chosen or has_ticks or is_settled)
                painter.setOpacity(0.3 if is_crossed or is_settled else 1)
                area = self._draw_picture(painter, self.area(at), cell)
                painter.setOpacity(1)
                if is_crossed:
                    icons.draw(painter, "close", square(area.center(), 40), colours.danger)
                elif note := self._settled.get(at, cell.note):
                    tiles.note(area.adjusted(-4, 0, 4, 4), self._shortened(note, area))
                if is_settled or (has_ticks and (cell.note or chosen)):
                    _draw_tick(painter, area, chosen or is_settled, LETTERS[at] if self.has_letters else "")
                if at == self.current:
                    draw_ring(painter, area.adjusted(-2, -2, 2, 2), colours.accent, 8)

    def _is_chosen(self, at: int) -> bool:
        return self.cells[at].chosen != (at in self.toggled)

    def _cell_at(self, event: QMouseEvent) -> int | None:
        return next((at for at in range(len(self.cells)) if self.area(at).contains(event.position())), None)

    def _shortened(self, note: str, area: QRectF) -> str:
        """Keep only a name's first word if the whole does not fit."""
        if self.fontMetrics().horizontalAdvance(note) <= area.width() - 16:
            return note
        return note.removesuffix("?").split()[0] + ("?" if note.endswith("?") else "")

    def _draw_picture(self, painter: QPainter, area: QRectF, cell: Cell) -> QRectF:
        """Draw a face, or a whole photo with its face marked. Return the area that it covers."""
        if cell.face >= 0:
            self._crops.draw(painter, area, cell, 6)
            return area
        # The photo is not cropped, since the person may be at its edge.
        area = self._covers.draw_whole(painter, area, cell.photo)
        if (record := self._session.records.get(cell.photo)) and (box := record.shown_box(cell.box)):
            face = box_in(box, area)
            draw_ring(painter, face.adjusted(-2, -2, 2, 2), "white", 3, 2)
        return area

    def _grid(self, width: int, aspect: float) -> tuple[int, int]:
        return (self.width() - GAP) // (width + GAP), (self.height() - GAP) // (round(width / aspect) + GAP)

    @property
    def _aspect(self) -> float:
        return PHOTO_ASPECT if self.has_letters else 1

    @property
    def _width(self) -> int:
        """This is the largest width at which all cells are in sight, since all are confirmed together."""
        widths = range(LARGEST_PHOTO if self.has_letters else LARGEST_FACE, 20, -2)
        return next(
            (width for width in widths if math.prod(self._grid(width, self._aspect)) >= len(self.cells)), 20
        )


def _draw_tick(painter: QPainter, area: QRectF, ticked: bool, letter: str) -> None:
    """Draw a tick or an empty ring in the cell's corner, and beside it the letter that changes it."""
    mark, shade = square(area.topLeft() + QPointF(14, 14), 18), QColor(0, 0, 0, 150)
    fill_rounded(painter, mark, theme.colours().accent if ticked else shade, 9)
    draw_ring(painter, mark, "white", 9, 1.5)
    if ticked:
        icons.draw(painter, "check", square(mark.center(), 13), "white")
    if letter:
        key = mark.translated(22, 0)
        fill_rounded(painter, key, shade, 4)
        draw_text(painter, key, letter, theme.font(0.95, QFont.Weight.DemiBold), "white", CENTRE)
