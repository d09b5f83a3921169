"""The maintenance controller follows the disk, writes sidecars if agreed, and keeps the suggestions fresh."""

import os
import time
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from photodesk.library import importing, opening, syncing
from photodesk.library.analyzing import update_face_guesses
from photodesk.library.importing import ImportReport, rescan
from photodesk.library.operations import Job, release_free_memory
from photodesk.library.syncing import SidecarMode, SidecarStatus, SyncReport
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem, SidecarNaming
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.backups import BackupController
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.session.session import Session

SYNC_DELAY_MS = 2000
SYNC_AT_CLOSE_SECONDS = 2
FIRST_SCAN_MS = 2000  # The first pictures should show before the scan begins.
LEARNING_DELAY_MS = 800
TRIM_DELAY_MS = 5000
OFFER = tr("Also keep names and edits in XMP files beside the photos, where other programs can read them?")


class MaintenanceController(QObject):
    def __init__(self, session: Session, banners: Banners, backups: BackupController) -> None:
        super().__init__(session)
        self._backups = backups
        self._session, self._banners, self._library = session, banners, session.library
        self._watcher: importing.Watcher | None = None
        self._lost: list[Path] = []
        self._reported: set[Problem | str] = set()
        self.status = SidecarStatus(SidecarMode.ON_REQUEST, SidecarNaming.AUTO, 0)
        self.may_offer = True
        self._sync_timer = QTimer(self, singleShot=True, interval=SYNC_DELAY_MS)
        self._sync_timer.timeout.connect(partial(self.sync, asked=False))
        self._learning_timer = QTimer(self, singleShot=True, interval=LEARNING_DELAY_MS)
        self._learning_timer.timeout.connect(self._update_guesses)
        self._trim_timer = QTimer(self, singleShot=True, interval=TRIM_DELAY_MS)
        self._trim_timer.timeout.connect(
            lambda: self._library.background(lambda state: release_free_memory())
        )
        session.view_changed.connect(self._schedule_trim)
        session.library_changed.connect(self._on_change)
        session.views.released.connect(self._offer)
        session.jobs.changed.connect(self._watch)

    def start(self) -> None:
        bridge = self._session.bridge
        self._watcher = importing.Watcher(
            lambda folders: bridge.post(lambda: self.rescan(folders, asked=False))
        )
        QTimer.singleShot(FIRST_SCAN_MS, self, self._first_scan)

    def close(self) -> None:
        """Stop, but give the sidecars that were about to be written a moment.

        The rest wait for the next start.
        """
        for timer in self.findChildren(QTimer):
            timer.stop()
        if self._watcher:
            self._watcher.close()
            self._watcher = None
        if self.status.mode == SidecarMode.CONTINUOUS:
            deadline = time.monotonic() + SYNC_AT_CLOSE_SECONDS
            job: Job = Job(lambda progress: job.cancel() if time.monotonic() > deadline else None)
            syncing.sync(self._library, job)

    def rescan(self, folders: list[Path] | None = None, asked: bool = True) -> None:
        def done(report: ImportReport) -> None:
            news = report.added or report.updated or report.missing or report.names or report.found_again
            if self._lost and (report.found_again or all(map(os.path.exists, self._lost))):
                self._banners.dismiss("lost")
            if report.lost_folders:
                self._lost = report.lost_folders
                find = tr("Find the folder…"), partial(self._session.action_requested.emit, "add-folder")
                self._banners.post("lost", report.summary(), find)
            elif asked or news or report.failure or any(report.problems().values()):
                show_report(report, "import", self._session, self._banners)

        self._session.jobs.start(
            lambda job: rescan(self._library, job, folders, asked), done, quiet=not asked
        )

    def sync(self, asked: bool = True) -> None:
        def done(report: SyncReport) -> None:
            trouble: set[Problem | str] = {*report.skipped, *filter(None, [report.failure])}
            if not trouble:
                self._banners.dismiss("sync")
            if asked or report.corrected or trouble - self._reported:
                show_report(report, "sync", self._session, self._banners)
            self._reported = trouble

        self._session.jobs.start(partial(syncing.sync, self._library), done, quiet=not asked)

    def set_continuous(self, wanted: bool) -> None:
        self._banners.dismiss("sidecars")
        self.status = self.status._replace(mode=SidecarMode.CONTINUOUS if wanted else SidecarMode.ON_REQUEST)
        self._session.bridge.write(syncing.set_sidecar_mode, self.status.mode)
        self._session.bridge.read(syncing.sidecar_status).then(self._on_status)
        if wanted:
            self.sync()

    def set_base_names(self, wanted: bool) -> None:
        self.status = self.status._replace(naming=SidecarNaming.BASE if wanted else SidecarNaming.AUTO)
        self._session.bridge.write(syncing.set_sidecar_naming, self.status.naming)

    def _schedule_trim(self) -> None:
        if not self._trim_timer.isActive():
            self._trim_timer.start()

    def _on_change(self) -> None:
        self._session.bridge.read(syncing.sidecar_status).then(self._on_status)
        if not self._learning_timer.isActive():
            self._learning_timer.start()

    def _on_status(self, status: SidecarStatus) -> None:
        self.status = status
        if status.pending and status.mode == SidecarMode.CONTINUOUS:
            self._sync_timer.start()
        self._offer()

    def _offer(self) -> None:
        """Ask one question at a time, and none during naming, since a banner moves the photos."""
        if self._session.views.held:
            return
        if self.may_offer and self.status.pending and self.status.mode == SidecarMode.UNDECIDED:
            self.may_offer = False
            yes, no = partial(self.set_continuous, True), partial(self.set_continuous, False)
            answers = (tr("Write sidecars"), yes), (tr("Only when I ask"), no)
            self._banners.post("sidecars", OFFER, *answers, closed=self._offer)
        elif "sidecars" not in self._banners.texts:
            self._backups.offer_second_place(self.status.needs_second_place)

    def _watch(self) -> None:
        if self._watcher and not self._session.jobs.running:
            self._session.bridge.read_in_background(importing.folders_to_watch).then(self._watcher.watch)

    def _first_scan(self) -> None:
        if self._watcher:
            self.rescan(asked=False)

    def _update_guesses(self) -> None:
        def update(job: Job) -> None:
            opening.warm_up(self._library)
            update_face_guesses(self._library, job)

        if self._session.learning.running:
            self._learning_timer.start()
        else:
            self._session.learning.start(update)


ACTIONS = ActionSet(MaintenanceController)
ACTIONS.add("rescan", tr("Look for changes on disk"), "F5", Scope.WINDOW, MaintenanceController.rescan)
ACTIONS.add("sync", tr("Write sidecars now"), "Ctrl+S", Scope.WINDOW, MaintenanceController.sync)
ACTIONS.add_switch(
    "auto-sync",
    tr("Keep sidecars up to date"),
    lambda maintenance: maintenance.status.mode == SidecarMode.CONTINUOUS,
    MaintenanceController.set_continuous,
)
ACTIONS.add_switch(
    "base-names",
    tr("Use photo.xmp as the name of every new sidecar"),
    lambda maintenance: maintenance.status.naming == SidecarNaming.BASE,
    MaintenanceController.set_base_names,
)
