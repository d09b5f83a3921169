"""Stars and rejection."""

from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.model.change import Change, Table
from photodesk.model.photo import REJECTED
from photodesk.model.text import counted


def rate(state: State, photos: PhotoIds, stars: int) -> Change | None:
    memory = state.memory
    rows = memory.with_twins(photos)
    differing = memory.photos.ids[rows[memory.rating[rows] != stars]].tolist()
    count = counted(len(differing), "photo")
    label = {REJECTED: f"Reject {count}", 0: f"Clear the rating of {count}"}.get(
        stars, f"Give {count} {counted(stars, 'star')}"
    )
    return state.edit(label, state.changes(Table.RATINGS, {(photo,): (stars,) for photo in differing}))


def toggle_rejected(state: State, photos: PhotoIds) -> Change | None:
    all_rejected = (state.memory.rating[state.memory.rows(photos)] == REJECTED).all()
    return rate(state, photos, 0 if all_rejected else REJECTED)
