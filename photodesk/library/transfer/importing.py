"""Importing files where they lie: find them, read them, then make their thumbnails."""

import time
from collections.abc import Iterable
from pathlib import Path

from photodesk.catalog import contents, files, sidecars
from photodesk.catalog import photos as stored
from photodesk.catalog.database import transaction
from photodesk.catalog.files import KnownFile, Root
from photodesk.library.core import Library
from photodesk.library.jobs import Job, batches
from photodesk.library.pictures import present
from photodesk.library.state import State
from photodesk.library.summaries import looks
from photodesk.library.transfer import scanning
from photodesk.library.transfer.intake import Arrival, take_in
from photodesk.library.transfer.reports import ImportReport
from photodesk.media.decoding.pictures import inspect, same_picture
from photodesk.media.decoding.processes import SLOWEST_BYTES_A_SECOND
from photodesk.media.reader import read_file
from photodesk.media.walk import is_passed_over, meant_by
from photodesk.model.arrays import Records
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.photo import FoundFile, Problem, Reading, StoredFile
from photodesk.model.words import tr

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
        tops = [meant_by(path) for path in paths]
        wanted = {top: Root.FOLDER if top.is_dir() else Root.FILE for top in tops if top.exists()}
        library.background(scanning.add_roots, wanted).result()
        run.follow(tops)
        run.report.removed = library.background(lambda state: files.removed_under(state.db, tops)).result()
        if thumbnails:
            run.make_thumbnails()
    return run.report


def rescan(library: Library, job: Job, folders: list[Path] | None = None, asked: bool = True) -> ImportReport:
    """Follow the disk, everywhere or in some folders. Unless `asked`, old trouble is not brought up again."""
    run = _Import(library, job, ImportReport(), asked)
    with run.report.recording():
        tops = library.background(scanning.roots, Root.FOLDER, Root.FILE).result()
        if folders is not None:
            tops = [folder for folder in folders if any(_walked_from(top, folder) for top in tops)]
        run.follow(tops, everywhere=folders is None)
        run.report.skipped = [
            problem for problem in run.report.skipped if problem.path not in tops or problem.path.exists()
        ]
        run.make_thumbnails(only_arrivals=folders is not None)
    return run.report


def read_one(library: Library, file: FoundFile, before: KnownFile | None = None) -> Reading | Problem:
    """A long video on a slow drive must not pass for a hung decoder."""
    try:
        digest = before.digest if before and before.stamp == file.stamp else None
        return library.decoders.run_slow(file.size / SLOWEST_BYTES_A_SECOND, read_file, file, digest)
    except (OSError, UnreadableFile) as error:
        return Problem(file.path, cause(error))


def _walked_from(top: Path, folder: Path) -> bool:
    return folder.is_relative_to(top) and not any(map(is_passed_over, folder.relative_to(top).parts))


def _clue(shot_at: float | None, path: Path) -> float | str:
    """By which a file that was both moved and edited may be known again."""
    return path.name if shot_at is None else shot_at


def _note_disk(state: State, missing: dict[str, bool], back: list[int], unreadable: list[FoundFile]) -> None:
    with transaction(state.db):
        sidecars.outdate_if_edited(state.db, back)
        files.mark_missing(state.db, missing)
        for file in unreadable:
            files.note_trouble(state.db, file, True)


def _note_fingerprints(state: State, by_digest: dict[bytes, int]) -> None:
    with transaction(state.db):
        contents.set_fingerprints(state.db, by_digest)
    state.forget("copies")


