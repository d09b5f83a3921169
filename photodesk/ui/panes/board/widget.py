"""In a review, the user crosses out what is wrong, and confirms the rest with one key."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QSizePolicy, QWidget

from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import Cell, FaceGroups, Offer, Review, Screenful
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.board.cells import Cells, Preview
from photodesk.ui.panes.popup.choices import Choices
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, column, replace_layout, row, with_properties


class Board(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, objectName="welcome", accessibleName=tr("Review"), focusPolicy=Qt.FocusPolicy.StrongFocus
        )
        self._session, self._requests = session, LatestRead()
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
        session.library_changed.connect(self._refill_if_empty)

    def begin(self, review: Review, page: str, of_faces: bool = False) -> None:
        self.review, self._of_faces = review, of_faces
        self._show(Screenful("", ""))
        self._session.open_page(page)
        # The layout must be done before the cells that fit can be counted.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._load_screenful()

    def step(self, across: int, down: int) -> None:
        self.cells.go_to(self.cells.current + across + down * self.cells.columns)

    def drop(self) -> None:
        self.cells.dropped ^= {self.cells.current}
        self.step(1, 0)

    def drop_rest(self) -> None:
        self.cells.dropped |= set(range(self.cells.current, len(self.cells.cells)))
        self.cells.update()

    def kept_and_dropped(self) -> tuple[list[Cell], list[Cell]]:
        """Return the cells that are kept, and those that are crossed out."""
        cells, dropped = list(enumerate(self.cells.cells)), self.cells.dropped
        return [c for at, c in cells if at not in dropped], [c for at, c in cells if at in dropped]

    @property
    def ready(self) -> bool:
        """Return whether the screenful is on show.

        A key typed ahead must not confirm what nobody has seen.
        """
        return bool(self.cells.cells) and not self._waiting

    def confirm(self, number: int | None = None) -> None:
        """Confirm the kept cells as the person with this number. With no number, do what Enter offers."""
        names, review, (kept, dropped) = self.screenful.names, self.review, self.kept_and_dropped()
        if not (number or self.screenful.verb) and self._of_faces:
            self._session.action_requested.emit("name-group")
        elif self.ready and (number or 0) <= len(names):
            person = names[(number or 1) - 1].person if names else None
            self.act(lambda state: review.confirm(state, kept, dropped, person))

    def skip(self) -> None:
        if self.ready:
            self.act(partial(self.review.skip, cells=list(self.cells.cells)))

    def act(self, operation: Callable[[OpenLibrary], object]) -> None:
        """Run the operation, then show the next screenful."""
        self._session.bridge.write(operation)
        self._load_screenful()

    def _load_screenful(self) -> None:
        self._waiting = True
        read = self._session.bridge.read(self.review.screenful, self.cells.room(self._of_faces))
        self._requests.replace(read).then(self._show)

    def _on_edit(self, edit: Edited) -> None:
        if edit.direction != "do" and self.isVisible():
            self.act(partial(self.review.go_back, photos=edit.photos))

    def _refill_if_empty(self) -> None:
        """Load a screenful if none is on show. One that the user is looking at is never replaced."""
        if not self.cells.cells and self.isVisible():
            self._load_screenful()

    def _show(self, screenful: Screenful) -> None:
        self.screenful, self._waiting = screenful, False
        self._title.setText(screenful.title)
        self._detail.setText(screenful.detail)
        self.cells.show_cells(screenful.cells)
        self.choices.show_offer(Offer(screenful.names))
        self.setAccessibleDescription(f"{screenful.title}. {screenful.detail}")
        buttons = [
            self._button(text, action, "primary" if action == "confirm" else "")
            for text, action in self._offered_actions()
        ]
        replace_layout(self._buttons, row(*buttons, None, self._button(tr("Close  (Esc)"), "back")))

    def _offered_actions(self) -> Iterator[tuple[str, str]]:
        """Yield the text and the action of each button that applies to this screenful."""
        if not self.screenful.cells:
            return
        yield tr("{}  (Enter)", self.screenful.verb[:30] or tr("Type a name")), "confirm"
        if self._of_faces and self.screenful.verb:
            yield tr("Other name  (N)"), "name-group"
        yield tr("Cross out  (X)"), "drop"
        yield tr("Skip  (Tab)"), "skip"
        if self._of_faces:
            yield tr("Split  (S)"), "split-group"
            yield tr("Stranger  (I)"), "ignore"

    def _button(self, text: str, action: str, style: str = "") -> QWidget:
        return button(text, partial(self._session.action_requested.emit, action), style)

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
        """Keys are buffered until the card is open, or the name's letters would be taken for commands."""
        self._session.type_ahead.hold_until(self._requests.is_answered, partial(self._open_name_card, begun))

    def _open_name_card(self, begun: str) -> None:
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
            card.answered.connect(self._load_screenful)
            card.show()


ACTIONS = ActionSet(Board)
ACTIONS.add_family(
    "review-move",
    tr("Move"),
    "Arrows",
    Scope.BOARD,
    arrow_keys(Board.step),
)
ACTIONS.add("drop", tr("Cross out, or take that back"), "X Space", Scope.BOARD, Board.drop)
ACTIONS.add("drop-rest", tr("Cross out from here on"), "Shift+X", Scope.BOARD, Board.drop_rest)
ACTIONS.add("confirm", tr("Confirm the rest"), "Return Enter", Scope.BOARD, Board.confirm)
ACTIONS.add_family(
    "confirm-as",
    tr("Confirm with that name"),
    "1–9",
    Scope.BOARD,
    {str(number): partial(Board.confirm, number=number) for number in range(1, 10)},
)
ACTIONS.add("name-group", tr("Type the name"), "N T", Scope.BOARD, Board.ask_for_name)
ACTIONS.add("skip", tr("Skip"), "Tab", Scope.BOARD, Board.skip)
ACTIONS.add(
    "split-group", tr("Split the group"), "S", Scope.BOARD, lambda board: board.with_group(FaceGroups.split)
)
ACTIONS.add(
    "ignore", tr("Ignore a stranger"), "I", Scope.BOARD, lambda board: board.with_group(FaceGroups.ignore)
)
