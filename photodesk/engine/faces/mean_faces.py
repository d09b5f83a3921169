"""Each person's mean face helps to choose between people for a face that no group vouches for.

A turned or dark face is far from every group, but it is still nearer to the right person than to others.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import Faces
from photodesk.engine.faces.similarity import Scale
from photodesk.model.arrays import Floats, Ints, ranks_within, segment_sum, segment_sum_rows

_MOST_FACES = 60  # A person's mean is taken over at most this many faces.
_LEAST_WEIGHT = 0.1
_SLOPE, _MIDDLE = 2, -1.5  # The log odds grow this fast with the similarity, and are even at the middle.
_MOST_LOG_ODDS = 4


class MeanFaces(NamedTuple):
    """The arrays have an entry for each person, and a last one for everyone who is not known."""

    weight: Floats
    means: Floats
    scale: Scale

    @classmethod
    def of(
        cls, faces: Faces, vectors: Callable[[Ints], Floats], scale: Scale, person: Ints, chance: Floats
    ) -> "MeanFaces":
        """`vectors` reads the embeddings of some faces. `person` and `chance` say who each face is."""
        weight = chance**2 * faces.quality
        used = np.flatnonzero((person >= 0) & (weight > _LEAST_WEIGHT))
        # A pseudo-random order spreads the sample over the person's whole life.
        used = used[ranks_within(person[used], used * 0.618034 % 1) < _MOST_FACES]
        count = int(person.max(initial=-1)) + 2
        weights = segment_sum(person[used], weight[used], count)
        totals = segment_sum_rows(person[used], vectors(used) * weight[used, None], count)
        totals /= np.maximum(weights, _LEAST_WEIGHT)[:, None]
        return cls(weights, totals, scale)

    def log_odds(self, vectors: Floats, quality: Floats, people: Ints) -> Floats:
        """Return a table of faces by people. It is 0 for a person whose face is not known."""
        weight, means = (each.take(people, axis=0, mode="clip") for each in (self.weight, self.means))
        trust = (1 + quality[:, None]) / 2
        similarity = self.scale.similarity(vectors @ means.T)
        log_odds = _SLOPE * trust * (similarity - _MIDDLE + 2 * (1 - trust)) * weight / (weight + 1)
        return np.asarray(log_odds.clip(-_MOST_LOG_ODDS, _MOST_LOG_ODDS))
