"""These experiments repeat Figures 3 to 8 of Naaman et al. 2005, and add measures of our own.

The h-hit rate is how often a list of h suggestions holds a person who is in the photo and not yet named.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product, starmap

import numpy as np

from photodesk.engine.names import estimators
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.methods import METHODS, PAPER, Method, Padding, Weighting, alone
from photodesk.lab.annotators import (
    Methods,
    Ranks,
    at_random,
    average_precision,
    casual,
    industrious,
    whole_days,
)
from photodesk.lab.figure import Figure
from photodesk.model.arrays import Floats
from photodesk.model.capture import DAY, HOUR

PEOPLE = 20  # A collection is cut to this many of its most frequent people.
SHARE = 0.2  # This share of the names is known at the start.
RUNS = 3
SIMULATED = "a simulated family"
OURS = "photodesk"
_PHOTO, _EVENT = estimators.peoplerank_photo, estimators.peoplerank_event
_PAPERS = {name: METHODS[name] for name in ("weighted", "padded", "weight1", "pad1", *PAPER)} | {
    "random": at_random
}
_WINDOWS = {
    "10 minutes": 600,
    "1 hour": HOUR,
    "6 hours": 6 * HOUR,
    "1 day": DAY,
    "5 days": 5 * DAY,
    "20 days": 20 * DAY,
}


@dataclass(frozen=True)
class Experiments:
    """Each figure is the mean over the collections, and over a few runs on each."""

    collections: list[Collection]
    source: str
    learned: Method

    def radius(self) -> Figure:
        methods = {
            f"within {km:g} km": alone(partial(estimators.neighboring, km=km))
            for km in (0.1, 1, 10, 100, 1000)
        }
        runs = [
            self._casual(methods | {"location": METHODS["location"]}, share=share) for share in (0.2, 0.4)
        ]
        paper = "Within 100 km: 0.83 and 0.86. Location beats every radius."
        return Figure(
            "figure-3",
            "Figure 3: 5-hit rate by radius",
            self.source,
            ["20% known", "40% known"],
            _five_hit_rates(runs),
            paper,
        )

    def window(self) -> Figure:
        methods = {
            f"within {name}": alone(partial(estimators.time_neighboring, seconds=s))
            for name, s in _WINDOWS.items()
        }
        rows = _five_hit_rates([self._casual(methods | {"event": METHODS["event"]})])
        paper = "Longer windows do better, level off by 20 days, and are no worse than Event."
        return Figure("figure-4", "Figure 4: 5-hit rate by time window", self.source, ["5-hit"], rows, paper)

    def peoplerank(self) -> Figure:
        methods: dict[str, Method] = {"photo": alone(_PHOTO), "event": alone(_EVENT)}
        methods |= {"padded": Padding((_PHOTO, _EVENT)), "weighted": Weighting({_PHOTO: 1, _EVENT: 1})}
        paper = "Padding gives 0.86 on collection C. Both combinations are close to the event form."
        return Figure(
            "figure-5",
            "Figure 5: 5-hit rate of PeopleRank",
            self.source,
            ["5-hit"],
            _five_hit_rates([self._casual(methods)]),
            paper,
        )

    def list_length(self) -> Figure:
        return self._by_length(
            "figure-6",
            "Figure 6: hit rate by list length",
            self._casual(self._all),
            "Weighted: 0.81 with three names.",
        )

    def people(self) -> Figure:
        sizes = (5, 10, 20, 50)
        rows = _five_hit_rates([self._casual(self._all, people=size, runs=1) for size in sizes])
        paper = "Weighted: 0.94 with 10 people and 0.84 with 50."
        return Figure(
            "figure-7",
            "Figure 7: 5-hit rate by number of people",
            self.source,
            list(map(str, sizes)),
            rows,
            paper,
            True,
        )

    def share_known(self) -> Figure:
        shares, methods = (
            (0.01, 0.05, 0.1, 0.2, 0.5),
            {name: self._all[name] for name in (OURS, "weighted", "global", "random")},
        )
        rows = _five_hit_rates([self._casual(methods, share=share, runs=2) for share in shares])
        paper = "Weighted: 0.54 to 0.71 at 1%, 0.71 to 0.87 at 5%, and up to 0.98 at 50%."
        return Figure(
            "figure-8",
            "Figure 8: 5-hit rate by share known",
            self.source,
            [f"{s:.0%}" for s in shares],
            rows,
            paper,
            True,
        )

    def in_order(self) -> Figure:
        hits = self._hits(lambda each, random: industrious(each, self._all, random), runs=1)
        return self._by_length(
            "industrious",
            "The industrious annotator: hit rate by list length",
            hits,
            "Similar to the casual annotator.",
        )

    def new_days(self) -> Figure:
        hits = self._hits(lambda each, random: casual(each, whole_days(each, 0.5, random), self._all, random))
        return self._by_length(
            "new-days", "On days without any name, with half the days named: hit rate by list length", hits
        )

    def retrieval(self) -> Figure:
        methods = {name: self._all[name] for name in (OURS, "weighted", "global")}
        precisions: dict[str, list[float]] = {name: [] for name in methods}
        for each, random in self._runs(PEOPLE, 1):
            known = each.revealed(SHARE, random)
            ask = Ask(each.index(known), np.sort(random.permutation(len(known))[:6000]))
            right = each.truth[ask.rows] & ask.eligible
            for name, method in methods.items():
                scores = method(ask).scores
                precisions[name] += [
                    average_precision(scores[ask.eligible[:, p], p], right[ask.eligible[:, p], p], random)
                    for p in np.flatnonzero(right.any(axis=0))
                ]
        rows = {name: [float(np.mean(values or [0]))] for name, values in precisions.items()}
        return Figure(
            "retrieval", "Finding a person's unnamed photos", self.source, ["mean average precision"], rows
        )

    @property
    def _all(self) -> dict[str, Method]:
        return {OURS: self.learned, **_PAPERS}

    def _by_length(self, key: str, title: str, hits: dict[str, Floats], paper: str = "") -> Figure:
        return Figure(
            key,
            title,
            self.source,
            list("12345"),
            {name: rates.tolist() for name, rates in hits.items()},
            paper,
            True,
        )

    def _casual(
        self, methods: Methods, people: int = PEOPLE, share: float = SHARE, runs: int = RUNS
    ) -> dict[str, Floats]:
        return self._hits(
            lambda each, random: casual(each, each.revealed(share, random), methods, random), people, runs
        )

    def _runs(self, people: int, runs: int) -> Iterator[tuple[Collection, np.random.Generator]]:
        for each, seed in product(self.collections, range(runs)):
            yield each.with_people(people), np.random.default_rng(seed)

    def _hits(
        self, run: Callable[[Collection, np.random.Generator], Ranks], people: int = PEOPLE, runs: int = RUNS
    ) -> dict[str, Floats]:
        """Return each method's mean hit rates for lists of one to five names."""
        found = list(starmap(run, self._runs(people, runs)))
        rates = {
            name: [(r[name][:, None] < np.arange(1, 6)).mean(axis=0) for r in found if len(r[name])]
            for name in found[0]
        }
        return {name: np.mean(each or [np.zeros(5)], axis=0) for name, each in rates.items()}


def _five_hit_rates(runs: list[dict[str, Floats]]) -> dict[str, list[float]]:
    return {name: [float(run[name][4]) for run in runs] for name in runs[0]}
