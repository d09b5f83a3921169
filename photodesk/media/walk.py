"""Finding the files to import, each with its sidecars."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from photodesk.media.formats import COMPANION_SUFFIXES, looks_like_media
from photodesk.model.errors import cause
from photodesk.model.photo import FoundFile, Problem

_SYSTEM_FOLDERS = {"@eadir", "$recycle.bin", "#recycle", "system volume information", "__macosx"}

_Listing = dict[str, Path]  # a folder's entries by lower-case name


def canonical(path: Path) -> Path:
    """The spelling under which a path is stored. A link to a file keeps its name, for its sidecar's sake."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's own version raises on '~unknown'
    return Path(os.path.realpath(path)) if path.is_dir() else Path(os.path.realpath(path.parent), path.name)


def walk(paths: Iterable[Path]) -> Iterator[FoundFile | Problem]:
    """Every file that may be a photo, once, in order of name. Links are followed, but never in a circle."""
    seen: set[Path] = set()
    listings: dict[Path, _Listing] = {}
    for given in paths:
        try:
            path = canonical(given)
            if path.is_dir():
                yield from _walk_folder(path, seen)
            elif path not in seen:
                seen.add(path)
                if path.parent not in listings:
                    listings[path.parent] = {entry.name.lower(): entry for entry in path.parent.iterdir()}
                if path.suffix.lower() not in COMPANION_SUFFIXES or not path.exists():
                    yield _found(path, listings[path.parent])
        except OSError as error:
            yield Problem(given, cause(error))


def _walk_folder(top: Path, seen: set[Path]) -> Iterator[FoundFile | Problem]:
    waiting = [top]
    while waiting:
        folder = waiting.pop()
        if folder in seen:
            continue
        seen.add(folder)
        try:
            with os.scandir(folder) as scan:
                entries = sorted(scan, key=lambda entry: entry.name)
        except OSError as error:
            yield Problem(folder, cause(error))
            continue
        listing = {entry.name.lower(): Path(entry.path) for entry in entries}
        inner = []
        for entry in entries:
            path = Path(entry.path)
            if entry.name.startswith(".") or entry.name.lower() in _SYSTEM_FOLDERS:
                continue
            try:
                if entry.is_dir():
                    inner.append(canonical(path) if entry.is_symlink() else path)
                elif path not in seen and looks_like_media(path):
                    seen.add(path)
                    yield _found(path, listing)
            except OSError as error:
                yield Problem(path, cause(error))
        waiting += reversed(inner)


def _found(path: Path, listing: _Listing) -> FoundFile | Problem:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        return Problem(path, "not a regular file")
    # The long form comes first, since it can belong to only one file.
    names = dict.fromkeys([f"{path.name}.xmp".lower(), f"{path.stem}.xmp".lower()])
    sidecars = tuple(listing[name] for name in names if name in listing and listing[name].is_file())
    states = [status, *(sidecar.stat() for sidecar in sidecars)]
    return FoundFile(path, status.st_size, " ".join(f"{s.st_size}:{s.st_mtime_ns}" for s in states), sidecars)
