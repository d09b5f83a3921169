"""The command palette finds any action by a few letters of its title."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from photodesk.model.i18n import tr
from photodesk.model.text import fold
from photodesk.ui.actions.action import Action
from photodesk.ui.actions.table import key_names
from photodesk.ui.style.rows import InputCard


class Palette(InputCard):
    def __init__(self, actions: list[Action[Any]], run: Callable[[str], object], parent: QWidget) -> None:
        super().__init__(parent, partial(run, "photos"), "", tr("Type a command"))
        self._actions, self._run = actions, run
        self.refill()

    def refill(self) -> None:
        wanted = fold(self.field.text()).split()
        found = [action for action in self._actions if all(word in fold(action.title) for word in wanted)]
        self._matches = sorted(found, key=lambda action: not fold(action.title).startswith(" ".join(wanted)))
        rows = [(action.title, "  ".join(key_names(action))) for action in self._matches]
        self.offer(rows, "" if rows else tr("No command has these words."))

    def choose(self) -> None:
        if self._matches:
            name = self._matches[self.rows.highlight].name
            self.close()
            self._run(name)
