"""This public module has the library's folder, the `Library` object and the notices that it sends."""

from photodesk.library.core.folders import config_folder, could_be_library, default_folder, make_default
from photodesk.library.core.library import Library
from photodesk.library.core.notices import Damaged, Edited, Notice, Reloaded
from photodesk.library.core.preferences import preference, set_preference
from photodesk.library.queries.head_start import load_index, open_if_large, warm_up

__all__ = [
    "Damaged",
    "Edited",
    "Library",
    "Notice",
    "Reloaded",
    "config_folder",
    "could_be_library",
    "default_folder",
    "load_index",
    "make_default",
    "open_if_large",
    "preference",
    "set_preference",
    "warm_up",
]
