"""These commands act on the selected photos' files: export, reveal and trash."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QUrl

from photodesk.library import exporting
from photodesk.library.browsing import Record, present
from photodesk.library.operations import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.controllers.exporting import ExportSheet, Form, Material
from photodesk.ui.controllers.summarizer import Summarizer
from photodesk.ui.controllers.trashing import ask_to_trash
from photodesk.ui.panes.bars.banners import Banners
from photodesk.ui.platform import external_apps
from photodesk.ui.session.images import Images
from photodesk.ui.session.session import Session


class FileActions:
    def __init__(self, session: Session, banners: Banners, summarizer: Summarizer) -> None:
        self._session, self._banners, self._summarizer = session, banners, summarizer
        self._previews = Images(session.bridge, megabytes=24)
        self._say = session.status_message.emit

    def export(self, form: Form = Form.COPIES) -> None:
        session, summarizer = self._session, self._summarizer
        photos, query = summarizer.to_export(), session.shown_query
        if form != Form.COPIES and len(photos) == 1 and not session.one_at_a_time:
            photos = session.view.ids  # Nobody means a book or a movie of one photo.
        title, summarized = summarizer.title, summarizer.summarized

        def gather(state: OpenLibrary) -> Material:
            named = title or exporting.suggested_title(state, photos, query)
            return Material(
                photos.tolist(), query, named, exporting.best_clips(state, summarized, len(photos))
            )

        def show(material: Material) -> None:
            ExportSheet(material, form, session, self._banners, self._previews).open()

        session.before_next_key(session.bridge.read(gather)).then(show)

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
ACTIONS.add("export", tr("Export…"), "Ctrl+E", Scope.PHOTOS, FileActions.export)
ACTIONS.add("make-book", tr("Make a book…"), "", Scope.PHOTOS, lambda files: files.export(Form.BOOK))
ACTIONS.add("make-movie", tr("Make a movie…"), "", Scope.PHOTOS, lambda files: files.export(Form.MOVIE))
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
