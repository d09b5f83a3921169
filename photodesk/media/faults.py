"""When reading a file raises an error, this module tells a damaged file from a bug in photodesk."""

import logging
import traceback
from pathlib import Path

from photodesk.model.errors import InternalError, PhotodeskError, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Fault, Problem

logger = logging.getLogger(__name__)

# These packages parse users' files and models. On damaged input they raise errors of any class.
_PARSERS = frozenset(
    {
        "PIL",
        "pillow_heif",
        "pillow_jxl",
        "rawpy",
        "av",
        "lxml",
        "piexif",
        "cv2",
        "onnxruntime",
        "google",  # This is protobuf.
        "sentencepiece",
    }
)


def explain(error: Exception, task: str) -> PhotodeskError | OSError:
    """Return an error that the user can read. A fault's traceback goes to the log, with the task."""
    if isinstance(error, PhotodeskError | OSError):
        return error
    if _is_caused_by_input(error):
        return PhotodeskError(cause(error))
    logger.error("There was a fault in %s.", task, exc_info=error)
    return InternalError(
        tr("photodesk itself had a fault ({}); its log has the details", type(error).__name__)
    )


def problem_with(path: Path, error: Exception, prefix: str = "") -> Problem:
    """Turn an error from reading this file into a line for the report."""
    explained = explain(error, f"reading {path}")
    kind = Fault if isinstance(explained, InternalError) else Problem
    return kind(path, prefix + cause(explained))


def _is_caused_by_input(error: Exception) -> bool:
    """Return whether the file is to blame.

    It is if a parser defines the error's class, or raised the error after photodesk last had control.
    """
    if isinstance(error, ImportError | NameError):
        return False
    if isinstance(error, MemoryError | RecursionError) or _package(type(error).__module__) in _PARSERS:
        return True
    for frame, _ in reversed(list(traceback.walk_tb(error.__traceback__))):
        package = _package(frame.f_globals.get("__name__", ""))
        if package in _PARSERS:
            return True
        if package == "photodesk":
            break
    return False


def _package(module: str) -> str:
    return module.partition(".")[0]
