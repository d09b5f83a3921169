"""This module divides the photos of a view into sections, each of which gets a heading."""

from enum import Enum, auto

import numpy as np

from photodesk.library.index.library_index import LibraryIndex
from photodesk.model.arrays import Ints, Mask, run_starts

SMALL_EVENT = 5  # An event with at most this many photos in view does not fill a line.
FEWEST_PACKED = 3  # Fewer small events than this in a row keep their own headings.
BUSY = 12  # A month or a year with this many photos in small events is packed apart from its neighbours.
_UNDATED = np.iinfo(np.int64).min  # numpy gives this number to a time that is not known.


class Grouping(Enum):
    EVENTS = auto()
    MONTHS = auto()
    YEARS = auto()
    IMPORTS = auto()
    COPIES = auto()
    NONE = auto()


def by_time(index: LibraryIndex, rows: Ints, grouping: Grouping) -> Ints:
    """Return the starts of the sections of these rows, which are in order of time, one way or the other."""
    events = run_starts(index.events.of_row[rows])
    # An event stays in the month in which it begins, so that New Year's Eve is not cut in two.
    beginnings = np.fmin.reduceat(index.photos.wall[rows], events)
    months = np.floor(beginnings).astype("datetime64[s]").astype("datetime64[M]").astype(np.int64)
    if grouping == Grouping.MONTHS:
        return events[run_starts(months)]
    if grouping == Grouping.YEARS:
        return events[run_starts(months // 12)]
    return events[~_joins_previous(index, rows[events], np.diff(events, append=len(rows)), months)]


def _joins_previous(index: LibraryIndex, firsts: Ints, sizes: Ints, months: Ints) -> Mask:
    """Return which events are packed under the heading of the one before, given a photo of each."""
    events = index.events
    # An event that has a title, or that the user has shaped, keeps its heading however small it is.
    is_kept = (events.grouping.marks[firsts] >= 0) | np.isin(events.of_row[firsts], list(events.shown_titles))
    is_small = (sizes <= SMALL_EVENT) & ~is_kept & (months != _UNDATED)
    joins = is_small[1:] & is_small[:-1]
    for periods in (months, months // 12):
        period = np.unique(periods, return_inverse=True)[1]
        is_busy = np.bincount(period, sizes * is_small)[period] >= BUSY
        joins &= (np.diff(period) == 0) | ~(is_busy[1:] | is_busy[:-1])
    joins = np.append(False, joins)[: len(sizes)]
    pack = np.cumsum(~joins)
    return np.asarray(joins & (np.bincount(pack)[pack] >= FEWEST_PACKED))
