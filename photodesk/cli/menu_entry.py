"""This module installs the entry in a Linux desktop's menu, which also shows under "Open with"."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from photodesk.model.errors import PhotodeskError
from photodesk.model.resources import outside_the_bundle, resource

_KINDS = "jpeg png heic heif avif webp tiff gif x-dcraw"


def _files() -> tuple[Path, Path]:
    data = platformdirs.user_data_path()
    return data / "applications" / "photodesk.desktop", data / "icons/hicolor/scalable/apps/photodesk.svg"


def entry(program: Sequence[str]) -> str:
    """Return the desktop file.

    The command is quoted as the Desktop Entry Specification asks, at two levels.
    """
    quoted = (
        re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n")
        for word in program
    )
    fields = {
        "Type": "Application",
        "Name": "photodesk",
        "GenericName": "Photo organizer",
        "Comment": "Name the people in your photos, and find the best ones",
        "Exec": " ".join(f'"{word}"' for word in quoted) + " %F",
        "Icon": "photodesk",
        "Categories": "Graphics;Photography;",
        "MimeType": "".join(f"image/{kind};" for kind in _KINDS.split()),
        "StartupWMClass": "photodesk",
    }
    return "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in fields.items())


def install() -> Path:
    if sys.platform != "linux":
        raise PhotodeskError("On this system, drag photodesk to the Dock or pin it to the Start menu.")
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "photodesk"]
    for path, content in zip(
        _files(), (os.fsencode(entry(program)), resource("icon.svg").read_bytes()), strict=True
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    _refresh()
    return _files()[0]


def uninstall() -> None:
    for path in _files():
        path.unlink(missing_ok=True)
    _refresh()


def _refresh() -> None:
    if updater := shutil.which("update-desktop-database"):
        with outside_the_bundle():
            subprocess.run([updater, _files()[0].parent], check=False, capture_output=True)
