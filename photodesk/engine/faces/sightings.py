"""A sighting is a face that is almost certainly one person's, in a photo that does not name them."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import UserFacts
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.estimators import count_between
from photodesk.engine.names.methods import Method, Ranking
from photodesk.engine.names.sparse_counts import SparseCounts
from photodesk.model.arrays import Ints, distinct, either_side
from photodesk.model.i18n import counted, tr

_REACHES = (3, 12, 100)  # Faces are counted within each of these numbers of photos, before and after.
_MAX_WEIGHT = 0.8  # The faces get at most this share of the weight, and the names the rest.
_SIGHTINGS_PER_NAME = 20  # One named photo in the event weighs as much as this many with a sure face.
_PRIOR = 3  # The names weigh as much as this many even in an event that has none.


class Sightings(NamedTuple):
    """Sightings keep the order and the events that the photos had when they were counted.

    They can therefore be queried while newer ones are computed. A photo added since has no surroundings.
    """

    rank: Ints
    event: Ints
    bounds: Ints
    by_row: SparseCounts
    by_person: SparseCounts
    ranks: Ints  # These photos have a sighting.
    labelled_ranks: Ints  # These have a sighting, or show who is not there.
    labelled_rows: Ints

    @classmethod
    def of(cls, people: Ints, rows: Ints, negatives: Ints, facts: UserFacts) -> "Sightings":
        """`negatives` holds the rows of photos that show strangers, or in which someone was ruled out."""
        rank, labelled = facts.rank, np.append(rows, negatives).astype(np.int32)
        labelled_ranks, first = np.unique(rank[labelled], return_index=True)
        return cls(
            rank,
            facts.event,
            facts.event_bounds,
            SparseCounts.of_pairs(rows, people, once=True),
            SparseCounts.of_pairs(people, rank[rows], once=True),
            distinct(rank[rows]),
            labelled_ranks,
            labelled[first],
        )

    def events(self, rows: Ints) -> Ints:
        return np.where(rows < len(self.event), self.event.take(rows, mode="clip"), -1)

    def rows_around(self, rows: Ints, reach: int) -> Ints:
        """Return the nearest photos that say who is there or not, on either side of each, padded with -1."""
        return either_side(self.labelled_ranks, self.labelled_rows, self.rank.take(rows, mode="clip"), reach)

    def added_to(self, context: Method, ask: Ask) -> Ranking:
        """Count sure faces in nearby photos like names, as the recursive estimator of Naaman et al. does."""
        ranking, rank = context(ask), self.rank.take(ask.rows, mode="clip")
        first, end = (bound[self.events(ask.rows) + 1] for bound in self.bounds)
        nearby, share = np.zeros((2, *ranking.scores.shape))
        here = self.by_person.counts(ask.people, rank[:, None])
        for reach in _REACHES:
            low = np.maximum(rank - reach, first)
            high = np.maximum(low, np.minimum(rank + reach + 1, end))
            nearby = self.by_person.between(ask.people, low[:, None], high[:, None]) - here
            share += nearby.clip(0) / (high - low + 1)[:, None] / len(_REACHES)
        # The fewer names an event has, the more its faces must say.
        seen, named = count_between(self.ranks, first, end), ask.index.grouping("event").named[ask.events]
        weight = (_MAX_WEIGHT * seen / (seen + _SIGHTINGS_PER_NAME * named + _PRIOR))[:, None]
        added, kept = (
            np.where(ask.index.done[ask.rows, None], 0, weight * share),
            (1 - weight) * ranking.scores,
        )

        def explain(at: int, column: int, names: Names) -> str:
            if added[at, column] > kept[at, column]:
                return tr("seen in {} nearby", counted(int(nearby[at, column]), "photo"))
            return ranking.explain(at, column, names)

        return Ranking(kept + added * ask.eligible, explain)
