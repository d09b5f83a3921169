"""Reading photos: all of them as columns, or a few in full."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.catalog.files import to_path
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import TimeSource
from photodesk.model.photo import Box, StoredFile


class Columns(NamedTuple):
    ids: Ints
    taken: Floats
    offset: Floats
    lat: Floats
    lon: Floats
    aspect: Floats


class Marks(NamedTuple):
    ids: Ints
    rating: Ints
    done: Mask


@dataclass
class Details:
    digest: bytes
    width: int
    height: int
    time_source: TimeSource | None
    caption: str | None
    camera: str | None
    files: list[StoredFile] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    boxes: dict[int, Box] = field(default_factory=dict)


def columns(db: Database) -> Columns:
    rows = db.execute("SELECT id, taken, utc_offset, lat, lon, 1.0 * width / height FROM photos").fetchall()
    ids, *rest = np.array(rows, float).reshape(-1, 6).T
    return Columns(ids.astype(np.int64), *rest)


def marks(db: Database, photos: Iterable[int] | None = None) -> Marks:
    """The rating and the done mark of these photos, or of all that have either."""
    select = (
        "SELECT id, coalesce(stars, rating, 0) AS shown, done.photo IS NOT NULL AS settled FROM photos"
        " LEFT JOIN ratings ON ratings.photo = id LEFT JOIN done ON done.photo = id WHERE "
    )
    if photos is None:
        rows = db.execute(select + "shown OR settled")
    else:
        rows = db.execute(f"{select} id {IN_LIST}", [id_list(photos)])
    ids, rating, done = np.array(rows.fetchall(), np.int64).reshape(-1, 3).T
    return Marks(ids, rating, done > 0)


def details(db: Database, photos: Iterable[int]) -> dict[int, Details]:
    ids = [id_list(photos)]
    select = f"SELECT id, digest, width, height, time_source, caption, camera FROM photos WHERE id {IN_LIST}"
    found = {
        photo: Details(digest, width, height, source and TimeSource[source], caption, camera)
        for photo, digest, width, height, source, caption, camera in db.execute(select, ids)
    }
    for photo, path, size in db.execute(
        f"SELECT photo, path, size FROM files WHERE photo {IN_LIST} ORDER BY path", ids
    ):
        found[photo].files.append(StoredFile(to_path(path), size))
    for photo, keyword in db.execute(f"SELECT photo, keyword FROM keywords WHERE photo {IN_LIST}", ids):
        found[photo].keywords.append(keyword)
    select = "SELECT photo, person, box_left, box_top, box_right, box_bottom FROM found_names"
    for photo, person, *edges in db.execute(f"{select} WHERE box_left NOTNULL AND photo {IN_LIST}", ids):
        found[photo].boxes[person] = Box(*edges)
    return found


def digests(db: Database) -> dict[bytes, int]:
    return dict(db.execute("SELECT digest, id FROM photos"))


def folders(db: Database) -> dict[Path, Ints]:
    """The photos that lie directly in each folder."""
    rows = db.execute("SELECT folder, group_concat(photo) FROM files GROUP BY folder")
    return {to_path(folder): np.array(ids.split(","), np.int64) for folder, ids in rows}


def under(db: Database, path: Path) -> list[int]:
    """The photos at this path, or anywhere below it."""
    exact = os.fsencode(path)
    below = exact.rstrip(os.sep.encode()) + os.sep.encode()
    beyond = below[:-1] + bytes([below[-1] + 1])
    select = "SELECT photo FROM files WHERE path = ? OR (path > ? AND path < ?)"
    return [photo for (photo,) in db.execute(select, [exact, below, beyond])]


def mentioning(db: Database, folded: str) -> list[int]:
    """The photos with this text in a caption, a keyword or a file's name."""
    select = """
        SELECT id FROM photos WHERE caption NOTNULL AND instr(fold(caption), :text)
        UNION SELECT photo FROM keywords WHERE instr(fold(keyword), :text)
        UNION SELECT photo FROM files WHERE instr(fold(substr(path, length(folder) + 2)), :text)
    """
    return [photo for (photo,) in db.execute(select, {"text": folded})]
