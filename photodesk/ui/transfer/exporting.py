"""Asking how to export, and doing it."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from photodesk.library.transfer.exporting import Folders, Options, export
from photodesk.model.text import counted
from photodesk.ui.bars.banners import Banners
from photodesk.ui.look.sheet import Sheet
from photodesk.ui.look.widgets import choice, label, row
from photodesk.ui.session.session import Session
from photodesk.ui.transfer.adding import ask_for_folder
from photodesk.ui.transfer.problems import tell

_SIZES = {
    "Full size": None,
    "Large, 3840 pixels": 3840,
    "Medium, 2048 pixels": 2048,
    "Small, 1024 pixels": 1024,
}
_FOLDERS = dict(
    zip(("All in one", "One for each day", "One for each album", "One for each person"), Folders, strict=True)
)


class ExportSheet(Sheet):
    def __init__(self, photos: list[int], session: Session, banners: Banners, window: QWidget) -> None:
        self._photos, self._session, self._banners, self._window = photos, session, banners, window
        self.sizes, self.folders = choice("Size", *_SIZES), choice("Folders", *_FOLDERS)
        self.metadata = QCheckBox("Include names, position, captions and keywords")
        super().__init__(
            window,
            f"Export {counted(len(photos), 'photo')}",
            "Choose a folder…",
            self._export,
            row(label("Size"), None, self.sizes),
            row(label("Folders"), None, self.folders),
            self.metadata,
            label("Otherwise the copies say only when they were taken.", "caption"),
        )

    def _export(self) -> None:
        session, side = self._session, _SIZES[self.sizes.currentText()]
        options = Options(side, self.metadata.isChecked(), _FOLDERS[self.folders.currentText()])
        done = partial(tell, topic="export", session=session, banners=self._banners)
        work, window = partial(export, session.library, self._photos), self._window
        if folder := ask_for_folder(window, "Export to which folder?"):
            session.jobs.start(partial(work, folder, options), done)
