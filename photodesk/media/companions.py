"""Finding the files that speak of the photos in one folder."""

import os
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from photodesk.media import disk
from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.model.claims import Source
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

    def sidecars(self, name: str) -> dict[Source, Path]:
        """The XMP files that go by this photo's name. Both the reader and the writer ask here."""
        found = {Source.LONG_SIDECAR: self._xmp(name, lambda: [path.name for path in self.namesakes(name)])}
        if _stem(name) != name:
            found[Source.BASE_SIDECAR] = self._xmp(
                _stem(name), lambda: [p.stem for p in self.namesakes(name)]
            )
        return {source: path for source, path in found.items() if path}

    def namesakes(self, name: str) -> list[Path]:
        """The other photos and videos whose names differ from this one only in their suffix."""
        others = (
            self.path / other for other in self._by_stem.get(takeout.key(_stem(name)), ()) if other != name
        )
        return [path for path in others if path.suffix.lower() in MEDIA_SUFFIXES]

    def companions(self, name: str, address_books: tuple[Path, ...]) -> Companions:
        sidecars = self.sidecars(name)
        return Companions(
            sidecars.get(Source.LONG_SIDECAR),
            sidecars.get(Source.BASE_SIDECAR),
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
                self._stamps[path] = ""
                with suppress(OSError):
                    self._stamps[path] = disk.stamp_of(path.stat())
        return f"{zlib.crc32(' '.join(self._stamps[path] for path in paths).encode()):x}" if paths else ""

    def _xmp(self, stem: str, rivals: Callable[[], list[str]]) -> Path | None:
        """In any case, unless its spelling is exactly that of another photo."""
        alike = [name for name in self._by_stem.get(takeout.key(stem), ()) if name.lower().endswith(".xmp")]
        exact = [name for name in alike if _stem(name) == stem]
        names = exact or [name for name in alike if _stem(name) not in rivals()]
        return next(filter(disk.is_file, (self.path / name for name in names)), None)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self._listed:
            found.setdefault(takeout.key(_stem(name)), []).append(name)
        return found

    @cached_property
    def _names(self) -> dict[str, str]:
        return {takeout.key(name): name for name in self._listed}

    def _among_files(self, wanted: Sequence[str]) -> tuple[Path, ...]:
        """Most folders have none of these, and are spared the table of names."""
        return self._files(wanted) if not set(wanted).isdisjoint(map(str.lower, self._listed)) else ()

    def _files(self, names: Iterable[str]) -> tuple[Path, ...]:
        found = (self._names.get(takeout.key(name)) for name in names)
        return tuple(filter(disk.is_file, (self.path / name for name in found if name)))

    @cached_property
    def _own_jsons(self) -> dict[str, Path]:
        paths = {key: self.path / name for key, name in self._names.items() if key.endswith(".json")}
        return {key: path for key, path in paths.items() if disk.is_file(path)}

    @cached_property
    def _jsons(self) -> dict[str, Path]:
        """With those that other parts of the Takeout hold for no photo of their own."""
        found: dict[str, Path] = {}
        for path in takeout.twin_folders(self.path):
            try:
                twin = Folder(path, (entry.name for entry in path.iterdir()), None)
            except OSError:  # the walk reports that folder when it comes to it
                continue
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


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name
