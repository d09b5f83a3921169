"""Events: runs of photos taken on one occasion."""

import numpy as np

from photodesk.engine import geo
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, Mask, distinct, members, nearest, ranks_within
from photodesk.model.capture import DAY, HOUR, MINUTE

SHORTEST_BREAK = 3 * HOUR  # lunch, or the drive to the reception, does not end an occasion
LONGEST_PAUSE = 8 * HOUR  # a night always does
PACE_RATIO = 17  # between the two, a gap this many times the local pace does (Platt et al., PhotoTOC)
PACE_WINDOW = 10
MOVE_KM = 30
MOVE_BREAK = 20 * MINUTE  # photos from a train stay together, and so do two people's in two cities
SAME_PLACE_BREAK = 5 * HOUR
STAY_DAYS = 14  # a place photographed on at most this many days is somewhere away
STAY_BREAK = 36 * HOUR


def find_events(photos: Photos, cluster: Ints) -> Ints:
    """Number each photo's event from 0 in order of time. An undated photo gets -1.

    Photos that share a rough date, such as "1974", are an event of their own.
    """
    events = np.full(len(photos), -1)
    rows = np.flatnonzero(~np.isnan(photos.instant) & (photos.span <= DAY))
    if len(rows):
        gaps = np.diff(photos.instant[rows])
        breaks = _time_breaks(gaps) | _move_breaks(photos, rows, gaps)
        _join_stays(breaks, gaps, cluster[rows], photos.wall[rows])
        events[rows] = np.concatenate([[0], np.cumsum(breaks)])
    if len(rough := np.flatnonzero(photos.span > DAY)):
        periods = np.column_stack([photos.wall[rough], photos.span[rough]])
        events[rough] = len(photos) + np.unique(periods, axis=0, return_inverse=True)[1]
    return in_order_of_time(events)


def with_marks(photos: Photos, events: Ints, marks: Ints) -> Ints:
    """Photos with the same mark are one event, whatever their times. -1 is no mark.

    A photo without one, such as a later import, goes with the nearest marked photo of its occasion.
    """
    groups = np.where(marks >= 0, len(photos) + marks, events)
    touched = np.flatnonzero(np.isin(events, events[(marks >= 0) & (events >= 0) & (photos.span <= DAY)]))
    for some in members(np.unique(events[touched], return_inverse=True)[1]):
        rows = touched[some]
        marked, loose = rows[marks[rows] >= 0], rows[marks[rows] < 0]
        groups[loose] = groups[marked[nearest(photos.instant[marked], photos.instant[loose])]]
    return in_order_of_time(groups)


def in_order_of_time(groups: Ints) -> Ints:
    """Number groups from 0 by their first row. -1 stays."""
    inside = np.flatnonzero(groups >= 0)
    _, first, group = np.unique(groups[inside], return_index=True, return_inverse=True)
    numbers = np.full(len(groups), -1)
    numbers[inside] = first.argsort().argsort()[group]
    return numbers


def _time_breaks(gaps: Floats) -> Mask:
    logs = np.log(np.maximum(gaps, 1))
    sums, at = np.concatenate([[0], np.cumsum(logs)]), np.arange(len(gaps))
    first, last = np.maximum(at - PACE_WINDOW, 0), np.minimum(at + PACE_WINDOW + 1, len(gaps))
    pace = (sums[last] - sums[first]) / (last - first)
    return np.asarray((gaps > LONGEST_PAUSE) | ((gaps > SHORTEST_BREAK) & (logs > pace + np.log(PACE_RATIO))))


def _move_breaks(photos: Photos, rows: Ints, gaps: Floats) -> Mask:
    """Between two located photos that are far apart, break at the longest pause."""
    breaks = np.zeros(len(gaps), bool)
    located = np.flatnonzero(photos.located[rows])
    points = photos.points[rows[located]]
    pauses = np.append(0, np.cumsum(gaps > MOVE_BREAK))[located]
    moved = np.einsum("ij,ij->i", points[1:], points[:-1]) < geo.cosine(MOVE_KM)
    for step in np.flatnonzero(moved & (np.diff(pauses) > 0)):
        breaks[located[step] + gaps[located[step] : located[step + 1]].argmax()] = True
    return breaks


def _join_stays(breaks: Mask, gaps: Floats, cluster: Ints, wall: Floats) -> None:
    """Join neighbouring segments in one place: over a long pause anywhere, over a night when away."""
    located = np.flatnonzero(cluster >= 0)
    if not len(located):
        return
    visits = distinct(
        cluster[located].astype(np.int64) * 2**24 + (wall[located] // DAY).astype(np.int64) % 2**24
    )
    days = np.bincount(visits // 2**24)
    segment = np.concatenate([[0], np.cumsum(breaks)])[located]
    crossings = np.flatnonzero((np.diff(segment) > 0) & (np.diff(cluster[located]) == 0))
    for crossing in crossings.tolist():
        last, first = located[crossing], located[crossing + 1]
        away = days[cluster[last]] <= STAY_DAYS
        if gaps[last:first].sum() <= (STAY_BREAK if away else SAME_PLACE_BREAK):
            breaks[last:first] = False


def spread_in_events(values: Ints, event: Ints, share: float = 0) -> Ints:
    """Each photo's own value or, for -1, its event's commonest, if this share of the event has it."""
    keys, votes = np.unique(pack(event + 1, values)[values >= 0], return_counts=True)
    (events, value), sizes = unpack(keys), np.bincount(event + 1)
    won = (ranks_within(events, votes.astype(float)) == 0) & (votes >= share * sizes[events]) & (events > 0)
    of_event = np.full(len(sizes), -1)
    of_event[events[won]] = value[won]
    return np.where(values >= 0, values, of_event[event + 1])
