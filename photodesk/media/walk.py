"""This module finds the files to import, each with its companions."""

import hashlib
import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from photodesk import __version__
from photodesk.media import disk, stores
from photodesk.media.companions import Folder
from photodesk.media.decoding.formats import looks_like_media
from photodesk.media.faults import problem_with
from photodesk.media.sources import registry
from photodesk.media.sources.protocol import Lost, MetadataSource, Remark
from photodesk.media.writing.files import DRAFT_PREFIX
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.photo import FoundFile, Problem

PACKAGE = "another program's library; export its photos from that program, with XMP, and add those"
STORE = "a bin, a snapshot or a cache; copy what you want out of it, and add that"


class Drafts(NamedTuple):
    """This folder has files that photodesk was writing, or still is."""

    folder: Path


class Package(NamedTuple):
    """The walk passed over this folder, which is another program's library."""

    path: Path


class Catalog(NamedTuple):
    """The walk met this catalog. It lists photos anywhere, so it comes in only if the user adds it."""

    path: Path


class CentralFile(NamedTuple):
    """This file describes photos wherever they lie, so the library must remember it for later walks."""

    path: Path


class Stamped(NamedTuple):
    """A folder's stamp changes with anything in it, and with anything elsewhere that describes its photos."""

    path: Path
    stamp: bytes


Found = FoundFile | Problem | CentralFile | Stamped | Drafts | Package | Catalog | Lost | Remark
_Entry = os.DirEntry[str]


def canonical(path: Path) -> Path:
    """Return the spelling under which a path is stored. A link to a file keeps its name, for its sidecar."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own version raises on '~unknown'.
    if disk.is_folder(path):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


def import_target(path: Path) -> Path:
    """Return the path to import. A user who drops an organizer's index means the folder that it describes."""
    path = canonical(path)
    return path.parent if registry.is_folder_file(path) and disk.is_file(path) else path


def is_passed_over(path: Path) -> bool:
    return path.name.startswith(".") or stores.is_store(path)


def walk(
    paths: Iterable[Path],
    central_files: tuple[Path, ...] = (),
    is_unchanged: Callable[[Stamped], bool] = lambda folder: False,
) -> Iterator[Found]:
    """Yield every file that may be a photo, once, in order of name. Links are followed, but not in a circle.

    The files of a folder that `is_unchanged` are passed over. A store is entered only if a path within it is
    given. A central file among the paths stands for the photos that it lists.
    """
    return _Walk(central_files, is_unchanged).run(paths)


class _Listing:
    """This holds one folder's entries, with the status of each file among them."""

    def __init__(self, path: Path, above: Folder | None) -> None:
        with os.scandir(path) as scan:
            self.entries = sorted(scan, key=lambda entry: entry.name)
        self.folder = Folder(path, [entry.name for entry in self.entries], above)
        self.files: dict[_Entry, os.stat_result] = {}
        for entry in self.entries:
            with suppress(OSError):
                if not entry.is_dir():
                    self.files[entry] = entry.stat()
        # Files that share their size and time could be swapped unnoticed, so their stamps have the inode.
        counts = Counter((status.st_size, status.st_mtime_ns) for status in self.files.values())
        self.lookalikes = {
            entry.name: entry
            for entry, status in self.files.items()
            if counts[status.st_size, status.st_mtime_ns] > 1
        }


