"""This public module adds photos, and looks for changes in the folders that were added."""

from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths, rescan
from photodesk.library.imports.memory_cards import copy_from_card
from photodesk.library.imports.scanning import folders_to_watch
from photodesk.library.imports.unpacking import unpack_archives
from photodesk.media.watching import Watcher
from photodesk.media.writing.archives import is_archive

__all__ = [
    "ImportReport",
    "Watcher",
    "copy_from_card",
    "folders_to_watch",
    "import_paths",
    "is_archive",
    "rescan",
    "unpack_archives",
]
