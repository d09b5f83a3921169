"""These queries read a few photos in full, and find photos by their text, folders, keywords and albums."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from photodesk.catalog import files, people
from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.arrays import Floats, Ids, Ints
from photodesk.model.capture import CaptureTime, parse_source, wall_time
from photodesk.model.change import AlbumOrKeyword
from photodesk.model.keywords import KeywordPath, path_from_stored
from photodesk.model.photo import Box, Exposure, Kind, StoredFile
from photodesk.model.text import fold
from photodesk.model.transform import UNTOUCHED, Transform


@dataclass
class Details:
    """These are one photo's stored facts. Its size and boxes are upright, but before `transform`."""

    digest: bytes
    kind: Kind
    width: int
    height: int
    orientation: int
    duration: float | None
    position_doubtful: bool
    original_name: str | None
    title: str | None
    caption: str | None
    camera: str | None
    artist: str | None
    lens: str | None
    clip_offset: int | None
    animated: bool
    transform: Transform = UNTOUCHED
    exposure: Exposure | None = None
    taken: CaptureTime | None = None  # This is as recorded, without an offset inferred from neighbours.
    files: list[StoredFile] = field(default_factory=list)
    missing: bool = True
    albums: list[str] = field(default_factory=list)
    keywords: list[KeywordPath] = field(default_factory=list)
    boxes: dict[int, Box] = field(default_factory=dict)


TEXT_END = b"\x1e"  # This is ASCII's record separator.


def details(db: Database, photos: Iterable[int]) -> dict[int, Details]:
    ids = [id_list(photos)]
    select = (
        "SELECT id, digest, kind, width, height, orientation, duration, position_doubtful,"
        f" original_name, title, caption, camera, artist, lens, clip_offset, animated,"
        f" transform, exposure, taken, time_source, utc_offset, span, is_utc"
        f" FROM corrected WHERE id {IN_LIST}"
    )
    found = {}
    for photo, digest, kind, *plain, transform, exposure, taken, source, offset, span, utc in db.execute(
        select, ids
    ):
        found[photo] = each = Details(digest, Kind(kind), *plain)
        each.transform = Transform.from_text(transform)
        each.exposure = exposure and Exposure(*json.loads(exposure))
        if source:
            time_source, organizer = parse_source(source)
            each.taken = CaptureTime(wall_time(taken), time_source, offset, span, bool(utc), organizer)
    for photo, file, missing in files.of_photos(db, found):
        found[photo].missing &= missing
        if found[photo].missing or not missing:  # A missing file is listed only if none is present.
            found[photo].files.append(file)
    for photo, album in db.execute(
        f"SELECT photo, name FROM labels WHERE kind = 'album' AND photo {IN_LIST}", ids
    ):
        found[photo].albums.append(album)
    for (photo, _), path in keyword_paths(db, found).items():
        found[photo].keywords.append(path)
    for photo, person, box in people.boxes(db, found):
        found[photo].boxes[person] = box
    return found


def digests(db: Database) -> dict[bytes, int]:
    return dict(db.execute("SELECT digest, id FROM photos"))


def by_folder(db: Database, photos: Iterable[int] | None = None) -> dict[int, Ids]:
    """Return those of these photos, or of all, that lie directly in each folder."""
    return _grouped(db, "SELECT folder, group_concat(photo) FROM files WHERE true", [], photos)


def members(db: Database, kind: AlbumOrKeyword, photos: Iterable[int] | None = None) -> dict[str, Ids]:
    """Return those of these photos, or of all, that are in each album or have each stored keyword path."""
    if kind == AlbumOrKeyword.KEYWORD:
        return _grouped(db, "SELECT path, group_concat(photo) FROM keyword_paths WHERE true", [], photos)
    return _grouped(db, "SELECT name, group_concat(photo) FROM labels WHERE kind = ?", [kind], photos)


