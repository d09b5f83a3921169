"""Handing a photo's file to another program."""

import sys
from pathlib import Path

from PySide6.QtCore import QMimeData, QProcess, QUrl
from PySide6.QtGui import QDesktopServices

from photodesk.library.browsing import Record, present, records
from photodesk.model.i18n import tr
from photodesk.model.photo import VIDEO_SUFFIXES, Kind
from photodesk.model.resources import outside_the_bundle
from photodesk.ui.session.session import Session

SELECTION = "application/x-photodesk-selection"
MOST_DRAGGED = 5000


def open_elsewhere(address: QUrl) -> bool:
    with outside_the_bundle():
        return QDesktopServices.openUrl(address)


def play(session: Session) -> None:
    def start(record: Record) -> None:
        if record.kind != Kind.VIDEO:
            session.status_message.emit(tr("This is not a video."))
        elif not (path := present(record.files)):
            session.status_message.emit(tr("The video is missing."))
        elif path.suffix.lower() not in VIDEO_SUFFIXES:  # the system goes by the name, and might run it
            session.status_message.emit(
                tr("This video's name does not end like a video's, so no player is opened.")
            )
        elif not open_elsewhere(QUrl.fromLocalFile(path)):
            session.status_message.emit(tr("This computer has no player for it."))

    session.with_current(start)


def reveal(session: Session) -> None:
    def show(record: Record) -> None:
        if not (path := present(record.files)):
            session.status_message.emit(tr("The file is missing."))
        elif sys.platform == "win32":
            QProcess.startDetached("explorer", ["/select,", str(path)])
        elif sys.platform == "darwin":
            QProcess.startDetached("open", ["-R", str(path)])
        elif not _select_in_file_manager(path) and not open_elsewhere(QUrl.fromLocalFile(path.parent)):
            session.status_message.emit(tr("This computer has no file manager."))

    session.with_current(show)


def _select_in_file_manager(path: Path) -> bool:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage

    service = "org.freedesktop.FileManager1"
    call = QDBusMessage.createMethodCall(service, "/org/freedesktop/FileManager1", service, "ShowItems")
    call.setArguments([[path.as_uri()], ""])
    return (
        QDBusConnection.sessionBus().call(call, timeout=2000).type() == QDBusMessage.MessageType.ReplyMessage
    )


def drag_data(session: Session) -> QMimeData:
    """The selected files for other programs, with a mark by which our own panes know them."""
    data, photos = QMimeData(), session.selection.ids
    data.setData(SELECTION, b"")
    if len(photos) <= MOST_DRAGGED:
        found = session.library.call(records, photos)
        paths = (present(record.files) for record in found if not record.missing)
        data.setUrls([QUrl.fromLocalFile(path) for path in paths if path])
    return data
