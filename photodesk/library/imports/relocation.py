"""This module finds an added folder again, without hashing, when its drive has another mount point."""

from collections.abc import Iterator
from pathlib import Path

from photodesk.catalog import files, roots
from photodesk.catalog.database import transaction
from photodesk.catalog.roots import Root
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media import disk
from photodesk.media.volumes import Volumes
from photodesk.model.photo import StoredFile

SAMPLE = 8  # This many of a root's files are looked for at each candidate place.


def follow_moved_roots(
    library: Library, volumes: Volumes, given: list[Path] | None = None
) -> dict[Path, Path]:
    """Look for moved roots in the `given` folders, or else on every drive. Return their new places."""
    moves: dict[Path, Path] = {}
    tops = library.background(lambda state: roots.listing(state.db, Root.FOLDER, Root.ANCHOR)).result()
    for top in tops:
        if any(map(top.is_relative_to, moves)):
            continue
        sample = library.background(_sample, top).result()
        if not sample or any(volumes.has_file(path) for path, _ in sample):
            continue
        for place in _candidates(top, list(volumes.by_mount) if given is None else given, volumes):
            if not _has_sample(place, top, sample, is_pointed_to=given is not None):
                continue
            if _has_any_known_file(library, volumes, top):
                break  # Only a part has moved, and hashing sorts out which.
            # An added folder that still exists may be a mount point, or an inbox that will be filled again.
            added = library.background(_added_under, top).result()
            if library.background(_move, top, place, list(filter(volumes.has_folder, added))).result():
                moves[top] = place
                break
    return moves


def _has_sample(place: Path, top: Path, sample: list[tuple[Path, str]], is_pointed_to: bool) -> bool:
    """Return whether most of the sample lies under this place, with unchanged stamps.

    The stamps on a backup drive differ in their change time, so a backup is never taken for the drive that
    is unplugged. A stamp from format 1 has no change time, so it counts only where the user pointed.
    """
    moved = [StoredFile(place / path.relative_to(top), 0, stamp, b"") for path, stamp in sample]
    conclusive = [file for file in moved if is_pointed_to or disk.has_change_time(file.stamp)]
    return sum(map(disk.is_unchanged, conclusive)) > len(sample) / 2


def _has_any_known_file(library: Library, volumes: Volumes, top: Path) -> bool:
    folders = library.background(lambda state: roots.folder_paths(state.db)).result().values()
    existing = (folder for folder in folders if folder.is_relative_to(top) and volumes.has_folder(folder))
    return any(
        disk.is_file(path) for folder in existing for path in library.background(_files_in, folder).result()
    )


def _candidates(top: Path, bases: list[Path], volumes: Volumes) -> Iterator[Path]:
    """Yield the folders that result from putting a tail of the old path, longest first, under a base."""
    for base in filter(volumes.has_folder, bases):
        for start in range(1, len(top.parts) + 1):
            if (place := base.joinpath(*top.parts[start:])) != top and volumes.has_folder(place):
                yield place


def _sample(state: OpenLibrary, top: Path) -> list[tuple[Path, str]]:
    return files.sample(state.db, top, SAMPLE)


def _files_in(state: OpenLibrary, folder: Path) -> list[str]:
    return list(files.known_in(state.db, folder))


def _added_under(state: OpenLibrary, top: Path) -> list[Path]:
    return [folder for folder in roots.listing(state.db, Root.FOLDER) if folder.is_relative_to(top)]


def _move(state: OpenLibrary, old: Path, new: Path, still_watched: list[Path]) -> bool:
    if files.sample(state.db, new, 1):  # The place has known files, so hashing must sort out which are where.
        return False
    with transaction(state.db):
        roots.move(state.db, old, new, still_watched)
    return True
