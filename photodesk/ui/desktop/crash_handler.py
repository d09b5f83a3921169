"""Errors that nobody foresaw: a calm word, and a log to copy."""

import platform
import sys
import threading
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

import platformdirs
from PySide6.QtCore import QObject, Signal

from photodesk import __version__
from photodesk.model.i18n import tr

MESSAGE = tr("Something unexpected went wrong. Your photos are untouched, and your earlier edits are saved.")
MOST_BYTES = 2**20


def log_file() -> Path:
    return platformdirs.user_log_path("photodesk", appauthor=False) / "photodesk.log"


class Mishaps(QObject):
    happened = Signal(str)  # with the log; any thread may cause it

    def install(self) -> None:
        sys.excepthook = self._report
        threading.excepthook = lambda info: self._report(
            info.exc_type, info.exc_value or Exception(), info.exc_traceback
        )

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        lines = "".join(traceback.format_exception(kind, error, trace)).replace(str(Path.home()), "~")
        log = f"{datetime.now():%Y-%m-%d %H:%M:%S} photodesk {__version__} on {platform.platform()}\n{lines}"
        if sys.stderr:
            sys.stderr.write(log)
        with suppress(OSError):
            (path := log_file()).parent.mkdir(parents=True, exist_ok=True)
            with path.open(
                "w" if path.exists() and path.stat().st_size > MOST_BYTES else "a",
                encoding="utf-8",
                errors="replace",
            ) as file:
                file.write(log)
        self.happened.emit(log)
