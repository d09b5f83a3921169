"""A store is a folder that belongs to the system or to another program.

Bins, snapshots, previews and packages are stores. A scan passes over them, and nothing in them is ever
written or trashed.
"""

import os
import re
from pathlib import Path

from photodesk.media import disk
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.text import shown

_BINS = r"[$]recycle\.bin|recycler|recycled|[#@]recycle|\.recycle(bin)?|\.@?trash(es|-\d+)?|\.dtrash"
_BINS += r"|network trash folder|lost\+found|found\.\d{3}"
_SNAPSHOTS = r"[#@~.]snapshots?|@recently-snapshot|@gmt-.*|\.zfs|\.stversions|backups\.backupdb"
_SNAPSHOTS += r"|\.timemachine|filehistory|\.picasaoriginals"
_SYSTEM = r"@eadir|\.?@__thumb|system volume information|__macosx|\.appledouble|\.thumbnails|ipod photo cache"
_PACKAGES = r".*\.(photoslibrary|photolibrary|aplibrary|migratedphotolibrary|migratedaplibrary|cocatalog"
_PACKAGES += r"|imovielibrary|fcpbundle|theater|lrlibrary)|iphoto library( \d+)?"
_PREVIEWS = r".*\.(lrdata|lrcat-data|app|sparsebundle|backupbundle)"
_STORE = re.compile("|".join((_BINS, _SNAPSHOTS, _SYSTEM, _PACKAGES, _PREVIEWS)), re.IGNORECASE | re.DOTALL)
_PACKAGE = re.compile(_PACKAGES, re.IGNORECASE | re.DOTALL)
_SYSTEM_CACHE = re.compile(_SYSTEM, re.IGNORECASE)
# These names are too plain to go by alone, so each comes with the folder that holds it.
_NESTED = {("captureone", "cache"), ("captureone", "trash"), ("share", "trash"), ("timeshift", "snapshots")}
# An old iPhoto library has no extension and may have any name, so it is known by these files in it.
_IPHOTO_FILES = ("Library.iPhoto", "AlbumData.xml")
_IPHOTO_PART = re.compile(r"(Originals|Modified|Masters|Previews|Thumbnails|Data)(\.noindex)?|\d{4}")


def is_store(folder: Path) -> bool:
    """Return whether this is a store.

    Only the name counts, so it is safe to ask about a share that is down.
    """
    return bool(_STORE.fullmatch(folder.name)) or (folder.parent.name.lower(), folder.name.lower()) in _NESTED


def is_system_cache(folder: Path) -> bool:
    """Return whether it holds only what a system makes again, unlike a bin or a snapshot."""
    return bool(_SYSTEM_CACHE.fullmatch(folder.name))


def has_package_name(folder: Path) -> bool:
    return bool(_PACKAGE.fullmatch(folder.name))


def is_package(folder: Path) -> bool:
    """Return whether it is another program's library, which holds originals that the user may look for."""
    if has_package_name(folder) or _is_iphoto_library(folder):
        return True
    # A scan does not ask about the folder at which it starts, so the parts of the library must tell too.
    return bool(_IPHOTO_PART.fullmatch(folder.name)) and _is_iphoto_library(folder.parent)


def store_around(path: Path) -> Path | None:
    """Return the store that is or holds this path, also by way of a link."""
    for place in dict.fromkeys((path, Path(os.path.realpath(path)))):
        for folder in (place, *place.parents):
            if is_store(folder) or _is_iphoto_library(folder):
                return folder
    return None


def refuse_inside(folder: Path) -> None:
    """Raise PhotodeskError if a folder that the user chose to write into lies in a store."""
    if store := store_around(folder):
        raise PhotodeskError(
            tr("{} belongs to the system or to another program. Choose a folder outside it.", shown(store))
        )


def _is_iphoto_library(folder: Path) -> bool:
    return any(disk.exists(folder / name) for name in _IPHOTO_FILES)
