"""Making the table live: menus, shortcuts, and the keys of the name popup."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QKeyCombination, QObject, QPoint, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from photodesk.library.operations import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import Action, Scope
from photodesk.ui.actions.pane_keys import POPUP_SECTION, SUMMARY_SECTION
from photodesk.ui.menus import ACTIONS, MENUS, SECTIONS
from photodesk.ui.session.bridge import Latest

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow

_POPUP_KEYS, _SUMMARY_KEYS = (
    {key: action for action in SECTIONS[section] if action for key in action.keys}
    for section in (POPUP_SECTION, SUMMARY_SECTION)
)
_Modifier = Qt.KeyboardModifier
_MAC_ROLES = {"quit": QAction.MenuRole.QuitRole, "preferences": QAction.MenuRole.PreferencesRole}
_ARROWS = ("Left", "Right", "Up", "Down")


class Commands(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._history = Latest(window.session.bridge)
        self.actions: dict[str, QAction] = {}
        for action in ACTIONS.values():
            self._bind(action)
        self.menus = {title: self._menu(title) for title in MENUS}
        window.sidebar.menu_wanted.connect(self._show_menu_of)
        for pane in (window.central_view.grid, window.central_view.viewer):
            pane.installEventFilter(self)
            pane.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            pane.customContextMenuRequested.connect(partial(self._show_photo_menu, pane))
        window.popup.field.installEventFilter(self)
        self._session.action_requested.connect(self.run)
        self._session.library_changed.connect(
            lambda: self._history.ask(OpenLibrary.next_steps, self._name_steps)
        )

    def available(self, action: Action) -> bool:
        return action.scope != Scope.PHOTOS or (len(self._session.view) > 0 and not self._session.page)

    def run(self, name: str) -> None:
        if ACTIONS[name].scope != Scope.WINDOW:
            self._session.settle()
        if self.available(ACTIONS[name]):
            ACTIONS[name].run(self._window)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        field = self._window.popup.field
        if watched is not field:
            key = _popup_key(event)
            shifted = event.modifiers() & _Modifier.ShiftModifier and key.isalpha()
            return self._take(
                event, _SUMMARY_KEYS.get(key.title()) if self._session.lens and not shifted else None
            )
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and not field.text()
            and event.modifiers() & _Modifier.ControlModifier
        ):
            return True  # with no text to undo, Ctrl+Z is the window's
        self._session.settle()
        action = _POPUP_KEYS.get(_popup_key(event))
        return self._take(
            event, None if action and action.scope == Scope.EMPTY_POPUP and field.text().strip() else action
        )

    def _take(self, event: QKeyEvent, action: Action | None) -> bool:
        if not action:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self.run(action.name)
        return True

    def _bind(self, action: Action) -> None:
        window = self._window
        aside = [window.map, window.timeline] * ("Esc" not in action.keys)
        pages = [page.focusProxy() or page for page in window.central_view.pages.values()]
        pages += [window.central_view.board] * ("Esc" in action.keys)
        widgets: dict[Scope, Sequence[QWidget]] = {
            Scope.WINDOW: [window],
            Scope.STAGE: [*window.central_view.panes, *aside, *pages],
            Scope.BOARD: [window.central_view.board],
            Scope.VIEWER: [window.central_view.viewer],
            Scope.PHOTOS: window.central_view.panes,
            Scope.MAP: [window.map],
            Scope.TIMELINE: [window.timeline],
        }
        if action.scope in widgets:
            self.actions[action.name] = made = QAction(action.title, self)
            made.setMenuRole(_MAC_ROLES.get(action.name, QAction.MenuRole.NoRole))
            made.setShortcuts([QKeySequence(key) for key in action.keys])
            made.triggered.connect(lambda: self.run(action.name))
            made.setAutoRepeat(action.scope != Scope.BOARD or action.keys[0] in _ARROWS)
            if action.scope != Scope.WINDOW:
                made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            for widget in widgets[action.scope]:
                widget.addAction(made)

    def _menu(self, title: str) -> QMenu:
        menu = self._window.menuBar().addMenu(f"&{title}")
        menu.aboutToShow.connect(partial(self._enable, True))
        menu.aboutToHide.connect(partial(self._enable, False))
        for action in SECTIONS[title]:
            if not action:
                menu.addSeparator()
            elif action.listed:
                menu.addAction(self.actions[action.name])
        return menu

    def _show_menu_of(self, names: tuple[str, ...], at: QPoint) -> None:
        """For a row of the sidebar, all of whose photos are meant."""
        self.run("select-all")
        menu = QMenu(self._window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self.actions[name] for name in names])
        menu.popup(at)

    def _enable(self, menu_is_open: bool) -> None:
        """Actions grey out only in an open menu, since a key typed ahead may be for photos yet to show."""
        for name, made in self.actions.items():
            made.setEnabled(not menu_is_open or self.available(ACTIONS[name]))
            if is_on := ACTIONS[name].is_on:
                made.setCheckable(True)
                made.setChecked(is_on(self._window))
            if title_now := ACTIONS[name].title_now:
                made.setText(title_now(self._window) or ACTIONS[name].title)
                made.setVisible(not menu_is_open or bool(title_now(self._window)))

    def _name_steps(self, labels: tuple[str | None, str | None]) -> None:
        for name, text in zip(("undo", "redo"), labels, strict=True):
            title = ACTIONS[name].title
            self.actions[name].setText(f"{title}: {text[:60]}".replace("&", "&&") if text else title)

    def _show_photo_menu(self, pane: QWidget, at: QPoint) -> None:
        self.menus[tr("Photo")].popup(pane.mapToGlobal(at))


def _popup_key(event: QKeyEvent) -> str:
    """Characters go by what they type, since some keyboards need Shift for digits and the full stop."""
    modifiers = event.modifiers() & ~_Modifier.KeypadModifier
    if event.text().isprintable() and event.text().strip() and not modifiers & ~_Modifier.ShiftModifier:
        return event.text()
    if modifiers & _Modifier.AltModifier:
        modifiers &= ~_Modifier.ShiftModifier
    return QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))).toString()
