"""Trips: runs of events away from home."""

import numpy as np

from photodesk.engine import geo
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import DAY

AWAY_KM = 60
DAY_TRIP_KM = 150  # Nearer than this, it takes a night away to make a trip.
FEWEST_PHOTOS = 5
LONGEST_GAP = 3 * DAY
# Home has photos from this many of the 25 months around an event. The window moves, since people move house.
HOME_MONTHS = 3
_MONTH = 30.4 * DAY


def find_trips(photos: Photos, event: Ints, cluster: Ints, at_home: Mask) -> Ints:
    """Return each event's trip, from 0 in order of time, or -1. `at_home` marks what the user calls Home."""
    count = int(event.max(initial=-1)) + 1
    rows = photos.where((event >= 0) & (photos.span <= DAY) & ~np.isnan(photos.wall))
    start, end = np.full(count, np.inf), np.full(count, -np.inf)
    np.minimum.at(start, event[rows], photos.wall[rows])
    np.maximum.at(end, event[rows], photos.wall[rows])
    rows = rows[photos.located[rows]]
    events, sizes = np.unique(event[rows], return_counts=True)
    middle = rows[np.argsort(event[rows], kind="stable")[np.cumsum(sizes) - sizes // 2 - 1]]
    distance = _from_home(photos, middle, cluster[middle], photos.where(at_home & ~np.isnan(photos.wall)))
    away = np.flatnonzero(distance > AWAY_KM)
    breaks = (np.diff(away) > 1) | (start[events[away[1:]]] - end[events[away[:-1]]] > LONGEST_GAP)
    trips, number = np.full(count, -1), 0
    for run in np.split(away, np.flatnonzero(breaks) + 1) if len(away) else ():
        one, last = events[run[0]], events[run[-1]]
        overnight = end[last] // DAY > start[one] // DAY
        if sizes[run].sum() >= FEWEST_PHOTOS and (overnight or DAY_TRIP_KM < distance[run].max() < np.inf):
            trips[one : last + 1], number = number, number + 1
    return np.where(np.isfinite(start), trips, -1)


def _from_home(photos: Photos, rows: Ints, cluster: Ints, at_home: Ints) -> Floats:
    """Return each photo's distance from home, or infinity where no home is known.

    Home is where the user says, or else the place that was photographed in the most months.
    """
    month, distance = (photos.wall[rows] // _MONTH).astype(int), np.full(len(rows), np.inf)
    example = np.unique(month * (cluster.max(initial=0) + 1) + cluster, return_index=True)[1]
    visits = np.column_stack([month, cluster])[example]
    home_months, home_example = np.unique(photos.wall[at_home] // _MONTH, return_index=True)
    for now in np.unique(month).tolist():
        near = abs(visits[:, 0] - now) <= 12
        months = np.bincount(visits[near, 1])
        if (apart := abs(home_months - now)).min(initial=99) <= 12:
            home = at_home[home_example[apart.argmin()]]
        elif months.max() >= HOME_MONTHS:
            home = rows[example[near & (visits[:, 1] == months.argmax())][0]]
        else:
            continue
        distance[month == now] = geo.km(photos.points(rows[month == now]) @ photos.points(home))
    return distance
