"""Storing what was read from a file."""

import json
from collections import Counter

from photodesk.catalog.database import Database
from photodesk.model.capture import TimeSource
from photodesk.model.change import Label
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
    db.execute(
        "UPDATE found_names SET box_left = NULL, box_top = NULL, box_right = NULL, box_bottom = NULL"
        " WHERE photo = ? AND (SELECT abs(1.0 * width / height - ?) FROM photos WHERE id = photo) > 0.01",
        [photo, reading.width / reading.height],
    )
    db.execute(
        f"UPDATE photos SET ({_SHAPE}) = (?, ?, ?, ?, ?, ?, ?) WHERE id = ?", [*_shape(reading), photo]
    )


def inherit(db: Database, photo: int, original: int) -> None:
    """An edited copy starts with the names that its original has."""
    db.execute(
        "INSERT OR IGNORE INTO found_names (photo, person, source)"
        " SELECT ?, person, 'the unedited copy' FROM confirmed_names WHERE photo = ?",
        [photo, original],
    )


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
