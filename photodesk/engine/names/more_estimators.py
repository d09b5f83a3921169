"""Estimators beyond the paper's."""

from collections.abc import Callable

import numpy as np

from photodesk.engine.names.ask import NEAREST, Ask, Estimate, Why
from photodesk.engine.names.estimators import closest_link, how_near, share, share_in_group, share_in_rows
from photodesk.model.arrays import Floats, Ints
from photodesk.model.capture import DAY
from photodesk.model.i18n import tr


def same_day(ask: Ask) -> Estimate:
    photos = ask.index.photos
    midnight = photos.instant[ask.rows] - photos.wall[ask.rows] % DAY
    first, end = np.searchsorted(photos.instant, midnight), np.searchsorted(photos.instant, midnight + DAY)
    return share_in_rows(ask, first, np.where(photos.span[ask.rows] <= DAY, end, first), tr("that day"))


def same_album(ask: Ask) -> Estimate:
    return share_in_group(ask, "album", tr("of this album or folder"))


def same_camera(ask: Ask) -> Estimate:
    return share_in_group(ask, "camera", tr("from this camera"))


def same_spot(ask: Ask) -> Estimate:
    return share_in_group(ask, "spot", tr("at this spot"))


def week_part(ask: Ask) -> Estimate:
    return share_in_group(ask, "week part", tr("at this time of the week"))


def anniversary(ask: Ask) -> Estimate:
    """The same date in other years."""
    every_year, this_year = share_in_group(ask, "day of year", ""), ask.answer(same_day)
    counts = (every_year.counts - this_year.counts).clip(0).astype(int)
    totals = (every_year.totals - this_year.totals).clip(0).astype(int)
    return share(np.minimum(counts, totals), totals[:, 0], tr("on this date in other years"))


def fading(ask: Ask, seconds: float) -> Estimate:
    """The nearest named photos, each weighted by how long ago or ahead it is."""
    instant = ask.index.photos.instant

    def weight(rows: Ints) -> Floats:
        return np.asarray(
            np.exp(-abs(instant[rows] - instant[ask.rows, None, None]).astype(np.float32) / seconds)
        )

    return _weighted(ask, weight)


def fading_by_photos(ask: Ask, photos: float) -> Estimate:
    """The same by the photos in between, within the event, which suits any pace of shooting."""

    def weight(rows: Ints) -> Floats:
        same_event = ask.index.event[rows] == ask.events[:, None, None]
        return np.asarray(
            np.exp(-abs(rows - ask.rows[:, None, None]).astype(np.float32) / photos) * same_event
        )

    return _weighted(ask, weight)


def adjacent(ask: Ask, step: int) -> Estimate:
    """Who is in the first, second and so on named photo before or after, within the event."""
    rows = ask.nearest_named[:, :, NEAREST + step - (step > 0)]
    usable = (
        (rows >= 0) & (ask.index.event[rows] == ask.events[:, None]) & ask.index.photos.timed[ask.rows, None]
    )
    there = (ask.their_nearest == rows[..., None]).any(axis=2) & usable
    return Estimate(there.astype(int), usable.astype(int), how_near)


def companions(ask: Ask) -> Estimate:
    """How often those in the photo have each person beside them."""
    index, people = ask.index, np.unique(ask.known[1])
    seen = np.maximum(index.photos_of_person.take(people, mode="clip"), 1)[:, None]
    table = index.by_photo.weights(people, ask.people) / (seen + 1)
    return _mean_over(ask, ask.known, people, table, closest_link(index.by_photo, ask.known))


def event_companions(ask: Ask) -> Estimate:
    index, people = ask.index, np.unique(ask.cast[1])
    table = np.log1p(index.by_event.weights(people, ask.people))
    return _mean_over(ask, ask.cast, people, table, closest_link(index.by_event, ask.cast))


def friends_of_friends(ask: Ask) -> Estimate:
    people = np.unique(ask.cast[1])
    table = ask.index.by_photo.two_steps(people, ask.people)
    return _mean_over(ask, ask.cast, people, table, lambda *_: tr("a friend of their friends"))


def _weighted(ask: Ask, weight: Callable[[Ints], Floats]) -> Estimate:
    timed = ask.index.photos.timed[ask.rows, None, None]
    theirs, anyones = (
        np.where((rows >= 0) & timed, weight(rows), 0).sum(axis=2)
        for rows in (ask.their_nearest, ask.nearest_named)
    )
    return Estimate(np.minimum(theirs, anyones), anyones, how_near)


def _mean_over(ask: Ask, known: tuple[Ints, Ints], people: Ints, table: Floats, why: Why) -> Estimate:
    """`table` has a row for each of `people`, who are all that `known` mentions."""
    at, starts, sizes = np.unique(known[0], return_index=True, return_counts=True)
    sums, totals = np.zeros((len(ask.rows), len(ask.people))), np.zeros((len(ask.rows), 1))
    if len(at):
        sums[at], totals[at, 0] = np.add.reduceat(table[np.searchsorted(people, known[1])], starts), sizes
    return Estimate(sums, totals, why)
