"""On this page the user names, merges or ignores the unnamed groups of faces, in any order.

No letter is a command here, since each begins a name.
"""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QWidget

from photodesk.library import tagging
from photodesk.library.tagging import Group, LooseFaces, NamingPath, UnnamedGroups
from photodesk.model.i18n import counted, tr
from photodesk.ui.actions.action import ActionSet, Scope, arrow_keys
from photodesk.ui.panes.board.widget import Board
from photodesk.ui.panes.pages.group_cards import MARGIN, GroupCards, group_title
from photodesk.ui.panes.pages.group_preview import GroupPreview
from photodesk.ui.panes.question import QuestionCard
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.menus import Item, show_menu
from photodesk.ui.style.widgets import ElidedLabel, button, column, replace_layout, row, with_properties

OPENED_GROUP = "opened-group"  # The board has this page name when it was opened from a card.
_SIDE_WIDTH = 300
_LONGEST_NAME = 22


class GroupsPage(QFrame):
    def __init__(self, session: Session, board: Board) -> None:
        super().__init__()
        with_properties(
            self,
            objectName="welcome",
            accessibleName=tr("Unnamed groups"),
            focusPolicy=Qt.FocusPolicy.StrongFocus,
        )
        self._session, self._board, self._requests = session, board, LatestRead()
        self._is_stale = True  # The cards do not show the user's last command yet.
        self.cards, self.preview = GroupCards(session), GroupPreview(session)
        self._detail, self._title = ElidedLabel(style="muted"), ElidedLabel(style="heading")
        self._buttons = QWidget()
        self._offered: list[tuple[str, str, str]] = []
        self._lay_out()
        self.cards.changed.connect(self._show_current)
        self.cards.opened.connect(self.open)
        self.cards.dropped.connect(self.merge)
        session.library_changed.connect(self._reload)

    def step(self, across: int, down: int) -> None:
        self.cards.go_to(self.cards.current + across + down * self.cards.columns)

    def open(self) -> None:
        if not self._is_stale and (group := self.cards.group):
            self._board.begin(LooseFaces() if group.is_singles else NamingPath(group.records), OPENED_GROUP)

    def ask_for_name(self, begun: str = "") -> None:
        """Keys are buffered until the card is open, so that none of the name's letters is lost."""
        self._session.type_ahead.hold_until(self._requests.is_answered, partial(self._open_name_card, begun))

    def accept_guess(self) -> None:
        if (group := self._editable) and group.guess >= 0:
            self._edit(tagging.name_group, group, group.guess)

    def ignore(self) -> None:
        if group := self._editable:
            self._edit(tagging.ignore_group, group)

    def merge(self) -> None:
        """Pick up the current group or, if one is held already, merge that with the current one."""
        cards = self.cards
        if not (group := self._editable):
            return
        if cards.held is None:
            cards.hold(cards.current)
        elif cards.held == cards.current:
            cards.hold(None)
        else:
            self._edit(tagging.merge_groups, cards.groups[cards.held], group)

    def showEvent(self, event: QShowEvent) -> None:
        self._after_edit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isalpha() and not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            self.ask_for_name(event.text())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        cards, point = self.cards, event.globalPos()
        if event.reason() == QContextMenuEvent.Reason.Keyboard:
            point = cards.viewport().mapToGlobal(cards.area(cards.current).center().toPoint())
        elif cards.card_at(QPointF(cards.viewport().mapFromGlobal(point))) is None:
            return
        items = [Item(f"{text}\t{key}", self._request(action)) for text, key, action in self._offered]
        show_menu(self, point, items)

    def _lay_out(self) -> None:
        heading = ElidedLabel(style="heading")
        heading.setText(tr("Unnamed groups"))
        top = row(heading, button(tr("Step by step"), self._request("faces"), "link"))
        top.setStretch(0, 1)
        words = column(top, self._detail, margin=(MARGIN, theme.L), gap=theme.XS)
        self._side = with_properties(QWidget(), minimumWidth=_SIDE_WIDTH, maximumWidth=_SIDE_WIDTH)
        side = column(self._title, self.preview, self._buttons, margin=(theme.L, theme.L), gap=theme.XS)
        side.setStretch(1, 1)
        self._side.setLayout(side)
        self.setLayout(row(column(words, self.cards, gap=0), self._side, gap=0))

    @property
    def _editable(self) -> Group | None:
        """This is the current group, unless a key that was typed ahead would change one that nobody saw."""
        group = self.cards.group
        return None if self._is_stale or not group or group.is_singles else group

    def _request(self, action: str) -> Callable[[], object]:
        return partial(self._session.action_requested.emit, action)

    def _edit(self, operation: Callable[..., object], *arguments: object) -> None:
        self._session.bridge.write(operation, *arguments)
        self._after_edit()

    def _after_edit(self) -> None:
        self._is_stale = True
        self.cards.hold(None)
        self._reload()

    def _open_name_card(self, begun: str) -> None:
        if group := self._editable:
            question, no_photos = partial(tagging.group_name_question, group), np.empty(0, np.uint32)
            title, hint = (
                tr("Who is this? The name goes to {}.", counted(len(group), "face")),
                tr("Type a name"),
            )
            card = QuestionCard(self._session, self.window(), question, title, hint, begun, no_photos)
            card.field.deselect()
            card.answered.connect(self._after_edit)
            card.show()

    def _reload(self) -> None:
        if self.isVisible():
            self._requests.replace(self._session.bridge.read(tagging.unnamed_groups)).then(self._show)

    def _show(self, groups: UnnamedGroups | None) -> None:
        if groups is None:
            self.cards.show_groups(UnnamedGroups.none(), tr("No faces have been found yet."))
        else:
            self.cards.show_groups(groups, tr("No face is waiting for a name."))
        # A change from elsewhere must not scroll the page away from what the user is looking at.
        if self._is_stale:
            self.cards.go_to(self.cards.current)
        self._is_stale = False

    def _show_current(self) -> None:
        cards, group = self.cards, self.cards.group
        self._side.setVisible(group is not None)
        self.preview.show_group(group)
        if not group:
            self._detail.setText("")
        elif cards.held is None:
            amount = counted(cards.groups.group_count, "group")
            self._detail.setText(tr("{}. Type a name, or drag one card onto another to merge them.", amount))
        else:
            self._detail.setText(tr("Choose the group that shows the same person. Esc cancels."))
        if group:
            self._title.setText(group_title(group))
            self.setAccessibleDescription(f"{group_title(group)}, {counted(len(group), 'face')}")
        if (offered := list(self._offered_actions())) != self._offered:
            self._offered = offered
            buttons = [button(f"{text}  ({key})", self._request(action)) for text, key, action in offered]
            replace_layout(self._buttons, column(*buttons, gap=theme.XS))

    def _offered_actions(self) -> Iterator[tuple[str, str, str]]:
        """Yield the text, the key and the action of each command that applies to the current group."""
        cards = self.cards
        if not (group := cards.group):
            return
        if group.is_singles:
            yield tr("Name them one by one"), "Enter", "group-open"
            return
        if group.guessed_name:
            yield tr("Name them {}", group.guessed_name[:_LONGEST_NAME]), "1", "group-guess"
        yield tr("Type a name…"), "F2", "group-name"
        yield tr("See every face"), "Enter", "group-open"
        if cards.held is None:
            yield tr("Merge with another…"), "Space", "group-merge"
        elif cards.held == cards.current:
            yield tr("Do not merge"), "Space", "group-merge"
        else:
            yield tr("Merge with this group"), "Space", "group-merge"
        yield tr("Stranger"), "0", "group-ignore"


ACTIONS = ActionSet(GroupsPage)
ACTIONS.add_family(
    "group-move",
    tr("Move"),
    "Arrows Home End PgUp PgDn",
    Scope.GROUPS,
    {
        **arrow_keys(GroupsPage.step),
        "Home": lambda page: page.cards.go_to(0),
        "End": lambda page: page.cards.go_to(len(page.cards.groups)),
        "PgUp": lambda page: page.step(0, -page.cards.lines_in_sight),
        "PgDown": lambda page: page.step(0, page.cards.lines_in_sight),
    },
)
ACTIONS.add("group-open", tr("See every face of the group"), "Return Enter", Scope.GROUPS, GroupsPage.open)
ACTIONS.add(
    "group-name", tr("Type a name, which any letter also begins"), "F2", Scope.GROUPS, GroupsPage.ask_for_name
)
ACTIONS.add("group-guess", tr("Give the guessed name"), "1", Scope.GROUPS, GroupsPage.accept_guess)
ACTIONS.add(
    "group-merge", tr("Pick up, or merge with what was picked up"), "Space", Scope.GROUPS, GroupsPage.merge
)
ACTIONS.add("group-ignore", tr("Ignore as a stranger"), "0", Scope.GROUPS, GroupsPage.ignore)
