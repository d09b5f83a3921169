"""These edits give stars and reject photos."""

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Change, Table
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import REJECTED


def rate(state: OpenLibrary, photos: PhotoIds, stars: int) -> Change | None:
    index = state.index
    rows = index.with_twins(photos)
    rows = rows[index.columns.rating[rows] != stars]
    count = counted(len(rows), "photo")
    if stars == REJECTED:
        label = tr("Reject {}", count)
    elif stars == 0:
        label = tr("Clear the rating of {}", count)
    else:
        label = tr("Give {0} {1}", count, counted(stars, "star"))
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
    return state.edit(tr("Keep {}", how_many(changes)), changes)
