"""Folders that belong to the system or to another program: bins, snapshots, previews and packages.

A walk passes over them, and nothing in them is ever written or trashed.
"""

import os
import re
from pathlib import Path

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.text import shown

_BINS = r"[$]recycle\.bin|recycler|recycled|[#@]recycle|\.recycle(bin)?|\.@?trash(es|-\d+)?|\.dtrash"
_BINS += r"|network trash folder|lost\+found|found\.\d{3}"
_SNAPSHOTS = r"[#@~.]snapshots?|@recently-snapshot|@gmt-.*|\.zfs|\.stversions|backups\.backupdb"
_SNAPSHOTS += r"|\.timemachine|filehistory|\.picasaoriginals"
_SYSTEM = r"@eadir|\.?@__thumb|system volume information|__macosx|\.appledouble|\.thumbnails|ipod photo cache"
_PACKAGES = r".*\.(photoslibrary|photolibrary|aplibrary|migratedphotolibrary|migratedaplibrary|cocatalog"
_PACKAGES += r"|imovielibrary|fcpbundle|theater|lrlibrary)"
_PREVIEWS = r".*\.(lrdata|lrcat-data|app|sparsebundle|backupbundle)"
_STORE = re.compile("|".join((_BINS, _SNAPSHOTS, _SYSTEM, _PACKAGES, _PREVIEWS)), re.IGNORECASE | re.DOTALL)
_PACKAGE = re.compile(_PACKAGES, re.IGNORECASE | re.DOTALL)
# These names are too plain to go by alone, so each comes with the folder that holds it.
_NESTED = {("captureone", "cache"), ("captureone", "trash"), ("share", "trash"), ("timeshift", "snapshots")}


def is_store(folder: Path) -> bool:
    return bool(_STORE.fullmatch(folder.name)) or (folder.parent.name.lower(), folder.name.lower()) in _NESTED


def is_package(folder: Path) -> bool:
    """Whether it is another program's library, which holds originals that the user may look for here."""
    return bool(_PACKAGE.fullmatch(folder.name))


def store_around(path: Path) -> Path | None:
    """The store that is or holds this path, also by way of a link."""
    for place in dict.fromkeys((path, Path(os.path.realpath(path)))):
        if store := next(filter(is_store, (place, *place.parents)), None):
            return store
    return None


def refuse_inside(folder: Path) -> None:
    """For a folder that the user has chosen to write into."""
    if store := store_around(folder):
        raise PhotodeskError(
            tr("{} belongs to the system or to another program. Choose a folder outside it.", shown(store))
        )
