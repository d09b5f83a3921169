"""These rules say where one event ends and the next begins, in a run of photos in order of time."""

import numpy as np

from photodesk.engine import geo
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, Mask, spans
from photodesk.model.capture import HOUR, MINUTE

SHORTEST_BREAK = 3 * HOUR  # A shorter pause, such as lunch or a drive, does not end an event.
LONGEST_PAUSE = 8 * HOUR  # A longer pause, such as a night, does end it.
# Between those two, an event ends at a gap of this many times the local pace (Platt et al., PhotoTOC).
PACE_RATIO = 17
PACE_WINDOW = 10
MOVE_KM = 30
# A move ends an event only at a pause this long, so that photos from a train stay together.
MOVE_BREAK = 20 * MINUTE
SAME_PLACE_BREAK = 5 * HOUR  # A pause of up to this long in one place does not end an event.
STAY_BREAK = 36 * HOUR  # Away from home, the pause may be this long.


def find_breaks(photos: Photos, rows: Ints, cluster: Ints, is_away: Mask) -> Mask:
    """Return, for each of these photos, whether an event starts with it. The arrays follow `rows`."""
    gaps = np.diff(photos.instant[rows])
    breaks = _time_breaks(gaps) | _move_breaks(photos, rows, gaps)
    _join_stays(breaks, photos.instant[rows], cluster, is_away)
    return np.append(True, breaks)


def within_reach(times: Floats, nights: Ints, first: Ints, end: Ints) -> tuple[Ints, Ints]:
    """Widen ranges of the sorted times to all that the rules connect them with, in either direction.

    The pace looks a few photos each way, a stay some hours, and a move as far as the next night.
    `nights` is what `find_nights` gives.
    """
    first, last = (first - PACE_WINDOW - 2).clip(0), (end + PACE_WINDOW + 1).clip(max=len(times) - 1)
    first = np.searchsorted(times, times[first] - STAY_BREAK)
    end = np.searchsorted(times, times[last] + STAY_BREAK, "right")
    return nights[np.searchsorted(nights, first, "right") - 1], nights[np.searchsorted(nights, end)]


def find_nights(times: Floats) -> Ints:
    """Return the positions in the sorted times that follow a longest pause, with both ends."""
    return np.concatenate([[0], np.flatnonzero(np.diff(times) > LONGEST_PAUSE) + 1, [len(times)]])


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
    points = photos.points(rows[located])
    pauses = np.append(0, np.cumsum(gaps > MOVE_BREAK))[located]
    moved = np.einsum("ij,ij->i", points[1:], points[:-1]) < geo.cosine(MOVE_KM)
    for step in np.flatnonzero(moved & (np.diff(pauses) > 0)):
        breaks[located[step] + gaps[located[step] : located[step + 1]].argmax()] = True
    return breaks


def _join_stays(breaks: Mask, times: Floats, cluster: Ints, is_away: Mask) -> None:
    """Join neighbouring segments in one place: over a long pause anywhere, and over a night when away."""
    located = np.flatnonzero(cluster >= 0)
    before, after = located[:-1], located[1:]
    longest = np.where(is_away[before], STAY_BREAK, SAME_PLACE_BREAK)
    joined = (cluster[before] == cluster[after]) & (times[after] - times[before] <= longest)
    breaks[spans(before[joined], after[joined])[1]] = False
