"""This module finds the sets of near-identical shots that the user can go through, keeping one of each."""

import numpy as np

from photodesk.engine.grouping.similar import find_runs
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.lookup import event_rows
from photodesk.model.arrays import Ints, PhotoIds, members
from photodesk.model.photo import REJECTED, Kind


def undecided_runs(state: OpenLibrary, photos: PhotoIds) -> list[list[int]]:
    """Return each run among these photos in which more than one is still kept, in order of time."""
    index = state.index
    rows = index.rows(photos)
    # An edit and its original are no rivals, so only the original takes part.
    rows = rows[(index.columns.rating[rows] != REJECTED) & ~index.columns.shots.edited[rows]]
    return [index.photos.ids[run].tolist() for run in _runs(state, rows) if len(run) > 1]


def rivals_of(state: OpenLibrary, photo: int) -> list[int]:
    """Return the photo with the rest of its run or its stack, rejected or not."""
    index = state.index
    row = index.rows([photo])[0]
    around = index.only_listed(event_rows(state, [photo]))
    return next((index.photos.ids[run].tolist() for run in _runs(state, around) if row in run), [photo])


def _runs(state: OpenLibrary, rows: Ints) -> list[Ints]:
    index = state.index
    rows = index.photos.by_time(index.stacks.main_rows(rows[~index.columns.of_kind(Kind.VIDEO)[rows]]))
    if not len(rows):
        return []
    instant = np.where(index.photos.timed[rows], index.photos.instant[rows], np.nan)
    run = find_runs(instant, index.stacks.perceptual_hashes[rows], index.stacks.stack[rows])
    numbers = np.unique(run, return_inverse=True)[1]
    in_runs = np.flatnonzero(np.bincount(numbers)[numbers] > 1)
    return [rows[in_runs[at]] for at in members(np.unique(numbers[in_runs], return_inverse=True)[1])]
