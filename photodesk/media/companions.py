"""Sources of metadata search a folder's listing for companions, which are the files that describe a photo."""

import os
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from photodesk.media import disk
from photodesk.media.decoding.formats import MEDIA_SUFFIXES
from photodesk.model.claims import Source

T = TypeVar("T")


def name_key(name: str) -> str:
    """Return the form in which file names are compared, since systems differ in case and composition."""
    return unicodedata.normalize("NFC", name).lower()


class Folder:
    """A folder is listed once, and knows the folder `above` it, whose files may also describe its photos."""

    def __init__(self, path: Path, names: Iterable[str], above: "Folder | None") -> None:
        self.path, self.above = path, above
        self.listed = list(names)
        self._stamps: dict[Path, str] = {}
        self._cache: dict[Hashable, Any] = {}

    @classmethod
    def ancestors(cls, path: Path, wanted: Sequence[str]) -> "Folder | None":
        """Return the path's parent, linked to those above it, with only the files of the wanted names.

        The folders are not listed, because they may be huge or closed to us.
        """
        folder = None
        for parent in reversed(path.parents):
            folder = cls(parent, [name for name in wanted if os.access(parent / name, os.R_OK)], folder)
        return folder

    @cached_property
    def names(self) -> dict[str, str]:
        """This maps each `name_key` to the name as it is spelled on the disk."""
        return {name_key(name): name for name in self.listed}

    def file_named(self, *wanted: str) -> Path | None:
        """Return the first of these files that is here, in any case. The wanted names must be ASCII."""
        keys = [name.lower() for name in wanted]
        # Most folders have none of them, and are spared building the table of names.
        if set(keys).isdisjoint(map(str.lower, self.listed)):
            return None
        paths = (self.path / self.names[key] for key in keys if key in self.names)
        return next(filter(disk.is_file, paths), None)

    def cached(self, compute: Callable[..., T], *arguments: Hashable) -> T:
        """Return `compute(folder, *arguments)`, which is worked out once for all of the folder's photos."""
        key = compute, arguments
        if key not in self._cache:
            self._cache[key] = compute(self, *arguments)
        result: T = self._cache[key]
        return result

    def stamp_of(self, path: Path) -> str:
        """Return the stamp of a file that many photos here may share. It is empty if the file is gone."""
        if path not in self._stamps:
            self._stamps[path] = ""
            with suppress(OSError):
                self._stamps[path] = disk.stamp_of(path.stat())
        return self._stamps[path]

    def sidecars(self, name: str) -> dict[Source, Path]:
        """Return the XMP files that go by this photo's name."""
        found = {form: self.sidecar(name, form) for form in (Source.LONG_SIDECAR, Source.BASE_SIDECAR)}
        return {form: path for form, path in found.items() if path}

    def sidecar(self, name: str, form: Source) -> Path | None:
        """Return the photo's sidecar of one form. Both the reader and the writer ask here, so they agree."""
        if form == Source.LONG_SIDECAR:
            return self._xmp(name, lambda: [path.name for path in self.namesakes(name)])
        if _stem(name) == name:
            return None
        return self._xmp(_stem(name), lambda: [path.stem for path in self.namesakes(name)])

    def spellings(self, name: str) -> list[str]:
        """Return the names in this folder that differ from this one at most in case or composition."""
        key = name_key(name)
        return [other for other in self._by_stem.get(name_key(_stem(name)), ()) if name_key(other) == key]

    def namesakes(self, name: str) -> list[Path]:
        """Return the other photos and videos whose names differ from this one only in their suffix."""
        others = (
            self.path / other for other in self._by_stem.get(name_key(_stem(name)), ()) if other != name
        )
        return [path for path in others if path.suffix.lower() in MEDIA_SUFFIXES]

    def _xmp(self, stem: str, rivals: Callable[[], list[str]]) -> Path | None:
        """Return the XMP file with this stem.

        A sidecar's name matches in any case, unless its spelling is exactly that of another photo.
        """
        alike = [name for name in self._by_stem.get(name_key(stem), ()) if name.lower().endswith(".xmp")]
        if not alike:
            return None
        exact = [name for name in alike if _stem(name) == stem]
        names = exact or [name for name in alike if _stem(name) not in rivals()]
        return next(filter(disk.is_file, (self.path / name for name in names)), None)

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.listed:
            found.setdefault(name_key(_stem(name)), []).append(name)
        return found


def _stem(name: str) -> str:
    return name.rpartition(".")[0] or name
