"""In a review, the user crosses out what is wrong or ticks what is right, and confirms with one key.

No letter is a command here: it begins a name. On whole photos, capitals tick the photos of those letters.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QProgressBar, QSizePolicy, QWidget

from photodesk.library.opening import Edited
from photodesk.library.operations import OpenLibrary
from photodesk.library.tagging import (
    Answer,
    Cell,
    Choice,
    LooseFaces,
    Naming,
    NamingPath,
    Offer,
    Review,
    Screenful,
    name_question,
)
from photodesk.model.change import Table
from photodesk.model.i18n import counted, tr
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.board.cells import LETTERS, Cells
from photodesk.ui.panes.board.preview import Preview
from photodesk.ui.panes.popup.choices import Choices
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import (
    ElidedLabel,
    button,
    column,
    label,
    replace_layout,
    row,
    with_properties,
)

Command = Callable[[Review], Callable[[OpenLibrary, Answer], object]]
_LONGEST_VERB = 44


class Board(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(
            self, objectName="welcome", accessibleName=tr("Review"), focusPolicy=Qt.FocusPolicy.StrongFocus
        )
        self._session, self._requests = session, LatestRead()
        self.review, self.screenful, self._waiting = Review(), Screenful("", ""), False
        self._title, self._detail = ElidedLabel(style="heading"), ElidedLabel(style="muted")
        self._progress, self._buttons = label(style="muted"), QWidget()
        self._capital = ""  # The last key was this letter, which has ticked a photo.
        self._offered: list[tuple[str, str]] | None = None
        self._bar = with_properties(QProgressBar(), textVisible=False, accessibleName=tr("Named"))
        self._bar.setFixedWidth(120)
        self.cells, self.choices = Cells(session), Choices()
        self._buttons.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._all_groups = button(tr("All groups"), partial(session.action_requested.emit, "groups"), "link")
        top = row(self._title, self._progress, self._bar, self._all_groups, gap=theme.M)
        side = column(self.choices, Preview(session, self.cells))
        middle = row(self.cells, side, gap=theme.L)
        layout = column(top, self._detail, middle, self._buttons, margin=(theme.L, theme.L), gap=theme.XS)
        self.setLayout(layout)
        for box, at, stretch in ((top, 0, 1), (side, 1, 1), (middle, 0, 7), (middle, 1, 3), (layout, 2, 1)):
            box.setStretch(at, stretch)
        self.choices.clicked.connect(lambda choice: self.pick(choice.number))
        self.cells.outgrown.connect(self._load_screenful)
        self.cells.moved.connect(self._show_commands)
        session.edited.connect(self._on_edit)
        session.library_changed.connect(self._refill_if_empty)

    def begin(self, review: Review, page: str) -> None:
        self.review = review
        self._all_groups.setVisible(isinstance(review, NamingPath | LooseFaces))
        self._show(Screenful("", ""))
        self._session.open_page(page)
        # The layout must be done before the cells that fit can be counted.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._load_screenful()

    @property
    def ready(self) -> bool:
        """Return whether the screenful is on show.

        A key typed ahead must not confirm what nobody has seen.
        """
        return bool(self.cells.cells) and not self._waiting

    @property
    def names(self) -> tuple[Choice, ...]:
        """The names that the digits stand for."""
        if self.screenful.names or not self.cells.cells:
            return self.screenful.names
        first, *more = self.cells.answer().subjects(self.screenful.naming)
        people = [choice.person for choice in first.names]
        return first.names if all([choice.person for choice in cell.names] == people for cell in more) else ()

    def step(self, across: int, down: int) -> None:
        self.cells.go_to(self.cells.current + across + down * self.cells.columns)

    def toggle(self) -> None:
        self.cells.toggle(self.cells.current)
        self.step(1, 0)

    def confirm(self) -> None:
        if self.screenful.onward and not self._waiting:
            self._session.search(self.screenful.onward)
        elif self.screenful.verb and not self.cells.awaits_name:
            self._answer(lambda review: review.confirm)
        else:
            self.ask_for_name()

    def pick(self, number: int) -> None:
        """Give the name with this number."""
        review = self.screenful.review
        if self.ready and review and number <= len(self.names):
            choice = self.names[number - 1]
            assert choice.person is not None
            self._session.bridge.write(review.name, answer := self.cells.answer(), choice.person)
            self._after_naming(answer.subjects(self.screenful.naming), choice.name)

    def ignore(self) -> None:
        if self.screenful.ignore:
            self._answer(lambda review: review.ignore)

    def split(self) -> None:
        if self.screenful.can_split:
            self._answer(lambda review: review.split)

    def skip(self) -> None:
        self._answer(lambda review: review.skip)

    def ask_for_name(self, begun: str = "") -> None:
        """Keys are buffered until the card is open, so that none of the name's letters is lost."""
        self._session.type_ahead.hold_until(self._requests.is_answered, partial(self._open_name_card, begun))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, capital, self._capital = event.text(), self._capital, ""
        if not letter.isalpha() or event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif self.ready and self.cells.has_letters and letter.isupper():
            self._capital = letter
            self.cells.toggle(LETTERS.find(letter))
        else:
            # A capital that a small letter follows was the start of a name, so its tick is taken back.
            if capital:
                self.cells.toggle(LETTERS.find(capital))
            self.ask_for_name(capital + letter)

    def _answer(self, command: Command) -> None:
        if self.ready and (review := self.screenful.review):
            self._session.bridge.write(command(review), self.cells.answer())
            self._load_screenful()

    def _open_name_card(self, begun: str) -> None:
        review = self.screenful.review
        if self.ready and review and self.screenful.naming != Naming.NOTHING:
            answer = self.cells.answer()
            subjects = answer.subjects(self.screenful.naming)
            answer = answer._replace(current=subjects[0])
            question, no_photos = partial(name_question, review, answer), np.empty(0, np.uint32)
            title, hint = (
                tr("Who is in this photo?") if self.cells.has_letters else tr("Who is this?"),
                tr("Type a name"),
            )
            card = QuestionCard(self._session, self.window(), question, title, hint, begun, no_photos)
            card.field.deselect()
            # The card lies over the preview, so that the faces stay in sight while their name is typed.
            card.rows.setFixedWidth(self.choices.width())
            card.adjustSize()
            corner = self.mapTo(self.window(), QPoint(self.width(), self.cells.y()))
            card.move(corner - QPoint(card.width() + theme.S, 0))
            card.answered.connect(partial(self._after_naming, subjects))
            card.show()

    def _after_naming(self, subjects: list[Cell], name: str) -> None:
        if self.screenful.naming != Naming.CURRENT or not self.cells.settle(subjects, name):
            self._load_screenful()

    def _load_screenful(self) -> None:
        self._waiting = True
        read = self._session.bridge.read(self.review.screenful, self.cells.room())
        self._requests.replace(read).then(self._show)

    def _on_edit(self, edit: Edited) -> None:
        if edit.direction != "do" and self.isVisible():
            if edit.direction == "undo":
                self._session.bridge.write(self.review.go_back, edit.photos)
            self._load_screenful()
        elif Table.ALIASES in edit.tables and self.isVisible():
            self._load_screenful()  # The screenful may offer a person who has been merged away.

    def _refill_if_empty(self) -> None:
        """Load a screenful if none is on show. One that the user is looking at is never replaced."""
        if not self.cells.cells and self.isVisible():
            self._load_screenful()

    def _show(self, screenful: Screenful) -> None:
        self.screenful, self._waiting = screenful, False
        self._title.setText(screenful.title)
        self._detail.setText(screenful.detail)
        named, photos = screenful.progress or (0, 0)
        self._progress.setText(
            tr("{0:,} of {1} fully named", named, counted(photos, "photo")) if photos else ""
        )
        with_properties(self._bar, maximum=max(photos, 1), value=named, visible=photos > 0)
        self.setAccessibleDescription(f"{screenful.title}. {screenful.detail}")
        self._capital = ""
        self.cells.show_cells(screenful.cells)
        if screenful.is_interim and self.isVisible():
            self._load_screenful()

    def _show_commands(self) -> None:
        confirms_first = self.screenful.names and self.screenful.verb
        self.choices.show_offer(Offer(self.names, highlight=0 if confirms_first else -1))
        if (offered := list(self._offered_actions())) != self._offered:
            self._offered = offered
            buttons = [self._button(text, action) for text, action in offered]
            replace_layout(self._buttons, row(*buttons, None, self._button(tr("Close  (Esc)"), "back")))

    def _offered_actions(self) -> Iterator[tuple[str, str]]:
        """Yield the text and the action of each button that applies to this screenful."""
        screenful, corrects = self.screenful, self.screenful.naming == Naming.CROSSED_OUT
        verb = tr("Not this person") if corrects and self.cells.toggled else screenful.verb[:_LONGEST_VERB]
        if self.cells.awaits_name:
            verb = ""
        if screenful.cells or verb:
            yield tr("{}  (Enter)", verb or tr("Type a name")), "confirm"
        if not screenful.cells:
            return
        if verb and screenful.naming != Naming.NOTHING and not self.cells.has_letters:
            yield tr("This is someone else…") if corrects else tr("Other name…"), "name-group"
        yield tr("Tick  (Space)") if self.cells.has_ticks else tr("Cross out  (Space)"), "toggle"
        if self.cells.has_letters:
            yield tr("All  (Ctrl+A)"), "choose-all"
            yield tr("None from here  (Shift+Space)"), "drop-rest"
        yield tr("Skip  (Tab)"), "skip"
        if screenful.can_split:
            yield tr("Split  (=)"), "split-group"
        if screenful.ignore:
            yield tr("{}  (0)", screenful.ignore), "ignore"

    def _button(self, text: str, action: str) -> QWidget:
        style = "primary" if action == "confirm" else ""
        return button(text, partial(self._session.action_requested.emit, action), style)


