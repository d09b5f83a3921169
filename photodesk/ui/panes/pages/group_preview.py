"""The preview shows a group's faces. Its most doubtful ones always show, since a name goes to them too."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.tagging import Cell, Group
from photodesk.model.i18n import tr
from photodesk.ui.session.face_crops import FaceCrops
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import draw_text

_COLUMNS, _GAP = 4, 4


class GroupPreview(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._crops = FaceCrops(session, self)
        self._group: Group | None = None

    def show_group(self, group: Group | None) -> None:
        self._group = group
        self.update()

    def sections(self) -> list[tuple[str, list[Cell]]]:
        """Return the captions and the faces that fit. What is left out is the middle of the group."""
        if not (group := self._group):
            return []
        room = max(int((self.height() - 2 * self._caption_height) // self._pitch), 2) * _COLUMNS
        if group.is_singles:
            return [(tr("These are in no group"), group.cells(slice(room)))]
        if len(group) <= room:
            return [(tr("All faces, doubtful ones last"), group.cells(slice(None)))]
        doubtful = room - _COLUMNS
        return [
            (tr("The surest"), group.cells(slice(_COLUMNS))),
            (tr("The {} most doubtful", doubtful), group.cells(slice(-doubtful, None))),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        top, pitch = 0.0, self._pitch
        with QPainter(self) as painter:
            for caption, cells in self.sections():
                heading = QRectF(0, top, self.width(), self._caption_height)
                draw_text(painter, heading, caption, theme.font(0.85), theme.colours().muted)
                for at, cell in enumerate(cells):
                    line, column = divmod(at, _COLUMNS)
                    area = QRectF(column * pitch, heading.bottom() + line * pitch, pitch - _GAP, pitch - _GAP)
                    self._crops.draw(painter, area, cell, 4)
                    top = area.bottom()

    @property
    def _pitch(self) -> int:
        return (self.width() + _GAP) // _COLUMNS

    @property
    def _caption_height(self) -> int:
        return self.fontMetrics().height() + theme.S
