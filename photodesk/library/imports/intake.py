"""This module decides which photo each file of a batch is, and stores what was read from it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from photodesk.catalog import baselines, files, imports, ingest, journal, people, sidecars
from photodesk.catalog.database import Database, transaction
from photodesk.catalog.files import Slot
from photodesk.catalog.sidecars import WrittenValues
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports import misreadings, outside_edits
from photodesk.library.imports.copies import Copies, CopyState
from photodesk.library.imports.corrections import Merge, withdrawn_marks
from photodesk.library.imports.lineage import Edit
from photodesk.library.imports.provenance import Accepted, PlacedFile, Provenance, rival_owners
from photodesk.library.imports.written_values import without_written
from photodesk.media import disk
from photodesk.media.metadata.merging import merge, merge_statements
from photodesk.model.change import Table
from photodesk.model.claims import MARKS, texts
from photodesk.model.i18n import tr
from photodesk.model.photo import Metadata, Problem, Reading, StoredFile

STEP = tr("Followed changes made in another program")


class Arrival(NamedTuple):
    reading: Reading
    edit: Edit | None = None  # This is set if the file is a known photo after an outside edit.


@dataclass
class ScanState:
    """One batch of a scan hands this state on to the next."""

    step: int | None = None  # This step of history holds the scan's corrections.
    has_added: bool = False
    washed_out: list[bytes] = field(default_factory=list)
    new_owners: set[tuple[str, int]] = field(default_factory=set)


def known_copies(state: OpenLibrary, arrivals: list[Arrival]) -> list[StoredFile]:
    """Return the files whose state on disk `take_in` needs to know."""
    photos = set(ingest.photos_with(state.db, (arrival.reading.digest for arrival in arrivals)).values())
    photos.update(arrival.edit.photo for arrival in arrivals if arrival.edit)
    photos.update(rival for arrival in arrivals for rival in rival_owners(state.db, arrival.reading))
    return [file for _, file, _ in files.of_photos(state.db, photos)]


def take_in(
    state: OpenLibrary,
    arrivals: list[Arrival],
    report: ImportReport,
    copies: Copies | None = None,
    scan: ScanState | None = None,
) -> list[int]:
    """Store a batch in one transaction, so that after a crash each file is wholly known or still unread.

    It never touches the photos' disks. What it must know of them comes in `copies`.
    """
    db, scan, copies = state.db, scan or ScanState(), copies or Copies()
    intake = _Intake(db, copies)
    with transaction(db):
        slots = files.slots(db, (arrival.reading.file.path for arrival in arrivals), add=True)
        # All are identified first, since a sidecar may turn out to be that of a later one.
        batch = [intake.identify(arrival, slots[arrival.reading.file.path]) for arrival in arrivals]
        photos = [file.photo for file in batch]
        if intake.first_added and not scan.has_added:
            imports.begin(db, intake.first_added)
            scan.has_added = True
        provenance = Provenance(db, batch, copies, scan.new_owners)
        written = sidecars.written_values(db, photos)
        for arrival, file in zip(arrivals, batch, strict=True):
            intake.describe(file, provenance, written[file.photo], is_edited=arrival.edit is not None)
        sidecars.enqueue(db, intake.for_sidecars)
        if (change := intake.step.change).rows:
            scan.step = intake.step.record(continuing=scan.step)
    report.include(intake.report)
    scan.washed_out += intake.washed_out
    state.files_were_read(photos, change)
    return photos


class _Intake:
    def __init__(self, db: Database, copies: Copies) -> None:
        self._db, self._copies = db, copies
        self._names = people.NameResolver(db)
        self._new_photos: set[int] = set()  # Each of these has only the file that brought it.
        self._read_by_format_1: set[Slot] = set()
        self.first_added: int | None = None
        self.for_sidecars: list[int] = []
        # Format 1 made these photos' thumbnails without mapping their colours.
        self.washed_out: list[bytes] = []
        self.step, self.report = journal.Step(db, STEP), ImportReport()

    def identify(self, arrival: Arrival, slot: Slot) -> PlacedFile:
        db, (reading, edit), has_moved = self._db, arrival, False
        if photo := ingest.photo_with(db, reading.digest):
            self.report.already_there += 1
            self._new_photos.discard(photo)
            known = files.of_photo(db, photo)
            stamp = next((file.stamp for file in known if file.path == reading.file.path), "")
            if not stamp:  # The file was moved or copied.
                files.forget(db, (file.path for file in known if self._copies.state(file).is_gone))
            elif not disk.has_change_time(stamp):
                self._read_by_format_1.add(slot)
            has_moved = not disk.proves_identity(stamp, reading.file.stamp)
        elif edit and self._was_last_copy(edit.photo, reading):
            self.report.updated += 1
            ingest.replace_content(db, photo := edit.photo, reading)
        else:
            self.report.added += 1
            self._new_photos.add(photo := ingest.add_photo(db, reading))
            self.first_added = self.first_added or photo
        files.place(db, photo, slot, reading.file, reading.metadata.original_name)
        if edit:
            self._follow_edit(reading, photo, slot, edit)
        return PlacedFile(photo, slot, reading, has_moved)

    def describe(
        self, file: PlacedFile, provenance: Provenance, written: WrittenValues, is_edited: bool
    ) -> None:
        db, photo, reading = self._db, file.photo, file.reading
        accepted, left_behind = provenance.attribute(file)
        name = reading.file.path.name
        for statement in left_behind:
            why = tr("it describes another photo that had this name, so it was left out for {}", name)
            self.report.warnings.append(Problem(statement.path, why))
        everything = reading.metadata
        if len(accepted) < len(reading.statements):
            everything = merge_statements(reading, [each.statement for each in accepted])
        news = _without_our_values(everything, written, accepted, reading) if written else everything

        files.note_unreadable(db, reading.file, bool(reading.problems))
        is_only_file = photo in self._new_photos or all(
            self._copies.state(other).is_gone for other in self._other_copies(photo, reading)
        )
        if is_only_file and photo not in self._new_photos:
            ingest.clear_values(db, photo, self._marks_to_clear(file, accepted))
        if is_only_file and file.slot in self._read_by_format_1:
            misreadings.take_back(db, photo, reading)
            if reading.has_mapped_colours:
                self.washed_out.append(reading.digest)
                ingest.forget_perceptual_hash(db, photo)
        beside = [each for each in accepted if each.statement.source.is_sidecar]
        if is_edited or not self._has_lost_organizer(file):
            ingest.describe(db, photo, replace(reading, metadata=news), is_only_file)
        else:
            # What an organizer said must outlive its catalog, and not give way to what the file always said.
            said = without_written(merge_statements(reading, [each.statement for each in beside]), written)
            kept = replace(
                news, rating=said.rating, title=said.title, caption=said.caption, position=said.position
            )
            ingest.describe(db, photo, replace(reading, metadata=kept), only_file=False)
        self.report.albums.update(ingest.add_albums(db, photo, news))
        merged = Merge(db, self.step, self._names, photo, accepted)
        merged.add(everything, news, reading.orientation)
        merged.follow_corrections()
        self.report.names.update(name.source for name in merged.new_names)
        self._report_changes(reading, merged.changes)

        if reading.file.companions.from_organizer and (merged.new_names or not beside):
            self.for_sidecars.append(photo)
        elif is_edited or (written and (not beside or any(map(_has_lost_names, beside)))):
            sidecars.enqueue_if_edited(db, [photo])

    def _has_lost_organizer(self, file: PlacedFile) -> bool:
        if file.photo in self._new_photos or file.reading.file.companions.from_organizer:
            return False
        return ingest.is_from_organizer(self._db, file.photo)

    def _marks_to_clear(self, file: PlacedFile, accepted: list[Accepted]) -> set[str]:
        """Return the marks that an organizer has taken back.

        Format 1 kept no baseline, so the first reading after it replaces all that an organizer said.
        """
        reading = file.reading
        if file.slot in self._read_by_format_1 and reading.file.companions.from_organizer:
            return set() if reading.unread else set(MARKS)
        return withdrawn_marks(file.slot, accepted)

    def _other_copies(self, photo: int, reading: Reading) -> list[StoredFile]:
        return [file for file in files.of_photo(self._db, photo) if file.path != reading.file.path]

    def _forget_deleted(self, copies: list[StoredFile]) -> None:
        files.forget(
            self._db, (file.path for file in copies if self._copies.state(file) == CopyState.DELETED)
        )

    def _was_last_copy(self, photo: int, reading: Reading) -> bool:
        """Return whether no other file can still hold the photo as it was."""
        others = self._other_copies(photo, reading)
        self._forget_deleted(others)
        return all(self._copies.state(file) in (CopyState.CHANGED, CopyState.DELETED) for file in others)

    def _follow_edit(self, reading: Reading, photo: int, slot: Slot, edit: Edit) -> None:
        db, changes = self._db, []
        if photo != edit.photo:
            outside_edits.inherit(db, self.step, photo, edit.photo)
            baselines.reassign(db, slot, edit.photo, photo)
            self._forget_deleted(files.of_photo(db, edit.photo))
            if not files.of_photo(db, edit.photo):
                self.step.set(Table.REMOVED, {(edit.photo,): ()})
                changes.append(tr("joined with the photo that it was before"))
        self._report_changes(reading, changes + outside_edits.follow_picture(db, self.step, photo, edit))

    def _report_changes(self, reading: Reading, changes: list[str]) -> None:
        if changes:
            self.report.corrected.append(Problem(reading.file.path, ", ".join(dict.fromkeys(changes))))


def _without_our_values(
    everything: Metadata, written: WrittenValues, accepted: list[Accepted], reading: Reading
) -> Metadata:
    news = without_written(everything, written)
    if news.times and news.position != everything.position:
        # The time's offset may have come from the position that the user set, which undo can take back.
        parts = (part for each in accepted for part in each.statement.parts)
        unplaced = [replace(part, position=without_written(part, written).position) for part in parts]
        news = replace(news, times=merge(unplaced, reading.orientation, reading.duration or 0).times)
    return news


def _has_lost_names(sidecar: Accepted) -> bool:
    return bool(
        sidecar.baseline
        and texts(sidecar.baseline.claims.names)
        and not texts(sidecar.statement.claims.names)
    )
