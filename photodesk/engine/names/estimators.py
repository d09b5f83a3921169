"""These are the estimators of Naaman et al. 2005, sections 4.1 and 4.2.

An estimator is a function from an Ask to an Estimate. To add one, write it in `temporal.py` or
`social.py`, and give it a line in `methods.py`.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from photodesk.engine import geo
from photodesk.engine.names.ask import Ask, Estimate, Explain, Names
from photodesk.engine.names.index import person_keys
from photodesk.engine.names.peoplerank import PeopleRank
from photodesk.model.arrays import Ints, Mask
from photodesk.model.capture import MINUTE
from photodesk.model.i18n import UNITS, counted, tr

Estimator = Callable[[Ask], Estimate]


def event(ask: Ask) -> Estimate:
    return share_in_group(ask, "event", tr("of this event"))


def location(ask: Ask) -> Estimate:
    return share_in_group(ask, "place", tr("at this place"))


def neighboring(ask: Ask, km: float = 1) -> Estimate:
    index = ask.index
    named = np.flatnonzero((index.names_in_photo > 0) & index.photos.located)
    counts, totals = np.zeros((len(ask.rows), index.person_count)), np.zeros(len(ask.rows), int)
    (at, people), points = index.by_photo.people.listed(named), index.photos.points(named)
    order = np.argsort(people, kind="stable")
    seen, starts = np.unique(people[order], return_index=True)
    for some in (
        np.array_split(np.arange(len(ask.rows)), len(ask.rows) * len(at) // 2**22 + 1) if len(at) else ()
    ):
        near = index.photos.points(ask.rows[some]) @ points.T > geo.cosine(km)
        counts[np.ix_(some, seen)] = np.add.reduceat(near[:, at[order]], starts, axis=1, dtype=np.int32)
        totals[some] = near.sum(axis=1)
    totals += ask.named_just_now * index.photos.located[ask.rows]
    return share(counts[:, ask.people].astype(int), totals, tr("within {:g} km", km))


def time_neighboring(ask: Ask, seconds: float = 10 * MINUTE) -> Estimate:
    return share_in_ranks(ask, *ask.window(seconds), timed=ask.timed)._replace(explain=how_near)


def overall(ask: Ask) -> Estimate:
    """This is the estimator that the paper calls Global."""
    counts = np.broadcast_to(ask.index.photos_of_person[ask.people], (len(ask.rows), len(ask.people)))
    return share(counts, ask.index.named_photos + ask.named_just_now, tr("overall"))


def peoplerank_photo(ask: Ask) -> Estimate:
    return _peoplerank(ask, ask.index.by_photo, ask.known)


def peoplerank_event(ask: Ask) -> Estimate:
    linked, there = _peoplerank(ask, ask.index.by_event, ask.at_event), ask.table(*ask.at_event)
    totals = np.maximum(linked.totals, there.any(axis=1, keepdims=True))

    def explain(ask: Ask, at: int, column: int, names: Names) -> str:
        return tr("at this event") if there[at, column] else linked.explain(ask, at, column, names)

    return Estimate(np.where(there, totals, linked.counts), totals, explain)


def share(counts: Ints, named_photos: Ints, where: str) -> Estimate:
    """This is the paper's equation 2. Only photos that have a name count in the denominator."""
    return Estimate(
        counts,
        named_photos[:, None],
        lambda ask, at, column, names: tr("in {0} {1}", counted(counts[at, column], "photo"), where),
    )


def share_in_group(ask: Ask, name: str, where: str) -> Estimate:
    grouping = ask.index.grouping(name)
    groups = grouping.of_row[ask.rows]
    counts = grouping.people.counts(groups[:, None], ask.people)
    return share(counts, grouping.named[groups] + np.where(groups >= 0, ask.named_just_now, 0), where)


def share_in_ranks(ask: Ask, first: Ints, end: Ints, where: str = "", timed: Mask | bool = True) -> Estimate:
    """Count the photos with a time of day in each range or, where the column `timed` is false, the others."""
    index, bounds = ask.index, (first[:, None], end[:, None])
    counts = index.by_person.between(person_keys(ask.people, timed), *bounds)
    named = np.where(
        timed, count_between(index.timed_ranks, *bounds), count_between(index.untimed_ranks, *bounds)
    )
    just_now = np.where(end > first, ask.named_just_now, 0)
    return share(counts, named[:, 0] + just_now, where)


def count_between(ranks: Ints, first: Ints, end: Ints) -> Ints:
    """Return how many of these sorted ranks lie in each range."""
    first, end = first.astype(ranks.dtype), end.astype(ranks.dtype)  # Otherwise all ranks would be converted.
    return np.searchsorted(ranks, end) - np.searchsorted(ranks, first)


def how_near(ask: Ask, at: int, column: int, names: Names) -> str:
    ranks, instant = ask.nearest_of_person[at, column], ask.index.photos.instant_by_rank
    if not ask.timed[at, 0]:
        return _how_many_photos_away(ask, at, ranks[ranks >= 0])
    apart = instant[ranks[ranks >= 0]] - instant[ask.ranks[at]]
    if abs(seconds := apart[abs(apart).argmin()]) < 1:
        return tr("at the same moment")
    unit = next(step for step in UNITS if abs(seconds) >= step)
    length = UNITS[unit](round(abs(seconds) / unit))
    return tr("{} earlier", length) if seconds < 0 else tr("{} later", length)


def _how_many_photos_away(ask: Ask, at: int, ranks: Ints) -> str:
    apart, elsewhere = ranks - ask.ranks[at], ask.index.event_by_rank[ranks] != ask.events[at]
    steps = int(apart[np.lexsort((abs(apart), elsewhere))[0]])
    length = counted(abs(steps), "photo")
    return tr("{} earlier", length) if steps < 0 else tr("{} later", length)


def closest_link(rank: PeopleRank, known: tuple[Ints, Ints]) -> Explain:
    def explain(ask: Ask, at: int, column: int, names: Names) -> str:
        person = int(ask.people[column])
        closest = max(known[1][known[0] == at].tolist(), key=lambda other: rank.weight(person, other))
        if rank is ask.index.by_photo:
            return tr("with {0} in {1}", names[closest], counted(rank.weight(person, closest), "photo"))
        return tr("with {0} at {1}", names[closest], counted(rank.weight(person, closest), "event"))

    return explain


def _peoplerank(ask: Ask, rank: PeopleRank, known: tuple[Ints, Ints]) -> Estimate:
    links = cache(lambda *people: rank.links(np.array(people, int), ask.index.person_count))
    people = np.split(known[1], np.searchsorted(known[0], np.arange(1, len(ask.rows))))
    table = np.array([links(*some[some < ask.index.person_count].tolist()) for some in people])[
        : len(ask.rows)
    ]
    return Estimate(table[:, ask.people], table.sum(axis=1, keepdims=True), closest_link(rank, known))
