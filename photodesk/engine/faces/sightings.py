"""A sighting is a face that is almost certainly one person's, in a photo that does not name them."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import UserFacts
from photodesk.engine.names.estimators import count_between
from photodesk.engine.names.sparse_counts import SparseCounts
from photodesk.model.arrays import Ints, distinct


class Surroundings(NamedTuple):
    """These arrays hold each photo's rank in time, and the range of ranks that its event spans."""

    rank: Ints
    first: Ints
    end: Ints


class Sightings:
    """Sightings keep the order and the events that the photos had when they were counted.

    They can therefore be queried while newer ones are computed. A photo added since has no surroundings.
    """

    def __init__(self, people: Ints, rows: Ints, facts: UserFacts) -> None:
        self._rank, self._event, self._bounds = facts.rank, facts.event, facts.event_bounds
        self.by_person = SparseCounts.of_pairs(people, facts.rank[rows], once=True)
        self._ranks = distinct(facts.rank[rows])

    def events(self, rows: Ints) -> Ints:
        return np.where(rows < len(self._event), self._event.take(rows, mode="clip"), -1)

    def around(self, rows: Ints) -> Surroundings:
        first, end = (bound[self.events(rows) + 1] for bound in self._bounds)
        return Surroundings(self._rank.take(rows, mode="clip"), first, end)

    def photos_between(self, first: Ints, end: Ints) -> Ints:
        """Return how many photos in each range of ranks have a sighting."""
        return count_between(self._ranks, first, end)
