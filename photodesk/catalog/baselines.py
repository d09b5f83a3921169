"""What each source of metadata said of a file when it was last read or written."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from photodesk.catalog.database import Database
from photodesk.catalog.files import Slot
from photodesk.model.claims import Claims, Lists, Source
from photodesk.model.photo import Kind


class Baseline(NamedTuple):
    photo: int
    slot: Slot
    source: Source
    claims: Claims
    ours: Lists  # the names in it that photodesk put there
    misplaced: bool  # it describes another photo, and was left out
    superseded: bool = False  # the source has since said something else, or has gone
    writing: bool = False  # a write has begun, and its outcome is not known
    in_place: bool = True  # the photo's file is still in that slot
    kind: Kind = Kind.PHOTO
    shot_at: float | None = None


def around(db: Database, photo: int, slot: Slot) -> list[Baseline]:
    """The photo's own, and those of any other photo for the sources that this slot's name leads to."""
    anchors = slot.name, _anchor(slot, Source.BASE_SIDECAR)
    found = _select(db, "photo = ? OR (folder = ? AND anchor IN (?, ?))", [photo, slot.folder, *anchors])
    return [b for b in found if b.photo == photo or _anchor(b.slot, b.source) == _anchor(slot, b.source)]


def store(db: Database, baseline: Baseline) -> None:
    photo, slot, source, claims, ours, misplaced = baseline[:6]
    db.execute(
        "REPLACE INTO baselines (photo, folder, name, source, anchor, claims, ours, misplaced)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [
            photo,
            *slot,
            source,
            _anchor(slot, source),
            json.dumps(claims._asdict()),
            json.dumps(ours),
            misplaced,
        ],
    )


def delete(db: Database, baseline: Baseline) -> None:
    db.execute(f"DELETE FROM baselines WHERE {_KEY}", _key(baseline))


def supersede(db: Database, baseline: Baseline) -> None:
    db.execute(f"UPDATE baselines SET superseded = 1 WHERE {_KEY}", _key(baseline))


def set_writing(db: Database, baselines: Iterable[Baseline], writing: bool) -> None:
    db.executemany(f"UPDATE baselines SET writing = ? WHERE {_KEY}", [[writing, *_key(b)] for b in baselines])


def owners_of(db: Database, signature: str) -> set[int]:
    return {
        photo for (photo,) in db.execute("SELECT photo FROM sidecar_owners WHERE signature = ?", [signature])
    }


def note_owner(db: Database, signature: str, photo: int) -> None:
    db.execute("INSERT OR IGNORE INTO sidecar_owners (signature, photo) VALUES (?, ?)", [signature, photo])


def hand_over(db: Database, slot: Slot, photo: int, heir: int) -> None:
    """The file in this slot has become another photo by an edit, and its sources go with it."""
    update = "UPDATE OR REPLACE baselines SET photo = ? WHERE photo = ? AND folder = ? AND name = ?"
    db.execute(update, [heir, photo, *slot])


_KEY = "photo = ? AND folder = ? AND name = ? AND source = ?"


def _key(baseline: Baseline) -> list[object]:
    return [baseline.photo, *baseline.slot, baseline.source]


def _anchor(slot: Slot, source: Source) -> bytes:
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
        said = Source(source), Claims(**json.loads(claims)), json.loads(ours)
        found.append(
            Baseline(
                photo,
                Slot(folder, name),
                *said,
                misplaced,
                superseded,
                writing,
                in_place,
                Kind(kind),
                shot_at,
            )
        )
    return found
