import logging
import multiprocessing
import os
import sys
import threading

import pytest
from hypothesis import settings

from photodesk.library.analysis import models
from photodesk.library.core.library import Library
from photodesk.media.decoding import processes
from photodesk.model.log import start_logging

# As in __main__, numpy's idle threads must not spin. The test workers and the decoders inherit this.
os.environ["OPENBLAS_THREAD_TIMEOUT"] = "4"
os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ.pop("PHOTODESK_MODELS", None)
os.environ["PHOTODESK_LOG"] = os.devnull  # No test may write to the user's log.
os.environ["PHOTODESK_TILES"] = "file:///nowhere"  # No test may reach the real provider.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
if sys.platform == "linux":
    # Hundreds of tests start decoders. Forked from a server that has the reader loaded, they start at once.
    processes.context = multiprocessing.get_context("forkserver")
    processes.context.set_forkserver_preload([processes.__name__, "photodesk.media.reader"])


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "library") as opened:
        yield opened
    assert "library" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture
def folder(tmp_path):
    """A test keeps its photos in this folder."""
    (tmp_path / "photos").mkdir()
    return tmp_path / "photos"


@pytest.fixture
def log_file(tmp_path, monkeypatch):
    """Logging is switched on for this test, into a file of its own."""
    path = tmp_path / "log" / "photodesk.log"
    monkeypatch.setenv("PHOTODESK_LOG", str(path))
    handler = start_logging()
    yield path
    logging.getLogger("photodesk").removeHandler(handler)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """No test may see or change the user's models and preferences."""
    store = tmp_path_factory.mktemp("models")
    monkeypatch.setattr(models, "store", lambda: store)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME"):
        monkeypatch.setenv(name, str(store / name))
