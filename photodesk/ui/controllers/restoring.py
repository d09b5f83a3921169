"""The restore sheet lets the user choose a backup to go back to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library import maintenance
from photodesk.model.i18n import tr
from photodesk.model.text import shown
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import button, choice, label, row

EMPTY = tr("No backup: start with an empty library")


class RestoreSheet(Sheet):
    def __init__(
        self, folder: Path, restore: Callable[[Path | None], object], parent: QWidget | None, damaged: bool
    ) -> None:
        titles: dict[Path | None, str] = {}
        for backup in maintenance.list_backups(folder):
            where = "" if backup.path.is_relative_to(folder) else tr(", in the second place")
            titles[backup.path] = f"{backup.made_text}, {backup.kind}{where}"
        if damaged:
            titles[None] = EMPTY
        self._paths = list(titles)
        self.backups = choice(tr("Backup"), *titles.values())
        if damaged:
            newest_sound = maintenance.backup_to_restore(folder)
            self.backups.setCurrentIndex(self._paths.index(newest_sound.path if newest_sound else None))
        super().__init__(
            parent,
            tr("The library is damaged or gone") if damaged else tr("Restore a backup"),
            tr("Restore"),
            lambda: restore(self._paths[self.backups.currentIndex()]),
            label(
                tr("The library as it is now will be set aside, not deleted. Your photos are not touched."),
                wrap=True,
            ),
            self.backups,
            row(button(tr("Choose a backup from elsewhere…"), self._choose_file, "link"), None),
        )
        self.backups.setPlaceholderText(tr("This library has no backup yet"))
        self.confirm.setEnabled(bool(self._paths))

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, tr("Choose a backup"), str(Path.home()), tr("Backups (*.db)")
        )
        if name:
            self._paths.insert(0, Path(name))
            self.backups.insertItem(0, shown(Path(name).name))
            self.backups.setCurrentIndex(0)
            self.confirm.setEnabled(True)
