"""Where the bundled files are."""

import tomllib
from pathlib import Path
from typing import Any

from photodesk.model.errors import PhotodeskError, cause

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds them inside the package, a checkout beside it.
_FOLDER = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def resource(name: str) -> Path:
    return _FOLDER / name


def read_toml(name: str) -> dict[str, Any]:
    """These files are the user's to edit."""
    try:
        return tomllib.loads(resource(name).read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise PhotodeskError(f"{name} cannot be read: {cause(error)}.") from error
