"""Ways to rank names: one estimator, or several by weighting or padding (sections 4.3 and 5.2)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from photodesk.engine.names import estimators
from photodesk.engine.names.estimators import Estimate, Estimator, Names
from photodesk.engine.names.index import NameIndex
from photodesk.model.arrays import Floats

# Most specific first, which is the order in which they get to give the reason.
ESTIMATORS: dict[str, Estimator] = {
    "peoplerank-photo": estimators.peoplerank_photo,
    "time-neighboring": estimators.time_neighboring,
    "event": estimators.event,
    "neighboring": estimators.neighboring,
    "location": estimators.location,
    "peoplerank-event": estimators.peoplerank_event,
    "global": estimators.overall,
}
GLOBAL_WEIGHT = 0.25  # the paper says only "lower"
_TELLING = 0.25  # a reason must carry this share of the strongest evidence


class Ranking(NamedTuple):
    scores: Floats  # from 0 to 1, and not probabilities
    parts: list[Estimate]  # what each estimator added to them

    def why(self, person: int, names: Names) -> str:
        strongest = max(part.scores[person] for part in self.parts)
        return next(part for part in self.parts if part.scores[person] >= _TELLING * strongest).why(
            person, names
        )


@dataclass(frozen=True)
class Weighting:
    weights: Mapping[str, float]

    def __call__(self, index: NameIndex, row: int) -> Ranking:
        total = sum(self.weights.values())
        parts = [
            estimate._replace(scores=estimate.scores * self.weights[name] / total)
            for name, estimator in ESTIMATORS.items()
            if name in self.weights and (estimate := estimator(index, row))
        ]
        return Ranking(sum((part.scores for part in parts), np.zeros(index.everyone)), parts)


@dataclass(frozen=True)
class Padding:
    """Everyone that the first estimator offers, then those that the next one adds, and so on."""

    order: tuple[str, ...]

    def __call__(self, index: NameIndex, row: int) -> Ranking:
        scores, parts = np.zeros(index.everyone), []
        for tier, name in zip(range(len(self.order) - 1, -1, -1), self.order, strict=True):
            if estimate := ESTIMATORS[name](index, row):
                fresh = (scores == 0) & (estimate.scores > 0)
                parts.append(estimate._replace(scores=fresh * (tier + estimate.scores) / len(self.order)))
                scores += parts[-1].scores
        return Ranking(scores, parts)


Method = Weighting | Padding

_WEIGHTS = dict.fromkeys(ESTIMATORS, 1.0) | {"global": GLOBAL_WEIGHT}
WEIGHTED = Weighting(_WEIGHTS)
METHODS: dict[str, Method] = {
    "context": WEIGHTED,
    "weighted": WEIGHTED,
    "padded": Padding(("event", "location", "global")),
    "weight1": Weighting({name: weight for name, weight in _WEIGHTS.items() if name != "peoplerank-event"}),
    "pad1": Padding(("time-neighboring", "event", "neighboring", "location")),
    **{name: Weighting({name: 1}) for name in ESTIMATORS},
}
