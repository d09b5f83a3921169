"""This is the base class for an organizer that keeps one catalog of photos that lie anywhere on the disk."""

import os
from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from photodesk.media import disk
from photodesk.media.companions import Folder
from photodesk.media.faults import explain
from photodesk.media.sources.entries import Entry, EntrySource, Listed, Packed, by_spelling
from photodesk.media.sources.moved_folders import LostFolders, look_near
from photodesk.media.sources.protocol import Lost, Remark
from photodesk.model.errors import PhotodeskError


class Contents(NamedTuple):
    # The keys are the paths that the catalog has, which may be another system's.
    entries: Mapping[str, Entry]
    remarks: Iterable[str] = ()  # These say what could not come in, and why.
    is_whole: bool = True  # Otherwise the program has originals that the entries lack.


@dataclass
class _Loaded:
    stamps: list[str]
    changed_at: float = 0
    is_whole: bool = False
    by_folder: dict[Path, dict[str, Packed]] = field(default_factory=dict)
    lost: LostFolders[Packed] = field(default_factory=LostFolders)
    remarks: list[str] = field(default_factory=list)
    error: PhotodeskError | OSError | None = None


_loaded: dict[Path, _Loaded] = {}  # Each catalog is read once for each change to it.


class CentralCatalog(EntrySource):
    """A subclass must have a `name`, a `title`, `is_central_file` and `contents`.

    Adding a catalog adds its photos. A folder that is no longer where the catalog says is looked for nearby
    and on other drives, and is also recognized if the user adds it.
    """

    title: str

    @abstractmethod
    def is_central_file(self, path: Path) -> bool:
        """Tell whether this file, or this package folder, is such a catalog."""

    @abstractmethod
    def contents(self, catalog: Path) -> Contents:
        """Read the catalog. Raise UnreadableFile if it is damaged."""

    def files_of(self, catalog: Path) -> list[Path]:
        """Return the files that hold the catalog's data: by default a database and its write-ahead log."""
        return [catalog, catalog.with_name(f"{catalog.name}-wal")]

    def usual_places(self) -> Iterable[Path]:
        """Return where the program keeps its catalogs unless it is told otherwise. They need not exist."""
        return ()

    def is_whole(self, catalog: Path) -> bool:
        return self._current(catalog).is_whole

    def photos_in(self, central_file: Path) -> Iterator[Path | Lost | Remark]:
        loaded = self._current(central_file)
        if loaded.error:
            del _loaded[central_file]  # The user may mend the cause, such as a missing permission.
            raise loaded.error
        for place, entries in loaded.by_folder.items():
            folder = Folder(place, _names_in(place), None)
            yield from (place / name for name in by_spelling(folder, entries))
            yield from (Lost(place / name) for name in entries if not folder.spellings(name))
        yield from map(Lost, loaded.lost.paths())
        yield from map(Remark, loaded.remarks)

    def entries_in(self, folder: Folder, central: tuple[Path, ...]) -> list[Listed]:
        """Where several catalogs list a file, the one that was changed last wins and the others add to it."""
        found: list[Listed] = []
        loaded = {catalog: self._current(catalog) for catalog in central}
        for catalog, each in sorted(loaded.items(), key=lambda item: -item[1].changed_at):
            if entries := each.by_folder.get(folder.path) or each.lost.match(folder):
                found.append(Listed(catalog, by_spelling(folder, entries)))
        for newer, older in reversed(list(combinations(found, 2))):
            for name in newer.entries.keys() & older.entries.keys():
                newer.entries[name] = newer.entries[name].joined(older.entries[name])
        return found

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> Iterable[Path]:
        return [file for each in folder.cached(self.entries_in, central) for file in self.files_of(each.file)]

    def _current(self, catalog: Path) -> _Loaded:
        statuses = []
        for file in self.files_of(catalog):
            with suppress(OSError):
                statuses.append(file.stat())
        stamps = [disk.stamp_of(status) for status in statuses]
        if catalog not in _loaded or _loaded[catalog].stamps != stamps:
            _loaded[catalog] = self._load(catalog, stamps)
            _loaded[catalog].changed_at = max((status.st_mtime for status in statuses), default=0)
        return _loaded[catalog]

    def _load(self, catalog: Path, stamps: list[str]) -> _Loaded:
        try:
            entries, remarks, is_whole = self.contents(catalog)
        except Exception as error:
            return _Loaded(stamps, error=explain(error, f"reading {catalog}"))
        loaded = _Loaded(stamps, is_whole=is_whole, remarks=list(remarks))
        by_folder = defaultdict[str, dict[str, Entry]](dict)
        for path, entry in entries.items():
            folder, _, name = path.replace(os.sep, "/").rpartition("/")
            by_folder[folder][name] = entry
        places = {folder: Path(folder) for folder in by_folder if _is_here(folder)}
        gone = {folder: list(by_folder[folder]) for folder in by_folder if folder not in places}
        places |= look_near(catalog, gone)
        for folder, inside in by_folder.items():
            for entry in inside.values():
                entry.has_moved = folder in gone
            packed = {name: entry.packed() for name, entry in inside.items()}
            if folder in places:
                # The walk knows each folder by its real path, while a catalog may reach it through a link.
                loaded.by_folder.setdefault(Path(os.path.realpath(places[folder])), {}).update(packed)
            else:
                loaded.lost.add(folder, packed)
        return loaded


def forget_catalog(catalog: Path) -> None:
    """Read the catalog afresh when it is next needed, since its photos may have come back."""
    _loaded.pop(catalog, None)


def _is_here(folder: str) -> bool:
    return Path(folder).is_absolute() and disk.is_folder(Path(folder))


def _names_in(folder: Path) -> list[str]:
    with suppress(OSError):
        return [entry.name for entry in folder.iterdir()]
    return []
