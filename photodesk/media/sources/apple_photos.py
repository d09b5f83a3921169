"""This source reads a library of Apple Photos, from macOS 10.15 on.

Core Data numbers its join tables and renames columns from one version to the next, so those are looked up.
"""

import copy
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from photodesk.media import disk
from photodesk.media.metadata import values
from photodesk.media.sources.central import CentralCatalog, Contents
from photodesk.media.sources.databases import Database, columns_of, copy_of, first_column
from photodesk.media.sources.entries import Entry, tree_paths, with_unique_names
from photodesk.model.capture import MINUTE, CaptureTime, TimeSource, wall_time
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box, Metadata

_TITLE = "Apple Photos"
_EPOCH = 978_307_200  # Apple counts from 2001.
_ALBUM, _FOLDER, _SMART_ALBUM = 2, 4000, 1507
_BY_HAND, _BY_TITLE = 0, 5  # These are an album's sort keys. The usual one is by date.
_OTHER_PEOPLES = 4, 8, 12  # These kinds of asset come from shared albums and messages.
_GUESSED_PERSON = 2  # Photos made this kind of person up from a contact, without asking.
_OTHER_ORIGINAL = re.compile(r"_[34]\.\w+")  # These are a Live Photo's clip, and the RAW file of a pair.
_EDITED = re.compile(r"_(1_201|2_0)_a\.\w+")
_TOO_OLD = (
    "it is from macOS 10.14 or earlier. Open a copy of it once in Photos on a newer Mac, which upgrades it,"
    " and add that. Or add the folder Masters inside it, for the photos without their names and albums"
)
_FORBIDDEN = "it may not be read. On a Mac, give photodesk Full Disk Access in System Settings"


class ApplePhotos(CentralCatalog):
    name = Source("apple_photos")
    title = _TITLE

    def is_central_file(self, path: Path) -> bool:
        return path.suffix.lower() == ".photoslibrary"

    def files_of(self, catalog: Path) -> list[Path]:
        return super().files_of(catalog / "database" / "Photos.sqlite")

    def usual_places(self) -> Iterable[Path]:
        return (Path.home() / "Pictures").glob("*.photoslibrary")

    def contents(self, catalog: Path) -> Contents:
        try:
            with copy_of(self.files_of(catalog)[0]) as db:
                return _Library(catalog, db).contents()
        except PermissionError as error:
            raise UnreadableFile(_FORBIDDEN) from error
        except FileNotFoundError as error:
            is_old = disk.exists(catalog / "Masters") or disk.exists(catalog / "database" / "photos.db")
            raise UnreadableFile(_TOO_OLD if is_old else "its database is missing") from error


SOURCES = [ApplePhotos()]


class _Row(NamedTuple):
    key: int
    uuid: str
    directory: str | None
    file_name: str | None
    original_name: str | None
    kind: int | None
    is_trashed: bool
    is_hidden: bool
    is_favourite: bool
    is_edited: bool
    is_in_icloud: bool
    is_reshaped: bool  # An edit has cropped or turned it.
    created: Any
    added: Any
    offset: int | None
    exif_time: str | None
    lat: Any
    lon: Any
    title: str | None
    caption: str | None


@dataclass
class _Asset:
    row: _Row
    entry: Entry
    faces: list[tuple[str, Box | None]] = field(default_factory=list)


