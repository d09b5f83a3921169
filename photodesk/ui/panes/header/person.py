"""The person header shows the portrait, the facts and the commands of a person's page."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Profile
from photodesk.library.tagging import Cell
from photodesk.model.capture import period_text
from photodesk.model.i18n import counted, tr
from photodesk.model.periods import parse_period
from photodesk.model.text import listed
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.face_crops import FaceCrops
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, row

PORTRAIT, STRIP_SIDE = 84, 52


class PersonPage(NamedTuple):
    profile: Profile
    faces: list[Cell]  # These are the least sure of the person's faces.
    face_count: int


class Pictures(QWidget):
    """This widget shows a row of square pictures. A cell with a face shows its crop."""

    clicked = Signal()

    def __init__(self, session: Session, side: int, radius: float) -> None:
        super().__init__()
        self._covers, self._crops = Covers(session, self), FaceCrops(session, self)
        self._side, self._radius = side, radius
        self.cells: list[Cell] = []
        self.setMinimumWidth(side)
        self.setFixedHeight(side)

    def show_pictures(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.setVisible(bool(cells))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = self._side + 3
        with QPainter(self) as painter:
            for at, cell in enumerate(self.cells[: (self.width() + 3) // step]):
                area = QRectF(at * step, 0, self._side, self._side)
                if cell.face >= 0:
                    self._crops.draw(painter, area, cell, self._radius)
                else:
                    self._covers.draw(painter, area, cell.photo, self._radius, cell.box)


class Strip(QWidget):
    """A strip is a link over a row of pictures, and a click on either opens their review."""

    def __init__(self, session: Session, action: str) -> None:
        super().__init__()
        review = partial(session.action_requested.emit, action)
        self.link, self.pictures = button("", review, "link"), Pictures(session, STRIP_SIDE, 4)
        self.pictures.clicked.connect(review)
        self.setLayout(column(None, row(self.link, None), self.pictures, None, gap=theme.XS))

    def show_strip(self, text: str, cells: list[Cell]) -> None:
        self.link.setText(text)
        self.pictures.show_pictures(cells)
        self.setVisible(bool(cells))


class PersonHeader(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._portrait = Pictures(session, PORTRAIT, PORTRAIT / 2)
        self.faces, self.likely = Strip(session, "person-faces"), Strip(session, "likely-photos")
        self.name, self.facts, self.company = (
            ElidedLabel(style="heading"),
            ElidedLabel(style="muted"),
            ElidedLabel(style="muted"),
        )
        links = {
            action: button(text, partial(session.action_requested.emit, action), "link")
            for action, text in (
                ("rename-person", tr("Rename")),
                ("nicknames", tr("Nicknames")),
                ("birth", tr("Birth date")),
                ("merge-person", tr("Merge")),
                ("hide-person", tr("Hide")),
            )
        }
        self._hide = links["hide-person"]
        words = column(self.name, self.facts, self.company, row(*links.values(), None, gap=theme.M), gap=1)
        layout = row(self._portrait, words, self.faces, self.likely, gap=theme.L)
        for at, stretch in ((1, 3), (2, 2), (3, 2)):
            layout.setStretch(at, stretch)
        self.setLayout(layout)

    def show_person(self, page: PersonPage) -> None:
        profile = page.profile
        card, facts = profile.card, profile.facts
        self._portrait.show_pictures([Cell(card.cover, card.box)])
        nicknames = f"  ({', '.join(facts.nicknames)})" if facts.nicknames else ""
        self.name.setText(card.title + nicknames)
        born = facts.born and tr("born {}", period_text(*parse_period(facts.born)))
        self.facts.setText("  ·  ".join(filter(None, [card.detail, born, ", ".join(profile.places)])))
        self.company.setText(tr("Often with {}", listed(profile.companions)) if profile.companions else "")
        self._hide.setText(tr("Show again") if facts.hidden else tr("Hide"))
        self.faces.show_strip(tr("Check {}  (Shift+V)", counted(page.face_count, "face")), page.faces)
        self.likely.show_strip(
            tr("Probably also in…  (V)"),
            [Cell(photo) for photo in profile.likely],
        )
