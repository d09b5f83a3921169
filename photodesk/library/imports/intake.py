"""Deciding which photo a file is, and storing what was read from it."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import baselines, files, ingest, journal, sidecars
from photodesk.catalog.database import Database, transaction
from photodesk.catalog.files import Slot
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports import outside_edits, provenance
from photodesk.library.imports.corrections import Merge
from photodesk.library.imports.lineage import Edit
from photodesk.library.imports.provenance import Heard
from photodesk.library.imports.written_values import without_written
from photodesk.media import disk
from photodesk.media.metadata.merging import merge, merge_statements
from photodesk.model.change import Table
from photodesk.model.claims import texts
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem, Reading

STEP = tr("Follow changes made in another program")


class Arrival(NamedTuple):
    reading: Reading
    edit: Edit | None = None  # if the file is a known photo after an edit


def take_in(state: OpenLibrary, arrivals: list[Arrival], report: ImportReport) -> list[int]:
    """One transaction: after a crash each file is either wholly known or still to be read."""
    intake = _Intake(state.db)
    with transaction(state.db):
        slots = files.slots(state.db, (arrival.reading.file.path for arrival in arrivals), add=True)
        # All are identified first, since a sidecar may turn out to be that of a later one.
        photos = [intake.identify(arrival, slots[arrival.reading.file.path]) for arrival in arrivals]
        for arrival, photo in zip(arrivals, photos, strict=True):
            intake.describe(arrival, photo, slots[arrival.reading.file.path])
        if (change := intake.step.change).rows:
            report.step = intake.step.record(continuing=report.step)
    report.include(intake.report)
    state.files_were_read(photos, change)
    return photos


class _Intake:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._moved_to: set[Slot] = set()
        self.step, self.report = journal.Step(db, STEP), ImportReport()

    def identify(self, arrival: Arrival, slot: Slot) -> int:
        db, (reading, edit) = self._db, arrival
        if photo := ingest.photo_with(db, reading.digest):
            self.report.already_there += 1
            stamps = {file.path: file.stamp for file in files.of_photo(db, photo)}
            if reading.file.path not in stamps:  # it has moved, or been copied
                files.forget(db, filter(disk.is_gone, stamps))
            if not disk.vouches(stamps.get(reading.file.path, ""), reading.file.stamp):
                self._moved_to.add(slot)
        elif edit and self._was_last_copy(edit.photo, reading):
            self.report.updated += 1
            ingest.replace_content(db, photo := edit.photo, reading)
        else:
            self.report.added += 1
            photo = ingest.add_photo(db, reading)
        files.place(db, photo, slot, reading.file)
        if edit:
            self._follow_edit(reading, photo, slot, edit)
        return photo

    def describe(self, arrival: Arrival, photo: int, slot: Slot) -> None:
        db, reading, file = self._db, arrival.reading, arrival.reading.file
        heard, left_behind = provenance.establish(db, photo, slot, reading, slot in self._moved_to)
        everything = reading.metadata
        if len(heard) < len(reading.statements):
            everything = merge_statements(reading, [each.statement for each in heard])
        why = tr("it describes another photo that had this name, so it was left out for {}", file.path.name)
        self.report.warnings += [Problem(statement.path, why) for statement in left_behind]
        written = sidecars.written_values(db, [photo])[photo]
        news = without_written(everything, written) if written else everything
        if news.times and news.position != everything.position:
            # The time's offset may have come from the position that the user set, which undo can take back.
            parts = (part for each in heard for part in each.statement.parts)
            unplaced = [replace(part, position=without_written(part, written).position) for part in parts]
            news = replace(news, times=merge(unplaced, reading.orientation, reading.duration or 0).times)

        files.note_unreadable(db, file, bool(reading.problems))
        others = (other.path for other in files.of_photo(db, photo) if other.path != file.path)
        ingest.describe(db, photo, replace(reading, metadata=news), not any(map(disk.exists, others)))
        merged = Merge(db, self.step, photo, heard)
        merged.add(everything, news, reading.orientation)
        merged.follow_corrections()
        self.report.names.update(name.source for name in merged.new_names)
        self._note(reading, merged.changes)

        beside = [each for each in heard if each.statement.source.is_sidecar]
        if file.companions.from_organizer and (merged.new_names or not beside):
            sidecars.enqueue(db, [photo])
        elif arrival.edit or (written and (not beside or any(map(_has_lost_names, beside)))):
            sidecars.enqueue_if_edited(db, [photo])

    def _was_last_copy(self, photo: int, reading: Reading) -> bool:
        """Whether no other file still holds the photo as it was. One whose folder is gone may come back."""
        others = [file for file in files.of_photo(self._db, photo) if file.path != reading.file.path]
        reachable = [file for file in others if disk.is_folder(file.path.parent)]
        files.forget(self._db, [file.path for file in others if _is_deleted(file.path)])
        return len(reachable) == len(others) and not any(map(disk.is_unchanged, reachable))

    def _follow_edit(self, reading: Reading, photo: int, slot: Slot, edit: Edit) -> None:
        db, changes = self._db, []
        if photo != edit.photo:
            outside_edits.inherit(db, self.step, photo, edit.photo)
            baselines.hand_over(db, slot, edit.photo, photo)
            files.forget(db, (file.path for file in files.of_photo(db, edit.photo) if _is_deleted(file.path)))
            if not files.of_photo(db, edit.photo):
                self.step.set(Table.REMOVED, {(edit.photo,): ()})
                changes.append(tr("joined with the photo that it was before"))
        self._note(reading, changes + outside_edits.follow_picture(db, self.step, photo, edit))

    def _note(self, reading: Reading, changes: list[str]) -> None:
        if changes:
            self.report.corrected.append(Problem(reading.file.path, ", ".join(dict.fromkeys(changes))))


def _has_lost_names(sidecar: Heard) -> bool:
    return bool(
        sidecar.baseline
        and texts(sidecar.baseline.claims.names)
        and not texts(sidecar.statement.claims.names)
    )


def _is_deleted(path: Path) -> bool:
    return disk.is_folder(path.parent) and disk.is_gone(path)
