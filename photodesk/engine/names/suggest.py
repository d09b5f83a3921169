"""Suggestions for one photo or for a selection."""

from collections.abc import Iterable

import numpy as np

from photodesk.engine.names import estimators
from photodesk.engine.names.estimators import Names
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import WEIGHTED, Method
from photodesk.model.arrays import Ints, Mask

SAMPLE = 12  # a selection is judged by this many of its photos, evenly spread
SURE_SHARE = 0.9


class Suggestions:
    """Everyone's score. A person counts for nothing in a photo where they are confirmed or rejected."""

    def __init__(
        self,
        index: NameIndex,
        rows: Ints,
        rejected: Iterable[tuple[int, int]] = (),
        method: Method = WEIGHTED,
    ) -> None:
        """`rejected` holds (row, person) pairs."""
        sample = rows[np.linspace(0, len(rows) - 1, min(len(rows), SAMPLE)).round().astype(int)].tolist()
        self._rankings = [method(index, row) for row in sample]
        self._each = np.array([ranking.scores for ranking in self._rankings])
        for at, row in enumerate(sample):
            self._each[at, index.people_in(row)] = 0
        for row, person in rejected:
            if row in sample and person < index.everyone:
                self._each[sample.index(row), person] = 0
        self.scores = self._each.mean(axis=0)

    def best(self, count: int) -> list[int]:
        order = np.argsort(-self.scores, kind="stable")[:count]
        return [int(person) for person in order if self.scores[person] > 0]

    def why(self, person: int, names: Names) -> str:
        if self.scores[person] <= 0:
            return ""
        return self._rankings[int(self._each[:, person].argmax())].why(person, names)


def sure_people(index: NameIndex, row: int, done: Mask) -> Ints:
    """Those in nearly every settled photo of this event, and in every named one of the last or next minutes.

    By Laplace's rule that takes at least eight photos out of eight. Photos marked done with nobody in
    them count against everyone, so an event with scenery in it ticks no names.
    """
    nearby = estimators.time_neighboring(index, row)
    if index.event[row] < 0 or nearby is None:
        return np.empty(0, np.int64)
    settled = (index.event == index.event[row]) & (done | (index.names_in_photo > 0))
    people, photos = index.by_event.tally.of(index.event[row])
    steady = people[(photos + 1) / (np.count_nonzero(settled) + 2) >= SURE_SHARE]
    return np.asarray(steady[nearby.scores[steady] == 1])
