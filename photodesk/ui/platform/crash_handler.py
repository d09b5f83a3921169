"""The crash handler logs an unexpected error, and has the window offer the log to copy."""

import logging
import platform
import sys
import threading
import traceback
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, Signal

from photodesk import __version__
from photodesk.model.i18n import tr
from photodesk.model.log import without_home

MESSAGE = tr("Something unexpected went wrong. Your photos are untouched, and your earlier edits are saved.")

logger = logging.getLogger(__name__)


class CrashHandler(QObject):
    happened = Signal(str)  # It carries the log, and any thread may emit it.

    def install(self) -> None:
        sys.excepthook = self._report
        threading.excepthook = lambda info: self._report(
            info.exc_type, info.exc_value or Exception(), info.exc_traceback
        )

    def _report(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        lines = without_home("".join(traceback.format_exception(kind, error, trace)))
        log = f"{datetime.now():%Y-%m-%d %H:%M:%S} photodesk {__version__} on {platform.platform()}\n{lines}"
        if sys.stderr:
            sys.stderr.write(log)
        logger.error("An unexpected error reached the window.", exc_info=(kind, error, trace))
        self.happened.emit(log)
