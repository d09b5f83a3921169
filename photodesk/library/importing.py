"""Importing files where they lie: find them, read them, then make their thumbnails."""

import time
from collections.abc import Iterable
from pathlib import Path

from photodesk.catalog import files
from photodesk.catalog import photos as stored
from photodesk.catalog.files import KnownFile
from photodesk.library.core import Library
from photodesk.library.intake import Arrival, Report, take_in
from photodesk.library.jobs import Cancelled, Job, batches
from photodesk.library.pictures import present
from photodesk.library.state import State
from photodesk.media.pictures import same_picture
from photodesk.media.reader import read_file
from photodesk.media.walk import walk
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.photo import FoundFile, Problem, Reading, StoredFile

BATCH = 500
SHOW_EVERY_SECONDS = 0.25
RELOAD_SHARE = 0.15  # regrouping may take this share of an import's time


def import_paths(library: Library, paths: Iterable[Path], job: Job, thumbnails: bool = True) -> Report:
    """Blocks until done. However it ends, what came in stays in."""
    run = _Import(library, job)
    try:
        try:
            run.read(run.find(paths))
        finally:
            run.show()
        if thumbnails:
            run.make_thumbnails()
    except Cancelled:
        run.report.cancelled = True
    except PhotodeskError as error:
        run.report.failure = str(error)
    return run.report


class _Import:
    def __init__(self, library: Library, job: Job) -> None:
        self.library, self.job = library, job
        self.report = Report()
        self._known: dict[Path, KnownFile] = {}
        self._arrivals: list[Arrival] = []
        self._unshown = False
        self._next_show = 0.0

    def find(self, paths: Iterable[Path]) -> list[FoundFile]:
        """The files that are new, or have changed since they were read."""
        found: list[FoundFile] = []
        for item in walk(paths):
            self.job.report("Looking for photos", len(found))
            if isinstance(item, Problem):
                self.report.skipped.append(item)
            else:
                found.append(item)
        for batch in batches((file.path for file in found), BATCH):
            self._known |= self.library.background(
                lambda state, some: files.known(state.db, some), batch
            ).result()
        changed = [f for f in found if f.path not in self._known or self._known[f.path].stamp != f.stamp]
        self.report.already_there += len(found) - len(changed)
        return changed

    def read(self, changed: list[FoundFile]) -> None:
        overwritten = []
        for reading in self.job.each("Reading photos", self._read_one, changed):
            if isinstance(reading, Problem):
                self.report.skipped.append(reading)
                continue
            self.report.warnings += reading.problems
            if (before := self._known.get(reading.file.path)) and before.digest != reading.digest:
                overwritten.append(reading)
            else:
                self._arrive(Arrival(reading))
        # These come last, and known contents first, so that a photo that was only renamed is found
        # again before some newcomer under its old name can pass for an edit of it.
        self._store()
        digests = (
            self.library.background(lambda state: stored.digests(state.db)).result() if overwritten else {}
        )
        for arrival in self.job.each(
            "Following edits",
            self._judge,
            sorted(overwritten, key=lambda reading: reading.digest not in digests),
        ):
            self._arrive(arrival)

    def show(self) -> None:
        self._store()
        start = time.monotonic()
        if self._unshown:
            self.library.background(State.reload).result()
            self._unshown = False
        self._next_show = time.monotonic() + max(
            SHOW_EVERY_SECONDS, (time.monotonic() - start) / RELOAD_SHARE
        )

    def make_thumbnails(self) -> None:
        digests = self.library.background(lambda state: stored.digests(state.db)).result()
        lacking = sorted(digests[digest] for digest in digests.keys() - self.library.pictures.cache.digests())
        photos: list[stored.Details] = []
        for batch in batches(lacking, BATCH):
            photos += (
                self.library.background(lambda state, ids: stored.details(state.db, ids), batch)
                .result()
                .values()
            )
        self.report.warnings += filter(None, self.job.each("Making thumbnails", self._thumbnail, photos))

    def _read_one(self, file: FoundFile) -> Reading | Problem:
        try:
            return self.library.decoders.run(read_file, file)
        except UnreadableFile as error:
            return Problem(file.path, cause(error))

    def _judge(self, reading: Reading) -> Arrival:
        """Cameras reuse file names, so new bytes are an edit only if the time or picture still matches."""
        before, taken = self._known[reading.file.path], reading.metadata.taken
        if taken and before.taken is not None and abs(taken.seconds - before.taken) < 1:
            return Arrival(reading, before.photo)
        pictures = self.library.pictures
        try:
            old = pictures.cache.get(before.digest)
            new = pictures.thumbnail(reading.digest, [StoredFile(reading.file.path, reading.file.size)])
        except UnreadableFile:
            return Arrival(reading)
        return Arrival(reading, before.photo if old and same_picture(old, new.jpeg) else None)

    def _thumbnail(self, photo: stored.Details) -> Problem | None:
        if not (path := present(photo.files)):
            return None
        try:
            damage = self.library.pictures.thumbnail(photo.digest, photo.files).damage
        except UnreadableFile as error:
            damage = f"its picture cannot be shown: {cause(error)}"
        return Problem(path, damage) if damage else None

    def _arrive(self, arrival: Arrival) -> None:
        self._arrivals.append(arrival)
        if time.monotonic() >= self._next_show:
            self.show()
        elif len(self._arrivals) >= BATCH:
            self._store()

    def _store(self) -> None:
        arrivals, self._arrivals = self._arrivals, []
        if arrivals:
            self.library.background(take_in, arrivals, self.report).result()
            self._unshown = True
