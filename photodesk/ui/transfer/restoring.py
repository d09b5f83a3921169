"""Choosing a backup to go back to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from photodesk.library import safety
from photodesk.model.words import tr
from photodesk.ui.look.sheet import Sheet
from photodesk.ui.look.widgets import choice, label

EMPTY = tr("No backup: start with an empty library")


class RestoreSheet(Sheet):
    def __init__(
        self, folder: Path, restore: Callable[[Path | None], object], parent: QWidget | None, damaged: bool
    ) -> None:
        backups = safety.listing(folder)
        paths = [backup.path for backup in backups] + [None] * damaged
        titles = [f"{safety.made_text(backup)}, {backup.kind}" for backup in backups] + [EMPTY] * damaged
        self.backups = choice(tr("Backup"), *titles)
        text = tr("The library as it is now will be set aside, not deleted. Your photos are not touched.")
        super().__init__(
            parent,
            tr("The library is damaged") if damaged else tr("Restore a backup"),
            tr("Restore"),
            lambda: restore(paths[self.backups.currentIndex()]),
            label(text if paths else tr("This library has no backup yet."), wrap=True),
            self.backups,
        )
        self.confirm.setEnabled(bool(paths))
