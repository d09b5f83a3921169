"""This module stores the roots, which are the paths that the user added, and the folders in them.

Paths are stored as bytes. A folder's path is relative to its root, so that moving a root changes one row.
"""

import os
from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from pathlib import Path

from photodesk.catalog.database import Database

_SEPARATOR = os.sep.encode()
# With `bounds`, this matches a path and everything below it.
UNDER = "(path = ? OR (path > ? AND path < ?))"
# These select the two parts of a folder's path from a table that has a `folder` column.
FOLDER_PATH = "roots.path, folders.path"
JOIN_FOLDER = "JOIN folders ON folders.id = folder JOIN roots ON roots.id = root"
# These photos have no time from a camera, so their paths put them in order. That lasts even when the user
# gives a box of scans one exact time.
FILED = "(shot_at ISNULL OR taken ISNULL OR span > 0)"


class Root(StrEnum):
    FOLDER = auto()
    FILE = auto()
    CENTRAL_FILE = "address_book"  # This is an address book or a catalog, which describes photos elsewhere.
    # An anchor holds one folder that was reached by a link or by its single files. It is never scanned.
    ANCHOR = auto()


def joined(root: bytes, *below: bytes) -> str:
    """Return the absolute path, as text since a Path is slow to make."""
    rest = b"/".join(part for part in below if part).replace(b"/", _SEPARATOR)
    return os.fsdecode(root.rstrip(_SEPARATOR) + _SEPARATOR + rest if rest else root)


def bounds(path: Path) -> list[bytes]:
    """Return the parameters of UNDER for an absolute path."""
    return _bounds(os.fsencode(path), _SEPARATOR)


def listing(db: Database, *kinds: Root) -> list[Path]:
    rows = db.execute("SELECT path, kind FROM roots ORDER BY path")
    return [Path(os.fsdecode(path)) for path, kind in rows if kind in kinds]


def add(db: Database, wanted: Mapping[Path, Root]) -> None:
    """Add roots. A folder covers everything in it, so it takes over the roots that lie there."""
    for path, kind in sorted(wanted.items()):
        if kind != Root.CENTRAL_FILE and _added_folder(db, path):
            continue
        upsert = "INSERT INTO roots (path, kind) VALUES (?, ?) ON CONFLICT DO UPDATE SET kind = excluded.kind"
        [(root,)] = db.execute(f"{upsert} RETURNING id", [os.fsencode(path), kind]).fetchall()
        if kind == Root.FOLDER:
            _absorb(db, root, path)


def forget_central_file(db: Database, path: Path) -> None:
    db.execute("DELETE FROM roots WHERE path = ? AND kind = ?", [os.fsencode(path), Root.CENTRAL_FILE])


def move(db: Database, old: Path, new: Path, still_watched: Collection[Path] = ()) -> None:
    """Record that everything under the old path is now under the new one, where no file is known yet.

    The folders in `still_watched` stay roots, with no known files.
    """
    redirected = {old}
    if old in still_watched:  # Its path must go on meaning itself, so only its subfolders are redirected.
        inside = (path for path in folder_paths(db).values() if old in path.parents)
        redirected = {old / path.relative_to(old).parts[0] for path in inside}
    empty = [[folder] for folder in folders_under(db, new)]
    db.executemany("DELETE FROM baselines WHERE folder = ?", empty)
    db.executemany("DELETE FROM folders WHERE id = ?", empty)
    moved = db.execute(f"SELECT id, path FROM roots WHERE {UNDER}", bounds(old)).fetchall()
    for root, path in moved:
        target = os.fsencode(new / Path(os.fsdecode(path)).relative_to(old))
        db.execute("DELETE FROM roots WHERE path = ?", [target])
        db.execute("UPDATE roots SET path = ? WHERE id = ?", [target, root])
        _log_filed_photos(db, root)
    if holder := _added_folder(db, new):
        _absorb(db, *holder)
    for earlier, stop in db.execute("SELECT old, new FROM root_moves").fetchall():
        if (last := Path(os.fsdecode(stop))).is_relative_to(old):
            target = os.fsencode(new / last.relative_to(old))
            db.execute("UPDATE root_moves SET new = ? WHERE old = ?", [target, earlier])
    for path in redirected:
        target = os.fsencode(new / path.relative_to(old))
        db.execute("REPLACE INTO root_moves VALUES (?, ?)", [os.fsencode(path), target])
    add(db, dict.fromkeys(still_watched, Root.FOLDER))


