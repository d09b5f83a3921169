"""This module reads the details of many photos for a job, without holding up the window's requests."""

from collections.abc import Iterable

from photodesk.catalog import photos as stored
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library

_BATCH = 500


def read_details(library: Library, photos: Iterable[int], job: Job) -> dict[int, stored.Details]:
    details: dict[int, stored.Details] = {}
    for some in batches(photos, _BATCH):
        job.check()
        details |= library.background(lambda state, ids: stored.details(state.db, ids), some).result()
    return details
