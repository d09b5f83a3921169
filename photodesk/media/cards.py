"""This module finds the memory card on which a path lies, and sorts its files into shots and the rest."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from photodesk.media import disk, stores
from photodesk.media.decoding.formats import looks_like_media
from photodesk.media.volumes import Drive, Volumes
from photodesk.model.errors import cause
from photodesk.model.photo import Problem

# Cameras and systems keep these indexes and caches for themselves, and make them again after formatting.
_INDEX_FILES = re.compile(
    r".*\.(ctg|ind|inp|int|bnp|bdm|bdmv|cpi|mpl|tid|tdt|dsc|lrv|lrf|trashinfo)|\._.*|\.ds_store|\.nomedia|thumbs\.db"
    r"|desktop\.ini|\.metadata_never_index.*|(mediapro|cueup|discmeta)\.xml|(status|database)\.bin|nc_fllst\.dat",
    re.IGNORECASE | re.DOTALL,
)
_CACHE_FOLDERS = {"thmbnl", ".spotlight-v100", ".fseventsd"}


@dataclass
class Shot:
    """A shot is the files of one folder that share a name, such as a RAW file and its JPEG."""

    media: list[Path] = field(default_factory=list)
    companions: dict[Path, Path] = field(default_factory=dict)  # Each maps to the photo that it belongs to.


@dataclass
class Inventory:
    shots: list[Shot] = field(default_factory=list)
    others: list[Path] = field(default_factory=list)  # These are no photos or videos, and belong to none.
    in_stores: list[Path] = field(default_factory=list)  # These lie in bins, snapshots and the like.
    problems: list[Problem] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        in_shots = [path for shot in self.shots for path in (*shot.media, *shot.companions)]
        return in_shots + self.others + self.in_stores


class SourceArea:
    """These are the files and folders that are copied from.

    A copy that lies there would be lost with the card.
    """

    def __init__(self, sources: Iterable[Path], cards: list[Path]) -> None:
        self._paths = {*sources, *cards}
        # A bind mount or a second spelling gives the same place another path, so the system's ids count too.
        self._ids: set[tuple[int, int]] = set()
        self._devices: set[int] = set()
        for path in self._paths:
            with suppress(OSError):
                status = path.stat()
                if status.st_ino:  # Some shares give every file the id 0.
                    self._ids.add((status.st_dev, status.st_ino))
                if path in cards and os.path.ismount(path):
                    self._devices.add(status.st_dev)

    def holds(self, path: Path) -> bool:
        """Return whether the path lies there, or would if it were made."""
        real = Path(os.path.realpath(path))
        levels = (real, *real.parents)
        if not self._paths.isdisjoint(levels):
            return True
        ids = []
        for level in levels:
            with suppress(OSError):
                status = level.stat()
                ids.append((status.st_dev, status.st_ino))
        is_on_same_drive = any(device in self._devices for device, _ in ids[:1])
        return is_on_same_drive or not self._ids.isdisjoint(ids)


def card_of(source: Path, volumes: Volumes) -> Path | None:
    """Return the top folder of the card on which this lies, or None if the whole card cannot be made out.

    The whole card matters since videos are often outside the folder that has the photos.
    """
    mount, drive = volumes.of(source)
    if drive == Drive.REMOVABLE:
        # A DCIM folder deeper in such a drive says nothing of the rest of it.
        return mount if source == mount or disk.is_folder(mount / "DCIM") else None
    # Many readers pass for fixed disks, so a card is also known by its DCIM folder.
    for folder in (*reversed(source.parents), source):
        if folder.name.upper() == "DCIM":
            return folder.parent
    return source if os.path.ismount(source) or disk.is_folder(source / "DCIM") else None


def is_drive(card: Path, volumes: Volumes) -> bool:
    return os.path.ismount(card) or card in volumes.by_mount


def inventory(sources: Iterable[Path]) -> Inventory:
    """List every file in these folders but indexes and caches. A single file comes with its companions."""
    found = Inventory()

    def unreadable(error: OSError) -> None:
        found.problems.append(Problem(Path(error.filename), cause(error)))

    singles: dict[Path, set[str]] = {}
    for source in sources:
        if not disk.is_folder(source):
            singles.setdefault(source.parent, set()).add(source.name)
            continue
        in_stores: set[Path] = set()
        for top, folders, names in os.walk(source, onerror=unreadable):
            folder = Path(top)
            folders[:] = sorted(name for name in folders if not _is_cache(folder / name))
            found.others += (link for name in folders if (link := folder / name).is_symlink())
            if folder != source and (folder.parent in in_stores or _is_bin_or_snapshot(folder)):
                in_stores.add(folder)
                found.in_stores += _without_indexes(folder, names)
            else:
                _sort_out(folder, names, None, found)
    for folder, chosen in singles.items():
        try:
            _sort_out(folder, [path.name for path in folder.iterdir()], chosen, found)
        except OSError as error:
            unreadable(error)
    return found


def _is_cache(folder: Path) -> bool:
    return folder.name.lower() in _CACHE_FOLDERS or stores.is_system_cache(folder)


def _is_bin_or_snapshot(folder: Path) -> bool:
    return stores.is_store(folder) and not stores.is_package(folder)


def _without_indexes(folder: Path, names: list[str]) -> list[Path]:
    return [folder / name for name in sorted(names) if not _INDEX_FILES.fullmatch(name)]


def _sort_out(folder: Path, names: list[str], chosen: set[str] | None, found: Inventory) -> None:
    """Add one folder's files. Where single files were `chosen`, only they and their companions count."""
    shots: dict[str, Shot] = {}
    rest = []
    for path in _without_indexes(folder, names):
        try:
            if not (disk.is_file(path) and looks_like_media(path)):
                rest.append(path)
            elif chosen is None or path.name in chosen:
                shots.setdefault(path.stem.lower(), Shot()).media.append(path)
        except OSError as error:
            found.problems.append(Problem(path, cause(error)))
    for path in rest:
        shot = next(filter(None, map(shots.get, _stems(path))), None)
        if shot and disk.is_file(path):
            named = (photo for photo in shot.media if photo.name.lower() == path.stem.lower())
            shot.companions[path] = next(named, shot.media[0])
        elif chosen is None or path.name in chosen:
            found.others.append(path)
    found.shots += shots.values()


def _stems(companion: Path) -> list[str]:
    """Return the stems of the photos that it may belong to. Apple puts an O into the name; Sony adds M01."""
    stem = companion.stem.lower()
    return [stem, stem.rpartition(".")[0], re.sub(r"^img_o", "img_", stem), re.sub(r"m\d\d$", "", stem)]
