"""This module turns a ranking into suggestions for one photo or for a selection."""

import numpy as np

from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import Method, Ranking
from photodesk.model.arrays import Floats, Ints

SAMPLE = 8  # A selection is judged by this many of its photos, evenly spread.


def best(scores: Floats, count: int) -> list[int]:
    """Return the positions of the highest scores above 0, highest first."""
    possible = np.flatnonzero(scores > 0)
    if len(possible) > count > 0:  # Sorting only those that can make it is quicker.
        possible = possible[scores[possible] >= np.partition(scores[possible], -count)[-count]]
    return list(possible[np.argsort(-scores[possible], kind="stable")[:count]].tolist())


class Suggestions:
    """Suggestions hold each person's mean score over the rows of a ranking."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self.scores = ranking.scores.mean(axis=0)

    @classmethod
    def of(cls, index: NameIndex, rows: Ints, method: Method) -> "Suggestions":
        """Rank a sample of these rows. A person scores 0 where they are already confirmed or rejected."""
        ask = Ask(index, rows[sample(len(rows))])
        ranking = method(ask)
        return cls(ranking._replace(scores=ranking.scores * ask.eligible))

    def best(self, count: int) -> list[int]:
        return best(self.scores, count)

    def explain(self, person: int, names: Names) -> str:
        if self.scores[person] <= 0:
            return ""
        return self._ranking.explain(int(self._ranking.scores[:, person].argmax()), person, names)


def sample(count: int, most: int = SAMPLE) -> Ints:
    """Return at most `most` positions, spread evenly over `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
