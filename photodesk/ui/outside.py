"""Handing a photo's file to another program."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from photodesk.library.pictures import present
from photodesk.library.records import Record
from photodesk.model.photo import VIDEO_SUFFIXES, Kind
from photodesk.ui.session.session import Session


def play(session: Session) -> None:
    def start(record: Record) -> None:
        if record.kind != Kind.VIDEO:
            session.said.emit("This is not a video.")
        elif not (path := present(record.files)):
            session.said.emit("The video is missing.")
        elif path.suffix.lower() not in VIDEO_SUFFIXES:  # the system goes by the name, and might run it
            session.said.emit("This video's name does not end like a video's, so no player is opened.")
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            session.said.emit("This computer has no player for it.")

    session.with_current(start)
