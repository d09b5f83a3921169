"""This module finds the folders of a catalog that have moved, as to another drive or another computer."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from photodesk.media import disk
from photodesk.media.companions import Folder, name_key

T = TypeVar("T")

_LEVELS_UP = 3
_FILES_TRIED = 5
_ENOUGH_WITHOUT_NAME = 3  # A folder that was renamed is known again by at least this many of its files.


def look_near(catalog: Path, gone: Mapping[str, list[str]]) -> dict[str, Path]:
    """Return where these folders, each with its files' names, are now.

    The end of each path is tried under the catalog's folders, the home folder and each drive, longest first.
    """
    if not gone:
        return {}
    import psutil

    drives = (Path(each.mountpoint) for each in psutil.disk_partitions() if each.fstype != "squashfs")
    bases = list(dict.fromkeys([*catalog.parents[:_LEVELS_UP], Path.home(), *drives]))
    found = {}
    for folder, names in gone.items():
        parts = [part for part in folder.split("/") if part not in ("", "..") and not part.endswith(":")]
        places = (base.joinpath(*parts[start:]) for start in range(len(parts)) for base in bases)
        if place := next((place for place in places if _holds(place, names)), None):
            found[folder] = place
    return found


def _holds(place: Path, names: list[str]) -> bool:
    some = names[:: len(names) // _FILES_TRIED + 1]
    return disk.is_folder(place) and 2 * sum(disk.exists(place / name) for name in some) >= len(some)


class LostFolders(Generic[T]):
    """These folders were not found. One that the user adds is matched with them by its files' names."""

    def __init__(self) -> None:
        self._files: dict[str, Mapping[str, T]] = {}
        self._folders_with: dict[str, list[str]] = defaultdict(list)

    def add(self, folder: str, files: Mapping[str, T]) -> None:
        self._files[folder] = files
        for name in files:
            self._folders_with[name_key(name)].append(folder)

    def paths(self) -> Iterator[Path]:
        return (Path(folder, name) for folder, files in self._files.items() for name in files)

    def match(self, folder: Folder) -> Mapping[str, T]:
        """Return the files of the lost folder of which this one has most, if it is sure enough."""
        if not self._files:
            return {}
        votes = Counter(lost for key in folder.names for lost in self._folders_with.get(key, ()))
        ranked = (
            (_shared_ending(lost, folder.path), count, lost)
            for lost, count in votes.items()
            if 2 * count >= len(self._files[lost])
        )
        ending, count, lost = max(ranked, default=(0, 0, ""))
        return self._files[lost] if ending or count >= _ENOUGH_WITHOUT_NAME else {}


def _shared_ending(lost: str, path: Path) -> int:
    """Count the names at the end that both paths share."""
    pairs = list(zip(reversed(lost.split("/")), reversed(path.parts), strict=False))
    return next((at for at, (one, other) in enumerate(pairs) if name_key(one) != name_key(other)), len(pairs))
