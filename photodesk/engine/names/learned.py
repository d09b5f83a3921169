"""A small network combines the estimators into the probability that a person is in a photo."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.features import features
from photodesk.engine.names.methods import ESTIMATORS, Ranking, first_reason
from photodesk.engine.names.suggest import SAMPLE
from photodesk.model.arrays import Floats, Mask, position_in

SURE = 0.9
SHORTLIST = 200
_NEWTON_STEPS = 6
_CHEAP = ("event", "day", "album", "location", "companions", "global")
DONE_ODDS = -4.0  # This is added to the log odds in a photo that is marked as done.
# These estimators can give the reason for a suggestion. They are tried in this order, with these weights.
_REASONS = {
    "companions": 1,
    "time-neighboring": 1,
    "event": 1,
    "day": 1,
    "album": 0.4,
    "location": 0.6,
    "season": 0.4,
    "global": 0.25,
}


def logistic(odds: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(odds / 2))


def fit_logistic(table: Floats, offset: Floats, outcome: Mask, prior: Floats, precision: float) -> Floats:
    """Fit a logistic regression by Newton's method, with a Gaussian prior so that few cases change little."""
    weights = prior.astype(float)
    for _ in range(_NEWTON_STEPS):
        probability = logistic(table @ weights + offset)
        # The added constant shortens the steps where the probabilities are extreme.
        curvature = (table.T * (probability * (1 - probability) + 0.02)) @ table
        gradient = table.T @ (outcome - probability) - precision * (weights - prior)
        weights += np.linalg.solve(curvature + precision * np.eye(len(weights)), gradient)
    return weights


class Network(NamedTuple):
    """This is a perceptron with one hidden ReLU layer, and a linear skip connection (`straight`)."""

    hidden: Floats  # It has a row for each feature and a column for each unit.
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


@dataclass(frozen=True)
class Learned:
    network: Network

    def __call__(self, ask: Ask) -> Ranking:
        """Rank the people. If there are many, the network scores only a shortlist, to keep typing quick."""
        if len(ask.people) <= SHORTLIST or len(ask.rows) > SAMPLE:
            return self._rank(ask)
        evidence = sum(ask.answer(ESTIMATORS[name]).scores for name in _CHEAP) * ask.eligible
        columns = np.sort(np.argpartition(-np.max(evidence, axis=0), SHORTLIST)[:SHORTLIST])
        some = self._rank(ask.about(columns))
        scores = np.asarray(evidence * 1e-4)  # The others keep their order, below the shortlist.
        place = position_in(columns, np.arange(len(ask.people)))
        scores[:, columns] = some.scores
        return Ranking(
            scores,
            lambda at, column, names: some.explain(at, place[column], names) if place[column] >= 0 else "",
        )

    def _rank(self, ask: Ask) -> Ranking:
        done_odds = np.where(ask.index.done[ask.rows, None], DONE_ODDS, 0.0)
        scores = logistic(self.network.log_odds(features(ask)) + done_odds) * ask.eligible
        estimates = [(ask.answer(ESTIMATORS[name]), weight) for name, weight in _REASONS.items()]
        return Ranking(
            scores, first_reason(ask, [(each.scores * weight, each) for each, weight in estimates])
        )
