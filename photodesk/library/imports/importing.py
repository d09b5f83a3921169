"""Importing files where they lie: find them, read them, then make their thumbnails."""

import time
from collections.abc import Iterable
from pathlib import Path

from photodesk.catalog import files, ingest, sidecars
from photodesk.catalog.database import transaction
from photodesk.catalog.files import KnownFile
from photodesk.catalog.roots import Root
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports import lineage, scanning, thumbnailing
from photodesk.library.imports.intake import Arrival, take_in
from photodesk.library.imports.relocation import follow_moved_roots
from photodesk.media import disk, stores
from photodesk.media.decoding.processes import SLOWEST_BYTES_A_SECOND
from photodesk.media.faults import problem_with
from photodesk.media.reader import read_file
from photodesk.media.volumes import Volumes
from photodesk.media.walk import is_passed_over, meant_by
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr
from photodesk.model.photo import Fault, FoundFile, Problem, Reading

BATCH = 500
SHOW_EVERY_SECONDS = 0.25
RELOAD_SHARE = 0.15  # regrouping may take this share of an import's time


def import_paths(
    library: Library,
    paths: Iterable[Path],
    job: Job,
    thumbnails: bool = True,
    report: ImportReport | None = None,
) -> ImportReport:
    """Blocks until done. However it ends, what came in stays in."""
    run = _Import(library, job, report or ImportReport(), asked=True)
    with run.report.recording():
        library.decoders.prepare()
        tops = []
        for path in paths:
            if run.volumes.answers(path.absolute()):
                tops.append(meant_by(path))
            else:
                run.report.skipped.append(Problem(path, tr("its share does not answer")))
        run.relocate(list({top if disk.is_folder(top) else top.parent for top in tops}))
        wanted = {top: Root.FOLDER if disk.is_folder(top) else Root.FILE for top in tops if disk.exists(top)}
        library.background(
            scanning.add_roots, {t: k for t, k in wanted.items() if not stores.is_store(t)}
        ).result()
        run.report.skipped += run.follow(tops).packages
        run.report.removed = library.background(lambda state: files.removed_under(state.db, tops)).result()
        if thumbnails:
            run.make_thumbnails()
    return run.report


def rescan(library: Library, job: Job, folders: list[Path] | None = None, asked: bool = True) -> ImportReport:
    """Follow the disk, everywhere or in some folders. Unless `asked`, old trouble is not brought up again."""
    run = _Import(library, job, ImportReport(), asked)
    with run.report.recording():
        if folders is None:
            run.relocate(None)
        tops = library.background(scanning.added, Root.FOLDER, Root.FILE).result()
        if folders is not None:
            tops = [folder for folder in folders if any(_walked_from(top, folder) for top in tops)]
        run.follow([top for top in tops if not stores.is_store(top)], everywhere=folders is None)
        # A folder that is unplugged is reported as that, not as a fault.
        run.report.skipped = [
            problem
            for problem in run.report.skipped
            if problem.path not in tops or not disk.is_gone(problem.path)
        ]
        run.make_thumbnails(only_arrivals=folders is not None)
    return run.report


def reread(library: Library, job: Job, paths: list[Path], report: ImportReport) -> None:
    """Follow the disk around these known files, which are not as the catalog has them."""
    run = _Import(library, job, report, asked=False)
    added = set(library.background(scanning.added, Root.FOLDER).result())
    # In an added folder the photo may now have a neighbour's name. Elsewhere, neighbours are not ours to add.
    tops = {path if added.isdisjoint(path.parents) else path.parent for path in paths}
    library.background(_mark_for_reading, paths).result()
    run.follow(sorted(tops))
    run.make_thumbnails(only_arrivals=True)


def read_one(library: Library, file: FoundFile, before: KnownFile | None = None) -> Reading | Problem:
    """A long video on a slow drive must not pass for a hung decoder."""
    try:
        digest = before.digest if before and disk.vouches(before.stamp, file.stamp) else None
        return library.decoders.run_slow(file.size / SLOWEST_BYTES_A_SECOND, read_file, file, digest)
    except (OSError, UnreadableFile) as error:
        return problem_with(file.path, error)


