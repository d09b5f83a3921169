"""The last stage of an import makes thumbnails, and measures their perceptual hashes and image features."""

from collections.abc import Collection
from functools import partial

import numpy as np

from photodesk.catalog import ingest
from photodesk.catalog import photos as stored
from photodesk.catalog.database import transaction
from photodesk.library.analysis import image_features
from photodesk.library.core.job_details import read_details
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media import disk
from photodesk.media.decoding.pictures import measure_thumbnail
from photodesk.model.arrays import Ids, Records
from photodesk.model.errors import UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem

BATCH = 500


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
    details = {photo: each for photo, each in details.items() if not each.missing}
    outcomes = job.each(tr("Making thumbnails"), partial(_make_one, library), list(details.values()))
    for made in batches(zip(details, outcomes, strict=True), BATCH):
        seen = {details[photo].digest: found for photo, (found, _) in made if found}
        image_features.keep(library.folder, {digest: record for digest, (_, record) in seen.items()})
        library.background(_note_hashes, {digest: bits for digest, (bits, _) in seen.items()}).result()
        problems.update({photo: problem for photo, (_, problem) in made if problem})


def measure_cached(library: Library, job: Job) -> None:
    """Measure the thumbnails that were made before the present image features, or that have lost them."""

    def with_thumbnails(state: OpenLibrary) -> Ids:
        ids = state.index.photos.ids
        return ids[~np.isin(ids, list(ingest.without_perceptual_hash(state.db)))]

    image_features.measure_missing(library, library.background(with_thumbnails).result(), job)


def _make_one(library: Library, photo: stored.Details) -> tuple[tuple[int, Records] | None, Problem | None]:
    if not (path := disk.present(photo.files)):
        return None, None
    try:
        jpeg, damage, seen = library.pictures.thumbnail(photo.digest, photo.files)
        found = seen or library.decoders.run(measure_thumbnail, jpeg)
    except UnreadableFile as error:
        return None, Problem(path, tr("its picture cannot be shown: {}", cause(error)))
    return found, Problem(path, damage) if damage else None


def _note_hashes(state: OpenLibrary, by_digest: dict[bytes, int]) -> None:
    with transaction(state.db):
        ingest.set_perceptual_hashes(state.db, by_digest)
    state.hashes_changed()
