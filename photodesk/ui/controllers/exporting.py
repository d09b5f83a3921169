"""The export sheet asks how to export, and starts the job."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget, QWidget

from photodesk.library.exporting import (
    PAGE_SIDE,
    ExportOptions,
    ExportReport,
    Folders,
    GalleryPhoto,
    Layout,
    export,
    folder_name,
    publish_as,
    write_page,
)
from photodesk.model.i18n import counted, tr
from photodesk.model.text import MAX_NAME_LENGTH, shown
from photodesk.ui.controllers import contact_sheet
from photodesk.ui.controllers.adding import ask_for_folder
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.platform import external_apps
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import choice, column, label, row, with_properties

_SIZES = {
    tr("Full size"): None,
    tr("Large, 3840 pixels"): 3840,
    tr("Medium, 2048 pixels"): 2048,
    tr("Small, 1024 pixels"): 1024,
}
_FOLDERS = dict(
    zip(
        (tr("All in one"), tr("One for each day"), tr("One for each album"), tr("One for each person")),
        Folders,
        strict=True,
    )
)


class _Document(NamedTuple):
    suffix: str
    write: Callable[[Path, str, Iterable[GalleryPhoto]], None]
    picture_side: int


_FORMS = {
    tr("Copies in a folder"): None,
    tr("One web page"): _Document(".html", write_page, PAGE_SIDE),
    tr("A PDF contact sheet"): _Document(".pdf", contact_sheet.write_pdf, contact_sheet.SIDE),
}


class ExportSheet(Sheet):
    def __init__(self, photos: list[int], session: Session, banners: Banners, window: QWidget) -> None:
        self._photos, self._session, self._banners, self._window = photos, session, banners, window
        self.forms, self.sizes, self.folders = (
            choice(tr("Form"), *_FORMS),
            choice(tr("Size"), *_SIZES),
            choice(tr("Folders"), *_FOLDERS),
        )
        self.metadata = QCheckBox(tr("Include names, position, captions and keywords"))
        self.title = with_properties(
            QLineEdit(tr("Photos")), accessibleName=tr("Title"), maxLength=MAX_NAME_LENGTH
        )
        self.captions, self.private = (
            QCheckBox(tr("Show captions")),
            QCheckBox(tr("Show names and places")),
        )
        copies, document, parts = QWidget(), QWidget(), QStackedWidget()
        note = label(tr("Otherwise the copies say only when they were taken."), "caption")
        copies.setLayout(
            column(
                row(label(tr("Size")), None, self.sizes),
                row(label(tr("Folders")), None, self.folders),
                self.metadata,
                note,
                gap=theme.M,
            )
        )
        document.setLayout(
            column(
                row(label(tr("Title")), self.title, gap=theme.XL),
                self.captions,
                self.private,
                None,
                gap=theme.M,
            )
        )
        parts.addWidget(copies)
        parts.addWidget(document)
        self.forms.currentIndexChanged.connect(lambda form: parts.setCurrentIndex(min(form, 1)))
        super().__init__(
            window,
            tr("Export {}", counted(len(photos), "photo")),
            tr("Choose a folder…"),
            self._export,
            row(label(tr("As")), None, self.forms),
            parts,
        )

    def _export(self) -> None:
        """The fields are read before the folder is asked for, since the sheet is gone by then."""
        session, photos, form = self._session, self._photos, _FORMS[self.forms.currentText()]
        options = ExportOptions(
            _SIZES[self.sizes.currentText()], self.metadata.isChecked(), _FOLDERS[self.folders.currentText()]
        )
        banners = self._banners
        title, ticks = self.title.text(), (self.captions.isChecked(), self.private.isChecked())
        if not (folder := ask_for_folder(self._window, tr("Export to which folder?"))):
            return

        def done(report: ExportReport) -> None:
            links = []
            if report.copies:
                made = Path(report.copies[0]) if form else folder
                links.append(
                    (tr("Open") if form else tr("Open the folder"), partial(_open_made, made, session))
                )
            show_report(report, "export", session, banners, links=links)

        if form:
            path = folder / (folder_name(title) + form.suffix)
            layout = Layout(title, form.write, form.picture_side, *ticks)
            session.jobs.start(partial(publish_as, session.library, photos, path, layout), done)
        else:
            session.jobs.start(partial(export, session.library, photos, folder, options), done)


def _open_made(path: Path, session: Session) -> None:
    if not external_apps.open_elsewhere(QUrl.fromLocalFile(path)):
        session.status_message.emit(tr("No program here opens {}.", shown(path)))
