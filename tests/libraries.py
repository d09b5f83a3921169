"""These helpers fill a library without files, and ask it questions."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from photodesk.library import browsing
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports import importing
from photodesk.library.imports.importing import import_paths
from photodesk.library.imports.intake import Arrival, take_in
from photodesk.library.queries import search
from photodesk.library.queries.records import records
from photodesk.library.sidecars import syncing
from photodesk.media.metadata.claims import claims_of
from photodesk.media.stems import stem_of
from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.claims import Source
from photodesk.model.order import Order
from photodesk.model.photo import FoundFile, FoundName, Kind, Metadata, Position, Reading, Statement
from photodesk.model.query import parse

START = datetime(2024, 5, 12, 10)
LISBON, SINTRA, PARIS = Position(38.712, -9.136), Position(38.798, -9.388), Position(48.858, 2.295)


def reading(
    minute=0, *names, position=None, path=None, offset=None, size=(300, 200), kind=Kind.PHOTO, **metadata
):
    """Return the reading of a photo taken this many minutes after START. With None it is undated."""
    times = (
        [] if minute is None else [CaptureTime(START + timedelta(minutes=minute), TimeSource.EXIF, offset)]
    )
    found = Metadata(times, position, [FoundName(name, "a test") for name in names], **metadata)
    file = FoundFile(Path(path or f"/nowhere/{uuid4().int}.jpg"), 1, "1")
    stem, edited = stem_of(file.path, bool(times))
    shot_at = times[0].seconds if times else None
    return Reading(file, uuid4().bytes, *size, found, kind=kind, shot_at=shot_at, stem=stem, edited=edited)


def _with_statement(reading):
    """Make the reading look as if the file itself held its metadata."""
    own = Statement(Source.FILE, reading.file.path, [reading.metadata], claims_of([reading.metadata]))
    return replace(reading, statements=[own])


def store(library, readings):
    """Do what one batch of an import does. In a new library the ids count from 1."""
    library.call(take_in, [Arrival(_with_statement(each)) for each in readings], ImportReport())


def fill(library, readings):
    store(library, readings)
    library.reload()


def family_readings(family, named=lambda number: True):
    return [
        reading(
            (shot.wall - START).total_seconds() / 60,
            *(family.names[person] for person in shot.people if named(number)),
            position=shot.position,
            offset=shot.offset,
        )
        for number, shot in enumerate(family.shots)
    ]


def fill_with_family(library, family, named=lambda number: True):
    fill(library, family_readings(family, named))


def add(library, *paths, **options):
    report = import_paths(library, paths, Job(), **options)
    assert not report.failure
    return report


def found(library, query=""):
    return library.call(search.find, parse(query)).tolist()


def oldest_first(library):
    """Have views start with the oldest photo, so that photo 1 is usually the first."""
    library.call(browsing.remember_order, parse(""), Order.OLDEST)


def listing(library, query=""):
    return library.call(records, found(library, query))


def names(library, query=""):
    return [sorted(named.name for named in record.people) for record in listing(library, query)]


def rescan(library, **options):
    report = importing.rescan(library, Job(), **options)
    assert not report.failure
    return report


def sync(library):
    report = syncing.sync(library, Job())
    assert not report.failure
    return report


def who(library, query=""):
    """Return the names in each photo, by file name."""
    return {
        file.path.name: sorted(named.name for named in record.people)
        for record in listing(library, query)
        for file in record.files
        if not record.missing
    }


def who_in_files(library, folder):
    """Return the names that a new library reads from the folder."""
    with TemporaryDirectory() as scratch, Library(Path(scratch)) as fresh:
        fresh.backs_up_at_close, fresh.decoders = False, library.decoders
        add(fresh, folder, thumbnails=False)
        return who(fresh)
