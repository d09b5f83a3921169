"""These commands act on the selected photos' files: reveal and trash."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from photodesk.library.browsing import Record, present
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.trashing import ask_to_trash
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.platform import external_apps
from photodesk.ui.session.session import Session


class FileActions:
    def __init__(self, session: Session, banners: Banners) -> None:
        self._session, self._banners = session, banners
        self._say = session.status_message.emit

    def trash(self, only_extra: bool) -> None:
        ask_to_trash(self._session, self._banners, only_extra)

    def reveal(self) -> None:
        self._session.with_current(self._reveal)

    def open_folder(self, folder: Path) -> None:
        if not external_apps.open_elsewhere(QUrl.fromLocalFile(folder)):
            self._say(tr("This computer has no file manager."))

    def _reveal(self, record: Record) -> None:
        if path := present(record.files):
            external_apps.reveal(
                path, self._session, partial(self._say, tr("This computer has no file manager."))
            )
        else:
            self._say(tr("The file is missing."))


ACTIONS = ActionSet(FileActions)
ACTIONS.add("reveal", tr("Show in the file manager"), "Ctrl+R", Scope.PHOTOS, FileActions.reveal)
ACTIONS.add(
    "trash",
    tr("Move the files to the trash…"),
    "Shift+Del",
    Scope.PHOTOS,
    lambda files: files.trash(only_extra=False),
)
ACTIONS.add(
    "trash-extra",
    tr("Move extra copies to the trash…"),
    "",
    Scope.PHOTOS,
    lambda files: files.trash(only_extra=True),
)
