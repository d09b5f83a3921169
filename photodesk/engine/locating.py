"""This module finds positions for photos that have none, from a track or from the photos around them."""

import numpy as np

from photodesk.engine import geo
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Floats, Ints, distinct, nearest
from photodesk.model.capture import MINUTE

REACH = 10 * MINUTE
STANDSTILL_KM = 0.2  # Loggers sleep while nothing moves, so a gap that ends this near is bridged.


def along(times: Floats, points: Floats, wanted: Floats) -> Floats:
    """Interpolate a track at the wanted times, with NaN where it has no point near. `times` is sorted."""
    if not len(times):
        return np.full((len(wanted), 3), np.nan)
    closest = nearest(times, wanted)
    found = np.where((abs(times[closest] - wanted) <= REACH)[:, None], points[closest], np.nan)
    after = np.searchsorted(times, wanted).clip(max=len(times) - 1)
    before = (after - 1).clip(0)
    gap = times[after] - times[before]
    moved = geo.km((points[after] * points[before]).sum(axis=1))
    between = (
        (times[before] < wanted) & (wanted < times[after]) & ((gap <= 2 * REACH) | (moved < STANDSTILL_KM))
    )
    share = ((wanted - times[before]) / np.maximum(gap, 1e-9))[:, None]
    return np.where(between[:, None], points[before] * (1 - share) + points[after] * share, found)


def proposals(photos: Photos, rows: Ints) -> Floats:
    """Return a point for each photo that lacks one but has a located neighbour minutes away, or else NaN."""
    wanted = np.where(photos.timed[rows] & ~photos.located[rows], photos.instant[rows], np.nan)
    if np.isnan(wanted).all():  # The track is costly in a large library.
        return np.full((len(rows), 3), np.nan)
    times, located = photos.track
    after = np.searchsorted(times, wanted)
    around = distinct(np.append(after[after > 0] - 1, after[after < len(times)]))
    found = along(times[around], photos.points(located[around]), wanted)
    if len(times):  # Two visits to one spot say nothing about the years between them.
        found[~(abs(times[nearest(times, wanted)] - wanted) <= REACH)] = np.nan
    return found
