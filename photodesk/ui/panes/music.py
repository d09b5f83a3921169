"""This control chooses the music of a movie or a slideshow, from the user's own files."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.style.widgets import ElidedLabel, IconButton, button, row

_PATTERNS = "*.mp3 *.m4a *.aac *.flac *.ogg *.opus *.wav *.aif *.aiff *.wma"


class MusicChoice(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.path: Path | None = None
        self._name = ElidedLabel()
        self.choose = button(tr("Choose music…"), self._ask, "link")
        self.clear = IconButton("close", tr("No music"), lambda: self.set_path(None), 22)
        self.setLayout(line := row(self._name, self.clear, self.choose))
        line.setStretch(0, 1)
        self.set_path(None)

    def set_path(self, path: Path | None) -> None:
        self.path = path
        self._name.setText(shown(path.stem) if path else tr("None"))
        self.clear.setVisible(path is not None)
        self.changed.emit()

    def show_unplayable(self) -> None:
        self._name.setText(tr("It cannot be played"))

    def _ask(self) -> None:
        start = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.MusicLocation)
        kinds = f"{tr('Music')} ({_PATTERNS});;{tr('All files')} (*)"
        if chosen := QFileDialog.getOpenFileName(self.window(), tr("Choose music"), start, kinds)[0]:
            self.set_path(Path(chosen))
