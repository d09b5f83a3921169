"""This module finds the bundled files."""

import os
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from photodesk.model.errors import PhotodeskError, cause

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds the resources inside the package, and a checkout holds them beside it.
_FOLDER = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def resource(name: str) -> Path:
    return _FOLDER / name


def read_toml(name: str) -> dict[str, Any]:
    """Read a bundled TOML file. The user may have edited it."""
    try:
        return tomllib.loads(resource(name).read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise PhotodeskError(f"{name} cannot be read: {cause(error)}.") from error


@contextmanager
def outside_the_bundle() -> Iterator[None]:
    """Hide the bundle's libraries and Qt plugins from a program being started, which they would break."""
    bundle = getattr(sys, "_MEIPASS", None)
    ours = {
        name: paths
        for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH")
        if bundle and (paths := os.environ.get(name))
    }
    for name, paths in ours.items():
        os.environ[name] = os.pathsep.join(
            p for p in paths.split(os.pathsep) if not p.startswith(str(bundle))
        )
    try:
        yield
    finally:
        os.environ.update(ours)
