"""The stored looks of photos. An import measures them, and a summary makes up for any that it left."""

from collections import ChainMap
from contextlib import suppress
from pathlib import Path

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import PhotoIds
from photodesk.media.decoding.image_features import IMAGE_FEATURES
from photodesk.media.decoding.pictures import measure_thumbnail
from photodesk.model.arrays import Ints, Records, position_in
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr

KIND = "looks"
_ABOUT = {"model": "pixels 1"}
BATCH = 200


def keep(folder: Path, by_digest: dict[bytes, Records]) -> None:
    if by_digest:
        records = np.concatenate(list(by_digest.values()))
        records["key"] = list(map(key_of, by_digest))
        (findings := AnalysisStore(folder, KIND)).begin(_ABOUT, IMAGE_FEATURES)
        findings.append(records)


def of_rows(state: OpenLibrary, rows: Ints) -> Records:
    """NaN where they are unknown."""
    findings, found = AnalysisStore(state.folder, KIND), np.zeros(len(rows), IMAGE_FEATURES)
    for name in (IMAGE_FEATURES.names or ())[1:]:
        found[name] = np.nan
    if findings.about.items() >= _ABOUT.items():
        at = position_in(findings.columns("key")["key"], state.index.columns.key[rows])
        found[at >= 0] = findings.take(at[at >= 0])
    return found


def measure_lacking(library: Library, photos: PhotoIds, job: Job) -> None:
    """Blocks."""

    def lacking(state: OpenLibrary) -> list[stored.Details]:
        rows = state.index.rows(photos)
        return list(
            stored.details(
                state.db, state.index.photos.ids[rows[np.isnan(of_rows(state, rows)["sharpness"])]]
            ).values()
        )

    def measure(photo: stored.Details) -> dict[bytes, Records]:
        with suppress(UnreadableFile):
            return {
                photo.digest: library.decoders.run(
                    measure_thumbnail, library.pictures.thumbnail(photo.digest, photo.files).jpeg
                )[1]
            }
        return {}

    for some in batches(job.each(tr("Looking at the pictures"), measure, library.call(lacking)), BATCH):
        keep(library.folder, dict(ChainMap(*some)))
