"""Everything about a photo, as plain values for the window and the command line."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from photodesk.catalog import photos as stored
from photodesk.library.naming import PhotoIds
from photodesk.library.state import State
from photodesk.model.capture import CaptureTime, wall_time
from photodesk.model.photo import Box, Position, StoredFile


class Named(NamedTuple):
    person: int
    name: str
    box: Box | None


@dataclass(frozen=True)
class Record:
    id: int
    digest: bytes
    files: tuple[StoredFile, ...]
    width: int
    height: int
    taken: CaptureTime | None
    position: Position | None
    place: str | None
    event: int | None
    rating: int
    done: bool
    people: tuple[Named, ...]
    keywords: tuple[str, ...]
    caption: str | None
    camera: str | None


def records(state: State, photos: PhotoIds) -> list[Record]:
    rows = state.memory.rows(photos).tolist()
    details = stored.details(state.db, photos)
    return [_record(state, row, details[int(state.memory.photos.ids[row])]) for row in rows]


def _record(state: State, row: int, details: stored.Details) -> Record:
    memory, photos = state.memory, state.memory.photos
    taken = None
    if details.time_source and not math.isnan(photos.wall[row]):
        offset = None if math.isnan(photos.offset[row]) else int(photos.offset[row])
        taken = CaptureTime(wall_time(photos.wall[row]), details.time_source, offset)
    town, event = memory.places.town[row], memory.event[row]
    people = (Named(p, memory.names[p], details.boxes.get(p)) for p in memory.index.people_in(row).tolist())
    return Record(
        id=int(photos.ids[row]),
        digest=details.digest,
        files=tuple(details.files),
        width=details.width,
        height=details.height,
        taken=taken,
        position=Position(float(photos.lat[row]), float(photos.lon[row])) if photos.located[row] else None,
        place=memory.places.town_label(town) if town >= 0 else None,
        event=int(memory.event_ids[event]) if event >= 0 else None,
        rating=int(memory.rating[row]),
        done=bool(memory.done[row]),
        people=tuple(people),
        keywords=tuple(details.keywords),
        caption=details.caption,
        camera=details.camera,
    )
