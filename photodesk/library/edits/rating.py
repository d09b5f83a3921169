"""These edits give stars, reject photos and mark favourites."""

import numpy as np

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.model.arrays import Ints, PhotoIds, distinct
from photodesk.model.change import Change, RowChange, Table
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import REJECTED


def rate(state: OpenLibrary, photos: PhotoIds, stars: int) -> Change | None:
    index = state.index
    rows = index.with_twins(photos)
    rows = rows[index.columns.rating[rows] != stars]
    count = counted(len(distinct(index.stacks.shot[rows])), "photo")
    if stars == REJECTED:
        label = tr("Rejected {}", count)
    elif stars == 0:
        label = tr("Cleared the rating of {}", count)
    else:
        label = tr("Gave {0} {1}", count, counted(stars, "star"))
    return state.edit(label, state.changes(Table.RATINGS, _ratings(state, rows, stars)))


def toggle_rejected(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Reject these photos or, if all are rejected, take that back and restore their stars."""
    if (state.index.columns.rating[state.index.rows(photos)] != REJECTED).any():
        return rate(state, photos, REJECTED)
    changes = _restoring(state, [photo for (photo,) in keys(state, photos)])
    return state.edit(tr("Kept {}", how_many(state, changes)), changes)


def toggle_favourite(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Make these photos favourites or, if all are, take that back."""
    return set_favourite(state, photos, not state.index.columns.favourite[state.index.rows(photos)].all())


def set_favourite(state: OpenLibrary, photos: PhotoIds, favourite: bool) -> Change | None:
    index = state.index
    rows = index.with_twins(photos)
    changing = index.photos.ids[rows[index.columns.favourite[rows] != favourite]].tolist()
    changes = state.changes(Table.FAVOURITES, {(photo,): (int(favourite),) for photo in changing})
    label = tr("Added {} to the favourites") if favourite else tr("Took {} out of the favourites")
    return state.edit(label.format(how_many(state, changes)), changes)


def keep_only(state: OpenLibrary, photo: int, among: PhotoIds) -> Change | None:
    """Keep one photo of a set, and reject the others. A favourite is never rejected in passing."""
    index = state.index
    kept, rows = index.with_twins([photo]), index.with_twins(among)
    columns, ids = index.columns, index.photos.ids
    rest = rows[~np.isin(rows, kept) & ~columns.favourite[rows] & (columns.rating[rows] != REJECTED)]
    changes = state.changes(Table.RATINGS, _ratings(state, rest, REJECTED))
    label = tr("Kept one, and rejected {}", how_many(state, changes))
    return state.edit(
        label, changes + _restoring(state, ids[kept[columns.rating[kept] == REJECTED]].tolist())
    )


def _ratings(state: OpenLibrary, rows: Ints, stars: int) -> journal.Wanted:
    """Each row also holds the stars from before, which come back when a rejection is taken back."""
    rated = zip(state.index.photos.ids[rows].tolist(), state.index.columns.rating[rows].tolist(), strict=True)
    return {(photo,): (stars, max(old, 0)) for photo, old in rated}


def _restoring(state: OpenLibrary, rejected: list[int]) -> list[RowChange]:
    before = journal.rows_of(state.db, Table.RATINGS, rejected)
    return state.changes(
        Table.RATINGS, {(photo,): (before.get((photo,), (0, 0))[1], 0) for photo in rejected}
    )
