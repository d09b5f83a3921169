"""This module stores what was read from a file."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from photodesk.catalog import album_places
from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.capture import CaptureTime, parse_source, wall_time
from photodesk.model.change import AlbumOrKeyword
from photodesk.model.claims import MARKS
from photodesk.model.keywords import KeywordPath, path_from_stored, stored_path
from photodesk.model.photo import Metadata, Position, Reading

_CONTENT = ("digest", "kind", "width", "height", "orientation", "duration", "shot_at", "unfilled")
_COLUMNS, _PLACEHOLDERS = ", ".join(_CONTENT), ", ".join("?" * len(_CONTENT))
_COLUMNS_OF = {
    "time": ["taken", "utc_offset", "time_span", "time_is_utc", "time_source"],
    "position": ["lat", "lon", "position_doubtful"],
}


class Content(NamedTuple):
    """These facts about a photo's bytes tell whether new bytes are an edit of it."""

    width: int
    height: int
    orientation: int
    unfilled: int


def photo_with(db: Database, digest: bytes) -> int | None:
    return next((photo for (photo,) in db.execute("SELECT id FROM photos WHERE digest = ?", [digest])), None)


def photos_with(db: Database, digests: Iterable[bytes]) -> dict[bytes, int]:
    return {digest: photo for digest in digests if (photo := photo_with(db, digest))}


def photos_that_had(db: Database, digest: bytes) -> set[int]:
    """Return the photos that have this content, or had it before an edit."""
    select = (
        "SELECT id FROM photos WHERE digest = ?1 UNION SELECT photo FROM former_digests WHERE digest = ?1"
    )
    return {photo for (photo,) in db.execute(select, [digest])}


def shots_within(db: Database, time: float, seconds: float) -> int:
    """Count the photos that were taken less than this many seconds from that time."""
    select = "SELECT count(*) FROM photos WHERE shot_at > ? AND shot_at < ?"
    return int(db.execute(select, [time - seconds, time + seconds]).fetchone()[0])


def content_of(db: Database, photo: int) -> Content:
    return Content(
        *db.execute(f"SELECT {', '.join(Content._fields)} FROM photos WHERE id = ?", [photo]).fetchone()
    )


def add_photo(db: Database, reading: Reading) -> int:
    insert = f"INSERT INTO photos ({_COLUMNS}) VALUES ({_PLACEHOLDERS}) RETURNING id"
    return int(db.execute(insert, [getattr(reading, column) for column in _CONTENT]).fetchall()[0][0])


def replace_content(db: Database, photo: int, reading: Reading) -> None:
    """Give the photo the content that an outside edit made. It keeps its id."""
    _note_former_digests(db, photo, photo)
    db.execute(
        f"UPDATE photos SET ({_COLUMNS}, perceptual_hash) = ({_PLACEHOLDERS}, NULL) WHERE id = ?",
        [*(getattr(reading, column) for column in _CONTENT), photo],
    )


def forget_perceptual_hash(db: Database, photo: int) -> None:
    db.execute("UPDATE photos SET perceptual_hash = NULL WHERE id = ?", [photo])


def without_perceptual_hash(db: Database) -> list[int]:
    return [photo for (photo,) in db.execute("SELECT id FROM photos WHERE perceptual_hash IS NULL")]


def set_perceptual_hashes(db: Database, by_digest: dict[bytes, int]) -> None:
    db.executemany(
        "UPDATE photos SET perceptual_hash = ? WHERE digest = ?",
        [(bits, digest) for digest, bits in by_digest.items()],
    )


def inherit(db: Database, photo: int, original: int) -> None:
    """Give an edited copy all that files said of its original."""
    _note_former_digests(db, photo, original)
    for table in ("found_names", "found_labels", "found_reactions", "written_values"):
        columns = [
            name for (name,) in db.execute("SELECT name FROM pragma_table_info(?) ORDER BY cid", [table])
        ]
        select = f"SELECT {', '.join(['?', *columns[1:]])} FROM {table} WHERE photo = ?"
        db.execute(f"INSERT OR IGNORE INTO {table} {select}", [photo, original])


def add_memberships(
    db: Database, photo: int, kind: AlbumOrKeyword, names: dict[str, int | None]
) -> list[str]:
    """Store keywords and albums, and return the new ones.

    Each comes with the person whose name it only repeats, if there is one.
    """
    insert = "INSERT OR IGNORE INTO found_labels (photo, kind, name, repeats) VALUES (?, ?, ?, ?)"
    return [
        name for name, person in names.items() if db.execute(insert, [photo, kind, name, person]).rowcount
    ]


def keywords_of(db: Database, photo: int) -> set[str]:
    select = "SELECT name FROM labels WHERE photo = ? AND kind = ?"
    return {name for (name,) in db.execute(select, [photo, AlbumOrKeyword.KEYWORD])}


def found_keywords(db: Database, photos: Iterable[int]) -> dict[tuple[int, str], KeywordPath]:
    """Return the path that files give to each photo's word, including those that the user overruled."""
    select = f"SELECT photo, name, parents FROM found_labels WHERE kind = ? AND photo {IN_LIST}"
    rows = db.execute(select, [AlbumOrKeyword.KEYWORD, id_list(photos)])
    return {(photo, name): (*path_from_stored(parents), name) for photo, name, parents in rows}


