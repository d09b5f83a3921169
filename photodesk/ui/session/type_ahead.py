"""Type-ahead keeps keys in order while the library works, without blocking the window's thread.

Some answers decide what the next key means: after Del, a 3 must rate the photo that took the removed one's
place. Until such an answer has come, keys are buffered. They are then replayed to whatever has the focus.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from photodesk.ui.session.bridge import Bridge

Condition = Callable[[], bool]


class _Step(NamedTuple):
    is_ready: Condition
    task: Callable[[], object] | None


class TypeAhead(QObject):
    def __init__(self, bridge: Bridge, window: QWidget) -> None:
        super().__init__(bridge)
        self._window = window
        self._steps: deque[_Step] = deque()
        self._keys: deque[QEvent] = deque()
        bridge.delivered.connect(self._resume)
        bridge.closing.connect(self._discard)

    def hold_until(self, is_ready: Condition, then: Callable[[], object] | None = None) -> None:
        """Buffer keys until the condition holds, and run `then` before them.

        The condition is checked now and after each answer from the library. Calls take effect in order.
        """
        if self._steps or not is_ready():
            self._steps.append(_Step(is_ready, then))
            self._update_filter()
        elif then:
            then()

    def postpone(self, key: QKeyEvent, is_ready: Condition) -> bool:
        """If the condition does not hold yet, buffer the key that is being handled, and return True."""
        if is_ready():
            return False
        self._keys.appendleft(_copy_key(key))
        self.hold_until(is_ready)
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent | QInputMethodEvent) and watched is self._window.focusWidget()):
            return False
        if isinstance(event, QInputMethodEvent):
            return self._buffer_composed_text(event)
        # Accepting a ShortcutOverride makes the key arrive as a plain press, and not fire its shortcut.
        event.accept()
        if event.type() != QEvent.Type.ShortcutOverride:
            self._keys.append(_copy_key(event))
        return True

    def _buffer_composed_text(self, event: QInputMethodEvent) -> bool:
        """Keep an accented letter from a dead key in its place among the plain letters."""
        if not event.commitString():
            return False
        copy = QInputMethodEvent()
        copy.setCommitString(event.commitString(), event.replacementStart(), event.replacementLength())
        self._keys.append(copy)
        return True

    def _resume(self) -> None:
        while self._steps or self._keys:
            if not self._steps:
                self._replay(self._keys.popleft())
            elif self._steps[0].is_ready():
                self._run_first_step()
            else:
                break

    def _run_first_step(self) -> None:
        """Run the first step.

        The other steps are set aside meanwhile, so that whatever this one starts goes ahead of them.
        """
        task = self._steps.popleft().task
        later, self._steps = self._steps, deque()
        self._update_filter()
        try:
            if task:
                task()
        finally:
            self._steps.extend(later)
            self._update_filter()

    def _replay(self, event: QEvent) -> None:
        """Send a buffered key to the focus, unless a dialog is open, which it must not answer unseen.

        Qt matches a sent key press against the shortcuts too.
        """
        target = QApplication.activePopupWidget() or self._window.focusWidget()
        if target and not QApplication.activeModalWidget():
            QCoreApplication.sendEvent(target, event)

    def _update_filter(self) -> None:
        """Install or remove the event filter.

        The filter sees every event of the application, so it is installed only while it is needed.
        """
        app = QCoreApplication.instance()
        assert app
        if self._steps:
            app.installEventFilter(self)
        else:
            app.removeEventFilter(self)

    def _discard(self) -> None:
        self._steps.clear()
        self._keys.clear()
        self._update_filter()


def _copy_key(key: QKeyEvent) -> QKeyEvent:
    """Copy a key event for replaying.

    A replayed key has no keyboard layout, so a sign such as ? must lose the Shift that made it.
    """
    modifiers, text = key.modifiers(), key.text()
    if text.strip() and text.isprintable() and not text.isalpha():
        modifiers &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeyEvent(key.type(), key.key(), modifiers, text, key.isAutoRepeat(), key.count())
