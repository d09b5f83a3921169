"""Deciding which photo a file is, and storing what was read from it."""

from dataclasses import replace
from typing import NamedTuple

from photodesk.catalog import contents, files, people, sidecars
from photodesk.catalog.database import Database, transaction
from photodesk.library.echoes import without_echoes
from photodesk.library.reports import ImportReport
from photodesk.library.state import State
from photodesk.model.photo import Reading


class Arrival(NamedTuple):
    reading: Reading
    edit_of: int | None = None  # the photo that was at this path, if this is an edit of it


def take_in(state: State, arrivals: list[Arrival], report: ImportReport) -> list[int]:
    """One transaction: after a crash each file is either wholly known or still to be read."""
    batch = ImportReport()
    with transaction(state.db):
        photos = [_take_one(state.db, arrival, batch) for arrival in arrivals]
    report.added += batch.added
    report.updated += batch.updated
    report.already_there += batch.already_there
    report.names += batch.names
    return photos


def _take_one(db: Database, arrival: Arrival, report: ImportReport) -> int:
    reading, file = arrival.reading, arrival.reading.file
    photo = contents.photo_with(db, reading.digest)
    relative = photo or arrival.edit_of
    others = [other for other in files.paths_of(db, relative) if other != file.path] if relative else []
    copies = [other for other in others if other.exists()]
    if photo:
        report.already_there += 1
        files.forget_files(db, set(others) - set(copies))  # it has moved here
    elif arrival.edit_of and not others:
        report.updated += 1
        photo = arrival.edit_of
        contents.replace_content(db, photo, reading)
    else:
        report.added += 1
        photo, copies = contents.add_photo(db, reading), []
        if arrival.edit_of:
            contents.inherit(db, photo, arrival.edit_of)
    if echoes := relative and sidecars.echoes(db, [photo])[photo]:
        reading = replace(reading, metadata=without_echoes(reading.metadata, echoes))
    files.place_file(db, photo, file)
    files.note_trouble(db, file, bool(reading.problems))
    contents.describe(db, photo, reading, only_file=not copies)
    new_names = people.add_found(db, photo, reading.metadata.names)
    report.names.update(name.source for name in new_names)
    from_organizer, unwritten = file.companions.from_organizer, not file.companions.sidecars
    if (from_organizer and (new_names or unwritten)) or (unwritten and (echoes or arrival.edit_of)):
        sidecars.outdate(db, [photo])
    return photo
