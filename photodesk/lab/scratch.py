"""This module fills a throwaway library from a table, so that experiments run through the real code."""

import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import zip_longest
from pathlib import Path

from photodesk.catalog.database import connect
from photodesk.lab.table_row import TableRow
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.intake import Arrival, take_in
from photodesk.media.writing.files import folder_name
from photodesk.model.capture import CaptureTime, TimeSource, wall_time
from photodesk.model.photo import FoundFile, FoundName, Metadata, Reading


@contextmanager
def library_of(rows: Sequence[TableRow], offsets: Sequence[int | None] = ()) -> Iterator[OpenLibrary]:
    """Yield a library in which each row is a photo, whose id is the row's position plus one."""
    arrivals = []
    for (number, row), offset in zip_longest(enumerate(rows), offsets):
        times = [] if row.taken is None else [CaptureTime(wall_time(row.taken), TimeSource.EXIF, offset)]
        found = Metadata(
            times, row.position, [FoundName(name, "the table") for name in row.people], list(row.keywords)
        )
        file = FoundFile(Path("/", folder_name(row.album), f"{number}.jpg"), 1, "")
        arrivals.append(Arrival(Reading(file, hashlib.sha256(bytes(file.path)).digest(), 1, 1, found)))
    with tempfile.TemporaryDirectory() as folder, closing(connect(Path(":memory:"))) as db:
        take_in(state := OpenLibrary(Path(folder), db, lambda notice: None), arrivals, ImportReport())
        yield state
