"""The backup controller makes backups on a timer and on request, and offers a second place for them."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from photodesk.library import maintenance
from photodesk.library.operations import Job
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.adding import ask_for_folder
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.session.session import Session

BACKUP_DELAY_MS = 5 * 60_000
TOPIC = "second place"
OFFER = tr("Your names and edits are on one disk only. Keep backups of them in a second place too?")


class BackupController(QObject):
    def __init__(self, session: Session, banners: Banners) -> None:
        super().__init__(session)
        self._session, self._banners, self._folder = session, banners, session.library.folder
        self.may_offer = True
        self._timer = QTimer(self, singleShot=True, interval=BACKUP_DELAY_MS)
        self._timer.timeout.connect(self._back_up_if_due)
        session.library_changed.connect(self._schedule)
        session.bridge.closing.connect(self._timer.stop)

    def back_up(self) -> None:
        self._session.jobs.start(
            lambda job: maintenance.back_up(self._folder),
            lambda path: self._session.status_message.emit(tr("Backed up to {}", shown(path))),
        )

    def offer_second_place(self, is_needed: bool) -> None:
        """Offer a second place for backups, at most once for each window."""
        if not is_needed:
            self._banners.dismiss(TOPIC)
        elif self.may_offer:
            self.may_offer = False
            choose = tr("Choose a folder…"), self.choose_second_place
            decline = tr("No thanks"), self._decline
            self._banners.post(TOPIC, OFFER, choose, decline, closed=self._decline)

    def choose_second_place(self) -> None:
        def begin(place: Path, job: Job) -> Path:
            chosen = maintenance.choose_second_place(self._folder, place)
            maintenance.back_up(self._folder, kind=maintenance.AUTOMATIC)
            return chosen

        def done(chosen: Path) -> None:
            self._banners.dismiss(TOPIC)
            self._session.status_message.emit(tr("Backups are now also kept in {}", shown(chosen)))
            if maintenance.shares_disk(self._folder, chosen):
                text = tr(
                    "{} is on the library's own disk, and is safe only if a cloud service copies it.",
                    shown(chosen.parent),
                )
                self._banners.post("same disk", text, (tr("Choose another…"), self.choose_second_place))

        title = tr("Choose a folder on another disk, or one that a cloud service copies")
        if place := ask_for_folder(self._banners.window(), title, Path.home()):
            self._banners.dismiss("same disk")
            self._session.jobs.start(partial(begin, place), done)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _decline(self) -> None:
        self._banners.dismiss(TOPIC)
        self._session.bridge.write(lambda state: maintenance.decline_second_place(state.folder))

    def _back_up_if_due(self) -> None:
        self._session.jobs.start(lambda job: self._session.library.back_up_if_due(), quiet=True)


ACTIONS = ActionSet(BackupController)
ACTIONS.add("backup", tr("Back up the library"), "", Scope.WINDOW, BackupController.back_up)
ACTIONS.add(
    "second-place",
    tr("Keep backups in a second place…"),
    "",
    Scope.WINDOW,
    BackupController.choose_second_place,
)