class _Walk:
    def __init__(self, central_files: tuple[Path, ...], is_unchanged: Callable[[Stamped], bool]) -> None:
        self._sources = registry.Sources(central_files)
        self._is_unchanged = is_unchanged
        self._visited: set[Path] = set()
        self._parents: dict[Path, Folder] = {}

    def run(self, paths: Iterable[Path]) -> Iterator[Found]:
        central: dict[Path, MetadataSource] = {}
        for given in paths:
            try:
                path = import_target(given)
                if path.exists() and (source := registry.owner_of_central_file(path)):
                    central[path] = source
                    yield CentralFile(path)
                elif not path.is_dir():
                    yield from self._single_file(path)
                elif stores.is_store(path):
                    yield Problem(path, PACKAGE if stores.is_package(path) else STORE)
                else:
                    yield from self._tree(path)
            except OSError as error:
                yield Problem(given, cause(error))
        # These come last, so that the folders that were walked whole can be left out.
        for path, source in central.items():
            yield from self._listed_photos(source, path)

    def _single_file(self, path: Path) -> Iterator[Found]:
        if path in self._visited or (registry.has_source_suffix(path) and path.exists()):
            return
        self._visited.add(path)
        if path.parent not in self._parents:
            names = [entry.name for entry in path.parent.iterdir()]
            self._parents[path.parent] = Folder(path.parent, names, registry.folder_above(path.parent))
        yield self._found(path, self._parents[path.parent], with_inode=True)

    def _listed_photos(self, source: MetadataSource, central_file: Path) -> Iterator[Found]:
        by_folder: dict[Path, list[Path]] = {}
        try:
            for path in source.photos_in(central_file):
                if not isinstance(path, Path):
                    yield path
                elif path not in self._visited and path.parent not in self._visited:
                    self._visited.add(path)
                    by_folder.setdefault(path.parent, []).append(path)
        except (PhotodeskError, OSError) as error:
            yield problem_with(central_file, error)
        for place, photos in sorted(by_folder.items()):
            try:
                listing = _Listing(place, registry.folder_above(place))
            except OSError as error:
                yield Problem(place, cause(error))
                continue
            for path in sorted(photos):
                try:
                    yield self._found(path, listing.folder, with_inode=path.name in listing.lookalikes)
                except OSError as error:
                    yield Problem(path, cause(error))

    def _tree(self, top: Path) -> Iterator[Found]:
        waiting = [(top, registry.folder_above(top))]
        while waiting:
            place, above = waiting.pop()
            if place in self._visited:
                continue
            self._visited.add(place)
            try:
                listing = _Listing(place, above)
            except OSError as error:
                yield Problem(place, cause(error))
                continue
            entries = listing.entries
            if any(entry.name.startswith(DRAFT_PREFIX) for entry in entries):
                yield Drafts(place)
            if stamped := self._stamped(listing):
                yield stamped
                if self._is_unchanged(stamped):
                    entries = [entry for entry in entries if entry not in listing.files]
            inner = []
            for entry in entries:
                if entry.name.startswith("."):
                    continue
                path = place / entry.name
                try:
                    if not entry.is_dir():
                        yield from self._file_in(listing, path)
                        continue
                    target = canonical(path) if entry.is_symlink() else path
                    if stores.is_package(target):
                        yield Catalog(target) if registry.catalog_title(target) else Package(target)
                    elif target != path and not stores.store_around(path):
                        inner.append((target, registry.folder_above(target)))
                    elif target == path and not stores.is_store(path):
                        inner.append((path, listing.folder))
                except OSError as error:
                    yield Problem(path, cause(error))
            waiting += reversed(inner)

    def _file_in(self, listing: _Listing, path: Path) -> Iterator[Found]:
        if path in self._visited:
            return
        if not registry.has_source_suffix(path) and looks_like_media(path):
            self._visited.add(path)
            yield self._found(path, listing.folder, with_inode=path.name in listing.lookalikes)
        elif registry.is_central_file_to_adopt(path):
            yield CentralFile(path)
        elif registry.catalog_title(path):
            yield Catalog(path)
        elif advice := registry.advice_on(path):
            yield Problem(path, advice)

    def _stamped(self, listing: _Listing) -> Stamped | None:
        """Return the folder's stamp.

        It has none if it holds links, or if a source cannot tell what describes it.
        """
        try:
            if any(entry.is_symlink() for entry in listing.entries):
                return None
            if (outside := self._sources.outside_stamp(listing.folder)) is None:
                return None
            own = [(entry.name, disk.stamp_of(status)) for entry, status in listing.files.items()]
            inodes = sorted((name, entry.inode()) for name, entry in listing.lookalikes.items())
        except OSError:
            return None
        # The version is part of the stamp, because another release may read more kinds of file.
        digest = hashlib.sha256(ascii((__version__, own, inodes, outside)).encode()).digest()
        return Stamped(listing.folder.path, digest[:16])

    def _found(self, path: Path, folder: Folder, with_inode: bool) -> FoundFile | Problem:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return Problem(path, "not a regular file")
        companions, companion_stamp = self._sources.companions(folder, path.name)
        return FoundFile(path, status.st_size, disk.stamp_of(status, with_inode), companions, companion_stamp)
