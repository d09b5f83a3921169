"""A record holds everything about a photo, as plain values for the window and the command line."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from photodesk.catalog import files
from photodesk.catalog import photos as stored
from photodesk.engine import locating
from photodesk.library.analysis import quality
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media import stores
from photodesk.model.arrays import PhotoIds
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.keywords import KeywordPath
from photodesk.model.photo import (
    Box,
    Description,
    Exposure,
    Kind,
    Position,
    StoredFile,
)
from photodesk.model.text import shown
from photodesk.model.transform import Size, Transform


class Named(NamedTuple):
    person: int
    name: str
    box: Box | None  # This is on the original, before the transform.


class Motion(NamedTuple):
    """This says where the moving picture of a video, a Live Photo, a motion photo or an animation is."""

    files: tuple[StoredFile, ...]
    offset: int = 0  # The video starts at this byte of the file.
    is_animation: bool = False


@dataclass(frozen=True)
class Record:
    """This is one photo."""

    id: int
    digest: bytes
    kind: Kind
    files: tuple[StoredFile, ...]
    missing: bool
    original_size: Size  # This is the size of the upright picture, before the transform.
    orientation: int  # This leads from the file's stored pixels to the upright picture.
    transform: Transform
    motion: Motion | None
    duration: float | None
    taken: CaptureTime | None  # Its offset may be borrowed from its neighbours.
    recorded: CaptureTime | None  # This is never a guess from the folder's name.
    position: Position | None
    position_doubtful: bool
    place: str | None
    proposed: bool  # It has no position, but its neighbours suggest one.
    cover: bool
    removed: bool
    event: int | None
    rating: int
    favourite: bool
    done: bool
    archived: bool
    hidden: bool
    people: tuple[Named, ...]
    keyword_paths: tuple[KeywordPath, ...]
    albums: tuple[str, ...]
    original_name: str | None
    title: str | None
    caption: str | None
    camera: str | None
    lens: str | None
    exposure: Exposure | None
    quality: float | None  # This is from 0 to 1, and unknown until the picture has been measured.

    @cached_property
    def size(self) -> Size:
        """This is the size as displayed."""
        return self.transform.size(self.original_size)

    @property
    def name(self) -> str:
        """This is its file's name or, inside another program's package, the one that it came with."""
        if not self.files:
            return ""
        path = self.files[0].path
        if self.original_name and any(map(stores.has_package_name, path.parents)):
            return self.original_name
        return shown(path.name)

    @property
    def width(self) -> int:
        return self.size[0]

    @property
    def height(self) -> int:
        return self.size[1]

    @property
    def picture_key(self) -> tuple[bytes, Transform]:
        """Two records with the same key show the same picture."""
        return self.digest, self.transform

    def shown_box(self, box: Box | None) -> Box | None:
        """Return where a box on the original is displayed, or None if it is cropped away."""
        return box and self.transform.shown_box(box, self.original_size)

    @property
    def keywords(self) -> tuple[str, ...]:
        return tuple(path[-1] for path in self.keyword_paths)

    def description(self) -> Description:
        """Return the facts of the original to write. A guessed time or a doubtful position is left out."""
        known = self.recorded if self.recorded and not self.recorded.source.is_guess else None
        return Description(
            self.original_size,
            self.orientation,
            {named.name: named.box for named in self.people},
            self.keywords,
            self.rating,
            self.caption,
            known,
            None if self.position_doubtful else self.position,
            self.favourite,
            tuple(path for path in self.keyword_paths if len(path) > 1),
            self.title,
        )


def records(state: OpenLibrary, photos: PhotoIds) -> list[Record]:
    index = state.index
    rows = index.rows(photos)
    proposed = ~np.isnan(locating.proposals(index.photos, rows)[:, 0])
    details = stored.details(state.db, photos)
    each = zip(rows.tolist(), proposed.tolist(), quality.of_rows(state, rows).tolist(), strict=True)
    return [
        _record(state, row, details[int(index.photos.ids[row])], near, score) for row, near, score in each
    ]


def _place(state: OpenLibrary, row: int) -> str | None:
    tree = state.index.places
    town = tree.town_label(tree.town[row]) if tree.town[row] >= 0 else ""
    return ", ".join(filter(None, [tree.own_name(row), town])) or None


def _motion(state: OpenLibrary, row: int, details: stored.Details) -> Motion | None:
    if details.kind == Kind.VIDEO or details.animated or details.clip_offset:
        return Motion(tuple(details.files), details.clip_offset or 0, bool(details.animated))
    if (clip := state.index.stacks.clip_of(row)) is not None:
        return Motion(tuple(files.of_photo(state.db, int(state.index.photos.ids[clip]))))
    return None


def _record(state: OpenLibrary, row: int, details: stored.Details, proposed: bool, score: float) -> Record:
    index, photos = state.index, state.index.photos
    taken = None
    if details.taken and not math.isnan(photos.wall[row]):
        offset = None if math.isnan(photos.offset[row]) else int(photos.offset[row])
        taken = replace(
            details.taken, wall=wall_time(photos.wall[row]), offset=offset, utc=bool(photos.utc[row])
        )
    elif not math.isnan(photos.wall[row]):
        taken = CaptureTime(wall_time(photos.wall[row]), TimeSource.FOLDER_NAME, span=float(photos.span[row]))
    event = index.events.of_row[row]
    return Record(
        id=int(photos.ids[row]),
        digest=details.digest,
        kind=details.kind,
        files=tuple(details.files),
        missing=details.missing,
        original_size=(details.width, details.height),
        orientation=details.orientation,
        transform=details.transform,
        motion=_motion(state, row, details),
        duration=details.duration,
        taken=taken,
        recorded=details.taken,
        position=Position(float(photos.lat[row]), float(photos.lon[row])) if photos.located[row] else None,
        position_doubtful=bool(details.position_doubtful),
        place=_place(state, row),
        proposed=proposed,
        cover=bool(index.columns.cover[row]),
        removed=bool(index.columns.removed[row]),
        event=int(index.events.ids[event]) if event >= 0 else None,
        rating=int(index.columns.rating[row]),
        favourite=bool(index.columns.favourite[row]),
        done=bool(index.columns.done[row]),
        archived=bool(index.columns.archived[row]),
        hidden=bool(index.columns.hidden[row]),
        people=tuple(
            Named(p, index.people.names[p], details.boxes.get(p)) for p in index.names.people_in(row).tolist()
        ),
        keyword_paths=tuple(details.keywords),
        albums=tuple(details.albums),
        original_name=details.original_name,
        title=details.title,
        caption=details.caption,
        camera=details.camera,
        lens=details.lens,
        exposure=details.exposure,
        quality=None if math.isnan(score) else round(score, 3),
    )
