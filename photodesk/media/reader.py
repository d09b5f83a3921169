"""Reading one file with everything that speaks of it."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeVar

from photodesk.media import disk
from photodesk.media.decoding import pictures
from photodesk.media.decoding.contents import upright_size
from photodesk.media.decoding.opening import open_media
from photodesk.media.limits import read_limited
from photodesk.media.metadata import values, xmp
from photodesk.media.metadata.claims import claims_of, organizer_claims
from photodesk.media.metadata.merging import merge_statements
from photodesk.media.organizers import kphotoalbum, picasa, takeout
from photodesk.media.stems import stem_of
from photodesk.model.capture import TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import Box, FoundFile, Kind, Metadata, Problem, Reading, Statement

T = TypeVar("T")


def read_file(file: FoundFile, digest: bytes | None = None) -> Reading:
    with open_media(file.path) as contents:
        reading = Reading(
            file, digest or disk.file_digest(file.path), *contents.size, Metadata(), kind=contents.kind
        )
        blocks = contents.blocks.items()
        attempts = [_attempt(reading, file.path, read, f"its {name} was left out: ") for name, read in blocks]
    reading.unfilled = disk.unfilled_length(file.path)
    if not disk.agrees(file.stamp, disk.stamp_of(file.path.stat(), with_inode=True)):
        raise UnreadableFile("it is still being written")
    own = list(filter(None, attempts))
    exact = [time for part in own for time in part.times if not (time.span or time.is_guess)]
    shot = Metadata(exact).taken
    reading.orientation, reading.duration = contents.orientation, contents.duration
    reading.shot_at = shot.seconds if shot else None
    reading.stem, reading.edited = stem_of(file.path, bool(shot))
    reading.statements = list(_companions(reading, any(time.source == TimeSource.EXIF for time in exact)))
    reading.statements.append(Statement(Source.FILE, file.path, [*own, _by_place(reading)], claims_of(own)))
    reading.metadata = merge_statements(reading, reading.statements)
    if reading.has_doubtful_sidecar:
        thumbnail = _attempt(reading, file.path, partial(pictures.make_thumbnail, file.path))
        reading.perceptual_hash = thumbnail.seen[0] if thumbnail and thumbnail.seen else None
    return reading


def _attempt(reading: Reading, path: Path, read: Callable[[], T], lead: str = "") -> T | None:
    try:
        return read()
    except takeout.Trashed:
        raise
    except Exception as error:  # damaged metadata raises many kinds, and the picture is still good
        reading.problems.append(Problem(path, lead + cause(error)))
        return None


def _companions(reading: Reading, dated: bool) -> Iterator[Statement]:
    """Most trusted first. `dated` says whether the camera recorded a time."""
    beside, photo = reading.file.companions, reading.file.path
    for source, path in beside.sidecars.items():
        found = _attempt(reading, path, partial(_sidecar, source, path, photo))
        if found is None:
            reading.unread.add(source)
        yield from found or ()
    stored = upright_size((reading.width, reading.height), reading.orientation)
    organizers: dict[Source, tuple[Path | None, Callable[[Path], Metadata]]] = {
        Source.KPHOTOALBUM: (
            beside.kphotoalbum,
            lambda index: kphotoalbum.read_photo(index, photo, stored, reading.orientation, dated),
        ),
        Source.PICASA: (next(iter(beside.picasa), None), partial(_picasa, reading)),
        Source.TAKEOUT: (beside.takeout, takeout.read_photo),
    }
    for source, (file, read) in organizers.items():
        if file and (entry := _attempt(reading, file, partial(read, file))):
            yield Statement(source, file, [entry], organizer_claims(entry))
        elif file:
            reading.unread.add(source)


def _by_place(reading: Reading) -> Metadata:
    """What the file's name and folder say."""
    albums = reading.file.companions.takeout_albums
    titles = (_attempt(reading, album, partial(takeout.album_title, album)) for album in albums)
    time = values.time_in_name(reading.file.path.stem)
    return Metadata(times=[time] if time else [], albums=list(filter(None, titles)))


def _picasa(reading: Reading, ini: Path) -> Metadata:
    def to_stored(box: Box) -> Box:
        return box.stored(reading.orientation) if reading.kind == Kind.RAW else box

    beside = reading.file.companions
    books = (
        _attempt(reading, b, partial(picasa.contacts, b)) for b in (*beside.address_books, *beside.picasa)
    )
    found, unknown = picasa.read_photo(ini, reading.file.path.name, filter(None, books), to_stored)
    if unknown:
        advice = "it has faces whose names are in Picasa's contacts.xml; add that file too"
        reading.problems.append(Problem(ini, advice))
    return found


def _sidecar(source: Source, path: Path, photo: Path) -> list[Statement]:
    """Empty for a sidecar that says that it is for another file of this name."""
    packet = read_limited(path)
    if source == Source.BASE_SIDECAR and not xmp.is_meant_for(packet, photo.suffix):
        return []
    found = xmp.read_sidecar(packet)
    claims = claims_of([found], packet)
    status = path.stat()
    signature, lead = f"{claims.checksum}:{status.st_mtime_ns}", photo.stat().st_ctime - status.st_ctime
    return [Statement(source, path, [found], claims, xmp.written_for(packet), signature, lead)]
