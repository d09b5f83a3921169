"""This module writes XMP sidecars, from a queue that survives failures and restarts."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from enum import StrEnum, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

from photodesk.catalog import journal, settings, sidecars
from photodesk.library.core import second_place
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import ImportReport, SyncReport
from photodesk.library.imports.importing import reread
from photodesk.library.sidecars import sync_plans
from photodesk.library.sidecars.sync_plans import Plan, Result
from photodesk.media import stores
from photodesk.media.volumes import Volumes
from photodesk.media.writing.sidecars import SidecarWriter
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem, SidecarNaming
from photodesk.model.text import fold

BATCH = 200
WRITERS = 8  # Most of a write is waiting for the disk, which serves several at once.


class SidecarMode(StrEnum):
    UNDECIDED = auto()
    CONTINUOUS = auto()
    ON_REQUEST = auto()


class SidecarStatus(NamedTuple):
    mode: SidecarMode
    naming: SidecarNaming
    pending: int
    needs_second_place: bool = False  # The edits would be lost with the disk, and nobody was asked.


def sidecar_status(state: OpenLibrary) -> SidecarStatus:
    mode = SidecarMode(settings.get(state.db, "sidecars", SidecarMode.UNDECIDED))
    is_edited = journal.next_label(state.db, back=True) is not None
    return SidecarStatus(
        mode,
        SidecarNaming(settings.get(state.db, "sidecar naming", SidecarNaming.AUTO)),
        sidecars.pending_count(state.db),
        is_edited and mode != SidecarMode.CONTINUOUS and not second_place.is_decided(state.folder),
    )


def set_sidecar_mode(state: OpenLibrary, mode: SidecarMode) -> None:
    settings.put(state.db, "sidecars", mode)


def set_sidecar_naming(state: OpenLibrary, naming: SidecarNaming) -> None:
    settings.put(state.db, "sidecar naming", naming)


def sync(library: Library, job: Job) -> SyncReport:
    """Write the queued sidecars.

    Any that has changed since the last scan is read first, so that no correction is written over.
    """
    report = SyncReport()
    with report.recording():
        first = _Pass(library, job, report)
        first.run()
        if first.changed:
            news = ImportReport()
            try:
                reread(library, job, first.changed, news)
            finally:
                report.corrected = news.corrected
            _Pass(library, job, report, leaving=first.failed).run()
    return report


class _Pass:
    """A pass goes through the sidecar queue once."""

    def __init__(
        self, library: Library, job: Job, report: SyncReport, leaving: set[int] | None = None
    ) -> None:
        self._library, self._job, self._report = library, job, report
        self._writer = SidecarWriter(library.background(sidecar_status).result().naming)
        self._volumes = Volumes(job.check)
        self._store_around = cache(stores.store_around)
        self.failed = set(leaving or ())  # These photos have been reported once already.
        self.changed: list[Path] = []  # These files are not as the catalog has them.

    def run(self) -> None:
        library, report = self._library, self._report
        queue = library.background(lambda state: sidecars.pending(state.db)).result()
        tickets = {photo: ticket for photo, ticket in queue.items() if photo not in self.failed}
        report.pending, seen, written = len(queue), itertools.count(1), report.written
        results: dict[int, Result] = {}

        def write(plans: list[Plan]) -> None:
            for plan in plans:
                self._job.report(tr("Writing sidecars"), next(seen), len(tickets))
                results[plan.photo] = self._write(plan)

        for photos in batches(tickets, BATCH):
            plans = library.background(sync_plans.begin, photos).result()
            results.clear()
            try:
                with ThreadPoolExecutor(WRITERS, "sidecars") as pool:
                    list(pool.map(write, _independent(plans)))
            finally:
                self._writer.flush()
                library.background(sync_plans.finish, plans, results, tickets).result()
                report.written = written + len(self._writer.written)
                report.pending -= sum(result.done for result in results.values())

    def _write(self, plan: Plan) -> Result:
        """Write one photo's sidecars.

        A photo is done once any copy has its sidecar. An unplugged copy catches up on its return.
        """
        reachable = [target for target in plan.targets if self._volumes.has_file(target.file.path)]
        claims, done = {}, bool(reachable) or plan.removed
        for target in reachable:
            if store := self._store_around(target.file.path.parent):
                warning = Problem(store, tr("it is another program's folder, so its photos get no sidecars"))
                if len(plan.targets) == 1 and warning not in self._report.warnings:
                    self._report.warnings.append(warning)
                continue
            outcome = self._writer.write(
                target.file, plan.description, target.amendment(plan.amendment), target.expected
            )
            claims[target.slot] = outcome.claims
            self._report.skipped += outcome.problems
            if outcome.problems:
                self.failed.add(plan.photo)
            if outcome.changed_elsewhere:
                self.changed.append(target.file.path)
            done &= not (outcome.problems or outcome.changed_elsewhere)
        return Result(claims, done, everywhere=len(reachable) == len(plan.targets))


def _independent(plans: list[Plan]) -> list[list[Plan]]:
    """Divide the plans so that those which may share a sidecar stay together, in their order."""
    stems = [{fold(target.file.path.name).partition(".")[0] for target in plan.targets} for plan in plans]
    tangled = {stem for some in stems if len(some) > 1 for stem in some}
    groups: dict[str, list[Plan]] = {}
    for plan, some in zip(plans, stems, strict=True):
        groups.setdefault(min(some - tangled, default=""), []).append(plan)
    return list(groups.values())
