"""Stars and rejection."""

from photodesk.catalog import journal
from photodesk.library.edits.common import how_many, keys
from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.model.change import Change, Table
from photodesk.model.photo import REJECTED
from photodesk.model.words import counted, tr


def rate(state: State, photos: PhotoIds, stars: int) -> Change | None:
    memory = state.memory
    rows = memory.with_twins(photos)
    rows = rows[memory.rating[rows] != stars]
    count = counted(len(rows), "photo")
    label = {REJECTED: tr("Reject {}", count), 0: tr("Clear the rating of {}", count)}.get(
        stars, tr("Give {0} {1}", count, counted(stars, "star"))
    )
    rated = zip(memory.photos.ids[rows].tolist(), memory.rating[rows].tolist(), strict=True)
    return state.edit(
        label, state.changes(Table.RATINGS, {(photo,): (stars, max(old, 0)) for photo, old in rated})
    )


def toggle_rejected(state: State, photos: PhotoIds) -> Change | None:
    """Taking a rejection back also brings back the stars."""
    if (state.memory.rating[state.memory.rows(photos)] != REJECTED).any():
        return rate(state, photos, REJECTED)
    chosen = keys(state, photos)
    before = journal.rows_of(state.db, Table.RATINGS, (photo for (photo,) in chosen))
    changes = state.changes(Table.RATINGS, {key: (before.get(key, (0, 0))[1], 0) for key in chosen})
    return state.edit(tr("Keep {}", how_many(changes)), changes)
