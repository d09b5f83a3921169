"""This module closes the stacks of a view, so that each shows as one photo."""

from typing import NamedTuple

import numpy as np

from photodesk.library.analysis.image_features import pixel_quality
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.arrays import Ints, Mask, mask_of


class Stacked(NamedTuple):
    behind: Ints  # For every row, this counts the photos that it hides. It is -1 in an opened stack.
    hidden: Ints
    tops: Ints  # These are the rows that hide the `hidden` ones.


def close_stacks(
    state: OpenLibrary, rows: Ints, stack: Ints, kept: Mask, opened: Ints, closes: bool
) -> Stacked:
    """Choose a top for each stack of these rows, except for the stacks of the `opened` rows.

    The top is the photo that showed before, or else the cover, the best rated, an edit, a still, or the
    finest frame.
    """
    index = state.index
    columns, behind = index.columns, np.zeros(len(stack), np.int32)
    # A stack is known by one of its rows, so a photo that is alone in its own needs no more thought.
    rows = rows[mask_of(stack[stack != np.arange(len(stack))], len(stack))[stack][rows]]
    sizes = np.bincount(stack[rows])[stack[rows]]
    is_open = np.isin(stack[rows], stack[opened])
    behind[rows[is_open & (sizes > 1)]] = -1
    is_closed = (sizes > 1) & ~is_open & closes
    some, sizes = rows[is_closed], sizes[is_closed]
    merits = (
        -index.photos.rank[some],
        # The frames of a burst show one scene, so the pixels alone tell them apart.
        np.nan_to_num(pixel_quality(state, some).score),
        -columns.shots.kind[some],
        columns.shots.edited[some],
        columns.favourite[some],
        columns.rating[some],
        columns.cover[some],
        kept[some],
    )
    order = np.lexsort((*merits, stack[some]))
    ranked = some[order]
    on_top = np.diff(stack[ranked], append=-1) != 0
    behind[ranked[on_top]] = sizes[order][on_top] - 1
    return Stacked(behind, ranked[~on_top], ranked[on_top][np.cumsum(on_top)[~on_top]])