ACTIONS = ActionSet(Board)
ACTIONS.add_family("review-move", tr("Move"), "Arrows", Scope.BOARD, arrow_keys(Board.step))
ACTIONS.add_family(
    "review-ends",
    tr("First or last"),
    "Home End",
    Scope.BOARD,
    {
        "Home": lambda board: board.cells.go_to(0),
        "End": lambda board: board.cells.go_to(len(board.cells.cells)),
    },
)
ACTIONS.add("toggle", tr("Cross out or tick, or take that back"), "Space", Scope.BOARD, Board.toggle)
ACTIONS.add(
    "drop-rest",
    tr("Cross out or untick from here on"),
    "Shift+Space",
    Scope.BOARD,
    lambda board: board.cells.drop_rest(),
)
ACTIONS.add("choose-all", tr("Tick all"), "Ctrl+A", Scope.BOARD, lambda board: board.cells.choose_all())
ACTIONS.add("confirm", tr("Confirm"), "Return Enter", Scope.BOARD, Board.confirm)
ACTIONS.add_family(
    "confirm-as",
    tr("Give the name with that number"),
    "1–9",
    Scope.BOARD,
    {str(number): partial(Board.pick, number=number) for number in range(1, 10)},
)
ACTIONS.add(
    "name-group", tr("Type a name, which any letter also begins"), "F2", Scope.BOARD, Board.ask_for_name
)
ACTIONS.add("skip", tr("Skip, until everything else is done"), "Tab", Scope.BOARD, Board.skip)
ACTIONS.add("split-group", tr("Split in two"), "=", Scope.BOARD, Board.split)
ACTIONS.add("ignore", tr("Ignore as strangers"), "0", Scope.BOARD, Board.ignore)
