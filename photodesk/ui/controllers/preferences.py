"""The user's choices. Each takes effect at once."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QWidget

from photodesk.library import maintenance
from photodesk.library.opening import default_folder, make_default
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.actions.action import Action
from photodesk.ui.platform import settings
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, choice, column, label, row

if TYPE_CHECKING:
    from photodesk.ui.window import MainWindow

_SWITCHES = ("auto-sync", "base-names", "stacks", "streets", "pause")


class Preferences(QDialog):
    def __init__(self, window: "MainWindow", actions: Mapping[str, Action]) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Preferences"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, folder = window, window.session.library.folder
        self.themes = choice(tr("Theme"), tr("As the system"), tr("Light"), tr("Dark"))
        self.themes.setCurrentIndex(
            next((at for at, name in enumerate(theme.CHOICES) if name == settings.get("theme", "")), 0)
        )
        self.themes.currentIndexChanged.connect(lambda at: theme.choose(theme.CHOICES[at]))
        self.switches = {actions[name]: QCheckBox(actions[name].title) for name in _SWITCHES}
        for action, box in self.switches.items():
            box.clicked.connect(partial(self._turn, action))
        usual = button(tr("Open this library at start"), lambda: make_default(folder), "link")
        usual.clicked.connect(usual.hide)
        self._second = ElidedLabel(style="caption")
        window.session.jobs.changed.connect(self._refresh)
        parts: tuple[QWidget | QLayout, ...] = (
            row(label(tr("Theme")), None, self.themes),
            *self.switches.values(),
            label(tr("Library"), "section"),
            ElidedLabel(shown(folder), "caption"),
            usual,
            label(tr("Backups are also kept in"), "section"),
            self._second,
            button(tr("Choose a folder…"), window.backups.choose_second_place, "link"),
        )
        self.setLayout(
            column(
                label(tr("Preferences"), "title"),
                *parts,
                row(None, button(tr("Close"), self.close, "primary")),
                margin=(theme.XL, theme.XL),
                gap=theme.M,
            )
        )
        usual.setVisible(folder != default_folder().resolve() and not window.imports.refusal)
        self.setMinimumWidth(480)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        """Street maps are asked about in a sheet of their own."""
        if event.type() == QEvent.Type.ActivationChange:
            self._refresh()

    def _turn(self, action: Action) -> None:
        action.run(self._window)
        self._refresh()

    def _refresh(self) -> None:
        chosen = maintenance.chosen_second_place(self._window.session.library.folder)
        self._second.setText(shown(chosen) if chosen else tr("No second place"))
        for action, box in self.switches.items():
            box.setChecked(bool(action.is_on and action.is_on(self._window)))
