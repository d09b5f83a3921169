"""Bringing photos into the window's library, and saying how it went."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library.importing import import_paths
from photodesk.library.intake import Report
from photodesk.model.text import counted
from photodesk.ui.bars.banners import Banners
from photodesk.ui.bars.problems import ProblemList
from photodesk.ui.session.session import Session
from photodesk.ui.welcome.widget import pictures_folder


def dropped_paths(data: QMimeData) -> list[Path]:
    """Links to the web are left out, since nothing is fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Adding:
    def __init__(self, session: Session, banners: Banners, window: QWidget) -> None:
        self._session, self._banners, self._window = session, banners, window
        self.refusal = ""  # why this library takes no photos

    def add(self, paths: list[Path]) -> None:
        if paths and self.refusal:
            self._banners.post("import", self.refusal)
        elif paths:
            self._session.jobs.start(partial(import_paths, self._session.library, paths), self.show_report)

    def add_pictures(self) -> None:
        if folder := pictures_folder():
            self.add([folder])
        else:
            self._session.said.emit("This computer has no Pictures folder.")

    def choose_folder(self) -> None:
        chosen = QFileDialog.getExistingDirectory(self._window, "Add a folder", self._start_folder())
        self.add([Path(chosen)] if chosen else [])

    def choose_files(self) -> None:
        self.add(
            [
                Path(name)
                for name in QFileDialog.getOpenFileNames(self._window, "Add files", self._start_folder())[0]
            ]
        )

    def show_report(self, report: Report) -> None:
        problems, text = report.skipped + report.warnings, report.summary()
        if report.warnings:
            text += f" {counted(len(report.warnings), 'file')} could be read only in part."
        if report.failure:
            text += f" {report.failure}"
        if problems:
            self._banners.post(
                "import", text, ("Show the files", lambda: ProblemList(problems, self._window).show())
            )
        elif report.failure:
            self._banners.post("import", text)
        else:
            self._session.said.emit(text)

    def _start_folder(self) -> str:
        return str(pictures_folder() or Path.home())
