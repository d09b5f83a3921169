"""This source reads the tables that come with a download of iCloud Photos from Apple's privacy page."""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from photodesk.media import disk
from photodesk.media.companions import Folder, name_key
from photodesk.media.sources.entries import Entry, EntrySource, Listed, by_spelling
from photodesk.media.sources.protocol import cached_until_changed
from photodesk.media.tables import read_table
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Metadata
from photodesk.model.typed_times import hour_of_day

_TITLE = "iCloud"
_DETAILS = re.compile(r"photo details.*\.csv")
_PART = re.compile(r"(.*?)\d+\D+\d+")  # A download comes in folders such as 'iCloud Photos Part 2 of 5'.
_BIN = "recently deleted"
_TIME = re.compile(r"([a-z]{3})[a-z]* (\d\d?), ?(\d{4}),? (\d\d?):(\d\d)(?::\d\d)? ?([ap]m)?", re.ASCII)
_MONTHS = "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"
_YES = "yes", "true", "1"
_NO_ALBUMS = "hidden", "favorites"  # These lists repeat what the details say.
_DELETED = "it was in iCloud's Recently Deleted"

Row = dict[str, str]
Albums = dict[str, list[tuple[str, int]]]  # Each file name has its albums, with its position in each.


class ICloud(EntrySource):
    name = Source("icloud")
    suffixes = (".csv",)

    def entries_in(self, folder: Folder, central: tuple[Path, ...]) -> list[Listed]:
        if folder.path.name.lower() == _BIN and (tables := _details_in(folder.path.parent / "Photos")):
            return [
                Listed(tables[0], dict.fromkeys(folder.listed, Entry(_TITLE, excluded=_DELETED).packed()))
            ]
        tables = folder.cached(_own_details)
        return [self._listed(folder, table) for table in tables]

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> Iterable[Path]:
        return _album_tables(folder.path) if folder.cached(_own_details) else ()

    def advice_on(self, path: Path) -> str | None:
        if path.name.lower().startswith("icloud photos") and path.suffix.lower() == ".zip":
            return "a download from iCloud; add it by itself to unpack it"
        return None

    def _listed(self, folder: Folder, table: Path) -> Listed:
        try:
            rows = _rows(table)
        except (PhotodeskError, OSError) as error:
            return Listed(table, dict.fromkeys(folder.listed, Entry(_TITLE, problem=str(error)).packed()))
        albums, problems = _albums(folder)
        entries = {row["imgname"]: _entry(row, albums.get(name_key(row["imgname"]), [])) for row in rows}
        for entry, problem in zip(entries.values(), problems, strict=False):  # Each is reported once.
            entry.problem = entry.problem or problem
        return Listed(table, by_spelling(folder, {name: entry.packed() for name, entry in entries.items()}))


SOURCES = [ICloud()]


def _own_details(folder: Folder) -> list[Path]:
    return sorted(folder.path / name for name in folder.listed if _is_details(name))


def _details_in(place: Path) -> list[Path]:
    return sorted(path for path in place.glob("*.[cC][sS][vV]") if _is_details(path.name))


def _is_details(name: str) -> bool:
    return bool(_DETAILS.fullmatch(name.lower()))


def _parts(photos: Path) -> list[Path]:
    """Return the folders of all the parts of the download to which this folder of photos belongs."""
    part = photos.parent
    if not (match := _PART.fullmatch(part.name)):
        return [part]
    return sorted(
        each for each in part.parent.iterdir() if each.name.startswith(match[1]) and disk.is_folder(each)
    )


def _album_tables(photos: Path) -> list[Path]:
    with suppress(OSError):
        tables = (table for part in _parts(photos) for table in sorted(part.glob("Albums/*.csv")))
        return [table for table in tables if table.stem.lower() not in _NO_ALBUMS]
    return []


@cached_until_changed
def _rows(table: Path) -> list[Row]:
    return [line.cells for line in read_table(table, ("imgname", "originalcreationdate"))]


def _albums(folder: Folder) -> tuple[Albums, list[str]]:
    tables = tuple(_album_tables(folder.path))
    details = tuple(table for part in _parts(folder.path) for table in _details_in(part / folder.path.name))
    return _read_albums(tables, details, tuple(map(folder.stamp_of, tables + details)))


@lru_cache(1)
def _read_albums(
    tables: tuple[Path, ...], details: tuple[Path, ...], stamps: tuple[str, ...]
) -> tuple[Albums, list[str]]:
    """Return the albums, and why any could not be read. The stamps only key the cache.

    An album lists bare names, and a camera's counter repeats. A name that several photos have gets no album,
    rather than a wrong one.
    """
    photos: set[tuple[str, tuple[str | None, str]]] = set()
    for table in details if tables else ():
        with suppress(PhotodeskError, OSError):  # Its own photos report that.
            photos |= {
                (name_key(row["imgname"]), (row.get("filechecksum"), row["originalcreationdate"]))
                for row in _rows(table)
            }
    uses, albums, problems = Counter(name for name, _ in photos), Albums(), []
    for table in tables:
        try:
            names = [name_key(line.cells["images"]) for line in read_table(table, ("images",))]
        except PhotodeskError as error:
            problems.append(str(error))
            continue
        for position, name in enumerate(names):
            if uses[name] == 1:
                albums.setdefault(name, []).append((table.stem, position))
    return albums, problems


def _entry(row: Row, albums: list[tuple[str, int]]) -> Entry:
    def says_yes(column: str) -> bool:
        return row.get(column, "").lower() in _YES

    entry = Entry(_TITLE, Metadata(hidden=says_yes("hidden") or None))
    if created := _time(row["originalcreationdate"]):
        # A photo that has no date gets that of its upload.
        is_guess = created == _time(row.get("importdate", ""))
        source = TimeSource.ORGANIZER_GUESS if is_guess else TimeSource.ORGANIZER_FALLBACK
        entry.metadata.times.append(CaptureTime(created, source, utc=True, organizer=_TITLE))
    elif row["originalcreationdate"]:
        entry.problem = f"the date of {row['imgname']} cannot be read: {row['originalcreationdate']}"
    if says_yes("favorite"):
        entry.set_favourite()
    if says_yes("deleted"):
        entry.excluded = _DELETED
    for album, position in albums:
        entry.add_album((album,), position)
    return entry


def _time(text: str) -> datetime | None:
    """Parse a time such as 'Friday May 3,2019 11:15 AM GMT', whatever the computer's language."""
    if match := _TIME.search(text.lower()):
        day, year, hour, minute = map(int, match.groups()[1:5])
        with suppress(ValueError):
            hour = hour_of_day(hour, match[6]) if match[6] and hour <= 12 else hour
            return datetime(year, _MONTHS.index(match[1]) + 1, day, hour, minute)
    return None
