"""Make dist/photodesk/, which runs without Python, and an archive of it: python3 packaging/build.py

It works in photodesk's own environment, which it sets up first.
"""

import os
import platform
import shutil
import subprocess
import sys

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
    name, form = (
        DIST / f"photodesk-{platform.system()}-{platform.machine()}".lower(),
        "zip" if os.name == "nt" else "gztar",
    )
    archive = shutil.make_archive(str(name), form, DIST, bundle.name)
    size = sum(path.lstat().st_size for path in bundle.rglob("*"))
    print(f"{bundle}: {size / 1e6:.0f} MB\n{archive}: {os.path.getsize(archive) / 1e6:.0f} MB")  # noqa: PTH202


if __name__ == "__main__":
    main()
