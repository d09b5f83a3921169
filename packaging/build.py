"""Make dist/photodesk/, which runs without Python, and an archive of it: python3 packaging/build.py

It works in photodesk's own environment, which it sets up first.
"""

import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import start

DIST = start.ROOT / "dist"


def main() -> None:
    start.make_environment("bundle")
    if lacking := start.missing(start.FOR_QT | start.FOR_A_WINDOW):
        start.install_system_libraries(lacking)
    recipe, work = start.ROOT / "packaging" / "photodesk.spec", start.ROOT / "build"
    command = [
        start.PYTHON,
        "-m",
        "PyInstaller",
        "--noconfirm",
        "--log-level=WARN",
        f"--distpath={DIST}",
        f"--workpath={work}",
    ]
    subprocess.run(
        [*command, recipe], cwd=start.ROOT, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True
    )
    bundle = DIST / ("photodesk.app" if sys.platform == "darwin" else "photodesk")
    shutil.copy(work / "NOTICES.txt", DIST / "photodesk")
    name = DIST / f"photodesk-{platform.system()}-{platform.machine()}".lower()
    if os.name == "nt":
        archive = Path(shutil.make_archive(str(name), "zip", DIST, bundle.name))
    else:
        with tarfile.open(archive := name.with_suffix(".tar.gz"), "w:gz", compresslevel=4) as tar:
            tar.add(bundle, bundle.name)
    size = sum(path.lstat().st_size for path in bundle.rglob("*"))
    print(f"{bundle}: {size / 1e6:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
