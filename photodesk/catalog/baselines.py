"""A baseline is what one source of metadata said of a file when it was last read or written."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.catalog.files import Slot
from photodesk.model.claims import Claims, Lists, Source
from photodesk.model.photo import Kind


class Baseline(NamedTuple):
    """This is the base of the three-way merge, for one source of one file."""

    photo: int
    slot: Slot
    source: Source
    claims: Claims
    ours: Lists  # These are the names in it that photodesk put there.
    misplaced: bool  # The source describes another photo, and was left out.
    superseded: bool = False  # The source has since said something else, or has gone.
    writing: bool = False  # A write has begun, and its outcome is not known.
    in_place: bool = True  # The photo's file is still in that slot.
    kind: Kind = Kind.PHOTO
    shot_at: float | None = None


class PresumedValue(NamedTuple):
    """This is a value that a file's sidecars probably held under format 1, which kept no baselines."""

    slot: Slot
    field: str
    value: str
    is_sure: bool


def around(db: Database, photo: int, slot: Slot) -> list[Baseline]:
    """Return the photo's baselines, and other photos' for the sources that this slot's name leads to."""
    anchors = slot.name, _anchor(slot, Source.BASE_SIDECAR)
    found = _select(db, "photo = ? OR (folder = ? AND anchor IN (?, ?))", [photo, slot.folder, *anchors])
    return [b for b in found if b.photo == photo or _anchor(b.slot, b.source) == _anchor(slot, b.source)]


def of_photo(db: Database, photo: int) -> list[Baseline]:
    return _select(db, "photo = ?", [photo])


def store(db: Database, baseline: Baseline) -> None:
    claims, ours = json.dumps(baseline.claims._asdict()), json.dumps(baseline.ours)
    db.execute(
        "REPLACE INTO baselines (photo, folder, name, source, anchor, claims, ours, misplaced)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [*_key(baseline), _anchor(baseline.slot, baseline.source), claims, ours, baseline.misplaced],
    )


def delete(db: Database, baseline: Baseline) -> None:
    db.execute(f"DELETE FROM baselines WHERE {_KEY}", _key(baseline))


def supersede(db: Database, baseline: Baseline) -> None:
    db.execute(f"UPDATE baselines SET superseded = 1 WHERE {_KEY}", _key(baseline))


def set_writing(db: Database, baselines: Iterable[Baseline], writing: bool) -> None:
    db.executemany(f"UPDATE baselines SET writing = ? WHERE {_KEY}", [[writing, *_key(b)] for b in baselines])


def presumed_values(db: Database, photos: Iterable[int]) -> dict[int, list[PresumedValue]]:
    select = f"SELECT photo, folder, name, field, value, is_sure FROM presumed_values WHERE photo {IN_LIST}"
    found: dict[int, list[PresumedValue]] = {}
    for photo, folder, name, field, value, is_sure in db.execute(select, [id_list(photos)]):
        found.setdefault(photo, []).append(PresumedValue(Slot(folder, name), field, value, bool(is_sure)))
    return found


def delete_presumed_values(db: Database, photo: int, slot: Slot) -> None:
    db.execute("DELETE FROM presumed_values WHERE photo = ? AND folder = ? AND name = ?", [photo, *slot])


def owners_of(db: Database, signature: str) -> set[int]:
    """Return the photos that a sidecar with this checksum and modification time was known to describe."""
    rows = db.execute("SELECT photo FROM sidecar_owners WHERE signature = ?", [signature])
    return {photo for (photo,) in rows}


def add_owner(db: Database, signature: str, photo: int) -> bool:
    """Return whether the photo was not yet known as an owner of this sidecar."""
    insert = "INSERT OR IGNORE INTO sidecar_owners (signature, photo) VALUES (?, ?)"
    return bool(db.execute(insert, [signature, photo]).rowcount)


def reassign(db: Database, slot: Slot, photo: int, new_photo: int) -> None:
    """Move this slot's baselines to another photo, because an outside edit has made its file that photo."""
    update = "UPDATE OR REPLACE baselines SET photo = ? WHERE photo = ? AND folder = ? AND name = ?"
    db.execute(update, [new_photo, photo, *slot])


_KEY = "photo = ? AND folder = ? AND name = ? AND source = ?"


def _key(baseline: Baseline) -> list[object]:
    return [baseline.photo, *baseline.slot, baseline.source]


def _anchor(slot: Slot, source: Source) -> bytes:
    """Return the part of a file's name by which this source is found."""
    if source == Source.BASE_SIDECAR:
        return (slot.name.rpartition(b".")[0] or slot.name).lower()
    return slot.name


def _select(db: Database, where: str, parameters: list[object]) -> list[Baseline]:
    select = f"""
        SELECT photo, folder, name, source, claims, ours, misplaced, superseded, writing,
            EXISTS (SELECT 1 FROM files WHERE (folder, name, photo) = (b.folder, b.name, b.photo)),
            kind, shot_at
        FROM baselines AS b JOIN photos ON id = photo WHERE {where} ORDER BY b.rowid DESC
    """
    found = []
    for photo, folder, name, source, claims, ours, *flags, kind, shot_at in db.execute(select, parameters):
        misplaced, superseded, writing, in_place = map(bool, flags)
        said = Claims(**json.loads(claims))
        found.append(
            Baseline(
                photo,
                Slot(folder, name),
                Source(source),
                said._replace(marks=tuple(said.marks)),  # JSON turned the tuple into a list.
                json.loads(ours),
                misplaced,
                superseded,
                writing,
                in_place,
                Kind(kind),
                shot_at,
            )
        )
    return found
