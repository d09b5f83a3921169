"""This module says what is left to name, and where to start."""

from typing import NamedTuple

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.model.arrays import Ints, Mask
from photodesk.model.photo import REJECTED

TO_NAME = "is:unnamed -is:done -is:rejected"
MOST_LEADS, FEWEST_LEADS = 12, 3


class NamingProgress(NamedTuple):
    settled: int  # These photos are named, done or rejected.
    photos: int
    touched: int  # These events have a photo that is named or done.
    events: int


def naming_progress(state: OpenLibrary) -> NamingProgress:
    index = state.index
    settled = (index.names.names_in_photo > 0) | index.columns.done | (index.columns.rating == REJECTED)
    touched = _touched(index)
    return NamingProgress(
        int((settled & index.columns.listed).sum()),
        int(index.columns.listed.sum()),
        int(touched.sum()),
        len(touched),
    )


def lead_photos(index: LibraryIndex, rows: Ints) -> Ints:
    """Return one of these rows from each of the largest untouched events, since its names carry over."""
    sizes = np.bincount(index.events.of_row[rows] + 1, minlength=len(index.events.ids) + 1)[1:]
    sizes[_touched(index)] = 0
    events = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes > 1), MOST_LEADS)]
    if len(events) < FEWEST_LEADS:
        return rows[:0]
    return index.rows([index.cover_of(rows[index.events.of_row[rows] == event]) for event in events.tolist()])


def _touched(index: LibraryIndex) -> Mask:
    """Return for each event whether any of its photos is named or done."""
    events = index.events.of_row[(index.names.names_in_photo > 0) | index.columns.done]
    return np.bincount(events + 1, minlength=len(index.events.ids) + 1)[1:] > 0
