"""This module hides the photos of Takeout's Locked Folder in a format 1 library, which did not note them."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from photodesk.catalog import files, ingest, settings
from photodesk.catalog.database import Database, transaction
from photodesk.media.companions import Folder
from photodesk.media.sources import takeout
from photodesk.media.volumes import Volumes
from photodesk.model.errors import UnreadableFile

_UNREAD = "locked folder unread"  # The migration sets this.


def hide_locked_photos(db: Database) -> None:
    """Read the Takeout's JSON files once, before anything is listed. Later calls return at once."""
    if not settings.get(db, _UNREAD, False):
        return
    is_archived = ingest.locked_folder_unread(db)
    by_folder = defaultdict[Path, dict[str, int]](dict)
    for photo, file, _ in files.of_photos(db, is_archived):
        by_folder[file.path.parent][file.path.name] = photo
    volumes, locked = Volumes(), list[int]()
    for path, photos in by_folder.items():
        if folder := _listed(path, volumes):
            locked += [photo for name, photo in photos.items() if _is_locked(folder, name)]
        else:
            # The photos that are likely to be locked stay hidden until a scan can read their JSON files.
            locked += [
                photo for photo in photos.values() if is_archived[photo] or path.name == "Locked Folder"
            ]
    with transaction(db):
        ingest.hide(db, locked)
        settings.put(db, _UNREAD, False)


def _listed(path: Path, volumes: Volumes) -> Folder | None:
    with suppress(OSError):
        if volumes.answers(path):
            return Folder(path, [entry.name for entry in path.iterdir()], None)
    return None


def _is_locked(folder: Folder, name: str) -> bool:
    with suppress(OSError, UnreadableFile):  # The next scan reports a file that cannot be read.
        if (companion := takeout.Takeout().find(folder, name, ())) and companion.path:
            return takeout.is_in_locked_folder(companion.path)
    return False
