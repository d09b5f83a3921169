"""Deciding which photo a file is, and storing what was read from it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from photodesk.catalog import files, people
from photodesk.catalog.database import Database, transaction
from photodesk.library.state import State
from photodesk.model.photo import Problem, Reading
from photodesk.model.text import counted, listed


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    already_there: int = 0
    names: Counter[str] = field(default_factory=Counter)  # by source
    skipped: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)  # the photo came in, but not all of it
    cancelled: bool = False
    failure: str | None = None

    def summary(self) -> str:
        parts = [f"{counted(self.added, 'photo')} added"]
        parts += [f"{self.updated:,} updated"] * bool(self.updated)
        parts += [f"{self.already_there:,} already there"] * bool(self.already_there)
        parts += [f"{counted(len(self.skipped), 'file')} skipped"] * bool(self.skipped)
        text = ("Stopped: " if self.cancelled or self.failure else "") + ", ".join(parts) + "."
        if self.names:
            sources = listed([f"{count:,} in {source}" for source, count in self.names.most_common()])
            text += f" Names found: {sources}."
        return text


class Arrival(NamedTuple):
    reading: Reading
    edit_of: int | None = None  # the photo that was at this path, if this is an edit of it


def take_in(state: State, arrivals: list[Arrival], report: Report) -> None:
    """One transaction: after a crash each file is either wholly known or still to be read."""
    batch = Report()
    with transaction(state.db):
        for arrival in arrivals:
            _take_one(state.db, arrival, batch)
    report.added += batch.added
    report.updated += batch.updated
    report.already_there += batch.already_there
    report.names += batch.names


def _take_one(db: Database, arrival: Arrival, report: Report) -> None:
    reading, path = arrival.reading, arrival.reading.file.path
    photo = files.photo_with(db, reading.digest)
    relative = photo or arrival.edit_of
    others = [other for other in files.paths_of(db, relative) if other != path] if relative else []
    copies = [other for other in others if other.exists()]
    if photo:
        report.already_there += 1
        files.forget_files(db, set(others) - set(copies))  # it has moved here
    elif arrival.edit_of and not others:
        report.updated += 1
        photo = arrival.edit_of
        files.replace_content(db, photo, reading)
    else:
        report.added += 1
        photo, copies = files.add_photo(db, reading), []
        if arrival.edit_of:
            files.inherit(db, photo, arrival.edit_of)
    # An empty stamp has a file read again, and its trouble reported again, until it is mended.
    files.place_file(db, photo, reading.file._replace(stamp="") if reading.problems else reading.file)
    files.describe(db, photo, reading, only_file=not copies)
    report.names.update(name.source for name in people.add_found(db, photo, reading.metadata.names))
