"""These commands concern the whole application. `ui/app.py` answers those that open or close windows."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.controllers.adding import ImportController
from photodesk.ui.controllers.preferences import Preferences
from photodesk.ui.controllers.restoring import RestoreSheet
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme


class ApplicationCommands(QObject):
    demo_wanted = Signal()
    library_wanted = Signal()
    quit_wanted = Signal()
    restore_wanted = Signal(object)  # It carries the backup's path, or None for an empty library.

    def __init__(
        self, session: Session, dispatcher: Dispatcher, imports: ImportController, window: QWidget
    ) -> None:
        super().__init__(window)
        self._session, self._dispatcher, self._imports, self._window = session, dispatcher, imports, window

    def show_preferences(self) -> None:
        takes_photos = not self._imports.refusal
        Preferences(self._session, self._dispatcher, self._window, may_be_default=takes_photos).show()

    def show_backups(self, damaged: bool = False) -> None:
        RestoreSheet(self._session.library.folder, self.restore_wanted.emit, self._window, damaged).open()

    def cancel_jobs(self) -> None:
        self._session.jobs.cancel()


ACTIONS = ActionSet(ApplicationCommands)
ACTIONS.add("cancel", tr("Cancel the running job"), "Ctrl+.", Scope.WINDOW, ApplicationCommands.cancel_jobs)
ACTIONS.add("restore", tr("Restore a backup…"), "", Scope.WINDOW, ApplicationCommands.show_backups)
ACTIONS.add("library", tr("Open a library…"), "", Scope.WINDOW, lambda app: app.library_wanted.emit())
ACTIONS.add("demo", tr("Open the demo"), "", Scope.WINDOW, lambda app: app.demo_wanted.emit())
ACTIONS.add("quit", tr("Quit"), "Ctrl+Q", Scope.WINDOW, lambda app: app.quit_wanted.emit())
ACTIONS.add("preferences", tr("Preferences…"), "Ctrl+,", Scope.WINDOW, ApplicationCommands.show_preferences)
ACTIONS.add("theme", tr("Switch light and dark"), "", Scope.WINDOW, lambda app: theme.switch())
