"""Reading one file with everything that speaks of it."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from photodesk.media.decoding.contents import Contents, upright_size
from photodesk.media.decoding.opening import open_media
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values, xmp
from photodesk.media.metadata.merging import merge
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.model.capture import TimeSource
from photodesk.model.errors import cause
from photodesk.model.photo import Box, FoundFile, Kind, Metadata, Problem, Reading

T = TypeVar("T")


def file_digest(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def read_file(file: FoundFile, digest: bytes) -> Reading:
    with open_media(file.path) as contents:
        reader = _Reader(file, contents)
        own = [
            reader.attempt(file.path, read, f"its {name} was left out: ")
            for name, read in contents.blocks.items()
        ]
    exact = [time for source in own if source for time in source.times if not (time.span or time.is_guess)]
    shot = Metadata(exact).taken
    dated = any(time.source == TimeSource.EXIF for time in exact)
    named = Metadata(times=list(filter(None, [values.time_in_name(file.path.stem)])))
    sources = [source for source in (*reader.companions(dated), *own, named) if source]
    metadata = merge(sources, contents.orientation, contents.duration or 0)
    width, height = contents.size
    reading = Reading(
        file, digest, width, height, metadata, reader.problems, contents.kind, contents.orientation
    )
    reading.duration, reading.shot_at = contents.duration, shot.seconds if shot else None
    return reading


class _Reader:
    def __init__(self, file: FoundFile, contents: Contents) -> None:
        self.file, self.contents = file, contents
        self.problems: list[Problem] = []

    def attempt(self, path: Path, read: Callable[[], T], lead: str = "") -> T | None:
        try:
            return read()
        except takeout.Trashed:
            raise
        except Exception as error:  # damaged metadata raises many kinds, and the picture is still good
            self.problems.append(Problem(path, lead + cause(error)))
            return None

    def companions(self, dated: bool) -> Iterator[Metadata | None]:
        """Most trusted first."""
        path, beside, contents = self.file.path, self.file.companions, self.contents
        for sidecar in beside.sidecars:
            yield self.attempt(sidecar, partial(_read_sidecar, sidecar, path))
        if index := beside.kphotoalbum:
            stored = upright_size(contents.size, contents.orientation)
            yield self.attempt(
                index, lambda: kphotoalbum.read_photo(index, path, stored, contents.orientation, dated)
            )
        if beside.picasa:
            yield self.attempt(beside.picasa[0], self._picasa)
        if beside.takeout:
            yield self.attempt(beside.takeout, partial(takeout.read_photo, beside.takeout))
        titles = (self.attempt(album, partial(takeout.album_title, album)) for album in beside.takeout_albums)
        yield Metadata(albums=list(filter(None, titles)))

    def _picasa(self) -> Metadata:
        def to_stored(box: Box) -> Box:
            return box.stored(self.contents.orientation) if self.contents.kind == Kind.RAW else box

        beside = self.file.companions
        books = (
            self.attempt(b, partial(picasa.contacts, b)) for b in (*beside.address_books, *beside.picasa)
        )
        found, unknown = picasa.read_photo(
            beside.picasa[0], self.file.path.name, filter(None, books), to_stored
        )
        if unknown:
            advice = "it has faces whose names are in Picasa's contacts.xml; add that file too"
            self.problems.append(Problem(beside.picasa[0], advice))
        return found


def _read_sidecar(sidecar: Path, photo: Path) -> Metadata:
    has_base_name = sidecar.stem.lower() != photo.name.lower()
    return xmp.read_sidecar(read_limited(sidecar), photo.suffix if has_base_name else "")
