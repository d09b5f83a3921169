"""These event filters run the actions that cannot be shortcuts, because their keys have other uses too."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from photodesk.ui.actions.action import Scope
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.session.session import Session

_Modifier = Qt.KeyboardModifier


class _KeyFilter(QObject):
    def __init__(self, dispatcher: Dispatcher, session: Session, *scopes: Scope) -> None:
        super().__init__(session)
        self._dispatcher, self._session = dispatcher, session
        actions = dispatcher.table.actions.values()
        self._actions = {key: action for action in actions if action.scope in scopes for key in action.keys}

    def _take(self, event: QKeyEvent, action: str) -> bool:
        """Run the action for this key.

        Accepting the ShortcutOverride that precedes a press keeps the key from its usual shortcut.
        """
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._dispatcher.run(action)
        return True


class PopupKeys(_KeyFilter):
    """In the name popup, digits, Space and the arrows are commands only while the field is empty."""

    def __init__(self, dispatcher: Dispatcher, session: Session, field: QLineEdit) -> None:
        super().__init__(dispatcher, session, Scope.POPUP, Scope.EMPTY_POPUP)
        self._field = field
        field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        text = self._field.text()
        if event.type() == QEvent.Type.ShortcutOverride:
            if not text and event.modifiers() & _Modifier.ControlModifier:
                return True  # With no text to undo, Ctrl+Z belongs to the window.
        elif self._session.type_ahead.postpone(event, self._session.views.is_settled):
            return True
        action = self._actions.get(_key_name(event))
        if not action or (action.scope == Scope.EMPTY_POPUP and text.strip()):
            return False
        return self._take(event, action.name)


class SummaryKeys(_KeyFilter):
    """While a summary shows, its keys come before the usual keys of the grid and the viewer."""

    def __init__(self, dispatcher: Dispatcher, session: Session, panes: Iterable[QWidget]) -> None:
        super().__init__(dispatcher, session, Scope.SUMMARY)
        for pane in panes:
            pane.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        key = _key_name(event)
        if not self._session.shows_summary or (key.isalpha() and event.modifiers() & _Modifier.ShiftModifier):
            return False
        action = self._actions.get(key.title())
        return action is not None and self._take(event, action.name)


class SlideshowKeys(_KeyFilter):
    def __init__(
        self, dispatcher: Dispatcher, session: Session, viewer: QWidget, is_on: Callable[[], bool]
    ) -> None:
        super().__init__(dispatcher, session, Scope.SLIDESHOW)
        self._is_on = is_on
        viewer.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease or not self._is_on():
            return False
        action = self._actions.get(_key_name(event))
        return action is not None and self._take(event, action.name)


def _key_name(event: QKeyEvent) -> str:
    """Return the key's name in the action table.

    A character is named by what it types, since some keyboards need Shift for digits and the full stop.
    """
    modifiers = event.modifiers() & ~_Modifier.KeypadModifier
    if event.text().isprintable() and event.text().strip() and not modifiers & ~_Modifier.ShiftModifier:
        return event.text()
    if modifiers & _Modifier.AltModifier:
        modifiers &= ~_Modifier.ShiftModifier
    return QKeySequence(QKeyCombination(modifiers, Qt.Key(event.key()))).toString()
