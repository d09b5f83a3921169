"""Deciding which photo a file is, and storing what was read from it."""

from dataclasses import replace
from typing import NamedTuple

from photodesk.catalog import contents, files, people, sidecars
from photodesk.catalog.database import Database, transaction
from photodesk.library.state import State
from photodesk.library.transfer.echoes import without_echoes
from photodesk.library.transfer.reports import ImportReport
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
    photo = _identify(db, arrival, report)
    only_file = not any(path.exists() for path in files.paths_of(db, photo) if path != file.path)
    files.place_file(db, photo, file)
    if arrival.edit_of and arrival.edit_of != photo:
        contents.inherit(db, photo, arrival.edit_of)
        if not files.paths_of(db, arrival.edit_of):
            contents.retire(db, arrival.edit_of)
    if echoes := sidecars.echoes(db, [photo])[photo]:
        people.add_boxes(db, photo, reading.metadata.names)
        reading = replace(reading, metadata=without_echoes(reading.metadata, echoes))
    files.note_trouble(db, file, bool(reading.problems))
    contents.describe(db, photo, reading, only_file)
    new_names = people.add_found(db, photo, reading.metadata.names)
    report.names.update(name.source for name in new_names)
    unwritten = set(file.companions.sidecars) <= {problem.path for problem in reading.problems}
    if file.companions.from_organizer and (new_names or unwritten):
        sidecars.outdate(db, [photo])
    elif unwritten and (echoes or arrival.edit_of):
        sidecars.outdate_if_edited(db, [photo])
    return photo


def _identify(db: Database, arrival: Arrival, report: ImportReport) -> int:
    path = arrival.reading.file.path
    if photo := contents.photo_with(db, arrival.reading.digest):
        report.already_there += 1
        if path not in (before := files.paths_of(db, photo)):  # it has moved, or been copied
            files.forget_files(db, [old for old in before if not old.exists()])
        return photo
    if original := arrival.edit_of:
        others = [other for other in files.paths_of(db, original) if other != path]
        # A file whose whole folder is gone may be on a drive that comes back.
        files.forget_files(db, deleted := [o for o in others if o.parent.exists() and not o.exists()])
        if len(deleted) == len(others):
            report.updated += 1
            contents.replace_content(db, original, arrival.reading)
            return original
    report.added += 1
    return contents.add_photo(db, arrival.reading)
