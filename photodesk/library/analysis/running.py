"""This job runs the models on each photo once. If it is stopped, the next run goes on from there."""

import threading
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.analysis import face_graph, models, reading
from photodesk.library.analysis.models import FACES, SCENES
from photodesk.library.analysis.reading import Results
from photodesk.library.analysis.scenes import embed_prompts, scenes_were_added
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.core.reports import Report
from photodesk.media import disk
from photodesk.media.decoding.processes import Decoders
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Problem

SHOW_EVERY_SECONDS = 5
FACES_FIRST_FROM = 500  # With fewer photos waiting, sharing each decoded picture is worth the short delay.
GROUPING_SHARE = 0.03  # Grouping faces along the way may take this share of the time.


@dataclass
class AnalysisReport(Report):
    analysed: int = 0
    faces: int = 0

    def parts(self) -> list[str]:
        parts = [tr("{} analysed", counted(self.analysed, "photo"))]
        if self.faces:
            parts.append(tr("{} found", counted(self.faces, "face")))
        return parts


class AnalysisQueue:
    """This queue gives out the photos in sight first, and then the newest. Any thread may use it."""

    def __init__(self) -> None:
        self.in_sight: list[int] = []
        self.failed: set[int] = set()
        self._needs: dict[int, tuple[str, ...]] = {}
        self._lock = threading.Lock()

    def fill(self, needs: dict[int, tuple[str, ...]]) -> int:
        with self._lock:
            self._needs = {photo: kinds for photo, kinds in needs.items() if photo not in self.failed}
            return len(self._needs)

    def take(self) -> tuple[int, tuple[str, ...]]:
        with self._lock:
            photo = next((photo for photo in self.in_sight if photo in self._needs), None)
            return self._needs.popitem() if photo is None else (photo, self._needs.pop(photo))


def analyze(
    library: Library, kinds: Sequence[str], job: Job, queue: AnalysisQueue | None = None
) -> AnalysisReport:
    """Run these kinds of model on every photo that still needs them. This blocks until it is done."""
    report, queue = AnalysisReport(), queue or AnalysisQueue()
    with report.recording(), closing(Decoders(niceness=15)) as decoders:
        folders = {kind: _folder(kind, job) for kind in kinds}
        stores = {kind: AnalysisStore(library.folder, kind) for kind in kinds}
        trials = job.each(
            tr("Loading the models"), lambda kind: reading.trial(decoders, kind, folders[kind]), list(kinds)
        )
        for (kind, store), trial in zip(stores.items(), trials, strict=True):
            before = store.about
            store.begin(*trial)
            if store.about != before:
                library.call(OpenLibrary.analysis_changed, kind)

        run = _Run(library, job, queue, report, decoders, folders, stores)
        needs = library.background(pending_models, kinds).result()
        with_faces = {photo: needed for photo, needed in needs.items() if FACES in needed}
        if len(with_faces) >= FACES_FIRST_FROM:
            run.go_through(with_faces, tr("Finding faces"), urgent=[FACES])
            needs = library.background(pending_models, kinds).result()
        run.go_through(needs, tr("Analysing photos"), urgent=kinds)
    return report


