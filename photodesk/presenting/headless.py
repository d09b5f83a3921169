"""This module lets the command line set text, for which Qt needs an application but no screen."""

import sys

from PySide6.QtGui import QFontDatabase, QGuiApplication

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr


def prepare_painting() -> None:
    if not QGuiApplication.instance():
        # On Windows the platform without a screen has no fonts, while the usual one needs no screen.
        QGuiApplication(["photodesk", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    if not QFontDatabase.families():
        raise PhotodeskError(
            tr("This computer has no font to set the title in. Install one, such as DejaVu.")
        )
