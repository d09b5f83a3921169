"""A method ranks names by one estimator, or by weighting or padding several (sections 4.3 and 5.2)."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from photodesk.engine.names import estimators, social, temporal
from photodesk.engine.names.ask import Ask, Estimate, Names
from photodesk.engine.names.estimators import Estimator
from photodesk.model.arrays import Floats
from photodesk.model.capture import DAY, HOUR, MINUTE

# The most specific estimators come first, since the first with enough evidence gives the reason.
PAPER: dict[str, Estimator] = {
    "peoplerank-photo": estimators.peoplerank_photo,
    "time-neighboring": estimators.time_neighboring,
    "event": estimators.event,
    "neighboring": estimators.neighboring,
    "location": estimators.location,
    "peoplerank-event": estimators.peoplerank_event,
    "global": estimators.overall,
}
ESTIMATORS: dict[str, Estimator] = PAPER | {
    "companions": social.companions,
    "previous": partial(temporal.adjacent, step=-1),
    "next": partial(temporal.adjacent, step=1),
    "second-previous": partial(temporal.adjacent, step=-2),
    "second-next": partial(temporal.adjacent, step=2),
    "fading-minute": partial(temporal.fading, seconds=MINUTE),
    "fading-hour": partial(temporal.fading, seconds=HOUR),
    "fading-week": partial(temporal.fading, seconds=7 * DAY),
    "fading-photos": partial(temporal.fading_by_photos, photos=2),
    "fading-run": partial(temporal.fading_by_photos, photos=10),
    "half-hour": partial(estimators.time_neighboring, seconds=30 * MINUTE),
    "day": temporal.same_day,
    "album": social.same_album,
    "spot": social.same_spot,
    "anniversary": temporal.anniversary,
    "season": partial(estimators.time_neighboring, seconds=45 * DAY),
    "event-companions": social.event_companions,
    "camera": social.same_camera,
    "week-part": temporal.week_part,
    "friends-of-friends": social.friends_of_friends,
}
GLOBAL_WEIGHT = 0.25  # The paper says only "lower".
_REASON_SHARE = 0.25  # A reason must carry this share of the strongest evidence.


class Ranking(NamedTuple):
    scores: Floats  # They run from 0 to 1, with a row for each photo and a column for each person.
    explain: Callable[[int, int, Names], str]


Method = Callable[[Ask], Ranking]


def first_reason(ask: Ask, parts: list[tuple[Floats, Estimate]]) -> Callable[[int, int, Names], str]:
    """Return a function that explains a score by the first estimate that added enough to it.

    Each part pairs what an estimate added to the scores with that estimate.
    """

    def explain(at: int, column: int, names: Names) -> str:
        enough = _REASON_SHARE * max(added[at, column] for added, _ in parts)
        return next(
            (
                each.explain(ask, at, column, names)
                for added, each in parts
                if 0 < added[at, column] >= enough
            ),
            "",
        )

    return explain


@dataclass(frozen=True)
class Weighting:
    weights: Mapping[Estimator, float]

    def __call__(self, ask: Ask) -> Ranking:
        total = sum(self.weights.values())
        parts = [(ask.answer(e).scores * weight / total, ask.answer(e)) for e, weight in self.weights.items()]
        return Ranking(np.sum([added for added, _ in parts], axis=0), first_reason(ask, parts))


@dataclass(frozen=True)
class Padding:
    """This method ranks everyone whom the first estimator offers, then those the next adds, and so on."""

    order: tuple[Estimator, ...]

    def __call__(self, ask: Ask) -> Ranking:
        scores, parts = np.zeros((len(ask.rows), len(ask.people))), []
        for tier, estimate in zip(
            range(len(self.order) - 1, -1, -1), map(ask.answer, self.order), strict=True
        ):
            fresh = (scores == 0) & (estimate.scores > 0)
            parts.append((fresh * (tier + estimate.scores) / len(self.order), estimate))
            scores += parts[-1][0]
        return Ranking(scores, first_reason(ask, parts))


def alone(estimator: Estimator) -> Weighting:
    return Weighting({estimator: 1})


def _padding(*names: str) -> Padding:
    return Padding(tuple(PAPER[name] for name in names))


_WEIGHTS = dict.fromkeys(PAPER.values(), 1.0) | {estimators.overall: GLOBAL_WEIGHT}
WEIGHTED = Weighting(_WEIGHTS)
METHODS: dict[str, Method] = {
    "weighted": WEIGHTED,
    "padded": _padding("event", "location", "global"),
    "weight1": Weighting(
        {e: weight for e, weight in _WEIGHTS.items() if e is not estimators.peoplerank_event}
    ),
    "pad1": _padding("time-neighboring", "event", "neighboring", "location"),
    **{name: alone(estimator) for name, estimator in ESTIMATORS.items()},
}
