"""Suggestions for one photo or for a selection."""

import numpy as np

from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import Method
from photodesk.model.arrays import Floats, Ints

SAMPLE = 8  # a selection is judged by this many of its photos, evenly spread


def best(scores: Floats, count: int) -> list[int]:
    possible = np.flatnonzero(scores > 0)
    return list(possible[np.argsort(-scores[possible], kind="stable")[:count]].tolist())


class Suggestions:
    """Everyone's score. A person counts for nothing in a photo where they are confirmed or rejected."""

    def __init__(self, index: NameIndex, rows: Ints, method: Method) -> None:
        ask = Ask(index, rows[np.linspace(0, len(rows) - 1, min(len(rows), SAMPLE)).round().astype(int)])
        self._ranking = method(ask)
        self._each = self._ranking.scores * ask.open
        self.scores = self._each.mean(axis=0)

    def best(self, count: int) -> list[int]:
        return best(self.scores, count)

    def why(self, person: int, names: Names) -> str:
        if self.scores[person] <= 0:
            return ""
        return self._ranking.why(int(self._each[:, person].argmax()), person, names)
