"""Long jobs run one after another on a thread beside the window's."""

import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from photodesk.library.operations import Job, Progress
from photodesk.model.i18n import tr
from photodesk.ui.session.bridge import Bridge

T = TypeVar("T")
REPORT_EVERY_SECONDS = 0.1
QUIET_SECONDS = 1


class Jobs(QObject):
    changed = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge = bridge
        self._pool = ThreadPoolExecutor(1, "jobs")
        self._jobs: list[Job] = []
        self._next_report = 0.0
        self.progress: Progress | None = None  # This is None when there is nothing to show.

    @property
    def running(self) -> bool:
        return bool(self._jobs)

    def start(
        self, work: Callable[[Job], T], then: Callable[[T], object] | None = None, quiet: bool = False
    ) -> None:
        """A `quiet` job shows its progress only if it takes a while."""

        def run() -> T:
            self._next_report = time.monotonic() + (QUIET_SECONDS if quiet else 0)
            return work(job)

        self._jobs.append(job := Job(self._report))
        if not quiet:
            self._show(self.progress or Progress(tr("Starting"), 0, 0))
        future = self._pool.submit(run)
        request = self._bridge.watch(future)
        if then:
            request.then(then)
        future.add_done_callback(lambda _: self._bridge.post(lambda: self._ended(job)))

    def cancel(self) -> None:
        for job in self._jobs:
            job.cancel()

    def close(self) -> None:
        """Cancel the jobs, and wait for the running one to store what it has."""
        self.cancel()
        self._pool.shutdown(cancel_futures=True)

    def _report(self, progress: Progress) -> None:
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + REPORT_EVERY_SECONDS
            self._bridge.post(lambda: self._show(progress))

    def _ended(self, job: Job) -> None:
        self._jobs.remove(job)
        self._show(self.progress)

    def _show(self, progress: Progress | None) -> None:
        self.progress = progress if self._jobs else None
        self.changed.emit()
