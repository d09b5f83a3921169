"""Reading one file with everything that speaks of it."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from blake3 import blake3

from photodesk.media.decoding import pictures
from photodesk.media.decoding.contents import upright_size
from photodesk.media.decoding.opening import open_media
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values, xmp
from photodesk.media.metadata.merging import merge
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.media.stems import stem_of
from photodesk.model.capture import TimeSource
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Box, FoundFile, Identity, Kind, Metadata, Problem, Reading

T = TypeVar("T")


def file_digest(path: Path) -> bytes:
    """BLAKE3, which is three times as fast as SHA-256. The file is not mapped, since a drive may vanish."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, blake3).digest()  # type: ignore[type-var]


def read_file(file: FoundFile, digest: bytes | None = None) -> Reading:
    with open_media(file.path) as contents:
        reading = Reading(
            file, digest or file_digest(file.path), *contents.size, Metadata(), kind=contents.kind
        )
        blocks = contents.blocks.items()
        own = [_attempt(reading, file.path, read, f"its {name} was left out: ") for name, read in blocks]
    exact = [time for source in own if source for time in source.times if not (time.span or time.is_guess)]
    shot = Metadata(exact).taken
    reading.orientation, reading.duration = contents.orientation, contents.duration
    reading.shot_at = shot.seconds if shot else None
    reading.stem, reading.edited = stem_of(file.path, bool(shot))
    named = Metadata(times=list(filter(None, [values.time_in_name(file.path.stem)])))
    beside = _companions(reading, dated=any(time.source == TimeSource.EXIF for time in exact))
    reading.metadata = merge(
        list(filter(None, (*beside, *own, named))), reading.orientation, reading.duration or 0
    )
    return reading


def _attempt(reading: Reading, path: Path, read: Callable[[], T], lead: str = "") -> T | None:
    try:
        return read()
    except takeout.Trashed:
        raise
    except Exception as error:  # damaged metadata raises many kinds, and the picture is still good
        reading.problems.append(Problem(path, lead + cause(error)))
        return None


def _companions(reading: Reading, dated: bool) -> Iterator[Metadata | None]:
    """Most trusted first."""
    beside = reading.file.companions
    for sidecar in beside.sidecars:
        yield _attempt(reading, sidecar, partial(_sidecar, sidecar, reading))
    if index := beside.kphotoalbum:
        stored = upright_size((reading.width, reading.height), reading.orientation)
        read = partial(kphotoalbum.read_photo, index, reading.file.path, stored, reading.orientation, dated)
        yield _attempt(reading, index, read)
    if beside.picasa:
        yield _attempt(reading, beside.picasa[0], partial(_picasa, reading))
    if beside.takeout:
        yield _attempt(reading, beside.takeout, partial(takeout.read_photo, beside.takeout))
    titles = (
        _attempt(reading, album, partial(takeout.album_title, album)) for album in beside.takeout_albums
    )
    yield Metadata(albums=list(filter(None, titles)))


def _picasa(reading: Reading) -> Metadata:
    def to_stored(box: Box) -> Box:
        return box.stored(reading.orientation) if reading.kind == Kind.RAW else box

    beside = reading.file.companions
    books = (
        _attempt(reading, b, partial(picasa.contacts, b)) for b in (*beside.address_books, *beside.picasa)
    )
    found, unknown = picasa.read_photo(
        beside.picasa[0], reading.file.path.name, filter(None, books), to_stored
    )
    if unknown:
        advice = "it has faces whose names are in Picasa's contacts.xml; add that file too"
        reading.problems.append(Problem(beside.picasa[0], advice))
    return found


def _sidecar(sidecar: Path, reading: Reading) -> Metadata:
    packet, path = read_limited(sidecar), reading.file.path
    has_base_name = sidecar.stem.lower() != path.name.lower()
    this = Identity(reading.digest.hex(), reading.shot_at, None)
    if (owner := xmp.written_for(packet)) and not owner.matches(this):
        this = this._replace(fingerprint=pictures.inspect(pictures.make_thumbnail(path).jpeg)[0])
    if owner and not owner.matches(this):
        raise UnreadableFile("it was written for another photo that had this name, so it was left out")
    return xmp.read_sidecar(packet, path.suffix if has_base_name else "")
