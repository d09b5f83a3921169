"""Finding an added folder again, without hashing, when its drive has another letter or mount point."""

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

SAMPLE = 8  # files that are looked for


def follow_moved_roots(
    library: Library, volumes: Volumes, given: list[Path] | None = None
) -> dict[Path, Path]:
    """Look in the `given` folders or else on every mounted drive. Gives the new place of each root found.

    The files' stamps must agree in full. Those on a backup drive do not, so a backup is never taken for
    the drive that is unplugged.
    """
    moves: dict[Path, Path] = {}
    tops = library.background(lambda state: roots.listing(state.db, Root.FOLDER, Root.ANCHOR)).result()
    for top in tops:
        if any(map(top.is_relative_to, moves)):
            continue
        sample = library.background(_sample, top).result()
        if not sample or any(volumes.has_file(path) for path, _ in sample):
            continue
        for place in _candidates(top, list(volumes.by_mount) if given is None else given, volumes):
            moved = [StoredFile(place / path.relative_to(top), 0, stamp, b"") for path, stamp in sample]
            # A stamp from format 1 cannot tell a backup from the original, so the user must point to it.
            telling = [file for file in moved if given is not None or disk.is_full(file.stamp)]
            if (
                2 * sum(map(disk.is_unchanged, telling)) > len(sample)
                and library.background(_move, top, place).result()
            ):
                moves[top] = place
                break
    return moves


def _candidates(top: Path, bases: list[Path], volumes: Volumes) -> Iterator[Path]:
    """Each end of the old path, longest first, under each base."""
    for base in filter(volumes.has_folder, bases):
        for start in range(1, len(top.parts) + 1):
            if (place := base.joinpath(*top.parts[start:])) != top and volumes.has_folder(place):
                yield place


def _sample(state: OpenLibrary, top: Path) -> list[tuple[Path, str]]:
    return files.sample(state.db, top, SAMPLE)


def _move(state: OpenLibrary, old: Path, new: Path) -> bool:
    if files.sample(state.db, new, 1):  # hashing sorts out which files are where
        return False
    with transaction(state.db):
        roots.move(state.db, old, new)
    return True
