"""These queries record which files are known, and which photo each of them holds."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import roots
from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.catalog.roots import FOLDER_PATH, JOIN_FOLDER, UNDER, bounds, joined
from photodesk.model.photo import FoundFile, StoredFile
from photodesk.model.text import fold, shown

_PATH = f"{FOLDER_PATH}, name"
_AT = "folder = ? AND name = ?"


class Slot(NamedTuple):
    """A slot is a file's place in the catalog: its folder's id and its name."""

    folder: int
    name: bytes


class KnownFile(NamedTuple):
    photo: int
    size: int
    stamp: str
    companion_stamp: str
    missing: bool
    digest: bytes
    shot_at: float | None


def slots(db: Database, paths: Iterable[Path], add: bool = False) -> dict[Path, Slot]:
    """Return each path's slot. Paths in unknown folders are left out, unless `add` is set."""
    find = roots.add_folder if add else roots.folder_id
    folders: dict[str, int | None] = {}
    found = {}
    for path in paths:
        parent, name = os.path.split(path)  # This is several times as fast as Path.parent.
        if parent not in folders:
            folders[parent] = find(db, path.parent)
        if folder := folders[parent]:
            found[path] = Slot(folder, os.fsencode(name))
    return found


def known_in(db: Database, folder: Path) -> dict[str, KnownFile]:
    """Return the files of this folder by path, without those of its subfolders."""
    return _known(db, "folder = ?", [roots.folder_id(db, folder)])


def known_at(db: Database, paths: Iterable[Path]) -> dict[str, KnownFile]:
    return {
        path: known for slot in slots(db, paths).values() for path, known in _known(db, _AT, slot).items()
    }


def photos_under(db: Database, path: Path) -> list[int]:
    """Return the photos at this path or below it. A path from before its root moved still works."""
    select = f"SELECT photo FROM files WHERE folder {IN_LIST}"
    for place in filter(None, (path, roots.moved_to(db, path))):
        found = [photo for (photo,) in db.execute(select, [id_list(roots.folders_under(db, place))])]
        if found := found or [known.photo for known in known_at(db, [place]).values()]:
            return found
    return []


