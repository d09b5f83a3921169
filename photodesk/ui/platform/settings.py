"""These settings belong to the user and this computer, and not to one library."""

from typing import TypeVar

from PySide6.QtCore import QSettings

from photodesk.library.opening import config_folder

T = TypeVar("T")


def _settings() -> QSettings:
    return QSettings(str(config_folder() / "window.ini"), QSettings.Format.IniFormat)


def get(name: str, default: T) -> T:
    value = _settings().value(name, default, type(default))
    return value if isinstance(value, type(default)) else default


def put(name: str, value: object) -> None:
    _settings().setValue(name, value)
