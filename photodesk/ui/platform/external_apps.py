"""These functions hand a file or an address to another program."""

import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QUrl
from PySide6.QtGui import QDesktopServices

from photodesk.model.resources import outside_the_bundle

SELECTION = "application/x-photodesk-selection"  # By this MIME type, our panes know a drag from our grid.
FILE_MANAGER_TIMEOUT_MS = 2000


def open_elsewhere(address: QUrl) -> bool:
    with outside_the_bundle():
        return QDesktopServices.openUrl(address)


def reveal(path: Path, parent: QObject, on_failure: Callable[[], object]) -> None:
    """Show the file selected in the file manager or, where that cannot be done, open its folder."""

    def open_folder() -> None:
        if not open_elsewhere(QUrl.fromLocalFile(path.parent)):
            on_failure()

    if sys.platform == "win32":
        QProcess.startDetached("explorer", ["/select,", str(path)])
    elif sys.platform == "darwin":
        QProcess.startDetached("open", ["-R", str(path)])
    else:
        _select_over_dbus(path, parent, open_folder)


def _select_over_dbus(path: Path, parent: QObject, on_failure: Callable[[], object]) -> None:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage, QDBusPendingCallWatcher

    def finished() -> None:
        watcher.deleteLater()
        if watcher.isError():
            on_failure()

    bus = QDBusConnection.sessionBus()
    if not bus.isConnected():
        on_failure()
        return
    service = "org.freedesktop.FileManager1"
    call = QDBusMessage.createMethodCall(service, "/org/freedesktop/FileManager1", service, "ShowItems")
    call.setArguments([[path.as_uri()], ""])
    watcher = QDBusPendingCallWatcher(bus.asyncCall(call, FILE_MANAGER_TIMEOUT_MS), parent)
    watcher.finished.connect(finished)
