"""The estimators of Naaman et al. 2005, sections 4.1 and 4.2.

An estimator is a function from the index and a photo's row to an Estimate, or to None when the photo
lacks what it needs. To add one, write it here and give it a line in `methods.py`.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from photodesk.engine import geo
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.peoplerank import PeopleRank
from photodesk.engine.names.tally import Tally
from photodesk.model.arrays import Floats, Ints
from photodesk.model.capture import HOUR, MINUTE
from photodesk.model.text import counted

Names = Mapping[int, str]


class Estimate(NamedTuple):
    scores: Floats  # one for each person
    why: Callable[[int, Names], str]  # asked only about people who score above zero


Estimator = Callable[[NameIndex, int], Estimate | None]


def event(index: NameIndex, row: int) -> Estimate | None:
    return _share_in_group(
        index, index.by_event.tally, index.named_in_event, index.event[row], "of this event"
    )


def location(index: NameIndex, row: int) -> Estimate | None:
    return _share_in_group(index, index.by_place, index.named_in_place, index.place[row], "at this place")


def neighboring(index: NameIndex, row: int, km: float = 1) -> Estimate | None:
    if not index.photos.located[row]:
        return None
    near = index.photos.points @ index.photos.points[row] > geo.cosine(km)
    rows = np.flatnonzero(near & (index.names_in_photo > 0))
    counts = np.bincount(index.by_photo.tally.entries(rows)[1], minlength=index.everyone)
    return _share(counts, len(rows), f"within {km:g} km")


def time_neighboring(index: NameIndex, row: int, seconds: float = 10 * MINUTE) -> Estimate | None:
    instant, now = index.photos.instant, index.photos.instant[row]
    if not index.photos.timed[row]:
        return None
    near = np.arange(
        np.searchsorted(instant, now - seconds, "right"), np.searchsorted(instant, now + seconds)
    )
    near = near[index.photos.timed[near]]
    rows, people = index.by_photo.tally.entries(near)

    def why(person: int, names: Names) -> str:
        apart = instant[rows[people == person]] - now
        return _apart(apart[abs(apart).argmin()])

    named = int(np.count_nonzero(index.names_in_photo[near]))
    return Estimate(np.bincount(people, minlength=index.everyone) / max(named, 1), why)


def overall(index: NameIndex, row: int) -> Estimate:
    """The paper's Global."""
    return _share(index.photos_of_person, index.named_photos, "overall")


def peoplerank_photo(index: NameIndex, row: int) -> Estimate:
    return _peoplerank(index, index.by_photo, index.people_in(row), "in", "photo")


def peoplerank_event(index: NameIndex, row: int) -> Estimate | None:
    if index.event[row] < 0:
        return None
    known = index.by_event.tally.of(index.event[row])[0]
    scores, linked = _peoplerank(index, index.by_event, known, "at", "event")
    scores[known] = 1
    return Estimate(
        scores, lambda person, names: "at this event" if person in known else linked(person, names)
    )


def _share(counts: Ints, named_photos: int, where: str) -> Estimate:
    """Equation 2. Only photos that have a name count in the denominator."""
    return Estimate(
        counts / max(named_photos, 1), lambda person, names: f"in {counted(counts[person], 'photo')} {where}"
    )


def _share_in_group(index: NameIndex, tally: Tally, named: Ints, group: int, where: str) -> Estimate | None:
    if group < 0:
        return None
    counts = np.zeros(index.everyone, np.int64)
    people, photos = tally.of(group)
    counts[people] = photos
    return _share(counts, named[group], where)


def _peoplerank(index: NameIndex, rank: PeopleRank, known: Ints, preposition: str, unit: str) -> Estimate:
    def why(person: int, names: Names) -> str:
        closest = max(known.tolist(), key=lambda other: rank.weight(person, other))
        return f"with {names[closest]} {preposition} {counted(rank.weight(person, closest), unit)}"

    links = rank.links(known, index.everyone)
    return Estimate(links / max(links.sum(), 1), why)


def _apart(seconds: float) -> str:
    if abs(seconds) < 1:
        return "at the same moment"
    unit, name = next(
        step for step in ((HOUR, "hour"), (MINUTE, "minute"), (1, "second")) if abs(seconds) >= step[0]
    )
    return f"{counted(round(abs(seconds) / unit), name)} {'earlier' if seconds < 0 else 'later'}"