def sample(db: Database, top: Path, count: int) -> list[tuple[Path, str]]:
    """Return the paths and stamps of a few files, from folders that are spread over this one."""
    select = f"SELECT {_PATH}, files.stamp FROM files {JOIN_FOLDER} WHERE folder = ? LIMIT ?"
    filled = f"SELECT id FROM folders WHERE id {IN_LIST} AND EXISTS (SELECT 1 FROM files WHERE folder = id)"
    folders = [folder for (folder,) in db.execute(filled, [id_list(roots.folders_under(db, top))])]
    chosen = folders[:: len(folders) // count + 1]
    rows = (row for folder in chosen for row in db.execute(select, [folder, count // len(chosen)]))
    return [(Path(joined(*parts)), stamp) for *parts, stamp in rows]


def of_photos(db: Database, photos: Iterable[int]) -> list[tuple[int, StoredFile, bool]]:
    """Return each file with its photo and whether it is missing. An original comes before its copies."""
    select = (
        f"SELECT photo, size, files.stamp, digest, missing, {_PATH} FROM files {JOIN_FOLDER}"
        f" JOIN photos ON photos.id = photo WHERE photo {IN_LIST}"
        f" ORDER BY missing, length(folded_name), {_PATH}"  # A copy has the longer name.
    )
    return [
        (photo, StoredFile(Path(joined(*parts)), size, stamp, digest), bool(missing))
        for photo, size, stamp, digest, missing, *parts in db.execute(select, [id_list(photos)])
    ]


def of_photo(db: Database, photo: int) -> list[StoredFile]:
    return [file for _, file, _ in of_photos(db, [photo])]


def by_name(db: Database, folded_names: Iterable[str]) -> list[tuple[Path, int]]:
    select = f"SELECT photo, {_PATH} FROM files {JOIN_FOLDER} WHERE folded_name {IN_LIST}"
    rows = db.execute(select, [json.dumps(list(folded_names))])
    return [(Path(joined(*parts)), photo) for photo, *parts in rows]


def place(db: Database, photo: int, slot: Slot, file: FoundFile, name: str | None = None) -> None:
    """Record the file. Search and sorting go by the `name` that it is shown under, if it has another."""
    db.execute(
        "REPLACE INTO files (folder, name, folded_name, photo, size, stamp, companion_stamp)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        [*slot, fold(name or shown(file.path.name)), photo, file.size, file.stamp, file.companion_stamp],
    )


def forget(db: Database, paths: Iterable[Path]) -> None:
    db.executemany(f"DELETE FROM files WHERE {_AT}", slots(db, paths).values())


def mark_missing(db: Database, paths: Mapping[Path, bool]) -> None:
    rows = [(paths[path], *slot) for path, slot in slots(db, paths).items()]
    db.executemany(f"UPDATE files SET missing = ? WHERE {_AT}", rows)


def mark_for_reading(db: Database, places: Iterable[Slot]) -> None:
    """Make the next scan read these files' companions again, even if their stamps are unchanged."""
    db.executemany(f"UPDATE files SET companion_stamp = 'unread' WHERE {_AT}", places)


def missing_photos(db: Database) -> list[int]:
    select = "SELECT DISTINCT photo FROM files AS lost WHERE missing"
    select += " AND NOT EXISTS (SELECT 1 FROM files WHERE photo = lost.photo AND NOT missing)"
    return [photo for (photo,) in db.execute(select)]


def removed_under(db: Database, tops: Sequence[Path]) -> int:
    """Count the photos under these paths that the user has removed from the library."""
    within, removed = set(tops), [photo for (photo,) in db.execute("SELECT photo FROM removed")]
    return len(
        {
            photo
            for photo, file, missing in of_photos(db, removed)
            if not missing and not within.isdisjoint((file.path, *file.path.parents))
        }
    )


def unreadable(db: Database) -> dict[str, str]:
    """Return the files that could not be read in full, with their stamps at that time."""
    rows = db.execute("SELECT path, stamps FROM unreadable_files")
    return {os.fsdecode(path): stamps for path, stamps in rows}


def note_unreadable(db: Database, file: FoundFile, is_unreadable: bool) -> None:
    if is_unreadable:
        db.execute("REPLACE INTO unreadable_files VALUES (?, ?)", [os.fsencode(file.path), file.stamps])
    else:
        db.execute("DELETE FROM unreadable_files WHERE path = ?", [os.fsencode(file.path)])


def folder_stamps(db: Database) -> dict[str, bytes | None]:
    """Return each folder's stamp by its path as text, which is quicker to make than a Path."""
    select = f"SELECT stamp, {roots.FOLDER_PATH} FROM folders JOIN roots ON roots.id = root"
    return {roots.joined(*parts): stamp for stamp, *parts in db.execute(select)}


def stamp_folder(db: Database, folder: Path, stamp: bytes, found: Sequence[FoundFile]) -> None:
    """Let later scans skip the folder, if the catalog has exactly these files and all were readable."""
    known = {
        path: (each.stamp, each.companion_stamp, each.missing) for path, each in known_in(db, folder).items()
    }
    failed = db.execute(f"SELECT path FROM unreadable_files WHERE {UNDER}", bounds(folder))
    same = known == {str(file.path): (file.stamp, file.companion_stamp, False) for file in found}
    if same and all(Path(os.fsdecode(path)).parent != folder for (path,) in failed):
        db.execute(
            "UPDATE folders SET stamp = ? WHERE id = ?",
            [stamp + len(found).to_bytes(4), roots.folder_id(db, folder)],
        )


def _known(db: Database, where: str, parameters: Sequence[object]) -> dict[str, KnownFile]:
    select = (
        f"SELECT {_PATH}, photo, size, files.stamp, companion_stamp, missing, digest, shot_at"
        f" FROM files {JOIN_FOLDER} JOIN photos ON photos.id = photo WHERE {where}"
    )
    return {joined(*row[:3]): KnownFile._make(row[3:]) for row in db.execute(select, parameters)}
