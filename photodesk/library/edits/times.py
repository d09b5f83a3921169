"""These edits correct when photos were taken."""

import numpy as np

from photodesk.engine.timeline import OFFSET_REACH
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits.common import how_many, keys
from photodesk.media.metadata.merging import zone_offset
from photodesk.model.arrays import Floats, Ids, Ints, PhotoIds, mask_of, nearest
from photodesk.model.capture import DAY, CaptureTime, TimeSource, wall_time
from photodesk.model.change import Change, Row, RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import Position
from photodesk.model.typed_times import check_years, shift_text

CLOCK_REACH = 30 * DAY  # A clock that is wrong on one day was wrong for the whole trip.


def set_time(state: OpenLibrary, photos: PhotoIds, start: float, span: float) -> Change | None:
    """Date these photos. An exact time goes to the earliest, and the others keep their intervals from it."""
    index = state.index
    rows = index.with_twins(photos)
    wall, timed = np.full(len(rows), start), index.photos.timed[rows]
    if not span and timed.any():
        wall[timed] += index.photos.wall[rows[timed]] - index.photos.wall[rows[timed][0]]
    changes = _retime(state, rows, wall, np.full(len(rows), span))
    return state.edit(
        tr(
            "Date {0} {1}",
            how_many(state, changes),
            CaptureTime(wall_time(start), TimeSource.USER, span=span),
        ),
        changes,
    )


def shift(state: OpenLibrary, photos: PhotoIds, seconds: float) -> Change | None:
    index = state.index
    rows = index.with_twins(photos)
    # Shifting a year from a folder's name would turn that guess into the user's fact.
    if not len(rows := rows[~np.isnan(index.photos.wall[rows]) & index.columns.has_own_time[rows]]):
        raise PhotodeskError(tr("These photos have no time to shift. Set a date first."))
    changes = _retime(state, rows, index.photos.wall[rows] + seconds, index.photos.span[rows])
    return state.edit(tr("Moved {0} {1}", how_many(state, changes), shift_text(seconds)), changes)


def revert(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    changes = state.changes(Table.TIMES, dict.fromkeys(keys(state, photos)))
    return state.edit(tr("Took back the date of {}", how_many(state, changes)), changes)


def same_clock(state: OpenLibrary, row: int, reach: float = CLOCK_REACH) -> Ids:
    """Return the photos that this one's camera took around then or, with no camera, those of its folder."""
    index = state.index
    same = index.columns.camera == index.columns.camera[row]
    if index.columns.camera[row] < 0:
        same &= index.columns.folder == index.columns.folder[row]
    same &= index.photos.timed & (abs(index.photos.wall - index.photos.wall[row]) <= reach)
    return np.asarray(index.photos.ids[same])


def _retime(state: OpenLibrary, rows: Ints, wall: Floats, span: Floats) -> list[RowChange]:
    """Return the changes that give these rows new times.

    A photo's UTC offset comes from its position or from its new neighbours. It keeps the old offset only if
    neither can give one.
    """
    index, photos = state.index, state.index.photos
    check_years(wall.min(initial=0), (wall + span).max(initial=0) - 1)
    others = ~index.mask(photos.ids[rows])
    low, high = (wall.min() - OFFSET_REACH, wall.max() + OFFSET_REACH) if len(wall) else (0, 0)
    lends = others & (photos.wall >= low) & (photos.wall <= high) & ~np.isnan(photos.offset)
    lenders = np.sort(np.append(photos.wall[lends], np.inf))
    alone = abs(lenders[nearest(lenders, wall)] - wall) > OFFSET_REACH
    wanted: dict[Row, Row] = {}
    for row, start, length, keeps in zip(
        rows.tolist(), wall.tolist(), span.tolist(), alone.tolist(), strict=True
    ):
        offset = (
            int(photos.offset[row]) if keeps and not length and not np.isnan(photos.offset[row]) else None
        )
        if photos.located[row] and not length:
            position = Position(float(photos.lat[row]), float(photos.lon[row]))
            offset = zone_offset(position, CaptureTime(wall_time(start), TimeSource.USER))
        wanted[int(photos.ids[row]),] = start, offset, length
    # Photos that turn out to be from another day leave the event that a wrong clock put them in.
    leaving = (
        photos.timed[rows]
        & (abs(wall - photos.wall[rows]) > DAY)
        & mask_of(index.events.of_row[others], len(photos) + 1)[index.events.of_row[rows]]
    )
    marks = dict.fromkeys((photo,) for photo in photos.ids[rows[leaving]].tolist())
    return state.changes(Table.TIMES, wanted) + state.changes(Table.EVENT_MARKS, marks)
