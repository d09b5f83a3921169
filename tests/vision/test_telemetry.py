"""The libraries that run and fetch models must be silenced before they load."""

import os
import pkgutil
import subprocess
import sys

import pytest

from photodesk import vision

# The guard ends the process before an unsilenced library loads, so that a failing test sends nothing.
GUARDED = """
import os, sys
SWITCHES = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}
def guard(event, arguments):
    if event == "import" and arguments[0] in SWITCHES and os.environ.get(SWITCHES[arguments[0]]) != "1":
        os._exit(9)
sys.addaudithook(guard)
"""


def run_guarded(program, home, **settings):
    """Run code in a process that has inherited none of the switches."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "CI"))}
    environment = {name: value for name, value in inherited.items() if name not in vision.NO_TELEMETRY}
    environment |= {"HOME": str(home), **settings}
    return subprocess.run([sys.executable, "-c", GUARDED + program], env=environment, check=False).returncode


def test_the_guard_stops_a_library_that_is_not_silenced(tmp_path):
    assert run_guarded("import onnxruntime", tmp_path) == 9


@pytest.mark.parametrize("settings", [{}, {"ORT_DISABLE_TELEMETRY": "0", "HF_HUB_DISABLE_TELEMETRY": "0"}])
def test_a_fresh_process_silences_them_and_stores_no_device_id(tmp_path, settings):
    modules = [f"photodesk.vision.{module.name}" for module in pkgutil.iter_modules(vision.__path__)]
    program = f"import {', '.join(modules)}, huggingface_hub.constants as hub"
    program += "\nassert hub.HF_HUB_DISABLE_TELEMETRY and 'onnxruntime' in sys.modules"
    assert run_guarded(program, tmp_path, **settings) == 0
    assert list(tmp_path.iterdir()) == []
