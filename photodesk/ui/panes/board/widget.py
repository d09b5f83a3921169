"""A review: cross out what is wrong, and confirm the rest with one key."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import Cell, FaceGroups, Offer, Review, Screenful
from photodesk.model.i18n import tr
from photodesk.ui.panes.board.cells import Cells, Preview
from photodesk.ui.panes.popup.choices import Choices
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.bridge import Latest
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, replace_layout, row, with_properties


class Board(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, objectName="welcome", accessibleName=tr("Review"), focusPolicy=Qt.FocusPolicy.StrongFocus
        )
        self._session, self._requests = session, Latest(session.bridge)
        self.review, self.screenful, self._of_faces = Review(), Screenful("", ""), False
        self._waiting = False
        self._title, self._detail, self._buttons = (
            ElidedLabel(style="heading"),
            ElidedLabel(style="muted"),
            QWidget(),
        )
        self.cells, self.choices = Cells(session), Choices()
        self._buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        side = column(self.choices, Preview(session, self.cells))
        middle = row(self.cells, side, gap=theme.L)
        self.setLayout(
            layout := column(
                self._title, self._detail, middle, self._buttons, margin=(theme.L, theme.L), gap=theme.XS
            )
        )
        for box, at, stretch in ((side, 1, 1), (middle, 0, 7), (middle, 1, 3), (layout, 2, 1)):
            box.setStretch(at, stretch)
        self.choices.clicked.connect(lambda choice: self.confirm(choice.number))
        session.edited.connect(self._on_edit)
        session.library_changed.connect(lambda: self._reload_if(not self.cells.cells))

    def begin(self, review: Review, page: str, of_faces: bool = False) -> None:
        self.review, self._of_faces = review, of_faces
        self._show(Screenful("", ""))
        self._session.open_page(page)
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # the room must be known
        self.act()

    def step(self, across: int, down: int) -> None:
        self.cells.go_to(self.cells.current + across + down * self.cells.columns)

    def drop(self) -> None:
        self.cells.dropped ^= {self.cells.current}
        self.step(1, 0)

    def drop_rest(self) -> None:
        self.cells.dropped |= set(range(self.cells.current, len(self.cells.cells)))
        self.cells.update()

    def kept_and_dropped(self) -> tuple[list[Cell], list[Cell]]:
        """The kept and the crossed out."""
        cells, dropped = list(enumerate(self.cells.cells)), self.cells.dropped
        return [c for at, c in cells if at not in dropped], [c for at, c in cells if at in dropped]

    @property
    def ready(self) -> bool:
        """A key that is typed ahead must not confirm what nobody has seen."""
        return bool(self.cells.cells) and not self._waiting

    def confirm(self, number: int | None = None) -> None:
        """With no number, do what Enter offers."""
        names, review, (kept, dropped) = self.screenful.names, self.review, self.kept_and_dropped()
        if not (number or self.screenful.verb) and self._of_faces:
            self._session.action_requested.emit("name-group")
        elif self.ready and (number or 0) <= len(names):
            person = names[(number or 1) - 1].person if names else None
            self.act(lambda state: review.confirm(state, kept, dropped, person))

    def skip(self) -> None:
        if self.ready:
            self.act(partial(self.review.skip, cells=list(self.cells.cells)))

    def act(self, operation: Callable[[OpenLibrary], object] = lambda state: None) -> None:
        """Do this, then show what comes next."""
        self._waiting = True
        self._session.bridge.run(operation)
        self._requests.ask(partial(self.review.screenful, room=self.cells.room(self._of_faces)), self._show)

    def _on_edit(self, edit: Edited) -> None:
        if edit.direction != "do" and self.isVisible():
            self.act(partial(self.review.go_back, photos=edit.photos))

    def _reload_if(self, due: bool) -> None:
        """Never under the user's eyes."""
        if due and self.isVisible():
            self.act()

    def _show(self, screenful: Screenful) -> None:
        self.screenful, self._waiting = screenful, False
        self._title.setText(screenful.title)
        self._detail.setText(screenful.detail)
        self.cells.show_cells(screenful.cells)
        self.choices.show_offer(Offer(screenful.names))
        self.setAccessibleDescription(f"{screenful.title}. {screenful.detail}")
        actions = [
            (tr("{}  (Enter)", screenful.verb[:30] or tr("Type a name")), "confirm"),
            (tr("Cross out  (X)"), "drop"),
            (tr("Skip  (Tab)"), "skip"),
        ]
        if self._of_faces:
            actions[1:1] = [(tr("Other name  (N)"), "name-group")] * bool(screenful.verb)
            actions += [(tr("Split  (S)"), "split-group"), (tr("Stranger  (I)"), "ignore")]
        buttons = [
            button(
                text, partial(self._session.action_requested.emit, action), "primary" * (action == "confirm")
            )
            for text, action in [*actions * bool(screenful.cells), (tr("Close  (Esc)"), "back")]
        ]
        replace_layout(self._buttons, row(*buttons[:-1], None, buttons[-1]))

    def with_group(
        self, operation: Callable[[FaceGroups, OpenLibrary, list[Cell], list[Cell]], object]
    ) -> None:
        parts = self.kept_and_dropped()
        if self.ready and isinstance(review := self.review, FaceGroups):
            self.act(lambda state: operation(review, state, *parts))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter that is no command begins a name, as it does in the popup."""
        if event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            self.ask_for_name(event.text())
        else:
            super().keyPressEvent(event)

    def ask_for_name(self, begun: str = "") -> None:
        self._requests.finish()  # or the letters that follow would be taken for commands
        if self.ready and isinstance(review := self.review, FaceGroups):
            question = partial(review.naming, *self.kept_and_dropped())
            card = QuestionCard(
                self._session,
                self.window(),
                question,
                tr("Who is this?"),
                tr("Type a name"),
                begun,
                np.empty(0, int),
            )
            card.field.deselect()
            card.answered.connect(self.act)
            card.show()
