"""These are the stages of an import, in the order in which they run. importing.py puts them together."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import files, ingest, sidecars
from photodesk.catalog.database import transaction
from photodesk.catalog.files import KnownFile
from photodesk.catalog.roots import Root
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.imports import scanning, thumbnailing
from photodesk.library.imports.intake import Arrival
from photodesk.library.imports.predecessors import Predecessors
from photodesk.library.imports.provenance import rival_owners
from photodesk.library.imports.relocation import follow_moved_roots
from photodesk.library.imports.run import BATCH, ImportRun
from photodesk.library.imports.scanning import Scan
from photodesk.media import disk, reader
from photodesk.media.decoding.processes import SLOWEST_BYTES_A_SECOND
from photodesk.media.faults import problem_with
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr
from photodesk.model.photo import Fault, FoundFile, Problem, Reading


class Leftovers(NamedTuple):
    """These are the files that `read_files` did not store."""

    doubtful: list[Reading]  # Each may be an edit of a known photo, or lie beside another photo's sidecar.
    unreadable: list[FoundFile]


def find_moved_folders(run: ImportRun, given: list[Path] | None) -> None:
    with run.stage("find moved folders"):
        moves = follow_moved_roots(run.library, run.volumes, given)
        run.report.found_again += moves.values()
        run.has_unshown_changes |= bool(moves)


def find_files(run: ImportRun, tops: list[Path], everywhere: bool) -> Scan:
    """Walk the disk, and compare it with the catalog."""
    with run.stage("find files"):
        scan = scanning.scan(run.library, run.job, run.volumes, tops, run.is_requested, everywhere)
        run.report.already_there += scan.unchanged
        if run.is_requested:
            run.report.skipped += scan.problems
    return scan


def read_files(run: ImportRun, scan: Scan, predecessors: Predecessors) -> Leftovers:
    """Read the new and changed files, and store those whose photo is not in doubt."""

    left, read = Leftovers([], []), partial(read_batch, run.library, known=scan.known)
    with run.stage("read files"):
        # The decoders read the next batch while this one is stored.
        readings = run.job.each_file(tr("Reading photos"), read, scan.changed, lambda file: file.size, BATCH)
        for file, reading in zip(scan.changed, readings, strict=True):
            if isinstance(reading, Problem):
                note = tr(", but it came in earlier") if _is_unchanged(scan, file) else ""
                run.report.skipped.append(Problem(reading.path, reading.cause + note))
                if not isinstance(reading, Fault):  # After a fault of ours, the next scan tries again.
                    left.unreadable.append(file)
                continue
            run.report.warnings += reading.problems
            predecessors.note(reading)
            if predecessors.of(reading) or reading.has_doubtful_sidecar or _has_rival(run, reading):
                left.doubtful.append(reading)
            else:
                run.add(Arrival(reading))
                run.show_if_due()
        run.store()
    return left


def match_edits(run: ImportRun, scan: Scan, predecessors: Predecessors, readings: list[Reading]) -> None:
    """Store each doubtful file, as an edit of a known photo or as a photo of its own.

    Known contents go first. So a photo that was only renamed is found again before a newcomer under its old
    name can take its sidecar. Among them, a photo with a sidecar that another had goes after that other.
    """

    def judge(reading: Reading) -> Arrival:
        return Arrival(reading, predecessors.edit(reading, is_known=reading.digest in known))

    with run.stage("match edits"):
        digests = [reading.digest for reading in readings]
        known = run.library.background(lambda state: ingest.photos_with(state.db, digests)).result()
        readings = sorted(
            readings, key=lambda reading: (reading.digest not in known, _has_rival(run, reading))
        )
        # All are judged before any is stored, since each verdict rests on the photos as they were.
        verdicts = list(run.job.each(tr("Following edits"), judge, readings))
        claimed: set[int] = set()
        for reading, edit in verdicts:
            # A photo can have moved to only one new path.
            is_taken = edit and edit.photo in claimed and str(reading.file.path) not in scan.known
            run.add(Arrival(reading, None if is_taken else edit))
            if edit:
                claimed.add(edit.photo)
        run.store()


def record_missing(run: ImportRun, scan: Scan, unreadable: list[FoundFile]) -> None:
    """Note which files have gone or come back, and which folders the next scan can skip."""
    with run.stage("record missing files"):
        replaced = (
            file for file in unreadable if str(file.path) in scan.known and not _is_unchanged(scan, file)
        )
        missing = scan.missing | {str(file.path): True for file in replaced}
        back = [scan.known[name].photo for name in missing if not missing[name]]
        run.library.background(_store_disk_state, missing, back, unreadable).result()
        run.has_unshown_changes |= bool(missing)
        scanning.stamp_folders(run.library, scan)
        if lost := [name for name in missing if missing[name]]:
            _report_missing(run, scan, lost)


def make_thumbnails(run: ImportRun, only_stored: bool = False) -> None:
    """Make the thumbnails that the library lacks, or only those of the photos that this run stored."""
    with run.stage("make thumbnails"):
        photos = (
            sorted(run.stored_photos)
            if only_stored
            else thumbnailing.without_thumbnails(run.library, run.job)
        )
        problems: dict[int, Problem] = {}
        try:
            thumbnailing.make(run.library, run.job, photos, problems)
        finally:
            run.report.warnings += [
                problem
                for photo, problem in problems.items()
                if run.is_requested or photo in run.stored_photos
            ]


def read_batch(
    library: Library, found: list[FoundFile], known: dict[str, KnownFile]
) -> list[Reading | Problem]:
    """Read files in a decoder process.

    The time limit grows with their size, so that a long video does not pass for a hung decoder.
    """

    def digest(file: FoundFile) -> bytes | None:
        before = known.get(str(file.path))
        return before.digest if before and disk.proves_identity(before.stamp, file.stamp) else None

    seconds = sum(file.size for file in found) / SLOWEST_BYTES_A_SECOND
    results = library.decoders.run_batch(reader.read_files, [(file, digest(file)) for file in found], seconds)
    return [
        problem_with(file.path, result) if isinstance(result, UnreadableFile) else result
        for file, result in zip(found, results, strict=True)
    ]


def _has_rival(run: ImportRun, reading: Reading) -> bool:
    """Return whether another photo had this one's sidecar. The rest of the scan shows if it still does."""
    if not reading.unmarked_sidecars:
        return False
    return bool(run.library.background(lambda state: rival_owners(state.db, reading)).result())


def _is_unchanged(scan: Scan, file: FoundFile) -> bool:
    known = scan.known.get(str(file.path))
    return bool(known and disk.proves_identity(known.stamp, file.stamp))


def _store_disk_state(
    state: OpenLibrary, missing: dict[str, bool], back: list[int], unreadable: list[FoundFile]
) -> None:
    with transaction(state.db):
        sidecars.enqueue_if_edited(state.db, back)
        files.mark_missing(state.db, {Path(name): is_missing for name, is_missing in missing.items()})
        for file in unreadable:
            files.note_unreadable(state.db, file, True)


def _report_missing(run: ImportRun, scan: Scan, lost: list[str]) -> None:
    without_files = run.library.background(lambda state: files.missing_photos(state.db)).result()
    run.report.missing = len({scan.known[name].photo for name in lost}.intersection(without_files))
    if run.report.missing:
        parents = {Path(name).parent for name in lost}
        run.report.lost_folders = [
            top
            for top in run.library.background(scanning.added, Root.FOLDER).result()
            if not run.volumes.has_folder(top) and any(parent.is_relative_to(top) for parent in parents)
        ]
