"""The dispatcher turns the action table into menus and shortcuts, and runs each action on its owner."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.actions.action import Action, ActionSet, Scope
from photodesk.ui.actions.key_sheet import KeySheet
from photodesk.ui.actions.palette import Palette
from photodesk.ui.actions.table import ActionTable
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Item

_MAC_ROLES = {"quit": QAction.MenuRole.QuitRole, "preferences": QAction.MenuRole.PreferencesRole}
_ARROWS = ("Left", "Right", "Up", "Down")
LONGEST_DETAIL = 60


class Dispatcher:
    def __init__(self, table: ActionTable, session: Session, window: QMainWindow) -> None:
        self.table, self._session, self._window = table, session, window
        self._owners: dict[type, object] = {}
        self._qt_actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}

    def bind(self, owners: Iterable[object], scopes: Mapping[Scope, Sequence[QWidget]]) -> None:
        """Make the shortcuts and the menus. `scopes` gives the widgets on which each scope's keys work."""
        self._owners = {type(owner): owner for owner in (self, *owners)}
        for action in self.table.actions.values():
            if action.owner not in self._owners:
                raise ValueError(f"The window has no {action.owner.__name__} to run {action.name}.")
            if action.scope in scopes:
                self._add_shortcut(action, scopes[action.scope])
        self.menus = {title: self._add_menu(title) for title in self.table.menu_titles}
        self._session.action_requested.connect(self.run)

    def run(self, name: str) -> None:
        """Run an action. One that depends on the selection lets a view that is on its way arrive first."""
        action = self.table.actions[name]
        if action.scope == Scope.WINDOW:
            self._run_now(action)
        else:
            self._session.when_settled(partial(self._run_now, action))

    def is_on(self, name: str) -> bool:
        action = self.table.actions[name]
        return bool(action.is_on and action.is_on(self._owners[action.owner]))

    def set_detail(self, name: str, detail: str | None) -> None:
        """Add a detail to a menu item's title, as in "Undo: Rate 3 photos"."""
        title = self.table.actions[name].title
        if detail:
            title = f"{title}: {detail[:LONGEST_DETAIL]}".replace("&", "&&")
        self._qt_actions[name].setText(title)

    def item(self, name: str, title: str = "") -> Item:
        """Return an item for a context menu that runs this action, and shows its key."""
        action = self.table.actions[name]
        if not title:
            title = (action.menu_title and action.menu_title(self._owners[action.owner])) or action.title
        keys = (QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText) for key in action.keys[:1])
        return Item("\t".join([title, *keys]), partial(self.run, name))

    def show_palette(self) -> None:
        actions = self.table.actions.values()
        Palette(
            [each for each in actions if each.listed and self._is_available(each)], self.run, self._window
        ).show()

    def show_keys(self) -> None:
        KeySheet(self.table, self._window).show()

    def _is_available(self, action: Action[Any]) -> bool:
        return action.scope != Scope.PHOTOS or (len(self._session.view) > 0 and not self._session.page)

    def _run_now(self, action: Action[Any]) -> None:
        if self._is_available(action):
            action.run(self._owners[action.owner])

    def _add_shortcut(self, action: Action[Any], widgets: Sequence[QWidget]) -> None:
        qt_action = self._qt_actions[action.name] = QAction(action.title, self._window)
        qt_action.setMenuRole(_MAC_ROLES.get(action.name, QAction.MenuRole.NoRole))
        qt_action.setShortcuts([QKeySequence(key) for key in action.keys])
        qt_action.triggered.connect(lambda: self.run(action.name))
        # In a review, a key that is held down must not confirm one screenful after another.
        qt_action.setAutoRepeat(
            action.scope not in (Scope.BOARD, Scope.GROUPS, Scope.COMPARE) or action.keys[0].endswith(_ARROWS)
        )
        if action.scope != Scope.WINDOW:
            qt_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        for widget in widgets:
            widget.addAction(qt_action)

    def _add_menu(self, title: str) -> QMenu:
        menu = self._window.menuBar().addMenu(f"&{title}")
        menu.aboutToShow.connect(partial(self._update_items, menu_is_open=True))
        menu.aboutToHide.connect(partial(self._update_items, menu_is_open=False))
        for action in self.table.sections[title]:
            if not action:
                menu.addSeparator()
            elif action.listed:
                menu.addAction(self._qt_actions[action.name])
        return menu

    def _update_items(self, menu_is_open: bool) -> None:
        """Update the menu items.

        Actions grey out only in an open menu, since a key typed ahead may be for photos yet to show.
        """
        for name, qt_action in self._qt_actions.items():
            action = self.table.actions[name]
            qt_action.setEnabled(not menu_is_open or self._is_available(action))
            if action.is_on:
                qt_action.setCheckable(True)
                qt_action.setChecked(self.is_on(name))
            if action.menu_title:
                title = action.menu_title(self._owners[action.owner])
                qt_action.setText(title or action.title)
                qt_action.setVisible(not menu_is_open or bool(title))


ACTIONS = ActionSet(Dispatcher)
ACTIONS.add("palette", tr("All commands"), "Ctrl+K", Scope.WINDOW, Dispatcher.show_palette)
ACTIONS.add("keys", tr("All keys"), "? F1", Scope.WINDOW, Dispatcher.show_keys)
