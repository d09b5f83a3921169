"""These edits turn, flip, crop and repair pictures. Each changes only the photo's stored transform."""

from collections.abc import Callable

from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Change, Row, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import ORIENTATION_BY_TURNS, Kind
from photodesk.model.transform import Transform


def rotate(state: OpenLibrary, photos: PhotoIds, quarters: int) -> Change | None:
    details = _with_twins(state, photos)
    return _adjust(state, details, tr("Rotated {}"), lambda transform: transform.turned(quarters))


def flip(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    return _adjust(state, _stills(state, photos), tr("Flipped {}"), Transform.flipped)


def toggle_repaired(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Repair the colours of these photos or, if all are repaired, take that back."""
    details = _stills(state, photos)
    repair = not all(each.transform.repaired for each in details.values())
    label = tr("Repaired the colours of {}") if repair else tr("Took back the repair of {}")
    return _adjust(state, details, label, lambda transform: transform._replace(repaired=repair))


def crop(state: OpenLibrary, photos: PhotoIds, like: Transform) -> Change | None:
    """Give the photos the tilt and the crop of this transform."""
    return _adjust(
        state,
        _stills(state, photos),
        tr("Cropped {}"),
        lambda transform: transform._replace(angle=like.angle, crop=like.crop),
    )


def restore_transform(state: OpenLibrary, photos: PhotoIds, earlier: Transform) -> Change | None:
    """Give the photos a transform that they had before."""
    details = _with_twins(state, photos)
    return _adjust(state, details, tr("Left {} as it was"), lambda transform: earlier)


def revert(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    label = tr("Went back to the original of {}")
    return _adjust(state, _with_twins(state, photos), label, lambda transform: Transform())


def _with_twins(state: OpenLibrary, photos: PhotoIds) -> dict[int, stored.Details]:
    return stored.details(state.db, (photo for (photo,) in keys(state, photos)))


def _stills(state: OpenLibrary, photos: PhotoIds) -> dict[int, stored.Details]:
    """Leave out the videos, since an export copies a video's frames as they are."""
    stills = {photo: each for photo, each in _with_twins(state, photos).items() if each.kind != Kind.VIDEO}
    if not stills:
        raise PhotodeskError(tr("A video can only be rotated."))
    return stills


def _adjust(
    state: OpenLibrary,
    details: dict[int, stored.Details],
    label: str,
    change: Callable[[Transform], Transform],
) -> Change | None:
    wanted: dict[Row, Row | None] = {}
    for photo, each in details.items():
        changed = change(each.transform).without_gaps((each.width, each.height))
        if each.kind == Kind.VIDEO and (
            changed.changes_pixels or changed.orientation not in ORIENTATION_BY_TURNS
        ):
            continue
        if changed.text() != each.transform.text():
            wanted[photo,] = (changed.text(),)
    changes = state.changes(Table.TRANSFORMS, wanted)
    return state.edit(label.format(how_many(state, changes)), changes)
