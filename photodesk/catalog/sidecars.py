"""Which sidecars are out of date, and what was written to them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.change import Change, Label, Table
from photodesk.model.photo import Identity

Echoes = set[tuple[str, str]]  # fields with their values

_WRITTEN = (Table.DECISIONS, Table.RATINGS, Table.TIMES, Table.POSITIONS, Table.CAPTIONS, Table.REMOVED)


def follow(db: Database, change: Change) -> None:
    rows = (
        r
        for r in change.rows
        if r.table in _WRITTEN or (r.table == Table.LABEL_EDITS and r.key[1] == Label.KEYWORD)
    )
    outdate(db, {row.key[0] for row in rows})


def outdate(db: Database, photos: Iterable[int]) -> None:
    db.execute("REPLACE INTO unsynced (photo) SELECT value FROM json_each(?)", [id_list(photos)])


def pending(db: Database) -> dict[int, int]:
    """Each photo's ticket, which `settle` takes."""
    return dict(db.execute("SELECT photo, id FROM unsynced ORDER BY id"))


def pending_count(db: Database) -> int:
    return int(db.execute("SELECT count(*) FROM unsynced").fetchone()[0])


def settle(db: Database, tickets: Iterable[int]) -> None:
    db.execute(f"DELETE FROM unsynced WHERE id {IN_LIST}", [id_list(tickets)])


def echoes(db: Database, photos: Iterable[int]) -> dict[int, Echoes]:
    found: dict[int, Echoes] = defaultdict(set)
    for photo, field, value in db.execute(f"SELECT * FROM echoes WHERE photo {IN_LIST}", [id_list(photos)]):
        found[photo].add((field, value))
    return found


def set_echoes(db: Database, wanted: Mapping[int, Echoes]) -> None:
    db.execute(f"DELETE FROM echoes WHERE photo {IN_LIST}", [id_list(wanted)])
    db.executemany("INSERT INTO echoes VALUES (?, ?, ?)", [(p, *echo) for p in wanted for echo in wanted[p]])


def identities(db: Database, photos: Iterable[int]) -> dict[int, Identity]:
    select = f"SELECT id, lower(hex(digest)), shot_at, fingerprint FROM photos WHERE id {IN_LIST}"
    return {row[0]: Identity(*row[1:]) for row in db.execute(select, [id_list(photos)])}


def with_absent_files(db: Database, photos: Iterable[int]) -> set[int]:
    return {
        photo
        for (photo,) in db.execute(
            f"SELECT photo FROM files WHERE missing AND photo {IN_LIST}", [id_list(photos)]
        )
    }


def outdate_if_edited(db: Database, photos: Iterable[int]) -> None:
    select = f"SELECT photo FROM echoes WHERE photo {IN_LIST}"
    select += f" UNION SELECT photo FROM decisions WHERE photo {IN_LIST}"
    outdate(db, [photo for (photo,) in db.execute(select, [id_list(photos)] * 2)])


def note_written(db: Database, photos: Iterable[int]) -> None:
    """So that the next scan looks at them, even if it finds the sidecar deleted again."""
    db.execute(f"UPDATE files SET companion_stamp = 'written' WHERE photo {IN_LIST}", [id_list(photos)])


def from_organizers(db: Database, photos: Iterable[int]) -> set[int]:
    select = f"SELECT id FROM photos WHERE from_organizer AND id {IN_LIST}"
    return {photo for (photo,) in db.execute(select, [id_list(photos)])}
