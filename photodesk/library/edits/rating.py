"""These edits give stars, reject photos and mark favourites."""

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.model.arrays import PhotoIds, distinct
from photodesk.model.change import Change, Table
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
    rated = zip(index.photos.ids[rows].tolist(), index.columns.rating[rows].tolist(), strict=True)
    return state.edit(
        label, state.changes(Table.RATINGS, {(photo,): (stars, max(old, 0)) for photo, old in rated})
    )


def toggle_rejected(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Reject these photos or, if all are rejected, take that back and restore their stars."""
    if (state.index.columns.rating[state.index.rows(photos)] != REJECTED).any():
        return rate(state, photos, REJECTED)
    chosen = keys(state, photos)
    before = journal.rows_of(state.db, Table.RATINGS, (photo for (photo,) in chosen))
    changes = state.changes(Table.RATINGS, {key: (before.get(key, (0, 0))[1], 0) for key in chosen})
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
