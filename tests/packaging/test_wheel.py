import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[2]


def test_the_wheel_finds_all_its_resources_outside_the_checkout(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site := tmp_path / "site")
    program = "from photodesk.model.resources import resource; print(resource(''))"
    environment = os.environ | {"PYTHONPATH": str(site)}
    found = Path(
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=tmp_path, env=environment, text=True
        ).strip()
    )
    assert found.is_relative_to(site)
    assert {file.name for file in found.iterdir()} == {file.name for file in (ROOT / "resources").iterdir()}
