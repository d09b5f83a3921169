"""Finding the files to import, each with its companions."""

import hashlib
import os
import stat
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from photodesk import __version__
from photodesk.media.companions import Folder, stamp_of
from photodesk.media.decoding.formats import COMPANION_SUFFIXES, looks_like_media
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.model.errors import cause
from photodesk.model.photo import Companions, FoundFile, Problem

_SYSTEM_FOLDERS = {"@eadir", "$recycle.bin", "#recycle", "system volume information", "__macosx"}
_SPEAK_FOR_THEIR_FOLDER = (*picasa.INI_NAMES, kphotoalbum.INDEX)
PACKED = "a Takeout archive; add it by itself to unpack it"


class AddressBook(NamedTuple):
    """Picasa's contacts.xml, which names the faces of every folder."""

    path: Path


class Stamped(NamedTuple):
    """A folder's stamp changes with anything in it, and with anything elsewhere that speaks of its photos."""

    path: Path
    stamp: bytes


Found = FoundFile | Problem | AddressBook | Stamped
Settled = Callable[[Stamped], bool]


def canonical(path: Path) -> Path:
    """The spelling under which a path is stored. A link to a file keeps its name, for its sidecar's sake."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own version raises on '~unknown'
    return Path(os.path.realpath(path)) if path.is_dir() else Path(os.path.realpath(path.parent), path.name)


def meant_by(path: Path) -> Path:
    """Dropping an organizer's index means the photos that it describes."""
    path = canonical(path)
    return path.parent if path.name.lower() in _SPEAK_FOR_THEIR_FOLDER and path.is_file() else path


def is_passed_over(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FOLDERS


def walk(
    paths: Iterable[Path], address_books: tuple[Path, ...] = (), settled: Settled = lambda folder: False
) -> Iterator[Found]:
    """Every file that may be a photo, once, in order of name. Links are followed, but never in a circle.

    The files of a `settled` folder are passed over.
    """
    seen: set[Path] = set()
    parents: dict[Path, Folder] = {}
    for given in paths:
        try:
            path = meant_by(given)
            if path.is_dir():
                yield from _walk_folder(path, seen, address_books, settled)
            elif path.name.lower() == picasa.ADDRESS_BOOK and path.is_file():
                yield AddressBook(path)
            elif path not in seen and (path.suffix.lower() not in COMPANION_SUFFIXES or not path.exists()):
                seen.add(path)
                if path.parent not in parents:
                    names = [entry.name for entry in path.parent.iterdir()]
                    parents[path.parent] = Folder(path.parent, names, Folder.above(path.parent))
                yield _found(path, parents[path.parent], address_books)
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
        inner = []
        if stamp := _stamp(folder, entries, address_books):
            yield (stamped := Stamped(place, stamp))
            if settled(stamped):
                entries = [entry for entry in entries if entry.is_dir()]
        for entry in (entry for entry in entries if not is_passed_over(entry.name)):
            path, name = place / entry.name, entry.name.lower()
            try:
                if entry.is_dir() and entry.is_symlink():
                    inner.append((canonical(path), Folder.above(canonical(path))))
                elif entry.is_dir():
                    inner.append((path, folder))
                elif name == picasa.ADDRESS_BOOK:
                    yield AddressBook(path)
                elif name.startswith("takeout") and name.endswith((".zip", ".tgz")):
                    yield Problem(
                        path, PACKED if name.endswith(".zip") else "a Takeout archive; unpack it first"
                    )
                elif path not in seen and looks_like_media(path):
                    seen.add(path)
                    yield _found(path, folder, address_books)
            except OSError as error:
                yield Problem(path, cause(error))
        waiting += reversed(inner)


def _stamp(folder: Folder, entries: list[os.DirEntry[str]], address_books: tuple[Path, ...]) -> bytes | None:
    """None for a folder that links to others, or whose JSON files may lie in another part of a Takeout."""
    if any(entry.is_symlink() for entry in entries) or any(takeout.twin_folders(folder.path)):
        return None
    try:
        own = [
            (entry.name, (status := entry.stat()).st_size, status.st_mtime_ns)
            for entry in entries
            if not entry.is_dir()
        ]
        inherited = folder.stamp(
            Companions(picasa=folder.inis, address_books=address_books, kphotoalbum=folder.index)
        )
    except OSError:
        return None
    # Another release may read more kinds of file.
    return hashlib.sha256(ascii((__version__, own, inherited)).encode()).digest()[:16]


def _found(path: Path, folder: Folder, address_books: tuple[Path, ...]) -> FoundFile | Problem:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        return Problem(path, "not a regular file")
    companions = folder.companions(path.name, address_books)
    return FoundFile(path, status.st_size, stamp_of(status), companions, folder.stamp(companions))
