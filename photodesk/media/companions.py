"""Finding the files that speak of the photos in one folder."""

import os
import zlib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.model.photo import Companions

_MOST_ALBUM_FILES = 8


class Folder:
    """What lies in a folder, and what it inherits from those above."""

    def __init__(self, path: Path, names: Iterable[str], above: "Folder | None") -> None:
        self.path = path
        self._names = {takeout.key(name): name for name in names}
        self._stamps: dict[Path, str] = {}
        self._own_inis = self._files(picasa.INI_NAMES)[:1]
        self.inis: tuple[Path, ...] = self._own_inis + (above.inis if above else ())
        indexes = filter(kphotoalbum.is_index, self._files([kphotoalbum.INDEX]))
        self.index: Path | None = next(indexes, above.index if above else None)

    @classmethod
    def above(cls, path: Path) -> "Folder | None":
        """Without listing the folders, which may be huge or closed to us."""
        folder = None
        for parent in reversed(path.parents):
            wanted = (".picasa.ini", "Picasa.ini", kphotoalbum.INDEX)
            folder = cls(parent, [name for name in wanted if os.access(parent / name, os.R_OK)], folder)
        return folder

    def companions(self, name: str, address_books: tuple[Path, ...]) -> Companions:
        # The long form comes first, since it can belong to only one file.
        sidecars = self._files(dict.fromkeys([f"{name}.xmp", f"{name.rpartition('.')[0] or name}.xmp"]))
        return Companions(
            sidecars,
            self._json_of(name),
            self._albums,
            self.inis if self._own_inis else (),
            address_books if self._own_inis else (),
            self.index,
        )

    def stamp(self, companions: Companions) -> str:
        paths = [p for part in companions if part for p in (part if isinstance(part, tuple) else [part])]
        for path in paths:
            if path not in self._stamps:
                self._stamps[path] = stamp_of(path.stat()) if path.exists() else ""
        return f"{zlib.crc32(' '.join(self._stamps[path] for path in paths).encode()):x}" if paths else ""

    def _files(self, names: Iterable[str]) -> tuple[Path, ...]:
        found = (self._names.get(takeout.key(name)) for name in names)
        return tuple(filter(Path.is_file, (self.path / name for name in found if name)))

    @cached_property
    def _jsons(self) -> dict[str, Path]:
        twins = [path for twin in takeout.twin_folders(self.path) for path in twin.glob("*.json")]
        own = [self.path / name for key, name in self._names.items() if key.endswith(".json")]
        return {takeout.key(path.name): path for path in twins + own if path.is_file()}

    def _json_of(self, name: str) -> Path | None:
        if not self._jsons:
            return None
        return next((self._jsons[key] for key in takeout.json_names(name) if key in self._jsons), None)

    @cached_property
    def _albums(self) -> tuple[Path, ...]:
        """An album's JSON file has a translated name, but unlike a photo's it is short and has one dot."""
        plain = [path for key, path in self._jsons.items() if key.count(".") == 1 and len(key) < 25]
        if not plain or not (claimed := set(filter(None, map(self._json_of, self._photos())))):
            return ()
        return tuple(path for path in plain if path not in claimed)[:_MOST_ALBUM_FILES]

    def _photos(self) -> list[str]:
        return [name for key, name in self._names.items() if not key.endswith(".json")]


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}"