@dataclass
class _Run:
    library: Library
    job: Job
    queue: AnalysisQueue
    report: AnalysisReport
    decoders: Decoders
    folders: dict[str, Path]
    stores: dict[str, AnalysisStore]
    analysed: set[bytes] = field(default_factory=set)

    def go_through(self, needs: dict[int, tuple[str, ...]], stage: str, urgent: Sequence[str]) -> None:
        waiting, next_show = self.queue.fill(needs), time.monotonic() + SHOW_EVERY_SECONDS
        for result in self.job.each(stage, lambda _: self._analyze_next(urgent), list(range(waiting))):
            if isinstance(result, Problem):
                self.report.skipped.append(result)
            elif result:
                self._keep(*result)
            if (now := time.monotonic()) > next_show:
                publish_results(self.library, self.stores, self.job)
                next_show = time.monotonic() + max(
                    SHOW_EVERY_SECONDS, (time.monotonic() - now) / GROUPING_SHARE
                )
        publish_results(self.library, self.stores, self.job)

    def _analyze_next(self, urgent: Sequence[str]) -> tuple[bytes, Results] | Problem | None:
        photo, needed = self.queue.take()
        details = self.library.background(lambda state: stored.details(state.db, [photo])[photo]).result()
        if not (path := disk.verified(details.files)):
            return None
        now = {kind: self.folders[kind] for kind in needed if kind in urgent}
        later = {kind: self.folders[kind] for kind in needed if kind not in urgent}
        try:
            return details.digest, self.decoders.run(reading.run_models, path, now, later)
        except UnreadableFile as error:
            self.job.check()
            self.queue.failed.add(photo)
            return Problem(path, cause(error))

    def _keep(self, digest: bytes, results: Results) -> None:
        for kind, (records, crops) in results.items():
            records["key"] = key_of(digest)
            self.stores[kind].append(records, crops)
            self.report.faces += len(crops)
        self.analysed.add(digest)
        self.report.analysed = len(self.analysed)


def pending_models(state: OpenLibrary, kinds: Sequence[str]) -> dict[int, tuple[str, ...]]:
    """Return the kinds of model that each photo still needs, oldest first.

    Of a shot with several files, only the still is analysed.
    """
    index = state.index
    rows = index.stacks.main_rows(index.photos.order)
    rows = rows[~(index.columns.removed | index.columns.missing)[rows]]
    needs = {
        kind: ~np.isin(index.columns.key[rows], AnalysisStore(state.folder, kind).columns("key")["key"])
        for kind in kinds
    }
    some = np.flatnonzero(np.any(list(needs.values()), axis=0))
    return {
        photo: tuple(k for k in kinds if needs[k][at])
        for at, photo in zip(some.tolist(), index.photos.ids[rows[some]].tolist(), strict=True)
    }


def ungrouped(library: Library) -> bool:
    """Return whether some detected faces have not been clustered yet."""
    return face_graph.lacks_faces(AnalysisStore(library.folder, FACES))


def forget_analysis(state: OpenLibrary, kind: str) -> None:
    """Delete one model's results. No backup holds them, so no copy is left."""
    AnalysisStore(state.folder, kind).delete()
    state.analysis_changed(kind)


def _folder(kind: str, job: Job) -> Path:
    if not models.model_available(kind):
        raise PhotodeskError(
            tr(
                "There is no model for {0}. Add --download ({1}), or set PHOTODESK_MODELS to a"
                " folder that holds {2}/.",
                kind,
                models.MODEL_SIZES[kind],
                kind,
            )
        )
    return models.prepared(kind, job)


def publish_results(library: Library, stores: dict[str, AnalysisStore], job: Job) -> None:
    """Cluster the new faces, and tell the index and the views that there are new results."""
    if FACES in stores and ungrouped(library):
        face_graph.bring_up_to_date(library, stores[FACES], job)
        library.background(OpenLibrary.analysis_changed, FACES).result()
    if SCENES in stores:
        embed_prompts(stores[SCENES])  # No heading then has to wait for the model.
        library.background(scenes_were_added).result()


def analysis_begun(library: Library, kind: str) -> bool:
    return bool(AnalysisStore(library.folder, kind).about)


def _has_other_model(library: Library, kind: str) -> bool:
    """Return whether the model that made the stored results has gone or been replaced."""
    about = models.about(kind)
    return not about or not about.items() <= AnalysisStore(library.folder, kind).about.items()


def analysis_is_due(library: Library, kinds: Sequence[str], queue: AnalysisQueue) -> bool:
    """Return whether photos are waiting, faces are not clustered, or a model has changed."""
    changed = any(_has_other_model(library, kind) for kind in kinds)
    return (
        changed or ungrouped(library) or bool(queue.fill(library.background(pending_models, kinds).result()))
    )