class _Import:
    def __init__(self, library: Library, job: Job, report: ImportReport, asked: bool) -> None:
        self.library, self.job, self.report, self._asked = library, job, report, asked
        self._known: dict[str, KnownFile] = {}
        self._arrivals: list[Arrival] = []
        self._vanished: dict[float | str, KnownFile] = {}
        self._seen: set[bytes] = set()  # contents that have turned up at another path
        self._arrived: set[int] = set()
        self._unshown = False
        self._next_show = time.monotonic() + library.reload_seconds  # a short import regroups only once

    def follow(self, tops: list[Path], everywhere: bool = False) -> None:
        scan = scanning.scan(self.library, self.job, tops, self._asked, everywhere)
        self._known = scan.known
        lost_files = (
            (name, known) for name, known in scan.known.items() if scan.missing.get(name, known.missing)
        )
        self._vanished = {_clue(known.shot_at, Path(name)): known for name, known in lost_files}
        self.report.already_there += scan.unchanged
        self.report.skipped += scan.problems if self._asked else []
        try:
            unreadable = self._read(scan.changed)
            replaced = (f for f in unreadable if (k := scan.known.get(str(f.path))) and k.stamp != f.stamp)
            missing = scan.missing | {str(file.path): True for file in replaced}
            back = [scan.known[name].photo for name in missing if not missing[name]]
            self.library.background(_note_disk, missing, back, unreadable).result()
            scanning.stamp_folders(self.library, scan)
            self._unshown |= bool(missing)
        finally:
            self.report.warnings = list(dict.fromkeys(self.report.warnings))
            self._show()
        if lost := {scan.known[name].photo for name in missing if missing[name]}:
            everything = self.library.background(lambda state: files.missing_photos(state.db)).result()
            self.report.missing = len(lost.intersection(everything))
            if self.report.missing:
                added = self.library.background(scanning.roots, Root.FOLDER).result()
                parents = {Path(name).parent for name in missing if missing[name]}
                self.report.lost_folders = [
                    top for top in added if not top.exists() and any(p.is_relative_to(top) for p in parents)
                ]

    def make_thumbnails(self, only_arrivals: bool = False) -> None:
        lacking = sorted(self._arrived)
        if not only_arrivals:
            lacking = self.library.background(lambda state: contents.without_fingerprint(state.db)).result()
            cache, everything = (
                self.library.pictures.cache,
                self.library.background(lambda state: stored.count(state.db)).result(),
            )
            if len(cache) < everything - len(lacking):  # the cache was deleted
                digests = self.library.background(lambda state: stored.digests(state.db)).result()
                lacking = sorted({*lacking, *map(digests.__getitem__, digests.keys() - cache.digests())})
        photos: dict[int, stored.Details] = {}
        for batch in batches(lacking, BATCH):
            photos |= self.library.background(
                lambda state, ids: stored.details(state.db, ids), batch
            ).result()
        outcomes = self.job.each(tr("Making thumbnails"), self._thumbnail, list(photos.values()))
        for made in batches(zip(photos, outcomes, strict=True), BATCH):
            seen = {photos[photo].digest: found for photo, (found, _) in made if found}
            looks.keep(self.library.folder, {digest: record for digest, (_, record) in seen.items()})
            prints = {digest: bits for digest, (bits, _) in seen.items()}
            self.library.background(_note_fingerprints, prints).result()
            news = (problem for photo, (_, problem) in made if self._asked or photo in self._arrived)
            self.report.warnings += filter(None, news)

    def _read(self, changed: list[FoundFile]) -> list[FoundFile]:
        """Gives the files that cannot be read."""
        overwritten, unreadable = [], []
        readings = self.job.each(
            tr("Reading photos"),
            lambda file: read_one(self.library, file, self._known.get(str(file.path))),
            changed,
        )
        for file, reading in zip(changed, readings, strict=True):
            if isinstance(reading, Problem):
                known = str(file.path) in self._known and self._known[str(file.path)].stamp == file.stamp
                self.report.skipped.append(
                    reading._replace(cause=reading.cause + tr(", but it came in earlier") * known)
                )
                unreadable.append(file)
                continue
            self.report.warnings += reading.problems
            before = self._known.get(str(file.path))
            if not before or before.digest != reading.digest:
                self._seen.add(reading.digest)
            if (
                before.digest != reading.digest
                if before
                else _clue(reading.shot_at, file.path) in self._vanished
            ):
                overwritten.append(reading)
            else:
                self._arrive(Arrival(reading))
        # These come last, and known contents first, so that a photo that was only renamed is found
        # again before some newcomer under its old name can pass for an edit of it.
        self._store()
        digests = (
            self.library.background(lambda state: stored.digests(state.db)).result() if overwritten else {}
        )
        overwritten.sort(key=lambda reading: reading.digest not in digests)
        for arrival in self.job.each(tr("Following edits"), self._judge, overwritten):
            # A photo that was known before is no edit of its look-alike, such as the next frame of a burst.
            self._arrive(Arrival(arrival.reading) if arrival.reading.digest in digests else arrival)
        self._store()
        return unreadable

    def _show(self) -> None:
        self._store()
        start = time.monotonic()
        if self._unshown:
            self.library.reload()
            self._unshown = False
        self._next_show = time.monotonic() + max(
            SHOW_EVERY_SECONDS, (time.monotonic() - start) / RELOAD_SHARE
        )

    def _judge(self, reading: Reading) -> Arrival:
        """Cameras reuse file names, so new bytes are an edit only if the time or picture still matches."""
        path = reading.file.path
        if before := self._known.get(str(path)):
            if reading.shot_at is not None and abs(reading.shot_at - (before.shot_at or 0)) < 1:
                return Arrival(reading, before.photo)
        elif (
            not (before := self._vanished.pop(_clue(reading.shot_at, path), None))
            or before.digest in self._seen
        ):
            return Arrival(reading)
        pictures = self.library.pictures
        try:
            old = pictures.cache.get(before.digest)
            new = pictures.thumbnail(reading.digest, [StoredFile(reading.file.path, reading.file.size)])
        except UnreadableFile:
            return Arrival(reading)
        return Arrival(reading, before.photo if old and same_picture(old, new.jpeg) else None)

    def _thumbnail(self, photo: stored.Details) -> tuple[tuple[int, Records] | None, Problem | None]:
        if not (path := present(photo.files)):
            return None, None
        try:
            jpeg, damage, seen = self.library.pictures.thumbnail(photo.digest, photo.files)
            found = seen or self.library.decoders.run(inspect, jpeg)
        except UnreadableFile as error:
            return None, Problem(path, tr("its picture cannot be shown: {}", cause(error)))
        return found, Problem(path, damage) if damage else None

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
