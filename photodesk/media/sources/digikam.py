"""This source reads digiKam's SQLite database. Its albums are the folders themselves."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from platformdirs import user_config_path

from photodesk.media.decoding.geometry import upright_size
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values
from photodesk.media.metadata.vocabulary import is_people_branch
from photodesk.media.sources.central import CentralCatalog, Contents
from photodesk.media.sources.databases import Database, copy_of
from photodesk.media.sources.entries import Entry, tree_paths
from photodesk.media.text import decoded
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.keywords import KeywordPath
from photodesk.model.photo import Box, Metadata

_TITLE = "digiKam"
_DATABASE = "digikam4.db"
_VISIBLE, _HIDDEN = 1, 2  # An item with any other status is in the trash, or gone.
_IMAGE, _VIDEO = 1, 2
_CAPTION, _NAME = 1, 3  # These are the types of a comment.
_INTERNAL = "_Digikam_Internal_Tags_"
_FLAGS = {"Pick Label Accepted": 1, "Pick Label Rejected": -1}
_NOBODY = {"unknownPerson", "unconfirmedPerson", "ignoredPerson"}
_RECTANGLE = re.compile(r'\b(x|y|width|height)="(-?\d+)"')


class DigiKam(CentralCatalog):
    name = Source("digikam")
    title = _TITLE

    def is_central_file(self, path: Path) -> bool:
        return path.name.lower() == _DATABASE

    def usual_places(self) -> Iterable[Path]:
        yield Path.home() / "Pictures" / _DATABASE
        for folder in (user_config_path(), Path.home() / "Library" / "Preferences"):
            with suppress(OSError, UnreadableFile):
                for place in re.findall(
                    r"^Database Name=(.+)", decoded(read_limited(folder / "digikamrc")), re.M
                ):
                    yield Path(place.strip(), _DATABASE)

    def contents(self, catalog: Path) -> Contents:
        with copy_of(catalog) as db:
            items = {item.key: item for item in _items(db)}
            entries = {key: _entry(item) for key, item in items.items()}
            _read_comments(db, entries)
            _read_tags(db, items, entries)
        return Contents({_path(item): entries[key] for key, item in items.items()})


SOURCES = [DigiKam()]


class _Item(NamedTuple):
    key: int
    volume: str
    root: str | None
    album: str
    name: str
    status: int
    category: int
    modified: str | None
    created: str | None
    digitized: str | None
    rating: Any
    orientation: int | None
    width: int | None
    height: int | None
    lat: Any
    lon: Any


def _items(db: Database) -> Iterable[_Item]:
    select = f"""
        SELECT Images.id, identifier, specificPath, relativePath, name, Images.status, category,
            Images.modificationDate, creationDate, digitizationDate, rating, ImageInformation.orientation,
            width, height, latitudeNumber, longitudeNumber
        FROM Images
            JOIN Albums ON Albums.id = album
            JOIN AlbumRoots ON AlbumRoots.id = albumRoot
            LEFT JOIN ImageInformation ON ImageInformation.imageid = Images.id
            LEFT JOIN ImagePositions ON ImagePositions.imageid = Images.id
        WHERE Images.status IN ({_VISIBLE}, {_HIDDEN}) AND category IN ({_IMAGE}, {_VIDEO})
    """
    return map(_Item._make, db.execute(select))


def _path(item: _Item) -> str:
    """Return an item's path. On a drive that digiKam knows only by its id, it starts at that drive's top."""
    volume = parse_qs(item.volume.partition("?")[2].replace("+", "%2B"))
    mount = volume.get("path", volume.get("mountpath", [""]))[0]
    return "".join(part.rstrip("/") for part in (mount, item.root or "", item.album)) + f"/{item.name}"


def _entry(item: _Item) -> Entry:
    metadata = Metadata(
        times=_times(item),
        position=values.position(values.number(item.lat), values.number(item.lon)),
        rating=values.rating(stars) if (stars := values.number(item.rating)) >= 0 else None,  # None is -1.
        hidden=item.status == _HIDDEN or None,
    )
    is_turnable = item.category == _IMAGE and item.orientation in range(1, 9)
    recorded = values.parse_time(item.digitized or "", TimeSource.EXIF)
    orientation = item.orientation if is_turnable else None
    return Entry(
        _TITLE,
        metadata,
        orientation,
        boxes_are_upright=True,
        recorded_at=recorded.seconds if recorded else None,
    )


def _times(item: _Item) -> list[CaptureTime]:
    time = values.parse_time(item.created or "", TimeSource.ORGANIZER)
    modified = values.parse_time(item.modified or "", TimeSource.ORGANIZER)
    if not time:
        return []
    if not item.digitized and modified and abs(time.seconds - modified.seconds) < 2:
        source = TimeSource.ORGANIZER_GUESS  # digiKam dates a file that has no date by the file system.
    elif item.category == _VIDEO and item.digitized in (None, item.created):
        # digiKam takes a header's UTC for local time, so the file knows better.
        source = TimeSource.ORGANIZER_FALLBACK
    else:
        source = TimeSource.ORGANIZER
    return [replace(time, source=source, organizer=_TITLE)]


def _read_comments(db: Database, entries: dict[int, Entry]) -> None:
    """Read the titles and captions. The one in the default language comes last, and so wins."""
    select = "SELECT imageid, type, comment FROM ImageComments ORDER BY language = 'x-default', id DESC"
    for key, kind, comment in db.execute(select):
        if key in entries and (text := values.caption(comment or "")):
            if kind == _CAPTION:
                entries[key].metadata.caption = text
            elif kind == _NAME:
                entries[key].metadata.title = text


def _read_tags(db: Database, items: dict[int, _Item], entries: dict[int, Entry]) -> None:
    """Read the tags. A face that is only suggested has another property than 'tagRegion', and is left out."""
    tags = {key: (name, parent) for key, name, parent in db.execute("SELECT id, name, pid FROM Tags")}
    paths, groups = tree_paths(tags), {parent for _, parent in tags.values()}
    properties = defaultdict[int, set[str]](set)
    for tag, name in db.execute("SELECT tagid, property FROM TagProperties"):
        properties[tag].add(name)
    select = "SELECT imageid, tagid, value FROM ImageTagProperties WHERE property = 'tagRegion'"
    # Of a person's several regions in one photo, the first wins.
    regions = {(key, tag): region for key, tag, region in db.execute(f"{select} ORDER BY rowid DESC")}

    for key, tag in db.execute("SELECT imageid, tagid FROM ImageTags ORDER BY tagid"):
        if key not in entries or not (path := paths.get(tag)) or properties[tag] & _NOBODY:
            continue
        is_under_people = len(path) > 1 and is_people_branch(path[0]) and tag not in groups
        if path[0] == _INTERNAL:
            _read_label(path, entries[key])
        elif (key, tag) in regions or "person" in properties[tag] or is_under_people:
            entries[key].add_name(path[-1], _box(regions.get((key, tag), ""), items[key]))
        elif not is_people_branch(path[0]):
            entries[key].add_keyword(path)


def _read_label(path: KeywordPath, entry: Entry) -> None:
    entry.set_flag(_FLAGS.get(path[-1], 0))
    if (colour := path[-1].removeprefix("Color Label ")) not in (path[-1], "None"):
        entry.add_colour_label(colour)


def _box(region: str, item: _Item) -> Box | None:
    """A region is in pixels of the upright picture."""
    found = {name: int(value) for name, value in _RECTANGLE.findall(region)}
    if len(found) < 4 or not (item.width and item.height):
        return None
    width, height = upright_size((item.width, item.height), item.orientation or 1)
    return Box.at(found["x"] / width, found["y"] / height, found["width"] / width, found["height"] / height)
