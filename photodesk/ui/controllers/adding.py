"""The import controller brings files, folders, catalogs, archives and memory cards into the library."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QStorageInfo
from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library.importing import (
    ImportReport,
    catalog_title,
    copy_from_card,
    copy_out,
    has_package_name,
    import_paths,
    is_archive,
    packages,
    unpack_archives,
)
from photodesk.library.operations import Job
from photodesk.model.i18n import counted, tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.panes.welcome import pictures_folder
from photodesk.ui.session.session import Session

LAST_IMPORT = "is:lastimport"


def dropped_paths(data: QMimeData) -> list[Path]:
    """Return the dropped files and folders. Links to the web are left out, since nothing is fetched."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def ask_for_folder(window: QWidget | None, title: str, start: Path | None = None) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(window, title, str(start or pictures_folder() or Path.home()))
    return Path(chosen) if chosen else None


class ImportController:
    def __init__(self, session: Session, banners: Banners, window: QWidget) -> None:
        self._session, self._banners, self._window = session, banners, window
        self._archives: list[Path] = []
        self._dropped_packages: list[Path] = []
        self.refusal = ""  # If the library takes no photos, this says why.
        self._user_is_at_work = False
        for signal in (session.query_changed, session.page_changed, session.selection_used):
            signal.connect(self._note_work)

    def add(self, paths: list[Path]) -> None:
        if not paths or self._refused():
            return
        if archives := list(filter(is_archive, paths)):
            waiting = self._archives if "archives" in self._banners.texts else []
            self._archives = list(dict.fromkeys(waiting + archives))
            text = tr(
                "{} must be unpacked before the photos can come in.", counted(len(self._archives), "zip file")
            )
            self._banners.post("archives", text, (tr("Choose where…"), self._unpack))
        if rest := [path for path in paths if path not in archives]:
            self._start(partial(import_paths, self._session.library, rest), self.show_result)
            self._dropped_packages += [
                path for path in rest if has_package_name(path) and catalog_title(path)
            ]

    def add_pictures(self) -> None:
        if folder := pictures_folder():
            self.add([folder])
        else:
            self._session.status_message.emit(tr("This computer has no Pictures folder."))

    def choose_folder(self) -> None:
        if folder := ask_for_folder(self._window, tr("Add a folder")):
            self.add([folder])

    def choose_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(
            self._window, tr("Add files"), str(pictures_folder() or Path.home())
        )
        self.add([Path(name) for name in names])

    def choose_catalog(self) -> None:
        kinds = f"{tr('Catalogs')} (*.photoslibrary Photos.sqlite *.lrcat digikam4.db photo.db)"
        start = str(pictures_folder() or Path.home())
        if name := QFileDialog.getOpenFileName(
            self._window, tr("Add another program's catalog"), start, kinds
        )[0]:
            # Outside macOS a package is a folder, so the user picks the database inside it.
            self.add([next(filter(has_package_name, Path(name).parents), Path(name))])

    def copy_out(self) -> None:
        def ask(found: list[Path]) -> None:
            if not found:
                self._session.status_message.emit(tr("No photos lie in a library of Apple Photos."))
            elif folder := ask_for_folder(self._window, tr("Copy into dated folders inside which folder?")):
                self._banners.dismiss("package")
                for package in found:
                    self._start(partial(copy_out, self._session.library, package, folder), self.show_result)

        self._session.bridge.read(packages).then(ask)

    def copy_from_card(self) -> None:
        if self._refused():
            return
        # The whole card is offered, since cameras keep their videos outside DCIM.
        drives = (Path(volume.rootPath()) for volume in QStorageInfo.mountedVolumes())
        cards = (drive for drive in drives if os.access(drive / "DCIM", os.R_OK))
        card = ask_for_folder(self._window, tr("Copy from which card?"), next(cards, None))
        if card and (
            folder := ask_for_folder(self._window, tr("Copy into dated folders inside which folder?"))
        ):
            copy = partial(copy_from_card, self._session.library, [card], folder)
            done = partial(
                show_report, topic="card", session=self._session, banners=self._banners, lasting=True
            )
            self._banners.dismiss("card")  # The last card's verdict must not be taken for this one's.
            self._start(copy, done)

    def show_result(self, report: ImportReport) -> None:
        self._banners.dismiss("lost")
        offers = [
            (tr("Add the catalog of {}", catalog_title(path)), partial(self.add, [path]))
            for path in report.catalogs[:2]
        ]
        show_report(
            report, "import", self._session, self._banners, lasting=bool(report.remarks), links=offers
        )
        if self._dropped_packages and report.added:
            text = tr("These photos still lie inside Apple Photos. If you are leaving it, copy them out.")
            self._banners.post("package", text, (tr("Copy them out…"), self.copy_out))
        self._dropped_packages = []

    def _show_new_photos(self, report: ImportReport) -> None:
        """End on the new photos, unless the user has begun to work on something in the meantime."""
        session = self._session
        if report.added and not (self._user_is_at_work or session.views.held):
            session.show_from_start(LAST_IMPORT)

    def _start(self, job: Callable[[Job], ImportReport], report_on: Callable[[ImportReport], None]) -> None:
        def finish(report: ImportReport) -> None:
            self._show_new_photos(report)
            report_on(report)

        self._user_is_at_work = False
        self._session.jobs.start(job, finish)

    def _note_work(self) -> None:
        self._user_is_at_work = True

    def _unpack(self) -> None:
        if folder := ask_for_folder(self._window, tr("Unpack into which folder?")):
            self._banners.dismiss("archives")
            unpack = partial(unpack_archives, self._session.library, self._archives, folder)
            self._start(unpack, self.show_result)

    def _refused(self) -> bool:
        if self.refusal:
            self._banners.post("import", self.refusal)
        return bool(self.refusal)


ACTIONS = ActionSet(ImportController)
ACTIONS.add("add-folder", tr("Add a folder…"), "Ctrl+O", Scope.WINDOW, ImportController.choose_folder)
ACTIONS.add("add-files", tr("Add files…"), "Ctrl+Shift+O", Scope.WINDOW, ImportController.choose_files)
ACTIONS.add("add-pictures", tr("Add the Pictures folder"), "", Scope.WINDOW, ImportController.add_pictures)
ACTIONS.add(
    "add-catalog", tr("Add another program's catalog…"), "", Scope.WINDOW, ImportController.choose_catalog
)
ACTIONS.add("copy-out", tr("Copy out of Apple Photos…"), "", Scope.WINDOW, ImportController.copy_out)
ACTIONS.add("card", tr("Copy from a card…"), "", Scope.WINDOW, ImportController.copy_from_card)
