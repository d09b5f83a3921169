"""Each library has one window, so a second launch hands its paths to the first."""

import hashlib
import json
import os
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

ANSWER_MS = 5000


def _address(library: Path) -> str:
    """Return the library's address: a pipe on Windows, and elsewhere a socket in the runtime folder."""
    name = "photodesk-" + hashlib.sha256(os.fsencode(library.expanduser().resolve())).hexdigest()[:16]
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.RuntimeLocation)
    return name if os.name == "nt" or not Path(folder).is_dir() else str(Path(folder, name))


def hand_over(library: Path, paths: list[Path]) -> bool:
    """Send the paths to the window that has this library open, and return whether one took them."""
    socket = QLocalSocket()
    socket.connectToServer(_address(library))
    if not socket.waitForConnected(ANSWER_MS):
        return False
    socket.write(json.dumps(list(map(str, paths))).encode() + b"\n")
    return socket.waitForReadyRead(ANSWER_MS)


class Listener(QObject):
    launched = Signal(object)  # It carries the paths of the second launch.

    def __init__(self, library: Path, parent: QObject) -> None:
        """The caller holds the library's lock, so whatever is at the address is left from a crash."""
        super().__init__(parent)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        QLocalServer.removeServer(_address(library))
        self._server.listen(_address(library))
        self._server.newConnection.connect(self._on_connection)

    def close(self) -> None:
        self._server.close()

    def _on_connection(self) -> None:
        socket = self._server.nextPendingConnection()
        socket.readyRead.connect(lambda: self._read(socket))
        socket.disconnected.connect(socket.deleteLater)

    def _read(self, socket: QLocalSocket) -> None:
        if socket.canReadLine():
            paths = [Path(path) for path in json.loads(bytes(socket.readLine().data()))]
            socket.write(b"\n")
            socket.flush()
            self.launched.emit(paths)
