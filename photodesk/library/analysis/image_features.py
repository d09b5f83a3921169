"""This module stores image features. An import measures them, and a summary measures any that are missing."""

from collections import ChainMap
from contextlib import suppress
from pathlib import Path

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.analysis.records_by_row import RecordsByRow
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media.decoding.image_features import IMAGE_FEATURES
from photodesk.media.decoding.pictures import measure_thumbnail
from photodesk.model.arrays import Floats, Ints, PhotoIds, Records, unit
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr

KIND = "looks"  # This is the store's name on disk.
_ABOUT = {"model": "pixels 1"}
BATCH = 200
_MIDDLE_GREY = np.repeat([0.4, 0], [16, 8])  # A layout has 16 values of light and 8 of colour.
_FLAT = 0.5  # This constant keeps two featureless pictures alike.


def keep(folder: Path, by_digest: dict[bytes, Records]) -> None:
    """Store the features of these photos under the keys of their content."""
    if by_digest:
        records = np.concatenate(list(by_digest.values()))
        records["key"] = list(map(key_of, by_digest))
        store = AnalysisStore(folder, KIND)
        store.begin(_ABOUT, IMAGE_FEATURES)
        store.append(records)


def of_rows(state: OpenLibrary, rows: Ints) -> Records:
    """Return the features of these rows, with NaN where they have not been measured."""
    found = np.zeros(len(rows), IMAGE_FEATURES)
    for name in (IMAGE_FEATURES.names or ())[1:]:
        found[name] = np.nan
    index = state.index
    measured = index.attachments.get(
        KIND, lambda: RecordsByRow(AnalysisStore(state.folder, KIND), index.columns)
    )
    if not measured or not measured.store.about.items() >= _ABOUT.items():
        index.attachments.drop(KIND)  # It is empty, and the next import may begin the store.
        return found
    measured.read_new_records()
    present, records = measured.take(rows)
    found[present] = records
    return found


def layouts(state: OpenLibrary, rows: Ints) -> Floats:
    """Return a unit vector for each photo's layout of light and colour, or zeros where it is not measured."""
    layout = of_rows(state, rows)["layout"].astype(np.float32) - _MIDDLE_GREY
    return np.nan_to_num(unit(np.pad(layout, ((0, 0), (0, 1)), constant_values=_FLAT)))


def measure_missing(library: Library, photos: PhotoIds, job: Job) -> None:
    """Measure those of these photos that have no features yet. This blocks until it is done."""

    def unmeasured(state: OpenLibrary) -> list[stored.Details]:
        rows = state.index.rows(photos)
        missing = rows[np.isnan(of_rows(state, rows)["sharpness"])]
        return list(stored.details(state.db, state.index.photos.ids[missing]).values())

    def measure(photo: stored.Details) -> dict[bytes, Records]:
        with suppress(UnreadableFile):
            thumbnail = library.pictures.thumbnail(photo.digest, photo.files)
            _, features = library.decoders.run(measure_thumbnail, thumbnail.jpeg)
            return {photo.digest: features}
        return {}

    for some in batches(job.each(tr("Looking at the pictures"), measure, library.call(unmeasured)), BATCH):
        keep(library.folder, dict(ChainMap(*some)))
