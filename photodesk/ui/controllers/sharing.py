"""These commands hand photos to another program, or to the clipboard."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QCursor, QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from photodesk.library.browsing import Record, source_of
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Kind
from photodesk.presenting.images import render
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.grid.dragging import request_drag_data
from photodesk.ui.platform import external_apps, programs, settings
from photodesk.ui.platform.programs import Program
from photodesk.ui.session.images import unreadable_text
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Item, show_menu

COPIED_SIDE = 4096


class Sharing:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window, self._say = session, window, session.status_message.emit

    def offer_programs(self) -> None:
        def look_up(record: Record) -> None:
            looking = self._session.bridge.run_aside(_file_and_programs, record)
            self._session.before_next_key(looking).then(self._show_programs, self._say_why)

        self._session.with_current(look_up)

    def copy(self) -> None:
        """Copy one still as the picture that it shows, and anything else as the original files."""

        def copy(record: Record) -> None:
            if session.selection.count == 1 and record.kind != Kind.VIDEO:
                rendering = session.bridge.run_aside(_picture_and_file, session, record)
                rendering.then(self._copy_picture, self._say_why)
            else:
                request_drag_data(session, self._copy_files)

        session = self._session
        session.with_current(copy)

    def _copy_picture(self, found: tuple[QImage, Path | None]) -> None:
        data, (image, path) = QMimeData(), found
        data.setImageData(image)
        if path:
            data.setUrls([QUrl.fromLocalFile(path)])
        QGuiApplication.clipboard().setMimeData(data)
        self._say(tr("Copied the picture"))

    def _copy_files(self, dragged: QMimeData) -> None:
        if not (urls := dragged.urls()):
            self._say(tr("Nothing was copied: the files are missing, or too many."))
            return
        data = QMimeData()
        data.setUrls(urls)
        QGuiApplication.clipboard().setMimeData(data)
        self._say(tr("Copied {}", counted(len(urls), "original file")))

    def _show_programs(self, found: tuple[Path, list[Program]]) -> None:
        path, installed = found
        if last := settings.get("other program", ""):
            installed = [programs.chosen_program(Path(last)), *installed]
        usual = Item(tr("The usual program"), partial(self._open_as_usual, path))
        others = [Item(program.name, partial(self._start, program, path)) for program in installed]
        choose = Item(tr("Another program…"), partial(self._choose_program, path))
        is_inside = self._window.frameGeometry().contains(QCursor.pos())
        point = QCursor.pos() if is_inside else self._window.frameGeometry().center()
        show_menu(self._window, point, [usual, None, *others, None, choose])

    def _open_as_usual(self, path: Path) -> None:
        if not programs.is_named_like_media(path):
            self._say(tr("This file's name does not end like a picture's or a video's, so it is not opened."))
        elif not external_apps.open_elsewhere(QUrl.fromLocalFile(path)):
            self._say(tr("This computer has no usual program for it."))

    def _choose_program(self, path: Path) -> None:
        start = {"darwin": "/Applications", "win32": "C:/Program Files"}.get(sys.platform, "/usr/bin")
        name, _ = QFileDialog.getOpenFileName(self._window, tr("Open with which program?"), start)
        if name and self._start(programs.chosen_program(Path(name)), path):
            settings.put("other program", name)

    def _start(self, program: Program, path: Path) -> bool:
        has_started = programs.start(program, path)
        if not has_started:
            self._say(tr("{} could not be started.", program.name))
        return has_started

    def _say_why(self, cause: str) -> None:
        self._say(unreadable_text(cause))


def _file_and_programs(record: Record) -> tuple[Path, list[Program]]:
    path = source_of(record.files)
    return path, programs.programs_for(path)


def _picture_and_file(session: Session, record: Record) -> tuple[QImage, Path | None]:
    """The file is left out for an adjusted photo, since a program that took it would paste the original."""
    image = render(session.library, record, COPIED_SIDE)
    return image, None if record.transform.is_edited else source_of(record.files)


ACTIONS = ActionSet(Sharing)
ACTIONS.add("open-with", tr("Open with…"), "Shift+O", Scope.PHOTOS, Sharing.offer_programs)
ACTIONS.add("copy", tr("Copy"), "Ctrl+C", Scope.PHOTOS, Sharing.copy)