def keyword_paths(db: Database, photos: Iterable[int]) -> dict[tuple[int, str], KeywordPath]:
    """Return the path of each of these photos' keywords, by the photo and the word."""
    rows = db.execute(f"SELECT photo, name, path FROM keyword_paths WHERE photo {IN_LIST}", [id_list(photos)])
    return {(photo, name): path_from_stored(path) for photo, name, path in rows}


def _grouped(db: Database, select: str, values: list[str], photos: Iterable[int] | None) -> dict[Any, Ids]:
    if photos is not None:
        select, values = f"{select} AND photo {IN_LIST}", [*values, id_list(photos)]
    return {
        key: np.array(ids.split(","), np.uint32) for key, ids in db.execute(f"{select} GROUP BY 1", values)
    }


def searchable_texts(db: Database, among: range) -> tuple[Ids, bytes]:
    """Return these photos' captions, titles and file names, each folded and ended by TEXT_END, and their ids.

    SQLite joins them many times faster than Python could fetch them.
    """
    typed = """
        SELECT id AS photo, caption AS text FROM photos
            WHERE caption NOTNULL AND id NOT IN (SELECT photo FROM captions)
        UNION ALL SELECT photo, caption FROM captions
        UNION ALL SELECT id, title FROM photos WHERE title NOTNULL AND id NOT IN (SELECT photo FROM titles)
        UNION ALL SELECT photo, title FROM titles
    """
    names = "SELECT photo, folded_name AS text FROM files"
    select = """
        SELECT group_concat(photo), group_concat(replace(text, :end, ' ') || :end, '') FROM ({})
        WHERE photo >= :start AND photo < :stop
    """
    end = TEXT_END.decode()
    values = {"end": end, "start": among.start, "stop": among.stop}
    found = [db.execute(select.format(each), values).fetchone() for each in (typed, names)]
    photos = np.fromstring(",".join(ids for ids, _ in found if ids), np.uint32, sep=",")
    folded = end.join(map(fold, (found[0][1] or "").split(end)))  # One accent would slow a single long text.
    return photos, (folded + (found[1][1] or "")).encode()


def perceptual_hashes(db: Database) -> tuple[Ids, Ints]:
    rows = db.execute("SELECT id, perceptual_hash FROM photos WHERE perceptual_hash NOTNULL").fetchall()
    ids, bits = np.array(rows, np.int64).reshape(-1, 2).T
    return ids.astype(np.uint32), bits


def with_copies(db: Database) -> list[int]:
    """Return the photos that are present as more than one identical file."""
    select = "SELECT photo FROM files WHERE NOT missing GROUP BY photo HAVING count(*) > 1"
    return [photo for (photo,) in db.execute(select)]


def exposures(db: Database, photos: Iterable[int]) -> Floats:
    """Return a row for each photo that has camera settings: its id, and then the fields of Exposure."""
    parts = ", ".join(f"json_extract(exposure, '$[{at}]')" for at in range(len(Exposure._fields)))
    select = f"SELECT id, {parts} FROM photos WHERE exposure NOTNULL AND id {IN_LIST}"
    return np.array(db.execute(select, [id_list(photos)]).fetchall(), float).reshape(
        -1, 1 + len(Exposure._fields)
    )


def by_text(db: Database, column: Literal["artist", "caption"], photos: Iterable[int]) -> dict[str, Ids]:
    """Group these photos by their artist, or by their caption."""
    select = (
        f"SELECT {column}, group_concat(id) FROM corrected WHERE id {IN_LIST} AND {column} NOTNULL GROUP BY 1"
    )
    return {text: np.array(ids.split(","), np.uint32) for text, ids in db.execute(select, [id_list(photos)])}


def reactions(db: Database) -> list[tuple[int, str, int]]:
    """Return rows of a photo, someone who liked it or commented on it, and how often they did."""
    return db.execute("SELECT photo, name, likes + comments FROM all_reactions").fetchall()


def highest_id(db: Database) -> int:
    """Return about the number of photos, without the time that counting them takes."""
    return int(db.execute("SELECT ifnull(max(id), 0) FROM photos").fetchone()[0])


def count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM photos").fetchone()[0])