class _Library:
    def __init__(self, package: Path, db: Database) -> None:
        self._package, self._db = package, db
        self._table = "ZASSET" if columns_of(db, "ZASSET") else "ZGENERICASSET"
        self._left_out = Counter[str]()
        self._listed: set[str] = set()
        self._assets: dict[int, _Asset] = {}

    def contents(self) -> Contents:
        for row in self._rows():
            self._listed.add(row.uuid)
            if row.is_trashed:
                self._left_out["trashed"] += 1
            elif row.kind in _OTHER_PEOPLES:
                self._left_out["shared"] += 1
            else:
                self._assets[row.key] = _Asset(row, _entry(row))
        self._read_keywords()
        self._read_albums()
        self._read_faces()
        entries = dict(self._files())
        is_whole = not any(self._left_out[kind] for kind in ("icloud", "missing", "unlisted"))
        return Contents(entries, list(self._remarks()), is_whole)

    def _rows(self) -> Iterator[_Row]:
        edited = first_column(self._db, self._table, "ZADJUSTMENTSSTATE", "ZHASADJUSTMENTS")
        select = f"""
            SELECT asset.Z_PK, ZUUID, ZDIRECTORY, ZFILENAME, ZORIGINALFILENAME, ZSAVEDASSETTYPE,
                asset.ZTRASHEDSTATE, ZHIDDEN, ZFAVORITE, {edited},
                ZCLOUDASSETGUID NOTNULL OR ZCLOUDLOCALSTATE,
                ZORIENTATION != ZORIGINALORIENTATION OR ZWIDTH * ZHEIGHT != ZORIGINALWIDTH * ZORIGINALHEIGHT,
                ZDATECREATED, ZADDEDDATE, ZTIMEZONEOFFSET, ZEXIFTIMESTAMPSTRING, ZLATITUDE, ZLONGITUDE,
                more.ZTITLE, ZLONGDESCRIPTION
            FROM {self._table} AS asset
                JOIN ZADDITIONALASSETATTRIBUTES AS more ON more.ZASSET = asset.Z_PK
                LEFT JOIN ZASSETDESCRIPTION AS description ON description.Z_PK = more.ZASSETDESCRIPTION
        """
        return map(_Row._make, self._db.execute(select))

    def _join_table(self, *patterns: str) -> tuple[str, ...]:
        """Return the table whose columns match these patterns, and those columns."""
        tables = self._db.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'Z_[0-9]*'"
        )
        for (table,) in tables.fetchall():
            columns = columns_of(self._db, table)
            found = [next((name for name in columns if re.fullmatch(each, name)), "") for each in patterns]
            if all(found) and table.isidentifier():
                return table, *found
        raise UnreadableFile("it is from a version of Photos that cannot be read yet")

    def _read_keywords(self) -> None:
        table, attributes, keyword = self._join_table(r"Z_\d+ASSETATTRIBUTES", r"Z_\d+KEYWORDS")
        select = f"""
            SELECT more.ZASSET, word.ZTITLE FROM {table}
                JOIN ZADDITIONALASSETATTRIBUTES AS more ON more.Z_PK = {attributes}
                JOIN ZKEYWORD AS word ON word.Z_PK = {keyword}
            WHERE word.ZTITLE != '' ORDER BY 2
        """
        for key, word in self._db.execute(select):
            if asset := self._assets.get(key):
                asset.entry.add_keyword((word,))

    def _read_albums(self) -> None:
        albums = self._db.execute(
            "SELECT Z_PK, ZKIND, ZTITLE, ZPARENTFOLDER, ZCUSTOMSORTKEY, ZCUSTOMSORTASCENDING"
            " FROM ZGENERICALBUM WHERE NOT ZTRASHEDSTATE"
        ).fetchall()
        tree = tree_paths(
            {key: (title, parent) for key, kind, title, parent, *_ in albums if kind in (_ALBUM, _FOLDER)}
        )
        paths = with_unique_names(
            {key: tree[key] for key, kind, title, *_ in albums if kind == _ALBUM and title}
        )
        self._left_out["smart"] = sum(kind == _SMART_ALBUM for _, kind, *_ in albums)

        table, album, member, place = self._join_table(r"Z_\d+ALBUMS", r"Z_\d+ASSETS", r"Z_FOK_\d+ASSETS")
        members = defaultdict[int, list[_Asset]](list)
        for key, asset in self._db.execute(f"SELECT {album}, {member} FROM {table} ORDER BY {place}"):
            if asset in self._assets:
                members[key].append(self._assets[asset])
        for key, *_, sort_key, is_ascending in albums:
            if key in paths:
                ordered = _in_own_order(members[key], sort_key, is_ascending)
                for position, asset in enumerate(ordered or members[key]):
                    asset.entry.add_album(paths[key], position if ordered else None)

    def _read_faces(self) -> None:
        """Read the faces that Photos shows under a name. Those that wait to be confirmed have none yet."""
        asset = first_column(self._db, "ZDETECTEDFACE", "ZASSETFORFACE", "ZASSET")
        person = first_column(self._db, "ZDETECTEDFACE", "ZPERSONFORFACE", "ZPERSON")
        select = f"""
            SELECT face.{asset}, ZFULLNAME, ZCENTERX, ZCENTERY, ZSIZE, ZSOURCEWIDTH, ZSOURCEHEIGHT
            FROM ZDETECTEDFACE AS face JOIN ZPERSON AS person ON person.Z_PK = face.{person}
            WHERE ZFULLNAME != '' AND ZVERIFIEDTYPE IS NOT {_GUESSED_PERSON} ORDER BY ZFULLNAME, ZSIZE DESC
        """
        for key, name, *geometry in self._db.execute(select):
            if key in self._assets:
                self._assets[key].faces.append((name, _box(*map(values.number, geometry))))

    def _files(self) -> Iterator[tuple[str, Entry]]:
        originals, renders = (_by_uuid(self._package / part) for part in ("originals", "resources/renders"))
        self._left_out["unlisted"] = len(originals.keys() - self._listed)
        for asset in self._assets.values():
            row = asset.row
            name = Path(row.original_name or row.file_name or row.uuid)
            if (row.directory or "").startswith("/"):
                # Photos only refers to this file, where the user keeps it.
                yield f"{row.directory}/{row.file_name}", _file_entry(asset, name.name)
            elif main := originals[row.uuid].get(Path(row.file_name or "").suffix):
                yield main, _file_entry(asset, name.name)
            else:
                self._left_out["icloud" if row.is_in_icloud else "missing"] += 1
            for ending, path in originals[row.uuid].items():
                if _OTHER_ORIGINAL.fullmatch(ending):
                    yield path, _file_entry(asset, name.stem + Path(ending).suffix)
            for ending, path in renders[row.uuid].items():
                if row.is_edited and _EDITED.fullmatch(ending):
                    yield path, _file_entry(asset, f"{name.stem}-edited{Path(ending).suffix}", is_edit=True)

    def _remarks(self) -> Iterator[str]:
        texts = {
            "icloud": tr(
                "Only in iCloud: {}. In Photos, choose Settings > iCloud > Download Originals to this Mac,"
                " and then add the library again."
            ),
            "missing": tr("Listed by Photos, but without an original: {}."),
            "unlisted": tr("In the folder 'originals' of the package, but not listed by Photos: {}."),
            "trashed": tr("Left in Recently Deleted: {}."),
            "shared": tr("Left out, since they are only shared with you: {}."),
        }
        for kind, text in texts.items():
            if count := self._left_out[kind]:
                yield text.format(counted(count, "original") if kind == "icloud" else counted(count, "photo"))
        if count := self._left_out["smart"]:
            yield tr("Left out, since their rules do not carry over: {}.", counted(count, "smart album"))


