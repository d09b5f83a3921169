"""This public module adds photos, and looks for changes in the folders that were added."""

from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.importing import import_paths, rescan
from photodesk.library.imports.leaving import copy_out, packages
from photodesk.library.imports.memory_cards import copy_from_card
from photodesk.library.imports.scanning import folders_to_watch
from photodesk.library.imports.unpacking import unpack_archives
from photodesk.media.sources.registry import catalog_title, usual_catalogs
from photodesk.media.stores import has_package_name
from photodesk.media.watching import Watcher
from photodesk.media.writing.archives import is_archive

__all__ = [
    "ImportReport",
    "Watcher",
    "catalog_title",
    "copy_from_card",
    "copy_out",
    "folders_to_watch",
    "has_package_name",
    "import_paths",
    "is_archive",
    "packages",
    "rescan",
    "unpack_archives",
    "usual_catalogs",
]
