"""Storing what was read from a file."""

import json
from collections import Counter

from photodesk.catalog.database import Database
from photodesk.model.capture import TimeSource
from photodesk.model.change import Label, Table
from photodesk.model.photo import Reading

_SHAPE = "digest, kind, width, height, orientation, duration, shot_at"


def _shape(reading: Reading) -> list[object]:
    return [getattr(reading, column) for column in _SHAPE.split(", ")]


def photo_with(db: Database, digest: bytes) -> int | None:
    return next((photo for (photo,) in db.execute("SELECT id FROM photos WHERE digest = ?", [digest])), None)


def add_photo(db: Database, reading: Reading) -> int:
    insert = f"INSERT INTO photos ({_SHAPE}) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id"
    return int(db.execute(insert, _shape(reading)).fetchall()[0][0])


def replace_content(db: Database, photo: int, reading: Reading) -> None:
    """The photo was edited elsewhere. Its names stay; its old boxes may no longer fit."""
    reshaped = (
        "WHERE photo = ? AND (SELECT abs(1.0 * width / height - ?) FROM photos WHERE id = photo) > 0.01"
    )
    for update in (
        "found_names SET (box_left, box_top, box_right, box_bottom) = (NULL, NULL, NULL, NULL)",
        "decisions SET box = NULL",
    ):
        db.execute(f"UPDATE {update} {reshaped}", [photo, reading.width / reading.height])
    db.execute(
        f"UPDATE photos SET ({_SHAPE}, fingerprint, turns) = (?, ?, ?, ?, ?, ?, ?, NULL, NULL) WHERE id = ?",
        [*_shape(reading), photo],
    )


def without_fingerprint(db: Database) -> list[int]:
    return [photo for (photo,) in db.execute("SELECT id FROM photos WHERE fingerprint IS NULL")]


def set_fingerprints(db: Database, by_digest: dict[bytes, int]) -> None:
    db.executemany(
        "UPDATE photos SET fingerprint = ? WHERE digest = ?", [row[::-1] for row in by_digest.items()]
    )


def inherit(db: Database, photo: int, original: int) -> None:
    """An edited copy starts with all that is known of its original."""
    for table in ("found_names", "found_labels", "echoes", *(table for table in Table if table.of_photos)):
        columns = [
            name for (name,) in db.execute("SELECT name FROM pragma_table_info(?) ORDER BY cid", [table])
        ]
        select = f"SELECT {', '.join(['?', *columns[1:]])} FROM {table} WHERE photo = ?"
        db.execute(f"INSERT OR IGNORE INTO {table} {select}", [photo, original])


def retire(db: Database, photo: int) -> None:
    """Its last file has become another photo, which has inherited from it."""
    db.execute("INSERT OR IGNORE INTO removed VALUES (?)", [photo])


def describe(db: Database, photo: int, reading: Reading, only_file: bool) -> None:
    """One copy of several may add to what another's companions said, but not erase it."""
    found, beside = reading.metadata, reading.file.companions
    (source,) = db.execute("SELECT time_source FROM photos WHERE id = ?", [photo]).fetchone()
    if (time := found.taken) and (only_file or not source or time.source.rank <= TimeSource[source].rank):
        db.execute(
            "UPDATE photos SET (taken, utc_offset, time_span, time_is_utc, time_source) = (?, ?, ?, ?, ?)"
            " WHERE id = ?",
            [time.seconds, time.offset, time.span, time.utc, time.source.name, photo],
        )
    db.execute("INSERT OR IGNORE INTO cameras (name) VALUES (?)", [found.camera])
    lat, lon = found.position or (None, None)
    values = {
        name: getattr(found, name) for name in ("rating", "caption", "camera", "artist", "turns", "archived")
    }
    values |= {
        "lat": lat,
        "lon": lon,
        "position_doubtful": found.position and found.position_doubtful,
        "exposure": found.exposure and json.dumps(found.exposure),
    }
    if only_file and beside.from_organizer:  # what it no longer says no longer holds
        db.execute("UPDATE photos SET turns = NULL, archived = NULL WHERE id = ?", [photo])
    values |= {"stem": reading.stem, "edited": reading.edited} if only_file else {}
    newer_wins = only_file or beside.sidecars or beside.from_organizer
    choose = "{0} = coalesce(:{0}, {0})" if newer_wins else "{0} = coalesce({0}, :{0})"
    db.execute(
        f"UPDATE photos SET {', '.join(map(choose.format, values))},"
        " from_organizer = max(from_organizer, :from_organizer) WHERE id = :id",
        values | {"id": photo, "from_organizer": beside.from_organizer},
    )
    labels = [(Label.KEYWORD, word) for word in found.keywords] + [
        (Label.ALBUM, name) for name in found.albums
    ]
    db.executemany(
        "INSERT OR IGNORE INTO found_labels VALUES (?, ?, ?)", [(photo, *label) for label in labels]
    )
    counts = Counter((name, is_comment) for name, is_comment in found.reactions)
    db.executemany(
        "REPLACE INTO reactions VALUES (?, ?, ?, ?)",
        [(photo, name, counts[name, False], counts[name, True]) for name, _ in counts],
    )
