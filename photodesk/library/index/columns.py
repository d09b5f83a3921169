"""The plain facts of each photo, such as its rating and its camera, as one array each."""

from functools import cached_property

import numpy as np

from photodesk.catalog.columns import KINDS
from photodesk.engine.grouping.stacks import Shots
from photodesk.model.arrays import Arrays, Floats, Ints, Mask, Records, differs, grown
from photodesk.model.caching import clear_cached
from photodesk.model.photo import Kind

# The timeline keeps these columns of the catalog's table in its own form.
_IN_TIMELINE = ("id", "taken", "offset", "span", "utc", "filed", "lat", "lon")
SHOT_COLUMNS = ("stem", "edited", "shot_at", "kind", "camera", "pixels", "file_aspect")


class Columns:
    """`catalog/columns.py` says how each column is read."""

    rating: Ints
    favourite: Mask
    is_long: Mask  # It is a video that is too long for a Live Photo.
    holds_clip: Mask  # Its file is a motion photo.
    done: Mask
    cover: Mask
    aspect: Floats  # This is as shown, after the user's transform.
    guessed: Mask  # The photo's time is only a guess.
    has_own_time: Mask  # Its files or the user gave it a time. Any other time comes from its folder's name.
    archived: Mask
    missing: Mask
    removed: Mask
    hidden: Mask
    screenshot: Mask
    camera: Ints
    folder: Ints  # This is the number of one of the photo's folders.
    key: Ints  # The analysis store knows the photo's content by this.

    def __init__(self, layout: np.dtype[np.void], saved: Arrays | None = None) -> None:
        self._names = [name for name in layout.names or () if name not in _IN_TIMELINE]
        for name in self._names:
            setattr(self, name, saved[name] if saved else _column(np.empty(0, layout), name))

    def arrays(self) -> Arrays:
        return {name: getattr(self, name) for name in self._names}

    def update(self, rows: Ints, table: Records) -> dict[str, Ints]:
        """Store the catalog's values for these rows. Return, by column, the rows that are new or changed."""
        changed, is_new = {}, rows >= len(self.key)
        for name in self._names:
            column, values = (
                grown(getattr(self, name), int(rows.max(initial=-1)) + 1, 0),
                _column(table, name),
            )
            changed[name] = rows[is_new | differs(column[rows], values)]
            column[rows] = values
            setattr(self, name, column)
        if len(changed["removed"]) or len(changed["hidden"]):
            clear_cached(self)
        return changed

    @cached_property
    def listed(self) -> Mask:
        """The photos that show without being asked for."""
        return ~(self.removed | self.hidden)

    @property
    def shots(self) -> Shots:
        return Shots(*(getattr(self, name) for name in SHOT_COLUMNS))

    def of_kind(self, kind: Kind) -> Mask:
        return np.asarray(self.shots.kind == KINDS.index(kind))


def _column(table: Records, name: str) -> Records:
    column = np.ascontiguousarray(table[name])
    return column.view("<i8") if name == "key" else column
