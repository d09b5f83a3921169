"""This module records which sidecars are out of date, and which of the user's facts were written to them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from photodesk.catalog import people
from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.change import AlbumOrKeyword, Change, Table
from photodesk.model.photo import Identity

WrittenValues = set[tuple[str, str]]  # Each pair is a field and a value.

_WRITTEN = (
    Table.DECISIONS,
    Table.RATINGS,
    Table.FAVOURITES,
    Table.KEYWORD_PLACES,
    Table.TIMES,
    Table.POSITIONS,
    Table.TITLES,
    Table.CAPTIONS,
    Table.REMOVED,
)


def follow(db: Database, change: Change) -> None:
    """Queue the photos whose sidecars this change puts out of date."""
    photos = set()
    for row in change.rows:
        if row.table in _WRITTEN or (row.table == Table.LABEL_EDITS and row.key[1] == AlbumOrKeyword.KEYWORD):
            photos.add(row.key[0])
        elif row.table == Table.PERSON_NAMES:
            photos.update(people.of_person(db, row.key[0]))
    enqueue(db, photos)


def enqueue(db: Database, photos: Iterable[int]) -> None:
    db.execute("REPLACE INTO sidecar_queue (photo) SELECT value FROM json_each(?)", [id_list(photos)])


def enqueue_if_edited(db: Database, photos: Iterable[int]) -> None:
    select = f"SELECT photo FROM written_values WHERE photo {IN_LIST}"
    select += f" UNION SELECT photo FROM decisions WHERE photo {IN_LIST}"
    enqueue(db, [photo for (photo,) in db.execute(select, [id_list(photos)] * 2)])


def pending(db: Database) -> dict[int, int]:
    """Return each queued photo's ticket. An edit issues a new one, which an earlier write cannot clear."""
    return dict(db.execute("SELECT photo, id FROM sidecar_queue ORDER BY id"))


def pending_count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM sidecar_queue").fetchone()[0])


def acknowledge(db: Database, tickets: Iterable[int]) -> None:
    db.execute(f"DELETE FROM sidecar_queue WHERE id {IN_LIST}", [id_list(tickets)])


def written_values(db: Database, photos: Iterable[int]) -> dict[int, WrittenValues]:
    found: dict[int, WrittenValues] = defaultdict(set)
    select = f"SELECT photo, field, value FROM written_values WHERE photo {IN_LIST}"
    for photo, field, value in db.execute(select, [id_list(photos)]):
        found[photo].add((field, value))
    return found


def set_written_values(db: Database, wanted: Mapping[int, WrittenValues]) -> None:
    db.execute(f"DELETE FROM written_values WHERE photo {IN_LIST}", [id_list(wanted)])
    rows = [(photo, *value) for photo, values in wanted.items() for value in values]
    db.executemany("INSERT INTO written_values (photo, field, value) VALUES (?, ?, ?)", rows)


def identities(db: Database, photos: Iterable[int]) -> dict[int, Identity]:
    select = "SELECT id, lower(hex(digest)), shot_at, perceptual_hash, width || 'x' || height FROM photos"
    return {
        row[0]: Identity(*row[1:]) for row in db.execute(f"{select} WHERE id {IN_LIST}", [id_list(photos)])
    }


def from_organizers(db: Database, photos: Iterable[int]) -> set[int]:
    select = f"SELECT id FROM photos WHERE from_organizer AND id {IN_LIST}"
    return {photo for (photo,) in db.execute(select, [id_list(photos)])}
