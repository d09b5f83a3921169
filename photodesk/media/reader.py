"""This module reads one file, together with every source that describes it."""

from contextlib import suppress
from pathlib import Path

from photodesk.media import disk
from photodesk.media.decoding import pictures
from photodesk.media.decoding.opening import open_media
from photodesk.media.metadata import values
from photodesk.media.metadata.claims import claims_of
from photodesk.media.metadata.merging import merge_statements
from photodesk.media.sources.protocol import attempt
from photodesk.media.stems import stem_of
from photodesk.model.capture import TimeSource
from photodesk.model.claims import Source
from photodesk.model.errors import UnreadableFile
from photodesk.model.photo import Companion, Fault, FoundFile, Kind, Metadata, Reading, Statement


def read_files(files: list[tuple[FoundFile, bytes | None]]) -> list[Reading]:
    return [read_file(file, digest) for file, digest in files]


def read_file(file: FoundFile, digest: bytes | None = None) -> Reading:
    """Return all that the catalog keeps of a file.

    Pass the `digest` if it is known, to save reading the whole file.
    """
    with open_media(file.path) as media:
        reading = Reading(
            file, digest or disk.file_digest(file.path), *media.size, Metadata(), kind=media.kind
        )
        blocks = [
            attempt(reading, file.path, read, f"its {name} was left out: ")
            for name, read in media.blocks.items()
        ]
        reading.animated = bool(attempt(reading, file.path, media.is_animated))
        reading.clip_offset = attempt(reading, file.path, media.clip_offset)
        if media.kind == Kind.VIDEO:
            with suppress(Exception):  # The stage that makes thumbnails reports any fault.
                reading.thumbnail = pictures.thumbnail_of(media)
    reading.unfilled = disk.unfilled_length(file.path)
    if not disk.agrees(file.stamp, disk.stamp_of(file.path.stat(), with_inode=True)):
        raise UnreadableFile("it is still being written")
    embedded = [block for block in blocks if block]
    exact = [time for block in embedded for time in block.times if not (time.span or time.is_guess)]
    reading.own_time = shot = Metadata(exact).taken
    reading.orientation, reading.duration = media.orientation, media.duration
    reading.has_mapped_colours = media.has_mapped_colours
    reading.shot_at = shot.seconds if shot else None
    reading.has_camera_time = any(time.source == TimeSource.EXIF for time in exact)
    reading.stem, reading.edited = stem_of(file.path, bool(shot))

    for companion in file.companions.all:
        if companion.path:
            _read_companion(reading, companion.path, companion)
    parts = [*embedded, _from_name_and_folder(reading)]
    reading.statements.append(Statement(Source.FILE, file.path, parts, claims_of(embedded)))
    reading.metadata = merge_statements(reading, reading.statements)
    _follow_local_time(reading)

    if reading.has_doubtful_sidecar:
        for measured in attempt(reading, file.path, lambda: pictures.measure_thumbnails([file.path])) or ():
            reading.perceptual_hash = measured.perceptual_hash
    if any(isinstance(problem, Fault) for problem in reading.problems):
        # No scan gives this stamp, so the next one reads the file again, perhaps with the fault mended.
        reading.file = file._replace(companion_stamp="unread")
    return reading


def _follow_local_time(reading: Reading) -> None:
    """Put a clip's time in the zone of the still that it goes with, so that the two are found as one shot."""
    for statement in reading.statements:
        time = statement.parts[0].taken
        if statement.source == Source.NAMESAKE and time and time.source == TimeSource.VIDEO_HEADER:
            reading.shot_at = time.seconds


def _read_companion(reading: Reading, path: Path, companion: Companion) -> None:
    # The result is in a list, to tell a source that failed from one that has nothing to say.
    result = attempt(reading, path, lambda: [companion.reader.statement(reading, path, companion)])
    if result is None:
        reading.unread.add(companion.reader.name)
    elif result[0]:
        reading.statements.append(result[0])


def _from_name_and_folder(reading: Reading) -> Metadata:
    time = values.time_in_name(reading.file.path.stem)
    albums = [
        album
        for companion in reading.file.companions.all
        for album in companion.reader.folder_albums(reading, companion)
    ]
    return Metadata(times=[time] if time else [], albums=albums)
