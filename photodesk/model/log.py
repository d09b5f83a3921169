"""This module sets up the log file, which the window and the command line share.

A module writes to it through `logging.getLogger(__name__)`. Messages may name files, but never people,
captions or searches, since users attach the log to bug reports.
"""

import io
import logging
import os
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from photodesk import __version__

MAX_BYTES = 2**20
OLDER_FILES = 2


def log_file() -> Path:
    if given := os.environ.get("PHOTODESK_LOG"):
        return Path(given)
    return platformdirs.user_log_path("photodesk", appauthor=False) / "photodesk.log"


def start_logging() -> logging.Handler:
    """Send photodesk's own messages to the log file. The disk is not touched before the first message."""
    handler = _LogFile(
        log_file(),
        maxBytes=MAX_BYTES,
        backupCount=OLDER_FILES,
        encoding="utf-8",
        errors="backslashreplace",
        delay=True,
    )
    handler.setFormatter(
        logging.Formatter(f"%(asctime)s {__version__} [%(process)d] %(levelname)s %(name)s: %(message)s")
    )
    logger = logging.getLogger("photodesk")
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    return handler


def without_home(text: str) -> str:
    """Shorten the home folder to '~', because its name is often the user's own."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - Path.home() raises where there is no home.
    if not home.name:
        return text
    return text.replace(str(home), "~")


class _LogFile(RotatingFileHandler):
    """The file is open only while a message is written, so that any of several processes can rotate it."""

    def format(self, record: logging.LogRecord) -> str:
        return without_home(super().format(record))

    def emit(self, record: logging.LogRecord) -> None:
        super().emit(record)
        stream, self.stream = self.stream, None
        if stream:
            with suppress(OSError):
                stream.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A log that cannot be written must neither stop the program nor clutter its output."""

    def _open(self) -> io.TextIOWrapper:
        Path(self.baseFilename).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return super()._open()
