"""This module starts the application and opens its windows."""

import gc
import locale
import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QLibraryInfo, QLocale, QObject, Qt, QTranslator
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from photodesk.library import maintenance
from photodesk.library.opening import Library, could_be_library, load_index
from photodesk.model.errors import (
    LibraryDamaged,
    LibraryInUse,
    LibraryOnNetwork,
    LibraryVanished,
    PhotodeskError,
    cause,
)
from photodesk.model.i18n import tr
from photodesk.model.resources import resource
from photodesk.model.text import shown
from photodesk.ui.controllers.adding import ask_for_folder
from photodesk.ui.controllers.restoring import RestoreSheet
from photodesk.ui.platform import garbage
from photodesk.ui.platform.crash_handler import CrashHandler
from photodesk.ui.platform.instance import Listener, hand_over
from photodesk.ui.platform.signals import closing_on_signals
from photodesk.ui.session import last_place
from photodesk.ui.style import theme
from photodesk.ui.window import MainWindow

WAIT_FOR_OTHER_SECONDS = 5  # The lock's holder may be a window that is still starting, or a short command.
OPEN_TITLE = tr("Open a library, or start one in an empty folder")
DEMO_NOTICE = tr(
    "This is a demo. The family and its photos are made up, and your changes are thrown away on exit."
)


class WindowManager:
    """The manager keeps the open windows, one for each library or demo."""

    def __init__(self) -> None:
        self.windows: list[MainWindow] = []
        self.crash_handler = CrashHandler()

    def open_library(
        self, folder: Path, paths: list[Path], opened: Library | None = None
    ) -> MainWindow | None:
        """Open a window on the library. Return None if a window that was already open took the paths."""
        deadline = time.monotonic() + WAIT_FOR_OTHER_SECONDS
        while True:
            try:
                window = self._show(opened or Library(folder, wait=0.1))
                break
            except LibraryInUse:
                if hand_over(folder, paths):
                    return None
                if time.monotonic() > deadline:
                    raise
        listener = Listener(folder, window)
        listener.launched.connect(partial(_come_forward, window))
        window.closed.connect(listener.close)
        window.application.restore_wanted.connect(
            partial(self._replace, window), Qt.ConnectionType.QueuedConnection
        )
        window.closing.connect(window.pane_layout.save)
        window.closing.connect(partial(last_place.save, window.session))
        window.imports.add(paths)
        window.maintenance.start()
        if not paths:
            last_place.restore(window.session)
        return window

    def open_or_rescue(
        self, folder: Path, paths: list[Path], opened: Library | None = None
    ) -> MainWindow | None:
        """Open the library or, if it is too damaged to open, offer its backups."""
        chosen: list[Path | None] = []
        try:
            return self.open_library(folder, paths, opened)
        except (LibraryVanished, LibraryOnNetwork) as error:
            advice = tr("{} Plug it in and start again, or choose a library now.", error)
            _tell(advice if isinstance(error, LibraryVanished) else str(error))
            if not (other := ask_for_folder(None, OPEN_TITLE, Path.home())):
                return None
            return self.open_or_rescue(_as_library(other), paths)
        except LibraryDamaged:
            RestoreSheet(folder, chosen.append, None, damaged=True).exec()
            if not chosen:
                raise
        maintenance.restore(folder, chosen[0])
        return self.open_library(folder, paths)

    def open_demo(self) -> MainWindow:
        scratch = tempfile.TemporaryDirectory(prefix="photodesk-demo-", ignore_cleanup_errors=True)
        window = self._show(Library(Path(scratch.name)))
        window.setWindowTitle(tr("Demo with a made-up family – photodesk"))
        window.imports.refusal = tr(
            "The demo is thrown away on exit, so add your photos in photodesk's own window."
        )
        window.maintenance.may_offer = window.backups.may_offer = False
        window.banners.post("demo", DEMO_NOTICE)
        # Qt holds a bound method only weakly, and the folder would go as soon as it was collected.
        window.closed.connect(lambda: scratch.cleanup())
        from photodesk.demo.building import make_demo

        window.session.jobs.start(partial(make_demo, window.session.library), window.imports.show_result)
        return window

    def _quit(self) -> None:
        if all(window.exporter.may_close() for window in self.windows):
            self.close()

    def close(self) -> None:
        for window in list(self.windows):
            window.close()

    def _replace(self, window: MainWindow, backup: Path | None) -> None:
        folder, message = window.session.library.folder, tr("The backup is restored.")
        QApplication.setQuitOnLastWindowClosed(False)
        try:
            window.session.library.backs_up_at_close = False  # One more backup could push out the chosen one.
            window.close()
            try:
                if aside := maintenance.restore(folder, backup):
                    message += tr(" The library as it was is in {}.", shown(aside))
            except (PhotodeskError, OSError) as error:
                message = cause(error)
            if reopened := self.open_or_rescue(folder, []):
                reopened.banners.post("restore", message)
        finally:
            QApplication.setQuitOnLastWindowClosed(True)
            if not self.windows:
                QApplication.quit()

    def _show(self, library: Library) -> MainWindow:
        library.background(load_index)  # The index loads while the widgets are made.
        window = MainWindow(library)
        self.windows.append(window)
        window.closed.connect(partial(self.windows.remove, window), Qt.ConnectionType.SingleShotConnection)
        window.closed.connect(window.deleteLater)
        window.application.demo_wanted.connect(self.open_demo)
        window.application.quit_wanted.connect(self._quit)
        window.application.library_wanted.connect(partial(self._open_another, window))
        self.crash_handler.happened.connect(window.show_crash)
        window.pane_layout.restore()
        window.show()
        return window

    def _open_another(self, asking: MainWindow) -> None:
        if not (folder := ask_for_folder(asking, OPEN_TITLE, asking.session.library.folder.parent)):
            return
        try:
            for window in self.windows:
                if window.session.library.folder == folder.resolve():
                    _come_forward(window, [])
                    return
            self.open_or_rescue(_as_library(folder), [])
        except PhotodeskError as error:
            asking.banners.post("library", str(error))


