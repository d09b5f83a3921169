"""Finding the files to import, each with its companions."""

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
from photodesk.media.decoding.formats import COMPANION_SUFFIXES, looks_like_media
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.media.writing.files import DRAFT_PREFIX
from photodesk.model.errors import cause
from photodesk.model.photo import Companions, FoundFile, Problem

_SPEAK_FOR_THEIR_FOLDER = (*picasa.INI_NAMES, kphotoalbum.INDEX)
PACKED = "a Takeout archive; add it by itself to unpack it"
PACKAGE = "another program's library; export its photos from that program, with XMP, and add those"
STORE = "a bin, a snapshot or a cache; copy what you want out of it, and add that"


class Drafts(NamedTuple):
    """A folder with files that photodesk was writing, or still is."""

    folder: Path


class Package(NamedTuple):
    """Another program's library, which was passed over."""

    path: Path


class AddressBook(NamedTuple):
    """Picasa's contacts.xml, which names the faces of every folder."""

    path: Path


class Stamped(NamedTuple):
    """A folder's stamp changes with anything in it, and with anything elsewhere that speaks of its photos."""

    path: Path
    stamp: bytes


Found = FoundFile | Problem | AddressBook | Stamped | Drafts | Package
Settled = Callable[[Stamped], bool]


def canonical(path: Path) -> Path:
    """The spelling under which a path is stored. A link to a file keeps its name, for its sidecar's sake."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own version raises on '~unknown'
    if disk.is_folder(path):
        return Path(os.path.realpath(path))
    return Path(os.path.realpath(path.parent), path.name)


def meant_by(path: Path) -> Path:
    """Dropping an organizer's index means the photos that it describes."""
    path = canonical(path)
    return path.parent if path.name.lower() in _SPEAK_FOR_THEIR_FOLDER and disk.is_file(path) else path


def is_passed_over(path: Path) -> bool:
    return path.name.startswith(".") or stores.is_store(path)


def walk(
    paths: Iterable[Path], address_books: tuple[Path, ...] = (), settled: Settled = lambda folder: False
) -> Iterator[Found]:
    """Every file that may be a photo, once, in order of name. Links are followed, but never in a circle.

    The files of a `settled` folder are passed over. A store is entered only if a path within it is given.
    """
    seen: set[Path] = set()
    parents: dict[Path, Folder] = {}
    for given in paths:
        try:
            path = meant_by(given)
            if path.is_dir() and stores.is_store(path):
                yield Problem(path, PACKAGE if stores.is_package(path) else STORE)
            elif path.is_dir():
                yield from _walk_folder(path, seen, address_books, settled)
            elif path.name.lower() == picasa.ADDRESS_BOOK and path.is_file():
                yield AddressBook(path)
            elif path not in seen and (path.suffix.lower() not in COMPANION_SUFFIXES or not path.exists()):
                seen.add(path)
                if path.parent not in parents:
                    names = [entry.name for entry in path.parent.iterdir()]
                    parents[path.parent] = Folder(path.parent, names, Folder.above(path.parent))
                yield _found(path, parents[path.parent], address_books, with_inode=True)
        except OSError as error:
            yield Problem(given, cause(error))


def _walk_folder(
    top: Path, seen: set[Path], address_books: tuple[Path, ...], settled: Settled
) -> Iterator[Found]:
    waiting = [(top, Folder.above(top))]
    while waiting:
        place, above = waiting.pop()
        if place in seen:
            continue
        seen.add(place)
        try:
            with os.scandir(place) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
            folder = Folder(place, [entry.name for entry in entries], above)
        except OSError as error:
            yield Problem(place, cause(error))
            continue
        if any(entry.name.startswith(DRAFT_PREFIX) for entry in entries):
            yield Drafts(place)
        statuses = _statuses(entries)
        lookalikes = _lookalikes(statuses)
        if stamp := _stamp(folder, entries, statuses, lookalikes, address_books):
            yield (stamped := Stamped(place, stamp))
            if settled(stamped):
                entries = [entry for entry in entries if entry not in statuses]
        inner = []
        for entry in (entry for entry in entries if not entry.name.startswith(".")):
            path, name = place / entry.name, entry.name.lower()
            try:
                if entry.is_dir():
                    target = canonical(path) if entry.is_symlink() else path
                    if stores.is_package(target):
                        yield Package(target)
                    elif target != path and not stores.store_around(path):
                        inner.append((target, Folder.above(target)))
                    elif target == path and not stores.is_store(path):
                        inner.append((path, folder))
                elif name == picasa.ADDRESS_BOOK:
                    yield AddressBook(path)
                elif name.startswith("takeout") and name.endswith((".zip", ".tgz")):
                    yield Problem(
                        path, PACKED if name.endswith(".zip") else "a Takeout archive; unpack it first"
                    )
                elif path not in seen and looks_like_media(path):
                    seen.add(path)
                    yield _found(path, folder, address_books, with_inode=entry in lookalikes)
            except OSError as error:
                yield Problem(path, cause(error))
        waiting += reversed(inner)


def _statuses(entries: list[os.DirEntry[str]]) -> dict[os.DirEntry[str], os.stat_result]:
    """For the files among these entries that can be asked."""
    found = {}
    for entry in entries:
        with suppress(OSError):
            if not entry.is_dir():
                found[entry] = entry.stat()
    return found


def _lookalikes(statuses: dict[os.DirEntry[str], os.stat_result]) -> set[os.DirEntry[str]]:
    """The files that share their size and time with another, so that a swap could go unnoticed."""
    counts = Counter((status.st_size, status.st_mtime_ns) for status in statuses.values())
    return {entry for entry, status in statuses.items() if counts[status.st_size, status.st_mtime_ns] > 1}


def _stamp(
    folder: Folder,
    entries: list[os.DirEntry[str]],
    statuses: dict[os.DirEntry[str], os.stat_result],
    lookalikes: set[os.DirEntry[str]],
    address_books: tuple[Path, ...],
) -> bytes | None:
    """None for a folder that links to others, or whose JSON files may lie in another part of a Takeout."""
    try:
        if any(entry.is_symlink() for entry in entries) or any(takeout.twin_folders(folder.path)):
            return None
        own = [(entry.name, disk.stamp_of(status)) for entry, status in statuses.items()]
        inodes = sorted((entry.name, entry.inode()) for entry in lookalikes)
    except OSError:
        return None
    inherited = folder.stamp(
        Companions(picasa=folder.inis, address_books=address_books, kphotoalbum=folder.index)
    )
    # Another release may read more kinds of file.
    return hashlib.sha256(ascii((__version__, own, inodes, inherited)).encode()).digest()[:16]


def _found(
    path: Path, folder: Folder, address_books: tuple[Path, ...], with_inode: bool
) -> FoundFile | Problem:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        return Problem(path, "not a regular file")
    companions = folder.companions(path.name, address_books)
    return FoundFile(
        path, status.st_size, disk.stamp_of(status, with_inode), companions, folder.stamp(companions)
    )
