"""These estimators, which the paper lacks, use time: the photos just before and after, and the date."""

from collections.abc import Callable

import numpy as np

from photodesk.engine.names.ask import NEAREST, SECONDS_A_SCAN, Ask, Estimate
from photodesk.engine.names.estimators import how_near, share, share_in_group, share_in_ranks
from photodesk.model.arrays import Floats, Ints
from photodesk.model.capture import DAY
from photodesk.model.i18n import tr


def same_day(ask: Ask) -> Estimate:
    """Estimate by the photos of that day or, if the day is unknown, by those of the event."""
    photos = ask.index.photos
    midnight = photos.instant[ask.rows] - photos.wall[ask.rows] % DAY
    first, end = np.searchsorted(photos.instant_by_rank, [midnight, midnight + DAY])
    has_day = ~np.isnan(midnight) & (photos.span[ask.rows] <= DAY)
    first, end = np.where(has_day, (first, end), ask.index.event_bounds(ask.events))
    return share_in_ranks(ask, first, end, tr("that day"), timed=has_day[:, None])


def week_part(ask: Ask) -> Estimate:
    return share_in_group(ask, "week part", tr("at this time of the week"))


def anniversary(ask: Ask) -> Estimate:
    """Estimate by who was photographed on the same date in other years."""
    every_year, this_year = share_in_group(ask, "day of year", ""), ask.answer(same_day)
    counts = (every_year.counts - this_year.counts).clip(0).astype(int)
    totals = (every_year.totals - this_year.totals).clip(0).astype(int)
    return share(np.minimum(counts, totals), totals[:, 0], tr("on this date in other years"))


def fading(ask: Ask, seconds: float) -> Estimate:
    """Estimate by the nearest named photos, each weighted by how long ago or ahead it is."""
    instant = ask.index.photos.instant_by_rank

    def weight(ranks: Ints) -> Floats:
        apart = abs(instant[ranks] - instant[ask.ranks, None, None]).astype(np.float32)
        by_time = np.exp(-apart / seconds)
        if ask.timed.all():
            return np.asarray(by_time)
        return np.where(ask.timed[..., None], by_time, _fade_in_event(ask, ranks, seconds / SECONDS_A_SCAN))

    return _weighted(ask, weight)


def fading_by_photos(ask: Ask, photos: float) -> Estimate:
    """Weight the event's nearest named photos by how many lie between, which suits any pace of shooting."""
    return _weighted(ask, lambda ranks: _fade_in_event(ask, ranks, photos))


def adjacent(ask: Ask, step: int) -> Estimate:
    """Estimate by who is in the first, second and so on named photo before or after, within the event."""
    # The photo itself has no slot among its neighbours, so the first one after it is at NEAREST.
    slot = NEAREST + step - 1 if step > 0 else NEAREST + step
    ranks = ask.nearest_named[:, :, slot]
    usable = ask.in_event(ranks)
    there = (ask.nearest_of_person == ranks[..., None]).any(axis=2) & usable
    return Estimate(there.astype(int), usable.astype(int), how_near)


def _fade_in_event(ask: Ask, ranks: Ints, photos: float) -> Floats:
    apart = abs(ranks - ask.ranks[:, None, None]).astype(np.float32)
    return np.asarray(np.exp(-apart / photos) * ask.in_event(ranks))


def _weighted(ask: Ask, weight: Callable[[Ints], Floats]) -> Estimate:
    theirs, anyones = (
        np.where(ranks >= 0, weight(ranks), 0).sum(axis=2)
        for ranks in (ask.nearest_of_person, ask.nearest_named)
    )
    return Estimate(np.minimum(theirs, anyones), anyones, how_near)