def _as_library(folder: Path) -> Path:
    if not could_be_library(folder):
        raise PhotodeskError(
            tr(
                "{} is no library, and is not empty. To add its photos, use File > Add a folder.",
                shown(folder),
            )
        )
    return folder.resolve()


class _DockDrops(QObject):
    """On macOS, files that are dropped on the Dock icon or sent by Open With come as events."""

    def __init__(self, manager: WindowManager, app: QApplication) -> None:
        super().__init__(app)
        self._manager = manager
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and self._manager.windows:
            _come_forward(self._manager.windows[0], [Path(event.file())])
        return False


def _come_forward(window: MainWindow, paths: list[Path]) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.raise_()
    window.activateWindow()
    window.imports.add(paths)


def start_application() -> QApplication:
    gc.freeze()  # Searching the modules for garbage would stall the window for a tenth of a second.
    app = QApplication(["photodesk"])
    garbage.collect_on_this_thread(app)
    app.setDesktopFileName("photodesk")
    app.setWindowIcon(QIcon(str(resource("icon.svg"))))
    if (qt_words := QTranslator(app)).load(
        QLocale(), "qtbase", "_", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        app.installTranslator(qt_words)
    with suppress(locale.Error):
        locale.setlocale(locale.LC_ALL, "")
    theme.follow_system(app)
    return app


def run_app(library: Path, paths: list[Path], demo: bool, opened: Library | None) -> int:
    if sys.platform == "linux" and not any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    ):
        if opened:
            opened.close()
        raise PhotodeskError(tr("There is no display to open the window on. For the commands, see --help."))
    app, manager = start_application(), WindowManager()
    manager.crash_handler.install()
    if sys.platform == "darwin":
        _DockDrops(manager, app)
    try:
        if not (
            manager.open_demo()
            if demo
            else manager.open_or_rescue(library.expanduser().resolve(), paths, opened)
        ):
            return 0
    except PhotodeskError as error:
        # Without a terminal nobody would see standard error, so the error is shown in a dialog.
        if sys.stderr is None or "GIO_LAUNCHED_DESKTOP_FILE" in os.environ:
            _tell(str(error))
        raise
    with closing_on_signals(manager.close):
        return app.exec()


def _tell(message: str) -> None:
    box = QMessageBox(QMessageBox.Icon.Warning, "photodesk", message)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.exec()
