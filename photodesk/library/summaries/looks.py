"""The stored looks of photos. An import measures them, and a summary makes up for any that it left."""

from collections import ChainMap
from contextlib import suppress
from pathlib import Path

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.findings import Findings, key_of
from photodesk.library.core import Library
from photodesk.library.jobs import Job, batches
from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.media.decoding.looks import LOOKS
from photodesk.media.decoding.pictures import inspect
from photodesk.model.arrays import Ints, Records, position_in
from photodesk.model.errors import UnreadableFile
from photodesk.model.words import tr

KIND = "looks"
_ABOUT = {"model": "pixels 1"}
BATCH = 200


def keep(folder: Path, by_digest: dict[bytes, Records]) -> None:
    if by_digest:
        records = np.concatenate(list(by_digest.values()))
        records["key"] = list(map(key_of, by_digest))
        (findings := Findings(folder, KIND)).begin(_ABOUT, LOOKS)
        findings.append(records)


def of_rows(state: State, rows: Ints) -> Records:
    """NaN where they are unknown."""
    findings, found = Findings(state.folder, KIND), np.zeros(len(rows), LOOKS)
    for name in (LOOKS.names or ())[1:]:
        found[name] = np.nan
    if findings.about.items() >= _ABOUT.items():
        at = position_in(findings.columns("key")["key"], state.memory.keys[rows])
        found[at >= 0] = findings.take(at[at >= 0])
    return found


def measure_lacking(library: Library, photos: PhotoIds, job: Job) -> None:
    """Blocks."""

    def lacking(state: State) -> list[stored.Details]:
        rows = state.memory.rows(photos)
        return list(
            stored.details(
                state.db, state.memory.photos.ids[rows[np.isnan(of_rows(state, rows)["sharpness"])]]
            ).values()
        )

    def measure(photo: stored.Details) -> dict[bytes, Records]:
        with suppress(UnreadableFile):
            return {
                photo.digest: library.decoders.run(
                    inspect, library.pictures.thumbnail(photo.digest, photo.files).jpeg
                )[1]
            }
        return {}

    for some in batches(job.each(tr("Looking at the pictures"), measure, library.call(lacking)), BATCH):
        keep(library.folder, dict(ChainMap(*some)))