def _walked_from(top: Path, folder: Path) -> bool:
    if not folder.is_relative_to(top):
        return False
    return not any(map(is_passed_over, (folder, *folder.parents)[: len(folder.parts) - len(top.parts)]))


def _clue(shot_at: float | None, path: Path) -> float | str:
    """The clue by which a file that was both moved and edited may be known again."""
    return path.name if shot_at is None else shot_at


def _mark_for_reading(state: OpenLibrary, paths: list[Path]) -> None:
    with transaction(state.db):
        files.mark_for_reading(state.db, paths)


def _note_disk(
    state: OpenLibrary, missing: dict[str, bool], back: list[int], unreadable: list[FoundFile]
) -> None:
    with transaction(state.db):
        sidecars.enqueue_if_edited(state.db, back)
        files.mark_missing(state.db, {Path(name): is_missing for name, is_missing in missing.items()})
        for file in unreadable:
            files.note_unreadable(state.db, file, True)


def _known_contents(state: OpenLibrary, readings: list[Reading]) -> set[bytes]:
    return {reading.digest for reading in readings if ingest.photo_with(state.db, reading.digest)}


class _Import:
    def __init__(self, library: Library, job: Job, report: ImportReport, asked: bool) -> None:
        self.library, self.job, self.report, self._asked = library, job, report, asked
        self.volumes = Volumes(job.check)
        self._known: dict[str, KnownFile] = {}
        self._arrivals: list[Arrival] = []
        self._vanished: dict[float | str, KnownFile] = {}
        self._seen: set[bytes] = set()  # contents that have turned up at another path
        self._arrived: set[int] = set()
        self._unshown = False
        self._next_show = time.monotonic() + library.reload_seconds  # a short import regroups only once

    def relocate(self, given: list[Path] | None) -> None:
        moves = follow_moved_roots(self.library, self.volumes, given)
        self.report.found_again += moves.values()
        self._unshown |= bool(moves)

    def follow(self, tops: list[Path], everywhere: bool = False) -> scanning.Scan:
        try:
            scan = scanning.scan(self.library, self.job, self.volumes, tops, self._asked, everywhere)
            self._known = scan.known
            lost = (
                (name, known) for name, known in scan.known.items() if scan.missing.get(name, known.missing)
            )
            self._vanished = {_clue(known.shot_at, Path(name)): known for name, known in lost}
            self.report.already_there += scan.unchanged
            self.report.skipped += scan.problems if self._asked else []
            unreadable = self._read(scan.changed)
            replaced = (
                file for file in unreadable if str(file.path) in scan.known and not self._is_known(file)
            )
            missing = scan.missing | {str(file.path): True for file in replaced}
            back = [scan.known[name].photo for name in missing if not missing[name]]
            self.library.background(_note_disk, missing, back, unreadable).result()
            scanning.stamp_folders(self.library, scan)
            self._unshown |= bool(missing)
        finally:
            self._show()
            self.report.warnings = list(dict.fromkeys(self.report.warnings))
        self._report_missing([name for name in missing if missing[name]])
        return scan

    def make_thumbnails(self, only_arrivals: bool = False) -> None:
        photos = sorted(self._arrived) if only_arrivals else thumbnailing.lacking(self.library, self.job)
        problems: dict[int, Problem] = {}
        try:
            thumbnailing.make(self.library, self.job, photos, problems)
        finally:
            self.report.warnings += [problems[p] for p in problems if self._asked or p in self._arrived]

    def _report_missing(self, names: list[str]) -> None:
        if not names:
            return
        everything = self.library.background(lambda state: files.missing_photos(state.db)).result()
        self.report.missing = len({self._known[name].photo for name in names}.intersection(everything))
        if self.report.missing:
            parents = {Path(name).parent for name in names}
            self.report.lost_folders = [
                top
                for top in self.library.background(scanning.added, Root.FOLDER).result()
                if not self.volumes.has_folder(top) and any(parent.is_relative_to(top) for parent in parents)
            ]

    def _is_known(self, file: FoundFile) -> bool:
        known = self._known.get(str(file.path))
        return bool(known and disk.vouches(known.stamp, file.stamp))

    def _read(self, changed: list[FoundFile]) -> list[FoundFile]:
        """Gives the files that cannot be read."""
        doubtful, unreadable = [], []
        readings = self.job.each(
            tr("Reading photos"),
            lambda file: read_one(self.library, file, self._known.get(str(file.path))),
            changed,
        )
        for file, reading in zip(changed, readings, strict=True):
            if isinstance(reading, Problem):
                note = tr(", but it came in earlier") if self._is_known(file) else ""
                self.report.skipped.append(Problem(reading.path, reading.cause + note))
                if not isinstance(reading, Fault):
                    unreadable.append(file)
                continue
            self.report.warnings += reading.problems
            before = self._known.get(str(file.path))
            if not before or before.digest != reading.digest:
                self._seen.add(reading.digest)
            if self._predecessor(reading) or reading.has_doubtful_sidecar:
                doubtful.append(reading)
            else:
                self._arrive(Arrival(reading))
        self._store()
        self._settle_doubts(doubtful)
        return unreadable

    def _settle_doubts(self, readings: list[Reading]) -> None:
        """These come last, and known contents first. So a photo that was only renamed is found again before
        a newcomer under its old name can pass for an edit of it, or take its sidecar."""
        known = self.library.background(_known_contents, readings).result()
        readings.sort(key=lambda reading: reading.digest not in known)
        claimed: set[int] = set()

        def judge(reading: Reading) -> Arrival:
            return Arrival(reading, self._edit(reading, is_known=reading.digest in known))

        # The verdicts are stored together, since each rests on the photos as they were.
        for reading, edit in list(self.job.each(tr("Following edits"), judge, readings)):
            moved_before = edit and edit.photo in claimed and str(reading.file.path) not in self._known
            claimed.update([edit.photo] if edit else [])
            self._arrivals.append(Arrival(reading, None if moved_before else edit))
            if len(self._arrivals) >= BATCH:
                self._store()
        self._store()

    def _predecessor(self, reading: Reading) -> KnownFile | None:
        """The other content that this file may have had, at this path or at one that has vanished."""
        path = reading.file.path
        before = self._known.get(str(path)) or self._vanished.get(_clue(reading.shot_at, path))
        return before if before and before.digest != reading.digest else None

    def _edit(self, reading: Reading, is_known: bool) -> lineage.Edit | None:
        file, same_path = self._predecessor(reading), str(reading.file.path) in self._known
        if not file or (not same_path and file.digest in self._seen):
            return None
        content = self.library.background(lambda state: ingest.content_of(state.db, file.photo)).result()
        before = lineage.Predecessor(file, content, same_path)
        if completed := lineage.completion(reading, before):
            return completed
        # A photo that was known before is no edit of its look-alike, such as the next frame of a burst.
        return None if is_known else lineage.edit(self.library.pictures, reading, before)

    def _show(self) -> None:
        self._store()
        start = time.monotonic()
        if self._unshown:
            self.library.reload()
            self._unshown = False
        self._next_show = time.monotonic() + max(
            SHOW_EVERY_SECONDS, (time.monotonic() - start) / RELOAD_SHARE
        )

    def _arrive(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)
        if time.monotonic() >= self._next_show:
            self._show()
        elif len(self._arrivals) >= BATCH:
            self._store()

    def _store(self) -> None:
        arrivals, self._arrivals = self._arrivals, []
        if arrivals:
            self._arrived.update(self.library.background(take_in, arrivals, self.report).result())
            self._unshown = True
