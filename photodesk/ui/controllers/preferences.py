"""The Preferences dialog shows the user's settings. Each takes effect at once."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QLayout, QWidget

from photodesk.library import maintenance
from photodesk.library.opening import default_folder, make_default
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.platform import settings
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import ElidedLabel, button, choice, column, label, row

_SWITCHES = ("auto-sync", "base-names", "stacks", "streets", "pause")


class Preferences(QDialog):
    def __init__(
        self, session: Session, dispatcher: Dispatcher, window: QWidget, may_be_default: bool
    ) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Preferences"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._dispatcher = dispatcher
        self._folder = folder = session.library.folder
        self.themes = choice(tr("Theme"), tr("As the system"), tr("Light"), tr("Dark"))
        self.themes.setCurrentIndex(
            next((at for at, name in enumerate(theme.CHOICES) if name == settings.get("theme", "")), 0)
        )
        self.themes.currentIndexChanged.connect(lambda at: theme.choose(theme.CHOICES[at]))
        self.switches = {name: QCheckBox(dispatcher.table.actions[name].title) for name in _SWITCHES}
        for name, box in self.switches.items():
            box.clicked.connect(partial(self._turn, name))
        usual = button(tr("Open this library at start"), lambda: make_default(folder), "link")
        usual.clicked.connect(usual.hide)
        self._second = ElidedLabel(style="caption")
        session.jobs.changed.connect(self._refresh)
        parts: tuple[QWidget | QLayout, ...] = (
            row(label(tr("Theme")), None, self.themes),
            *self.switches.values(),
            label(tr("Library"), "section"),
            ElidedLabel(shown(folder), "caption"),
            usual,
            label(tr("Backups are also kept in"), "section"),
            self._second,
            button(tr("Choose a folder…"), partial(dispatcher.run, "second-place"), "link"),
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
        usual.setVisible(folder != default_folder().resolve() and may_be_default)
        self.setMinimumWidth(480)
        self._refresh()

    def changeEvent(self, event: QEvent) -> None:
        """Refresh the ticks on return, because street maps are agreed to in a sheet of their own."""
        if event.type() == QEvent.Type.ActivationChange:
            self._refresh()

    def _turn(self, name: str) -> None:
        self._dispatcher.run(name)
        self._refresh()

    def _refresh(self) -> None:
        chosen = maintenance.chosen_second_place(self._folder)
        self._second.setText(shown(chosen) if chosen else tr("No second place"))
        for name, box in self.switches.items():
            box.setChecked(self._dispatcher.is_on(name))
