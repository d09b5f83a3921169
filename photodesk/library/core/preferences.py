"""Preferences are choices that the window keeps in the library. They are not edits, and have no undo."""

import json
from typing import Any

from photodesk.catalog import settings
from photodesk.library.core.open_library import OpenLibrary


def preference(state: OpenLibrary, name: str, default: Any = None) -> Any:
    return settings.get(state.db, name, default)


def set_preference(state: OpenLibrary, name: str, value: Any) -> None:
    if json.dumps(settings.get(state.db, name)) != json.dumps(value):  # Any write causes a backup.
        settings.put(state.db, name, value)
