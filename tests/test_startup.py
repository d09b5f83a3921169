"""Everyday use must not load the experiments or the demo. Each test needs a fresh interpreter to see that."""

import subprocess
import sys

LIST_PHOTOS = """
from photodesk.__main__ import main

sys.argv[1:] = ["--library", sys.argv[1], "list"]
main()
"""

BUILD_WINDOW = """
from pathlib import Path

import photodesk.cli.main
from photodesk.ui.app import WindowManager, start_application

application = start_application()
manager = WindowManager()
window = manager.open_library(Path(sys.argv[1]), [])
while not window.session.idle:
    application.processEvents()
manager.close()
"""


def modules_loaded_by(script, library):
    """Run the script, and return the name of every module that is loaded when it ends."""
    report = "import atexit, sys\natexit.register(lambda: print(*sys.modules))\n"
    command = [sys.executable, "-c", report + script, library]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    assert finished.returncode == 0, finished.stderr
    return set(finished.stdout.split())


def test_listing_photos_loads_neither_qt_nor_the_lab_nor_the_demo(tmp_path):
    loaded = modules_loaded_by(LIST_PHOTOS, tmp_path / "library")
    assert "photodesk.cli.commands.names" in loaded
    assert not loaded & {"PySide6", "photodesk.lab", "photodesk.demo"}


def test_the_window_loads_neither_the_lab_nor_the_demo(tmp_path):
    loaded = modules_loaded_by(BUILD_WINDOW, tmp_path / "library")
    assert "photodesk.ui.window" in loaded
    assert not loaded & {"photodesk.lab", "photodesk.demo"}
