"""This controller gets the models when the user asks, and keeps the analysis going in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QCheckBox, QWidget

from photodesk.library import analyzing, opening
from photodesk.library.analyzing import FACES, SCENES
from photodesk.library.operations import Job, Report
from photodesk.library.tagging import IgnoredFaces, Mislabelled, NamingPath, Review
from photodesk.model.i18n import tr
from photodesk.model.query import as_description
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.adding import ask_for_folder
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.panes.board.widget import Board
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import button, label, row

START_DELAY_MS = 1000
_PURPOSES = {
    FACES: tr("Faces make the suggested names much better, and let you name many photos at once."),
    SCENES: tr('A scene model finds photos by words such as "dog on a beach", and improves summaries.'),
}
_START_TITLES = {FACES: tr("Find faces?"), SCENES: tr("Search by description?")}
_DELETE_TITLES = {FACES: tr("Delete all face data?"), SCENES: tr("Delete all scene data?")}
_KEPT = {
    FACES: tr(
        "All detected faces and their measurements go; no backup has them."
        " What you said stays: names, their boxes, and which boxes you ignored or split off."
    ),
    SCENES: tr("What the scene model found in this library is deleted. Nothing that you entered is lost."),
}


class AnalysisController(QObject):
    def __init__(self, session: Session, banners: Banners, board: Board, window: QWidget) -> None:
        super().__init__(session)
        self._session, self._banners, self._window, self._library = session, banners, window, session.library
        self._board = board
        self._queue = analyzing.AnalysisQueue()
        self._wanted: set[str] = set()  # The user turned these on since the window opened.
        self._again = self.paused = False
        self._timer = QTimer(self, singleShot=True, interval=START_DELAY_MS)
        self._timer.timeout.connect(self._start)
        session.reloaded.connect(self._timer.start)
        session.edited.connect(lambda edit: self._timer.start() if edit.widespread else None)
        session.scrolled.connect(self._on_scroll)
        session.analysis.changed.connect(self._on_job)
        session.bridge.closing.connect(self._timer.stop)
        session.bridge.read(opening.preference, "analysis paused", False).then(self._restore)

    def is_on(self, kind: str) -> bool:
        return kind in self._wanted or analyzing.analysis_begun(self._library, kind)

    def review_faces(self, review: Review, page: str) -> None:
        if not self.is_on(FACES):
            self.offer(FACES)
        self._board.begin(review, page)

    def search_by_description(self) -> None:
        self._search_scenes(as_description(self._session.query))

    def search_similar(self) -> None:
        self._search_scenes(f"like:{self._session.selection.current}")

    def offer(self, kind: str) -> None:
        if analyzing.model_available(kind):
            self._turn_on(kind)
            return
        text = tr(
            "The model comes from Hugging Face: {}. It runs on this computer, and your"
            " photos never leave it.",
            analyzing.MODEL_SIZES[kind],
        )
        parts = label(_PURPOSES[kind], wrap=True), label(text, wrap=True)
        other = button(tr("Use a folder instead…"), partial(self.from_folder, kind), "link")
        sheet = Sheet(
            self._window,
            _START_TITLES[kind],
            tr("Download and start"),
            partial(self._install, kind, partial(analyzing.download_model, kind)),
            *parts,
            row(other, None),
        )
        other.clicked.connect(sheet.reject)
        sheet.open()

    def from_folder(self, kind: str) -> None:
        if folder := ask_for_folder(self._window, tr("The folder with the model for {}", kind), Path.home()):
            self._install(kind, partial(analyzing.install_model, kind, folder))

    def pause(self, paused: bool) -> None:
        self.paused = paused
        self._session.bridge.write(opening.set_preference, "analysis paused", paused)
        if paused:
            self._session.analysis.cancel()
            self._banners.post(
                "paused", tr("The analysis is paused."), (tr("Resume"), partial(self.pause, False))
            )
        else:
            self._banners.dismiss("paused")
            self._start()

    def forget(self, kind: str) -> None:
        def delete() -> None:
            self._wanted.discard(kind)
            self._session.analysis.cancel()
            self._session.analysis.start(partial(work, model_too.isChecked()), done, quiet=True)

        def work(with_model: bool, job: Job) -> None:
            self._library.call(analyzing.forget_analysis, kind)
            if with_model:
                analyzing.remove_model(kind)

        def done(nothing: None) -> None:
            self._session.open_page("")
            self._session.status_message.emit(tr("The data is deleted."))
            self._timer.start()

        model_too = QCheckBox(tr("Also delete the downloaded model"))
        sheet = Sheet(
            self._window,
            _DELETE_TITLES[kind],
            tr("Delete"),
            delete,
            label(_KEPT[kind], wrap=True),
            model_too,
        )
        sheet.cancel.setDefault(True)
        sheet.open()

    def _search_scenes(self, query: str) -> None:
        if self.is_on(SCENES):
            self._session.search(query)
        else:
            self.offer(SCENES)

    def _install(self, kind: str, work: Callable[[Job], None]) -> None:
        def attempt(job: Job) -> Report:
            with (report := Report()).recording():
                work(job)
            return report

        def done(report: Report) -> None:
            if report.failure:
                self._banners.post("analysis", report.failure)
            elif not report.cancelled:
                self._turn_on(kind)

        self._banners.dismiss("analysis")
        self._session.jobs.start(attempt, done)

    def _turn_on(self, kind: str) -> None:
        self._wanted.add(kind)
        self._session.analysis.cancel()  # After a restart, both models share each decoded picture.
        self.pause(False)

    def _restore(self, paused: bool) -> None:
        if paused:
            self.pause(True)
        else:
            self._timer.start()

    def _start(self) -> None:
        def work(job: Job) -> analyzing.AnalysisReport | None:
            due = analyzing.analysis_is_due(self._library, kinds, self._queue)
            return analyzing.analyze(self._library, kinds, job, self._queue) if due else None

        def done(report: analyzing.AnalysisReport | None) -> None:
            if report and (report.failure or ((report.analysed or report.skipped) and not report.cancelled)):
                show_report(report, "analysis", self._session, self._banners)

        kinds = [
            kind for kind in analyzing.MODEL_KINDS if self.is_on(kind) and analyzing.model_available(kind)
        ]
        self._again = self._session.analysis.running
        if kinds and not (self.paused or self._again):
            self._session.analysis.start(work, done, quiet=True)

    def _on_job(self) -> None:
        if self._again and not self._session.analysis.running:
            self._start()

    def _on_scroll(self, first: int, last: int) -> None:
        self._queue.in_sight = positions.photos_at(self._session.view, range(first, last + 1)).tolist()


ACTIONS = ActionSet(AnalysisController)
ACTIONS.add(
    "faces",
    tr("Name everyone, step by step"),
    "Ctrl+4",
    Scope.WINDOW,
    lambda analysis: analysis.review_faces(NamingPath(), "faces"),
)
ACTIONS.add(
    "mislabelled",
    tr("Review names that look wrong"),
    "",
    Scope.WINDOW,
    lambda analysis: analysis.review_faces(Mislabelled(), "mislabelled"),
)
ACTIONS.add(
    "ignored",
    tr("Review ignored faces"),
    "",
    Scope.WINDOW,
    lambda analysis: analysis.review_faces(IgnoredFaces(), "ignored"),
)
ACTIONS.add(
    "looks",
    tr("Search the pictures for these words"),
    "Ctrl+L",
    Scope.WINDOW,
    AnalysisController.search_by_description,
)
ACTIONS.add("like", tr("More like this"), "O", Scope.PHOTOS, AnalysisController.search_similar)
ACTIONS.add("find-faces", tr("Find faces…"), "", Scope.WINDOW, lambda analysis: analysis.offer(FACES))
ACTIONS.add(
    "find-scenes", tr("Search by description…"), "", Scope.WINDOW, lambda analysis: analysis.offer(SCENES)
)
ACTIONS.add_switch(
    "pause", tr("Pause the analysis"), lambda analysis: analysis.paused, AnalysisController.pause
)
ACTIONS.add(
    "face-folder",
    tr("Take the face model from a folder…"),
    "",
    Scope.WINDOW,
    lambda analysis: analysis.from_folder(FACES),
)
ACTIONS.add(
    "scene-folder",
    tr("Take the scene model from a folder…"),
    "",
    Scope.WINDOW,
    lambda analysis: analysis.from_folder(SCENES),
)
ACTIONS.add(
    "forget-faces", tr("Delete all face data…"), "", Scope.WINDOW, lambda analysis: analysis.forget(FACES)
)
ACTIONS.add(
    "forget-scenes", tr("Delete all scene data…"), "", Scope.WINDOW, lambda analysis: analysis.forget(SCENES)
)
