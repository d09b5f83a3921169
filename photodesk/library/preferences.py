"""Choices that the window keeps in the library. They are not edits, and have no undo."""

from typing import Any

from photodesk.catalog import settings
from photodesk.library.state import State


def get(state: State, name: str, default: Any = None) -> Any:
    return settings.get(state.db, name, default)


def put(state: State, name: str, value: Any) -> None:
    settings.put(state.db, name, value)
