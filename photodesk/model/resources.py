"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds them inside the package, a checkout beside it.
_FOLDER = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"


def resource(name: str) -> Path:
    return _FOLDER / name
