"""The last stage of an import makes thumbnails, and measures their perceptual hashes and image features."""

from collections.abc import Collection
from functools import partial

import numpy as np

from photodesk.catalog import ingest
from photodesk.catalog import photos as stored
from photodesk.catalog.database import transaction
from photodesk.library.analysis import image_features
from photodesk.library.core.job_details import read_details
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media import disk
from photodesk.media.decoding.pictures import Measured
from photodesk.model.arrays import Ids
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem


def without_thumbnails(library: Library, job: Job) -> list[int]:
    """Return the photos that have never had a thumbnail, or have lost it with the cache."""
    photos = set(library.background(lambda state: ingest.without_perceptual_hash(state.db)).result())
    cache, count = library.pictures.cache, library.background(lambda state: stored.count(state.db)).result()
    cached = len(cache)  # Counting reveals damage, so it comes before the salvage.
    cache.salvage(partial(job.report, tr("Mending the thumbnails")))
    if cached < count - len(photos):
        digests = library.background(lambda state: stored.digests(state.db)).result()
        photos.update(digests[digest] for digest in digests.keys() - cache.digests())
    return sorted(photos)


def make(library: Library, job: Job, photos: Collection[int], problems: dict[int, Problem]) -> None:
    """Make these photos' thumbnails.

    `problems` is filled in along the way, so a cancelled job still has them.
    """
    details = read_details(library, photos, job)
    ids = {each.digest: photo for photo, each in details.items()}
    present = [each for each in details.values() if not each.missing]
    for some in image_features.measure(library, present, job, tr("Making thumbnails")):
        hashes = {photo.digest: each.perceptual_hash for photo, each in some if isinstance(each, Measured)}
        library.background(_note_hashes, hashes).result()
        for photo, result in some:
            # A file that has just gone is no fault of the picture's, and the next scan reports it.
            if (fault := _fault(result)) and (path := disk.present(photo.files)):
                problems[ids[photo.digest]] = Problem(path, fault)


def measure_cached(library: Library, job: Job) -> None:
    """Measure the thumbnails that were made before the present image features, or that have lost them."""

    def with_thumbnails(state: OpenLibrary) -> Ids:
        ids = state.index.photos.ids
        return ids[~np.isin(ids, list(ingest.without_perceptual_hash(state.db)))]

    image_features.measure_missing(library, library.background(with_thumbnails).result(), job)


def _fault(result: Measured | UnreadableFile) -> str | None:
    if isinstance(result, UnreadableFile):
        return tr("its picture cannot be shown: {}", cause(result))
    return result.made.damage if result.made else None


def _note_hashes(state: OpenLibrary, by_digest: dict[bytes, int]) -> None:
    with transaction(state.db):
        ingest.set_perceptual_hashes(state.db, by_digest)
    state.hashes_changed()
