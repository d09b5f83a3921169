"""The popup decides at once which photos a key is for, and the library then takes the keys in order."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import QApplication, QLayout, QLineEdit, QWidget

from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import NUMBERS, Choice, Offer, Prompt
from photodesk.model.arrays import Ids
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box
from photodesk.model.text import MAX_NAME_LENGTH, listed
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.popup.choices import Choices
from photodesk.ui.panes.popup.hints import Hints
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import column, fill_rounded, with_properties

SHADOW = 8
_USUAL_HINTS = ("Space", tr("done, next")), (".", tr("same as before")), ("Alt+1", tr("not here"))


class NamePopup(QWidget):
    closed = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        with_properties(self, accessibleName=tr("Name people"))
        self._session, self._prompt = session, Prompt()
        self._asked = self._answered = 0
        self._photos: Ids | None = None
        self._face: Box | None = None
        self.field = with_properties(
            QLineEdit(), maxLength=MAX_NAME_LENGTH, accessibleName=tr("Name"), kind="bare"
        )
        self.field.setAcceptDrops(False)
        self.choices, self._hints = Choices(), Hints()
        self.choices.setFixedWidth(
            max(self.fontMetrics().averageCharWidth() * 56, self._hints.room_for(*_USUAL_HINTS))
        )
        layout = column(self.field, self.choices, self._hints, margin=(SHADOW + 6, SHADOW + 6), gap=2)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.hide()
        self.field.textEdited.connect(self._on_text)
        self.choices.clicked.connect(self._on_click)
        session.selection_changed.connect(self._on_selection)
        session.edited.connect(self._on_edit)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._on_focus)

    @property
    def largest(self) -> QSize:
        """This is the size with a full list. The popup is placed for it, and so never jumps during typing."""
        return self.sizeHint() + QSize(0, NUMBERS * self.choices.row_height - self.choices.maximumHeight())

    @property
    def names_one_face(self) -> bool:
        return self._face is not None

    def open(self) -> None:
        self._photos = None
        self._show_offer(Offer())
        self.show()
        self.raise_()
        self.field.setFocus()
        self._session.hold_view(self)
        self._on_selection()

    def dismiss(self) -> None:
        if not self.isHidden():
            self.closed.emit()  # While the view is held, the grid takes a new width at once.
            self._session.release_view(self)
            self.hide()

    def pick(self, number: int) -> None:
        self._ask(lambda state: self._prompt.pick(state, number))

    def reject(self, number: int) -> None:
        self._ask(lambda state: self._prompt.reject(state, number))

    def highlight(self, step: int) -> None:
        self._ask(lambda state: self._prompt.move(state, step))

    def enter(self) -> None:
        self.field.clear()
        self._ask(self._prompt.enter)

    def add_as_typed(self) -> None:
        if (text := self.field.text()).strip():
            self.field.clear()
            self._ask(lambda state: self._prompt.add_as_typed(state, text))

    def accept(self) -> None:
        self._session.bridge.write(self._prompt.accept)

    def repeat(self) -> None:
        first = self._session.selection.span.start
        if first == 0:
            self._session.status_message.emit(tr("No photo comes before this one."))
            return
        previous = positions.photo_at(self._session.view, first - 1)
        self._session.bridge.write(self._prompt.repeat, previous)
        self.advance()

    def step(self, forward: bool) -> None:
        span = self._session.selection.span
        position = span.stop if forward else span.start - 1
        if 0 <= position < len(self._session.view):
            self._session.move(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        card = QRectF(self.rect()).adjusted(SHADOW, SHADOW, -SHADOW, -SHADOW)
        with QPainter(self) as painter:
            inside = card.adjusted(theme.RADIUS, theme.RADIUS, -theme.RADIUS, -theme.RADIUS).toRect()
            painter.setClipRegion(QRegion(self.rect()) - QRegion(inside))
            for spread in range(1, SHADOW):
                shadow = card.adjusted(-spread, 1 - spread, spread, spread + 1)
                fill_rounded(painter, shadow, QColor(0, 0, 0, 16 - 2 * spread), theme.RADIUS + spread)
            painter.setClipping(False)
            fill_rounded(painter, card, theme.colours().line, theme.RADIUS + 1)
            fill_rounded(painter, card.adjusted(1, 1, -1, -1), theme.colours().raised, theme.RADIUS)

    def advance(self) -> None:
        """Go to the next photo. At the end the popup stays open, or keys typed ahead would rate the photo."""
        if self._session.selection.span.stop < len(self._session.view):
            self.step(forward=True)
        else:
            self._ask(self._prompt.refresh)

    def _ask(self, operation: Callable[[OpenLibrary], Offer]) -> None:
        def answered(offer: Offer) -> None:
            self._answered = number
            if number == self._asked:
                self._show_offer(offer)

        self._asked = number = self._asked + 1
        self._session.bridge.write(operation).then(answered)

    def _show_offer(self, offer: Offer) -> None:
        self.choices.show_offer(offer)
        if offer.photos > 1:
            self.field.setPlaceholderText(tr("Name in {}", counted(offer.photos, "photo")))
        elif self._face:
            self.field.setPlaceholderText(tr("Name this face"))
        else:
            self.field.setPlaceholderText(tr("Type a name"))
        if self.field.text().strip():
            self._hints.show_hints(("Enter", tr("take the highlighted")), ("Shift+Enter", tr("add as typed")))
        elif self._face:
            self._hints.show_hints(("Tab", tr("next face")), ("Space", tr("accept the tick, next")))
        elif offer.others:
            self._hints.show_hints(("", tr("Also here: {}", listed(offer.others))))
        elif offer.done and self._session.selection.span.stop == len(self._session.view):
            self._hints.show_hints(("", tr("That was the last photo.")), ("Esc", tr("close")))
        elif offer.choices:
            self._hints.show_hints(*_USUAL_HINTS)
        else:
            self._hints.show_hints(("Enter", tr("add the name you type")), ("Space", tr("nobody here, next")))

    def _on_text(self, text: str) -> None:
        self._ask(lambda state: self._prompt.type(state, text))

    def _on_click(self, choice: Choice) -> None:
        self.field.clear()
        if (person := choice.person) is None:
            self._ask(lambda state: self._prompt.add_as_typed(state, choice.name))
        else:
            self._ask(lambda state: self._prompt.toggle(state, person))

    def _on_selection(self) -> None:
        if self.isHidden():
            return
        photos, face = self._session.selection.ids, self._session.face
        if not len(photos):
            self.dismiss()
        elif self._photos is None or not np.array_equal(photos, self._photos) or face != self._face:
            self._photos, self._face = photos, face
            self.field.clear()
            self._ask(lambda state: self._prompt.show(state, photos, face))

    def _on_edit(self, edit: Edited) -> None:
        """Refresh the list after an edit, unless an answer is still to come, which will include the edit."""
        if not self.isHidden() and self._answered == self._asked:
            self._ask(self._prompt.refresh)

    def _on_focus(self, old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and new is not self.field and new.window() is self.window():
            self.dismiss()


ACTIONS = ActionSet(NamePopup)
ACTIONS.add_family(
    "pick",
    tr("Confirm that name, or take it off"),
    "1–9",
    Scope.EMPTY_POPUP,
    {str(number): partial(NamePopup.pick, number=number) for number in range(1, 10)},
)
ACTIONS.add_family(
    "not-here",
    tr("That person is not here"),
    "Alt+1–9",
    Scope.POPUP,
    {f"Alt+{number}": partial(NamePopup.reject, number=number) for number in range(1, 10)},
)
ACTIONS.add("take", tr("Take the highlighted name"), "Return Enter", Scope.POPUP, NamePopup.enter)
ACTIONS.add(
    "add-person",
    tr("Add a new person as typed"),
    "Shift+Return Shift+Enter",
    Scope.POPUP,
    NamePopup.add_as_typed,
)
ACTIONS.add("repeat", tr("Same people as the photo before, go on"), ".", Scope.EMPTY_POPUP, NamePopup.repeat)
ACTIONS.add(
    "previous", tr("Previous photo"), "Left", Scope.EMPTY_POPUP, lambda popup: popup.step(forward=False)
)
ACTIONS.add("next", tr("Next photo"), "Right", Scope.EMPTY_POPUP, lambda popup: popup.step(forward=True))
ACTIONS.add("higher", tr("The name above"), "Up", Scope.POPUP, lambda popup: popup.highlight(-1))
ACTIONS.add("lower", tr("The name below"), "Down", Scope.POPUP, lambda popup: popup.highlight(1))
ACTIONS.add("close-popup", tr("Close"), "Esc", Scope.POPUP, NamePopup.dismiss)
