"""This module chooses the photo that stands for an event, a trip, a place or an album."""

import math

import numpy as np

from photodesk.catalog.columns import KINDS
from photodesk.library.analysis import quality
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.arrays import Ints
from photodesk.model.photo import Kind

_MOST_JUDGED = 64  # Of a large set, this many evenly spaced photos are enough to find a fine one.
_PER_NAME = 0.05  # Each of up to three named people is worth this much quality.


def cover_of(state: OpenLibrary, rows: Ints) -> int:
    """Return the id of the chosen cover, or else of the finest picture among the best rated."""
    index, columns = state.index, state.index.columns
    is_photograph = ~columns.screenshot[rows] & (columns.shots.kind[rows] != KINDS.index(Kind.VIDEO))
    leading = np.ones(len(rows), bool)
    for merit in (columns.cover[rows], columns.rating[rows], columns.favourite[rows], is_photograph):
        leading &= merit == merit[leading].max()
    rows = index.photos.by_time(rows[leading])
    rows = rows[:: math.ceil(len(rows) / _MOST_JUDGED)]

    fineness = np.nan_to_num(quality.of_rows(state, rows), nan=quality.USUAL)
    fineness += _PER_NAME * index.names.names_in_photo[rows].clip(0, 3)
    centrality = -abs(np.arange(len(rows)) - len(rows) / 2)
    return int(index.photos.ids[rows[np.lexsort((centrality, fineness))[-1]]])