def _entry(row: _Row) -> Entry:
    metadata = Metadata(
        times=_times(row),
        position=values.position(values.number(row.lat), values.number(row.lon)),  # None is -180, -180.
        title=values.caption(row.title or ""),
        caption=values.caption(row.caption or ""),
        hidden=bool(row.is_hidden) or None,
    )
    recorded = values.parse_time(row.exif_time or "", TimeSource.EXIF)
    entry = Entry(
        _TITLE,
        metadata,
        boxes_are_upright=True,
        shot=row.uuid,
        recorded_at=recorded.seconds if recorded else None,
    )
    if row.is_favourite:
        entry.set_favourite()
    return entry


def _times(row: _Row) -> list[CaptureTime]:
    created = values.number(row.created)
    if not abs(created) < 7e9:  # Photos stores absurd dates too.
        return []
    # Photos dates a file that has no date by when it was added.
    is_guess = not row.exif_time and abs(created - values.number(row.added)) < MINUTE
    source = TimeSource.ORGANIZER_GUESS if is_guess else TimeSource.ORGANIZER
    time = CaptureTime(wall_time(round(created + _EPOCH, 3)), source, utc=True, organizer=_TITLE)
    is_zoned = isinstance(row.offset, int) and abs(row.offset) <= values.MAX_OFFSET * MINUTE
    return [time.in_zone(round((row.offset or 0) / MINUTE)) if is_zoned else time]


def _file_entry(asset: _Asset, name: str, is_edit: bool = False) -> Entry:
    """Return the entry of one of an asset's files. Its boxes lie on the edited picture, if there is one."""
    entry, metadata = copy.copy(asset.entry), copy.copy(asset.entry.metadata)
    metadata.names, metadata.name_lists, metadata.original_name = [], {"people": []}, name
    entry.metadata, entry.is_edit = metadata, is_edit
    fits = is_edit or not (asset.row.is_edited and asset.row.is_reshaped)
    for person, box in asset.faces:
        entry.add_name(person, box if fits else None)
    return entry


def _box(x: float, y: float, size: float, width: float, height: float) -> Box | None:
    """A face is a circle. Its size is a share of the longer side, and its height counts from the bottom."""
    if not (width > 0 and height > 0):
        return None
    across, down = (size * max(width, height) / side for side in (width, height))
    return Box.at(x - across / 2, 1 - y - down / 2, across, down)


def _in_own_order(members: list[_Asset], sort_key: int, is_ascending: bool) -> list[_Asset] | None:
    """Return an album's photos as it shows them, or None if that is simply with the oldest first."""
    if sort_key == _BY_HAND:
        return members
    if sort_key == _BY_TITLE:
        return sorted(members, key=lambda asset: (asset.row.title or "").casefold())
    return None if is_ascending else sorted(members, key=lambda asset: -values.number(asset.row.created))


def _by_uuid(top: Path) -> dict[str, dict[str, str]]:
    """Return the paths of the files in these folders, by their asset and then by the rest of their name."""
    found = defaultdict[str, dict[str, str]](dict)
    for path in top.glob("*/*"):
        if match := re.fullmatch(r"([^_.]+)(.+)", path.name):
            found[match[1]][match[2]] = str(path)
    return found
