"""The exporter opens the export sheet, and runs the export that the user chooses there."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from photodesk.library import exporting
from photodesk.library.exporting import ExportReport
from photodesk.library.operations import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.adding import ask_for_folder
from photodesk.ui.controllers.export_sheet import Export, ExportSheet, Form, Material
from photodesk.ui.controllers.job_reports import show_report
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.platform import external_apps
from photodesk.ui.session.images import Images
from photodesk.ui.session.session import Session
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import label


class Exporter:
    def __init__(self, session: Session, banners: Banners, summarizer: Summarizer) -> None:
        self._session, self._banners, self._summarizer = session, banners, summarizer
        self._previews = Images(session.bridge, megabytes=24)
        self._last_form, self._under_way = Form.COPIES, 0

    def export(self, form: Form | None = None) -> None:
        """Export the selection. Without a form, the sheet opens as it was last used."""
        session, summarizer = self._session, self._summarizer
        photos, query = summarizer.to_export(), session.shown_query
        if form and len(photos) == 1 and not session.one_at_a_time:
            photos = session.view.ids  # Nobody means a book or a movie of one photo.
        title, summarized = summarizer.title, summarizer.summarized

        def gather(state: OpenLibrary) -> Material:
            named = title or exporting.suggested_title(state, photos, query)
            clips = exporting.best_clips(state, summarized, len(photos))
            return Material(photos.tolist(), query, named, clips)

        def show(material: Material) -> None:
            sheet = ExportSheet(
                material, form or self._last_form, session, self._banners.window(), self._previews
            )
            sheet.chosen.connect(self._start)
            sheet.open()

        session.before_next_key(session.bridge.read(gather)).then(show)

    def may_close(self) -> bool:
        """Ask before an export is abandoned, since it does not go on at the next start as an import does."""
        if not (self._under_way and self._session.jobs.running):
            return True
        text = label(tr("If you close the window now, it stops and has to be started again."))
        sheet = Sheet(
            self._banners.window(), tr("An export is under way"), tr("Close anyway"), lambda: None, text
        )
        sheet.cancel.setDefault(True)
        return bool(sheet.exec())

    def _start(self, export: Export) -> None:
        self._last_form = export.form
        if not (folder := ask_for_folder(self._banners.window(), tr("Export to which folder?"))):
            return

        def done(report: ExportReport) -> None:
            self._under_way -= 1
            links = []
            if report.copies and export.form != Form.COPIES:
                links.append((tr("Open"), partial(self._open, Path(report.copies[0]))))
            if report.copies:
                links.append((tr("Open the folder"), partial(self._open, folder)))
            show_report(report, "export", self._session, self._banners, links=links)

        self._under_way += 1
        self._session.jobs.start(partial(export.write_to, folder), done)

    def _open(self, path: Path) -> None:
        if not external_apps.open_elsewhere(QUrl.fromLocalFile(path)):
            self._session.status_message.emit(tr("No program here opens {}.", shown(path)))


ACTIONS = ActionSet(Exporter)
ACTIONS.add("export", tr("Export…"), "Ctrl+E", Scope.PHOTOS, Exporter.export)
for _name, _title, _form in (
    ("make-book", tr("Make a book…"), Form.BOOK),
    ("make-movie", tr("Make a movie…"), Form.MOVIE),
    ("make-page", tr("Make a web page…"), Form.PAGE),
):
    ACTIONS.add(_name, _title, "", Scope.PHOTOS, partial(Exporter.export, form=_form))
