"""This is the base class for an organizer that keeps one catalog of photos that lie anywhere on the disk."""

import os
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from photodesk.media import disk
from photodesk.media.companions import Folder
from photodesk.media.faults import explain
from photodesk.media.metadata.claims import checksum
from photodesk.media.sources.protocol import MetadataSource
from photodesk.model.errors import PhotodeskError
from photodesk.model.photo import Companion, Metadata, Reading


class CentralCatalog(MetadataSource):
    """A subclass must have a `name`, `is_central_file` and `entries`.

    Adding a catalog adds its photos. It is read during the walk, once for each change to it, and only the
    photos whose entries have changed are read again. Of two catalogs of one kind that list a photo, the
    first by path describes it. Override `read` to adapt an entry to its file, as for boxes that are upright.
    """

    @abstractmethod
    def is_central_file(self, path: Path) -> bool:
        """Tell whether this file, or this package folder, is such a catalog."""

    @abstractmethod
    def entries(self, catalog: Path) -> Mapping[Path, Metadata]:
        """Return the metadata by each photo's absolute path. Raise UnreadableFile for a damaged catalog."""

    def files_of(self, catalog: Path) -> Iterable[Path]:
        """Return the files that hold the catalog's data, such as a database and its write-ahead log."""
        return [catalog]

    def photos_in(self, central_file: Path) -> Iterable[Path]:
        loaded = _current(self, central_file)
        if loaded.error:
            raise loaded.error
        return [folder / name for folder, entries in loaded.by_folder.items() for name in entries]

    def find(self, folder: Folder, name: str, central: tuple[Path, ...]) -> Companion | None:
        for catalog in central:
            if entry := folder.cached(_entries_in, self, catalog).get(name):
                return Companion(self, catalog, entry=entry, stamp=checksum(ascii(entry).encode()))
        return None

    def read(self, photo: Reading, path: Path, companion: Companion) -> Metadata:
        return companion.entry or Metadata()

    def outside_files(self, folder: Folder, central: tuple[Path, ...]) -> Iterable[Path]:
        relevant = [catalog for catalog in central if folder.cached(_entries_in, self, catalog)]
        return [file for catalog in relevant for file in self.files_of(catalog)]


class _Loaded(NamedTuple):
    by_folder: dict[Path, dict[str, Metadata]]
    error: PhotodeskError | OSError | None = None


def _entries_in(folder: Folder, source: CentralCatalog, catalog: Path) -> dict[str, Metadata]:
    return _current(source, catalog).by_folder.get(folder.path, {})


def _current(source: CentralCatalog, catalog: Path) -> _Loaded:
    stamps = []
    for file in source.files_of(catalog):
        with suppress(OSError):
            stamps.append(disk.stamp_of(file.stat()))
    return _load(source, catalog, tuple(stamps))


@lru_cache(16)
def _load(source: CentralCatalog, catalog: Path, stamps: tuple[str, ...]) -> _Loaded:
    """Load a catalog. The stamps are not used here, but they are part of the cache's key."""
    try:
        entries = source.entries(catalog)
    except Exception as error:
        return _Loaded({}, explain(error, f"reading {catalog}"))
    # The walk knows each folder by its real path, while a catalog may reach it through a link.
    real = {parent: Path(os.path.realpath(parent)) for parent in {path.parent for path in entries}}
    by_folder: dict[Path, dict[str, Metadata]] = {}
    for path, entry in entries.items():
        by_folder.setdefault(real[path.parent], {})[path.name] = entry
    return _Loaded(by_folder)
