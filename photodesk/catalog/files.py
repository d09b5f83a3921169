"""Which files are known, and taking in what was read from them. Paths are stored as bytes."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog.database import Database
from photodesk.model.capture import TimeSource
from photodesk.model.photo import FoundFile, Reading


class KnownFile(NamedTuple):
    photo: int
    stamp: str
    digest: bytes
    taken: float | None


def to_path(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def known(db: Database, paths: Iterable[Path]) -> dict[Path, KnownFile]:
    select = "SELECT photo, stamp, digest, taken FROM files JOIN photos ON id = photo WHERE path = ?"
    return {path: KnownFile(*row) for path in paths for row in db.execute(select, [os.fsencode(path)])}


def photo_with(db: Database, digest: bytes) -> int | None:
    return next((photo for (photo,) in db.execute("SELECT id FROM photos WHERE digest = ?", [digest])), None)


def paths_of(db: Database, photo: int) -> list[Path]:
    return [to_path(path) for (path,) in db.execute("SELECT path FROM files WHERE photo = ?", [photo])]


def add_photo(db: Database, reading: Reading) -> int:
    insert = "INSERT INTO photos (digest, width, height) VALUES (?, ?, ?) RETURNING id"
    return int(db.execute(insert, [reading.digest, reading.width, reading.height]).fetchall()[0][0])


def replace_content(db: Database, photo: int, reading: Reading) -> None:
    """The photo was edited elsewhere. Its names stay; its old boxes may no longer fit."""
    db.execute(
        "UPDATE found_names SET box_left = NULL, box_top = NULL, box_right = NULL, box_bottom = NULL"
        " WHERE photo = ? AND (SELECT abs(1.0 * width / height - ?) FROM photos WHERE id = photo) > 0.01",
        [photo, reading.width / reading.height],
    )
    db.execute(
        "UPDATE photos SET digest = ?, width = ?, height = ? WHERE id = ?",
        [reading.digest, reading.width, reading.height, photo],
    )


def inherit(db: Database, photo: int, original: int) -> None:
    """An edited copy starts with the names that its original has."""
    db.execute(
        "INSERT OR IGNORE INTO found_names (photo, person, source)"
        " SELECT ?, person, 'the unedited copy' FROM confirmed_names WHERE photo = ?",
        [photo, original],
    )


def place_file(db: Database, photo: int, file: FoundFile) -> None:
    db.execute(
        "REPLACE INTO files (path, folder, photo, size, stamp) VALUES (?, ?, ?, ?, ?)",
        [os.fsencode(file.path), os.fsencode(file.path.parent), photo, file.size, file.stamp],
    )


def forget_files(db: Database, paths: Iterable[Path]) -> None:
    db.executemany("DELETE FROM files WHERE path = ?", [[os.fsencode(path)] for path in paths])


def describe(db: Database, photo: int, reading: Reading, only_file: bool) -> None:
    """Take in the metadata. One copy of several may add to what another's sidecar said, but not erase it."""
    found = reading.metadata
    (source,) = db.execute("SELECT time_source FROM photos WHERE id = ?", [photo]).fetchone()
    if (time := found.taken) and (only_file or not source or time.source.rank <= TimeSource[source].rank):
        db.execute(
            "UPDATE photos SET taken = ?, utc_offset = ?, time_source = ? WHERE id = ?",
            [time.seconds, time.offset, time.source.name, photo],
        )
    lat, lon = found.position or (None, None)
    values = {
        "lat": lat,
        "lon": lon,
        "rating": found.rating,
        "caption": found.caption,
        "camera": found.camera,
    }
    choose = (
        "{0} = coalesce(:{0}, {0})" if only_file or reading.file.sidecars else "{0} = coalesce({0}, :{0})"
    )
    db.execute(
        f"UPDATE photos SET {', '.join(map(choose.format, values))} WHERE id = :id", values | {"id": photo}
    )
    db.executemany("INSERT OR IGNORE INTO keywords VALUES (?, ?)", [(photo, word) for word in found.keywords])
