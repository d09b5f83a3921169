"""This source reads Shotwell's database. An event that the user has named becomes an album."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_data_path

from photodesk.media.metadata import values
from photodesk.media.metadata.vocabulary import is_people_branch
from photodesk.media.sources.central import CentralCatalog, Contents
from photodesk.media.sources.databases import Database, columns_of, copy_of
from photodesk.media.sources.entries import Entry
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.claims import Source
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box, Companion, Kind, Metadata, Reading

_TITLE = "Shotwell"


class _Table(NamedTuple):
    name: str
    prefix: str  # Tags list their photos by this and an id in hexadecimal.
    trash_bit: int
    flag_bit: int
    orientation: str


_TABLES = _Table("PhotoTable", "thumb", 4, 16, "orientation"), _Table("VideoTable", "video-", 1, 4, "NULL")


class Shotwell(CentralCatalog):
    name = Source("shotwell")
    title = _TITLE

    def is_central_file(self, path: Path) -> bool:
        return path.name == "photo.db"

    def usual_places(self) -> Iterable[Path]:
        sandboxed = Path.home() / ".var" / "app" / "org.gnome.Shotwell" / "data" / "shotwell"
        folders = user_data_path("shotwell"), sandboxed, Path.home() / ".shotwell"
        return (folder / "data" / "photo.db" for folder in folders)

    def contents(self, catalog: Path) -> Contents:
        by_id, by_path, trashed = dict[str, Entry](), dict[str, Entry](), 0
        with copy_of(catalog) as db:
            for table in _TABLES:
                for row in _rows(db, table):
                    if row.flags & table.trash_bit:
                        trashed += 1
                    else:
                        by_id[f"{table.prefix}{row.key:016x}"] = by_path[row.path] = _entry(row, table)
            _read_tags(db, by_id)
            _read_faces(db, by_id)
            [(edited,)] = db.execute("SELECT count(*) FROM PhotoTable WHERE transformations != ''")
        remarks = {
            tr("Left in the trash: {}."): trashed,
            tr("Shown without the edits that only Shotwell can apply: {}."): edited,
        }
        return Contents(
            by_path, [text.format(counted(count, "photo")) for text, count in remarks.items() if count]
        )

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        """Keep Shotwell's time only where it is not just the file's own, which is known more exactly."""
        found = super().read(photo, path, companion)
        slack = 2 + (photo.duration or 0) if photo.kind == Kind.VIDEO else 2
        if photo.shot_at is not None and any(
            abs(time.seconds - photo.shot_at) < slack for time in found.times
        ):
            found.times = []
        return replace(found, times=found.times[:1])


SOURCES = [Shotwell()]


class _Row(NamedTuple):
    key: int
    path: str
    size: int | None
    flags: int
    exposed: Any
    orientation: int | None
    rating: Any
    title: str | None
    comment: str | None
    event: str | None


def _rows(db: Database, table: _Table) -> Iterator[_Row]:
    if columns_of(db, table.name):  # Shotwell makes each table only when it first needs it.
        select = f"""
            SELECT item.id, filename, filesize, coalesce(flags, 0), exposure_time, {table.orientation},
                rating, title, item.comment, event.name
            FROM {table.name} AS item LEFT JOIN EventTable AS event ON event.id = event_id
        """
        yield from map(_Row._make, db.execute(select))


def _entry(row: _Row, table: _Table) -> Entry:
    metadata = Metadata(
        times=_times(values.number(row.exposed)),
        rating=values.rating(values.number(row.rating)) or None,
        title=values.caption(row.title or ""),
        caption=values.caption(row.comment or ""),
    )
    entry = Entry(
        _TITLE, metadata, row.orientation if row.orientation in range(1, 9) else None, boxes_are_upright=True
    )
    entry.size, entry.recorded_at = row.size, metadata.times[0].seconds if metadata.times else None
    entry.set_flag(row.flags & table.flag_bit)
    if row.event:
        entry.add_album((row.event,))
    return entry


def _times(seconds: float) -> list[CaptureTime]:
    """Return the time as Shotwell shows it on this computer, and then as it is in UTC.

    Shotwell reads a camera's clock in the computer's zone, and later versions read it as UTC.
    """
    if seconds:
        with suppress(OverflowError, OSError, ValueError):
            walls = datetime.fromtimestamp(seconds), wall_time(seconds)
            return [CaptureTime(wall, TimeSource.ORGANIZER, organizer=_TITLE) for wall in walls]
    return []


def _read_tags(db: Database, entries: dict[str, Entry]) -> None:
    """Read the tags. One in a tree begins with a slash, and its photos have all the tags above it too."""
    if not columns_of(db, "TagTable"):
        return
    members = {
        tuple(name[1:].split("/")) if name.startswith("/") else (name,): set((photos or "").split(","))
        for name, photos in db.execute(
            "SELECT name, photo_id_list FROM TagTable WHERE name != '' ORDER BY name"
        )
    }
    below: dict[tuple[str, ...], set[str]] = {}
    for path, photos in members.items():
        below.setdefault(path[:-1], set()).update(photos)
    for path, photos in members.items():
        for photo in (photos - below.get(path, set())) & entries.keys():
            if len(path) > 1 and is_people_branch(path[0]) and path not in below:
                entries[photo].add_name(path[-1])
            else:
                entries[photo].add_keyword(path)


def _read_faces(db: Database, entries: dict[str, Entry]) -> None:
    """Read the faces. Each is stored as its shape, its centre, and half its width and height."""
    if not columns_of(db, "FaceLocationTable"):
        return
    select = "SELECT photo_id, name, geometry FROM FaceLocationTable JOIN FaceTable ON FaceTable.id = face_id"
    for photo, name, geometry in db.execute(select):
        if entry := entries.get(f"thumb{photo:016x}"):
            x, y, across, down, *_ = map(values.number, [*(geometry or "").split(";")[1:], "", "", "", ""])
            entry.add_name(name, Box.at(x - across, y - down, 2 * across, 2 * down))