def place_found_keywords(db: Database, photo: int, paths: Iterable[KeywordPath]) -> None:
    """Store where the files put these keywords. Where the user has moved one, a sidecar only echoes that."""
    db.executemany(
        "UPDATE found_labels SET parents = ?3 WHERE photo = ?1 AND kind = 'keyword' AND name = ?2"
        " AND NOT EXISTS (SELECT 1 FROM keyword_places WHERE photo = ?1 AND name = ?2)"
        " AND NOT EXISTS (SELECT 1 FROM written_values WHERE photo = ?1 AND field = 'keyword path'"
        " AND json_extract(value, '$[#-1]') = ?2)",
        [(photo, path[-1], stored_path(path[:-1])) for path in paths],
    )


def _note_former_digests(db: Database, photo: int, original: int) -> None:
    db.execute(
        "INSERT OR IGNORE INTO former_digests SELECT digest, ? FROM photos WHERE id = ?", [photo, original]
    )
    if photo != original:
        copy = "INSERT OR IGNORE INTO former_digests SELECT digest, ? FROM former_digests WHERE photo = ?"
        db.execute(copy, [photo, original])


def locked_folder_unread(db: Database) -> dict[int, bool]:
    """Return the Takeout photos that only format 1 has read, with whether each is archived."""
    select = "SELECT id, archived FROM photos WHERE archived NOTNULL AND hidden ISNULL"
    return {photo: bool(archived) for photo, archived in db.execute(select)}


def hide(db: Database, photos: Iterable[int]) -> None:
    """Note that another organizer hides these photos."""
    db.execute(f"UPDATE photos SET hidden = 1 WHERE id {IN_LIST}", [id_list(photos)])


def found_values(db: Database, photo: int) -> Metadata:
    """Return the single values that files have given this photo, without the user's corrections."""
    plain = "rating", "caption", *MARKS
    select = f"SELECT taken, time_source, lat, lon, {', '.join(plain)} FROM photos WHERE id = ?"
    taken, source, lat, lon, *rest = db.execute(select, [photo]).fetchone()
    found = Metadata(
        position=None if lat is None else Position(lat, lon), **dict(zip(plain, rest, strict=True))
    )
    if source:
        time_source, organizer = parse_source(source)
        found.times.append(CaptureTime(wall_time(taken), time_source, organizer=organizer))
    return found


def clear_values(db: Database, photo: int, names: Iterable[str]) -> None:
    """Clear these of a photo's single values, such as its 'time', its 'position' or one of `claims.MARKS`."""
    for name in names:
        for column in _COLUMNS_OF.get(name, [name]):
            db.execute(f"UPDATE photos SET {column} = NULL WHERE id = ?", [photo])


def forget_keywords(db: Database, photo: int, words: Iterable[str]) -> None:
    delete = "DELETE FROM found_labels WHERE photo = ? AND kind = ? AND name = ?"
    db.executemany(delete, [(photo, AlbumOrKeyword.KEYWORD, word) for word in words])


def is_from_organizer(db: Database, photo: int) -> bool:
    return bool(db.execute("SELECT from_organizer FROM photos WHERE id = ?", [photo]).fetchone()[0])


def add_albums(db: Database, photo: int, found: Metadata) -> list[str]:
    """Store the photo's albums, and return those that are new to it."""
    new = add_memberships(db, photo, AlbumOrKeyword.ALBUM, dict.fromkeys(found.albums))
    album_places.file_new(db, photo, (place for place in found.album_places if place.path[-1] in new))
    return new


def describe(db: Database, photo: int, reading: Reading, only_file: bool) -> None:
    """Store a file's metadata, except its albums, and the names and keywords of the three-way merge.

    If the photo has several copies, one may add to what another's companions said, but not erase it.
    """
    found, beside = reading.metadata, reading.file.companions
    if (time := found.taken) and (only_file or _outranks_stored(db, photo, time)):
        db.execute(
            "UPDATE photos SET (taken, utc_offset, time_span, time_is_utc, time_source) = (?, ?, ?, ?, ?)"
            " WHERE id = ?",
            [time.seconds, time.offset, time.span, time.utc, time.stored_source, photo],
        )
    if found.camera is not None:
        db.execute("INSERT OR IGNORE INTO cameras (name) VALUES (?)", [found.camera])
    lat, lon = found.position or (None, None)
    values = {
        name: getattr(found, name)
        for name in ("rating", "original_name", "title", "caption", "camera", "lens", "artist", *MARKS)
    }
    values |= {
        "lat": lat,
        "lon": lon,
        "position_doubtful": found.position and found.position_doubtful,
        "exposure": found.exposure and json.dumps(found.exposure),
    }
    if only_file:
        values |= {"stem": reading.stem, "edited": reading.edited, "shot_at": reading.shot_at}
    newer_wins = only_file or beside.has_sidecar or beside.from_organizer
    choose = "{0} = coalesce(:{0}, {0})" if newer_wins else "{0} = coalesce({0}, :{0})"
    db.execute(
        f"UPDATE photos SET {', '.join(map(choose.format, values))},"
        " animated = :animated, clip_offset = :clip_offset,"
        " from_organizer = max(from_organizer, :from_organizer) WHERE id = :id",
        values
        | {
            "id": photo,
            "animated": reading.animated,
            "clip_offset": reading.clip_offset,
            "from_organizer": beside.from_organizer,
        },
    )
    if found.reactions:
        counts = Counter((name, is_comment) for name, is_comment in found.reactions)
        db.executemany(
            "REPLACE INTO found_reactions VALUES (?, ?, ?, ?)",
            [(photo, name, counts[name, False], counts[name, True]) for name, _ in counts],
        )


def _outranks_stored(db: Database, photo: int, time: CaptureTime) -> bool:
    (source,) = db.execute("SELECT time_source FROM photos WHERE id = ?", [photo]).fetchone()
    return not source or time.source.rank <= parse_source(source)[0].rank
