"""The stages of one import share a report, a log, and the batches that wait to be stored."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport
from photodesk.library.imports.copies import Copies
from photodesk.library.imports.intake import Arrival, ScanState, known_copies, take_in
from photodesk.media.volumes import Volumes

log = logging.getLogger(__name__)

BATCH = 500
SHOW_EVERY_SECONDS = 0.25
RELOAD_SHARE = 0.15  # Regrouping may take this share of an import's time.


class ImportRun:
    """This holds the state of one import. Only the job's thread may use it."""

    def __init__(self, library: Library, job: Job, report: ImportReport, is_requested: bool) -> None:
        """A run that the user did not request stays silent about faults that were reported before."""
        self.library, self.job, self.report, self.is_requested = library, job, report, is_requested
        self.volumes = Volumes(job.check)
        self.stored_photos: set[int] = set()
        self.has_unshown_changes = False
        self._waiting: list[Arrival] = []
        self._scan_state = ScanState()
        # In a large library, a short import is shown only once, at its end.
        wait = library.background(OpenLibrary.reload_seconds).result() / RELOAD_SHARE
        self._next_show = time.monotonic() + wait

    @contextmanager
    def stage(self, name: str) -> Iterator[None]:
        """Log how long the stage took, and what the import has done so far."""
        start, report = time.monotonic(), self.report
        log.debug("Stage '%s' begins.", name)
        yield
        log.log(
            logging.INFO if self.is_requested else logging.DEBUG,
            "Stage '%s' took %.2f s. So far: %d added, %d updated, %d already there, %d skipped.",
            name,
            time.monotonic() - start,
            report.added,
            report.updated,
            report.already_there,
            len(report.skipped),
        )

    def add(self, arrival: Arrival) -> None:
        """Queue a file, and store the batch once it is full."""
        self._waiting.append(arrival)
        if len(self._waiting) >= BATCH:
            self.store()

    def store(self) -> None:
        arrivals, self._waiting = self._waiting, []
        if arrivals:
            copies = Copies(self.library.background(known_copies, arrivals).result(), self.volumes)
            stored = self.library.background(take_in, arrivals, self.report, copies, self._scan_state)
            self.stored_photos.update(stored.result())
            while self._scan_state.washed_out:
                self.library.pictures.cache.discard(self._scan_state.washed_out.pop())
            made = {each.digest: each.thumbnail for each, _ in arrivals if each.thumbnail}
            self.library.pictures.cache.put(made)
            self.has_unshown_changes = True

    def show_if_due(self) -> None:
        if time.monotonic() >= self._next_show:
            self.show()

    def show(self) -> None:
        """Store what is waiting, and let the views see it."""
        self.store()
        start = time.monotonic()
        if self.has_unshown_changes:
            self.library.reload()
            self.has_unshown_changes = False
        self._next_show = time.monotonic() + max(
            SHOW_EVERY_SECONDS, (time.monotonic() - start) / RELOAD_SHARE
        )
