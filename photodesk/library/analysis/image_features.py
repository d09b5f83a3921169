"""This module stores image features. An import measures them, and a rescan measures any that are missing."""

from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.analysis_store import AnalysisStore, key_of
from photodesk.library.analysis.records_by_row import RecordsByRow
from photodesk.library.core.job_details import read_details
from photodesk.library.core.jobs import Job, batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media.decoding.image_features import IMAGE_FEATURES
from photodesk.media.decoding.pictures import Measured
from photodesk.model.arrays import Floats, Ints, PhotoIds, Records, unit
from photodesk.model.errors import UnreadableFile
from photodesk.model.i18n import tr

KIND = "looks"  # This is the store's name on disk.
_ABOUT = {"model": "pixels 2"}
BATCH = 500
_MIDDLE_GREY = np.repeat([0.4, 0], [16, 8])  # A layout has 16 values of light and 8 of colour.
_FLAT = 0.5  # This constant keeps two featureless pictures alike.


def keep(folder: Path, by_digest: dict[bytes, bytes]) -> None:
    """Store these photos' records of features under the keys of their content."""
    if by_digest:
        records = np.frombuffer(b"".join(by_digest.values()), IMAGE_FEATURES).copy()
        records["key"] = list(map(key_of, by_digest))
        store = AnalysisStore(folder, KIND)
        store.begin(_ABOUT, IMAGE_FEATURES)
        store.append(records)


def measure(
    library: Library, photos: list[stored.Details], job: Job, stage: str
) -> Iterator[list[tuple[stored.Details, Measured | UnreadableFile]]]:
    """Make, measure and store these photos' thumbnails, and yield the results in batches."""
    results = job.each_file(
        stage,
        library.pictures.measure,
        photos,
        lambda photo: max((file.size for file in photo.files), default=0),
    )
    for some in batches(zip(photos, results, strict=True), BATCH):
        keep(
            library.folder,
            {photo.digest: each.features for photo, each in some if isinstance(each, Measured)},
        )
        yield some


class PixelQuality(NamedTuple):
    """This is what the pixels say of quality. Both values are NaN until a picture is measured."""

    score: Floats
    term: Floats  # With the scene embedding's term, this adds up to a better score.


def _feature_records(state: OpenLibrary) -> RecordsByRow | None:
    def build() -> RecordsByRow | None:
        store = AnalysisStore(state.folder, KIND)
        is_current = len(store) > 0 and store.about.items() >= _ABOUT.items()
        return RecordsByRow(store, state.index.columns) if is_current else None

    if measured := state.index.attachments.get(KIND, build):
        measured.read_new_records()
    else:
        state.index.attachments.drop(KIND)  # The next import may begin the store.
    return measured


def of_rows(state: OpenLibrary, rows: Ints) -> Records:
    """Return the features of these rows, with NaN where they have not been measured."""
    found = np.zeros(len(rows), IMAGE_FEATURES)
    for name in (IMAGE_FEATURES.names or ())[1:]:
        found[name] = np.nan
    if measured := _feature_records(state):
        present, records = measured.take(rows)
        found[present] = records
    return found


def pixel_quality(state: OpenLibrary, rows: Ints) -> PixelQuality:
    if not (measured := _feature_records(state)):
        return PixelQuality(*np.full((2, len(rows)), np.nan, np.float32))
    return PixelQuality(
        *(measured.derived(name, rows, itemgetter(name)) for name in ("quality", "quality_term"))
    )


def layouts(state: OpenLibrary, rows: Ints) -> Floats:
    """Return a unit vector for each photo's layout of light and colour, or zeros where it is not measured."""
    layout = of_rows(state, rows)["layout"].astype(np.float32) - _MIDDLE_GREY
    return np.nan_to_num(unit(np.pad(layout, ((0, 0), (0, 1)), constant_values=_FLAT)))


def measure_missing(library: Library, photos: PhotoIds, job: Job) -> None:
    """Measure those of these photos that have no features yet. This blocks until it is done."""

    def unmeasured(state: OpenLibrary) -> list[int]:
        rows = state.index.rows(photos)
        measured = _feature_records(state)
        missing = rows[measured.of_row[rows] < 0] if measured else rows
        return list(state.index.photos.ids[missing].tolist())

    details = list(read_details(library, library.call(unmeasured), job).values())
    for _ in measure(library, details, job, tr("Looking at the pictures")):
        pass