def moved_to(db: Database, path: Path) -> Path | None:
    """Return where this path is now, if it lay in a root that has moved."""
    for old, new in db.execute("SELECT old, new FROM root_moves ORDER BY length(old) DESC"):
        if path.is_relative_to(os.fsdecode(old)):
            return Path(os.fsdecode(new)) / path.relative_to(os.fsdecode(old))
    return None


def folder_id(db: Database, folder: Path) -> int | None:
    if holder := _added_folder(db, folder):
        select, key = (
            "SELECT id FROM folders WHERE root = ? AND path = ?",
            [holder[0], _relative(folder, holder[1])],
        )
    else:
        select, key = (
            "SELECT id FROM folders WHERE root = (SELECT id FROM roots WHERE path = ?)",
            [os.fsencode(folder)],
        )
    return next((int(found) for (found,) in db.execute(select, key)), None)


def add_folder(db: Database, folder: Path) -> int:
    """Return the folder's id, which stays the same when its root moves or is taken over."""
    if known := folder_id(db, folder):
        return known
    if not (holder := _added_folder(db, folder)):
        anchor = "REPLACE INTO roots (path, kind) VALUES (?, ?) RETURNING id"
        holder = db.execute(anchor, [os.fsencode(folder), Root.ANCHOR]).fetchall()[0][0], folder
    insert = "INSERT INTO folders (root, path) VALUES (?, ?) RETURNING id"
    return int(db.execute(insert, [holder[0], _relative(folder, holder[1])]).fetchall()[0][0])


def folders_under(db: Database, top: Path) -> list[int]:
    """Return the ids of this folder and of all below it."""
    holder = _added_folder(db, top)
    if holder and holder[1] != top:
        below = _bounds(_relative(top, holder[1]), b"/")
        rows = db.execute(f"SELECT id FROM folders WHERE root = ? AND {UNDER}", [holder[0], *below])
    else:
        rows = db.execute(
            f"SELECT id FROM folders WHERE root IN (SELECT id FROM roots WHERE {UNDER})", bounds(top)
        )
    return [folder for (folder,) in rows]


def folder_paths(db: Database) -> dict[int, Path]:
    rows = db.execute(f"SELECT folders.id, {FOLDER_PATH} FROM folders JOIN roots ON roots.id = root")
    return {folder: Path(joined(*parts)) for folder, *parts in rows}


def _bounds(path: bytes, separator: bytes) -> list[bytes]:
    inside = path.rstrip(separator)
    return [path, inside + separator, inside + bytes([separator[0] + 1])]


def _relative(folder: Path, root: Path) -> bytes:
    return os.fsencode("/".join(folder.parts[len(root.parts) :]))


def _added_folder(db: Database, path: Path) -> tuple[int, Path] | None:
    """Return the id and the path of the outermost added folder that is or holds this path."""
    levels = [os.fsencode(level) for level in (path, *path.parents)]
    select = f"SELECT id, path FROM roots WHERE path IN ({', '.join('?' * len(levels))}) AND kind = ?"
    found = db.execute(f"{select} ORDER BY path LIMIT 1", [*levels, Root.FOLDER]).fetchone()
    return (found[0], Path(os.fsdecode(found[1]))) if found else None


def _log_filed_photos(db: Database, root: int) -> None:
    """Log the photos in this root whose order or date can depend on its path, which no trigger watches."""
    db.execute(
        f"""
        INSERT INTO change_log (photo)
        SELECT photo FROM files JOIN folders ON folders.id = folder JOIN corrected ON corrected.id = photo
        WHERE root = ? AND {FILED}
        """,
        [root],
    )


def _absorb(db: Database, root: int, top: Path) -> None:
    """Give this root the folders of all roots below it, and delete those roots."""
    select = f"SELECT id, path FROM roots WHERE id != ? AND kind != ? AND {UNDER}"
    for inner, path in db.execute(select, [root, Root.CENTRAL_FILE, *bounds(top)]).fetchall():
        _log_filed_photos(db, inner)
        for folder, below in db.execute("SELECT id, path FROM folders WHERE root = ?", [inner]).fetchall():
            relative = _relative(Path(joined(path, below)), top)
            db.execute("UPDATE folders SET root = ?, path = ? WHERE id = ?", [root, relative, folder])
        db.execute("DELETE FROM roots WHERE id = ?", [inner])
