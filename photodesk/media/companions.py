"""Finding the files that speak of the photos in one folder."""

import os
import zlib
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.model.photo import Companions

_MOST_ALBUM_FILES = 8


class Folder:
    """What lies in a folder, and what it inherits from those above."""

    def __init__(self, path: Path, names: Iterable[str], above: "Folder | None") -> None:
        self.path = path
        self._listed = list(names)
        self._stamps: dict[Path, str] = {}
        self._own_inis = self._among_files(picasa.INI_NAMES)[:1]
        self.inis: tuple[Path, ...] = self._own_inis + (above.inis if above else ())
        indexes = filter(kphotoalbum.is_index, self._among_files([kphotoalbum.INDEX]))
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

    @cached_property
    def _names(self) -> dict[str, str]:
        return {takeout.key(name): name for name in self._listed}

    def _among_files(self, wanted: Sequence[str]) -> tuple[Path, ...]:
        """Most folders have none of these, and are spared the table of names."""
        return self._files(wanted) if not set(wanted).isdisjoint(map(str.lower, self._listed)) else ()

    def _files(self, names: Iterable[str]) -> tuple[Path, ...]:
        found = (self._names.get(takeout.key(name)) for name in names)
        return tuple(filter(Path.is_file, (self.path / name for name in found if name)))

    @cached_property
    def _own_jsons(self) -> dict[str, Path]:
        paths = {key: self.path / name for key, name in self._names.items() if key.endswith(".json")}
        return {key: path for key, path in paths.items() if path.is_file()}

    @cached_property
    def _jsons(self) -> dict[str, Path]:
        """With those that other parts of the Takeout hold for no photo of their own."""
        found: dict[str, Path] = {}
        for path in takeout.twin_folders(self.path):
            twin = Folder(path, (entry.name for entry in path.iterdir()), None)
            claimed = {_first_json(name, twin._own_jsons) for name in twin._photos()}
            found |= {key: json for key, json in twin._own_jsons.items() if json not in claimed}
        return found | self._own_jsons

    def _json_of(self, name: str) -> Path | None:
        return _first_json(name, self._own_jsons) or _first_json(name, self._jsons)

    @cached_property
    def _albums(self) -> tuple[Path, ...]:
        """An album's JSON file has a translated name, but unlike a photo's it is short and has one dot."""
        plain = [path for key, path in self._jsons.items() if key.count(".") == 1 and len(key) < 25]
        if not plain or not (claimed := set(filter(None, map(self._json_of, self._photos())))):
            return ()
        return tuple(path for path in plain if path not in claimed)[:_MOST_ALBUM_FILES]

    def _photos(self) -> list[str]:
        return [name for key, name in self._names.items() if not key.endswith(".json")]


def _first_json(photo: str, jsons: dict[str, Path]) -> Path | None:
    return next((jsons[key] for key in takeout.json_names(photo) if key in jsons), None) if jsons else None


def stamp_of(status: os.stat_result) -> str:
    return f"{status.st_size}:{status.st_mtime_ns}"
