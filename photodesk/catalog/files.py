"""Which files are known, and where to look for more. Paths are stored as bytes."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog.database import IN_LIST, Database
from photodesk.model.photo import FoundFile
from photodesk.model.text import fold, shown

UNDER = "(path = ? OR (path > ? AND path < ?))"


_KNOWN = (
    "SELECT path, photo, stamp, companion_stamp, missing, digest, shot_at FROM files JOIN"
    " photos ON id = photo"
)


class KnownFile(NamedTuple):
    photo: int
    stamp: str
    companion_stamp: str
    missing: bool
    digest: bytes
    shot_at: float | None


class Root(StrEnum):
    FOLDER = auto()
    FILE = auto()
    ADDRESS_BOOK = auto()


def to_path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def bounds(path: Path) -> list[bytes]:
    """The parameters of UNDER, which matches this path and everything below it."""
    exact = os.fsencode(path)
    below = exact.rstrip(os.sep.encode()) + os.sep.encode()
    return [exact, below, below[:-1] + bytes([below[-1] + 1])]


def known_under(db: Database, tops: Iterable[Path]) -> dict[str, KnownFile]:
    parts = (db.execute(f"{_KNOWN} WHERE {UNDER}", bounds(top)) for top in tops)
    return {os.fsdecode(row[0]): KnownFile._make(row[1:]) for rows in parts for row in rows}


def paths_of(db: Database, photo: int) -> list[Path]:
    return [to_path(path) for (path,) in db.execute("SELECT path FROM files WHERE photo = ?", [photo])]


def place_file(db: Database, photo: int, file: FoundFile) -> None:
    path, folder = os.fsencode(file.path), os.fsencode(file.path.parent)
    db.execute("INSERT OR IGNORE INTO folders (path) VALUES (?)", [folder])
    db.execute(
        "REPLACE INTO files (path, folder, folded_name, photo, size, stamp, companion_stamp)"
        " VALUES (?, (SELECT id FROM folders WHERE path = ?), ?, ?, ?, ?, ?)",
        [path, folder, fold(shown(file.path.name)), photo, file.size, file.stamp, file.companion_stamp],
    )


def forget_files(db: Database, paths: Iterable[Path]) -> None:
    db.executemany("DELETE FROM files WHERE path = ?", [[os.fsencode(path)] for path in paths])


def mark_missing(db: Database, paths: Mapping[str, bool]) -> None:
    rows = [(missing, os.fsencode(path)) for path, missing in paths.items()]
    db.executemany("UPDATE files SET missing = ? WHERE path = ?", rows)


def missing_photos(db: Database) -> list[int]:
    select = "SELECT DISTINCT photo FROM files AS lost WHERE missing"
    select += " AND NOT EXISTS (SELECT 1 FROM files WHERE photo = lost.photo AND NOT missing)"
    return [photo for (photo,) in db.execute(select)]


def roots(db: Database) -> dict[Path, Root]:
    return {
        to_path(path): Root(kind) for path, kind in db.execute("SELECT path, kind FROM roots ORDER BY path")
    }


def add_roots(db: Database, wanted: Mapping[Path, Root]) -> None:
    """A folder stands for everything in it."""
    folders = {path for path, kind in (roots(db) | dict(wanted)).items() if kind == Root.FOLDER}
    for path, kind in wanted.items():
        if kind == Root.ADDRESS_BOOK or folders.isdisjoint(path.parents):
            db.execute(f"DELETE FROM roots WHERE kind != ? AND {UNDER}", [Root.ADDRESS_BOOK, *bounds(path)])
            db.execute("REPLACE INTO roots VALUES (?, ?)", [os.fsencode(path), kind])


def troubles(db: Database) -> dict[str, str]:
    return {os.fsdecode(path): stamps for path, stamps in db.execute("SELECT path, stamps FROM troubles")}


def note_trouble(db: Database, file: FoundFile, troubled: bool) -> None:
    if troubled:
        db.execute("REPLACE INTO troubles VALUES (?, ?)", [os.fsencode(file.path), file.stamps])
    else:
        db.execute("DELETE FROM troubles WHERE path = ?", [os.fsencode(file.path)])


def removed_under(db: Database, tops: Iterable[Path]) -> int:
    select = f"SELECT photo FROM removed CROSS JOIN files USING (photo) WHERE NOT missing AND {UNDER}"
    return len({photo for top in tops for (photo,) in db.execute(select, bounds(top))})


def by_name(db: Database, folded_names: Iterable[str]) -> list[tuple[Path, int]]:
    select = f"SELECT path, photo FROM files WHERE folded_name {IN_LIST}"
    return [(to_path(path), photo) for path, photo in db.execute(select, [json.dumps(list(folded_names))])]


def known_in(db: Database, folder: Path) -> dict[str, KnownFile]:
    """Not in its subfolders."""
    rows = db.execute(
        f"{_KNOWN} WHERE folder = (SELECT id FROM folders WHERE path = ?)", [os.fsencode(folder)]
    )
    return {os.fsdecode(row[0]): KnownFile._make(row[1:]) for row in rows}


def folder_stamps(db: Database) -> dict[Path, bytes | None]:
    return {to_path(path): stamp for path, stamp in db.execute("SELECT path, stamp FROM folders")}


def stamp_folder(db: Database, folder: Path, stamp: bytes, found: Sequence[FoundFile]) -> None:
    """Only if these are exactly its known files, just as they are known, and none has given trouble."""
    known = {
        path: (each.stamp, each.companion_stamp, each.missing) for path, each in known_in(db, folder).items()
    }
    troubled = db.execute(f"SELECT path FROM troubles WHERE {UNDER}", bounds(folder))
    same = known == {str(file.path): (file.stamp, file.companion_stamp, False) for file in found}
    if same and all(to_path(path).parent != folder for (path,) in troubled):
        db.execute(
            "UPDATE folders SET stamp = ? WHERE path = ?",
            [stamp + len(found).to_bytes(4), os.fsencode(folder)],
        )
