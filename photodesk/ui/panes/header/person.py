"""The person header shows the portrait, the facts and the commands of a person's page."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Profile
from photodesk.model.capture import period_text
from photodesk.model.i18n import counted, tr
from photodesk.model.periods import parse_period
from photodesk.model.photo import Box
from photodesk.model.text import listed
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, row

PORTRAIT, LIKELY_SIDE = 84, 52


class Pictures(QWidget):
    """This widget shows a row of square pictures."""

    def __init__(self, session: Session, side: int, radius: float) -> None:
        super().__init__()
        self._covers, self._side, self._radius = Covers(session, self), side, radius
        self._pictures: list[tuple[int, Box | None]] = []
        self.setMinimumWidth(side)
        self.setFixedHeight(side)

    def show_pictures(self, pictures: list[tuple[int, Box | None]]) -> None:
        self._pictures = pictures
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step = self._side + 3
        with QPainter(self) as painter:
            for at, (photo, box) in enumerate(self._pictures[: (self.width() + 3) // step]):
                self._covers.draw(
                    painter, QRectF(at * step, 0, self._side, self._side), photo, self._radius, box
                )


class PersonHeader(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._portrait, self._likely = (
            Pictures(session, PORTRAIT, PORTRAIT / 2),
            Pictures(session, LIKELY_SIDE, 4),
        )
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
                ("likely-photos", ""),
            )
        }
        self._hide, self.review = links["hide-person"], links.pop("likely-photos")
        words = column(self.name, self.facts, self.company, row(*links.values(), None, gap=theme.M), gap=1)
        layout = row(
            self._portrait, words, column(None, self.review, self._likely, None, gap=theme.XS), gap=theme.L
        )
        layout.setStretch(1, 3)
        layout.setStretch(2, 2)
        self.setLayout(layout)

    def show_profile(self, profile: Profile) -> None:
        card, facts = profile.card, profile.facts
        self._portrait.show_pictures([(card.cover, card.box)])
        self._likely.show_pictures([(photo, None) for photo in profile.likely])
        nicknames = f"  ({', '.join(facts.nicknames)})" if facts.nicknames else ""
        self.name.setText(card.title + nicknames)
        born = facts.born and tr("born {}", period_text(*parse_period(facts.born)))
        self.facts.setText("  ·  ".join(filter(None, [card.detail, born, ", ".join(profile.places)])))
        self.company.setText(tr("Often with {}", listed(profile.companions)) if profile.companions else "")
        self._hide.setText(tr("Show again") if facts.hidden else tr("Hide"))
        self.review.setText(tr("Probably also in {}  (V)", counted(profile.likely_count, "photo")))
        self.review.setVisible(bool(profile.likely))
