"""The learned combination: a small network over the estimators, and each library's correction to it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.features import features
from photodesk.engine.names.methods import ESTIMATORS, WEIGHTED, Ranking, first_telling
from photodesk.engine.names.suggest import SAMPLE
from photodesk.model.arrays import Floats, position_in

SURE = 0.9
SHORTLIST = 200
_CHEAP = ("event", "day", "album", "location", "companions", "global")
DONE_ODDS = -4.0  # added to the log odds in a photo where everyone is said to be named
# In the order in which they get to give the reason, with what each counts for.
_REASONS = {
    "companions": 1,
    "time-neighboring": 1,
    "event": 1,
    "day": 1,
    "anniversary": 0.6,
    "album": 0.4,
    "location": 0.6,
    "season": 0.4,
    "event-companions": 0.03,
    "global": 0.25,
}


def logistic(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


class Network(NamedTuple):
    """One hidden layer beside a straight line."""

    hidden: Floats  # features by units
    bias: Floats
    out: Floats
    straight: Floats
    intercept: Floats

    def log_odds(self, table: Floats) -> Floats:
        flat = table.reshape(-1, table.shape[-1])
        odds = (
            np.maximum(flat @ self.hidden + self.bias, 0) @ self.out + flat @ self.straight + self.intercept
        )
        return np.asarray(odds).reshape(table.shape[:-1])

    def corrected(self, correction: list[float]) -> "Network":
        """A weight for each feature, then an intercept."""
        if len(correction) != len(self.straight) + 1:
            return self
        change = np.array(correction, np.float32)
        return self._replace(straight=self.straight + change[:-1], intercept=self.intercept + change[-1])


@dataclass(frozen=True)
class Learned:
    network: Network
    in_weighteds_order: bool = False  # for a library on which Weighted ranks better

    def __call__(self, ask: Ask) -> Ranking:
        """For a key press among thousands of people, only those with some cheap evidence get the network."""
        if len(ask.people) <= SHORTLIST or len(ask.rows) > SAMPLE:
            return self._rank(ask)
        evidence = sum(ask.answer(ESTIMATORS[name]).scores for name in _CHEAP) * ask.open
        columns = np.sort(np.argpartition(-np.max(evidence, axis=0), SHORTLIST)[:SHORTLIST])
        some, scores, place = (
            self._rank(ask.about(columns)),
            np.asarray(evidence * 1e-4),
            position_in(columns, np.arange(len(ask.people))),
        )
        scores[:, columns] = some.scores
        return Ranking(
            scores, lambda at, column, names: some.why(at, place[column], names) if place[column] >= 0 else ""
        )

    def _rank(self, ask: Ask) -> Ranking:
        scores = (
            logistic(self.network.log_odds(features(ask)) + DONE_ODDS * ask.index.done[ask.rows, None])
            * ask.open
        )
        if self.in_weighteds_order and len(ask.people) > 1:
            np.put_along_axis(
                scores, np.argsort(np.where(ask.open, WEIGHTED(ask).scores, -1)), np.sort(scores), axis=1
            )
        estimates = [(ask.answer(ESTIMATORS[name]), weight) for name, weight in _REASONS.items()]
        return Ranking(
            scores, first_telling(ask, [(each.scores * weight, each) for each, weight in estimates])
        )
