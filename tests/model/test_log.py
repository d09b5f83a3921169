import logging
import os
import subprocess
import sys
from pathlib import Path

import pytest

from photodesk.model import log

logger = logging.getLogger("photodesk.test")


def test_nothing_is_made_before_the_first_message(log_file):
    assert not log_file.parent.exists()
    logger.info("Read %s", Path.home() / "caf\udce9.jpg")
    assert f"INFO photodesk.test: Read ~{os.sep}caf\\udce9.jpg" in log_file.read_text()


def test_the_log_rotates_and_stays_small(log_file):
    for number in range(50):
        logger.info("Message %d %s", number, "x" * (log.MAX_BYTES // 10))
    sizes = [path.stat().st_size for path in log_file.parent.iterdir()]
    assert len(sizes) == 1 + log.OLDER_FILES
    assert max(sizes) <= log.MAX_BYTES
    assert "Message 49" in log_file.read_text()


def test_a_folder_that_cannot_be_written_costs_only_the_message(log_file, capsys):
    log_file.parent.write_text("A file is in the folder's way.")
    logger.error("Lost")
    assert capsys.readouterr() == ("", "")
    log_file.parent.unlink()
    logger.error("Kept")
    assert "Kept" in log_file.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux moves the log folder by XDG_STATE_HOME.")
def test_a_command_that_fails_unexpectedly_leaves_its_traceback_in_the_log_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("PHOTODESK_LOG")
    script = "import photodesk.cli.main as m; m._dispatch = None; from photodesk.__main__ import main; main()"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).returncode == 1
    assert log.log_file().is_relative_to(os.environ["XDG_STATE_HOME"])
    assert "TypeError" in log.log_file().read_text()
