"""This module picks a summary by Sinha's greedy Algorithm 1, and finds alternatives to it."""

import math
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from photodesk.engine.summary.pool import Pool
from photodesk.model.arrays import Floats, Ints, Mask, mask_of

REPEAT = 0.09  # A photo that is nearer than this to a pick is much the same shot.
_SAME_MOMENT = 0.5  # Each pick lowers the scores of the other frames of its moment by this factor.
# It also lowers those of other pictures of its subject. These are distances, and the factors there.
_SAME_SUBJECT = (0.1, 0.25, 0.3, 0.55), (0.1, 0.6, 0.8, 1)
# A small summary should show everyone once, and a large one should also keep their proportions. These are
# shares of the pool, and the weights of proportion there.
_PROPORTION = (0.07, 0.13), (0, 3)
_HYSTERESIS = 1.04  # A photo that was on show keeps its place unless another is better by this factor.


class Weights(NamedTuple):
    quality: float = 1
    diversity: float = 1
    coverage: float = 1


EVEN = Weights()


class Measures(NamedTuple):
    """These are the paper's equations 1 to 3, with quality as a mean and coverage as a share."""

    quality: float
    diversity: float
    coverage: float


class Picks:
    """This holds a growing summary, with what each further photo would add to it."""

    def __init__(self, pool: Pool, start: Iterable[int] = (), once: bool = False) -> None:
        """With `once`, a concept is worth nothing after its first pick."""
        self.pool, self._once = pool, once
        self.chosen: list[int] = []
        self.nearest = np.full(pool.size, np.inf, np.float32)
        self.nearest_pick = np.zeros(pool.size, np.int32)  # This is each photo's nearest pick.
        self.gains, self.closest_pair = pool.gains.copy(), math.inf
        self.freshness = np.ones(pool.size, np.float32)
        self._times = np.zeros(len(pool.worth), int)
        for photo in start:
            self.add(photo)

    def add(self, photo: int) -> None:
        pool, distances = self.pool, self.pool.distances(photo)
        self.closest_pair, distances[photo] = min(self.closest_pair, float(self.nearest[photo])), -1
        self.nearest_pick[distances < self.nearest] = photo
        np.minimum(self.nearest, distances, out=self.nearest)
        self.chosen.append(photo)
        self.freshness[pool.moment == pool.moment[photo]] *= _SAME_MOMENT
        self.freshness *= np.interp(pool.content_distances(photo), *_SAME_SUBJECT)
        concepts = pool.concepts_of(photo)
        before, after = (self._worth(concepts, self._times[concepts] + more) for more in (0, 1))
        self._times[concepts] += 1
        for concept, loss in zip(concepts.tolist(), (before - after).tolist(), strict=True):
            self.gains[pool.kinds_with(concept)] -= loss

    def _worth(self, concepts: Ints, times: Ints) -> Floats:
        """Return what one more pick of each concept is worth, after it was picked this many times."""
        worth = self.pool.worth[concepts]
        if self._once:
            return np.where(times == 0, worth, 0)
        return np.asarray(worth * (1 / (1 + self.pool.fading[concepts] * times)))

    def shortfalls(self) -> Floats:
        """Return from -1 to 1 how far each photo's nuggets have fewer picks than their share.

        This is the Sainte-Laguë rule for giving out seats, which keeps proportions best.
        """
        at, nugget = self.pool.nuggets
        whole = np.bincount(nugget)
        picked = np.bincount(
            nugget[mask_of(np.array(self.chosen, int), self.pool.size)[at]], minlength=len(whole)
        )
        due = whole * (picked.sum() + 1) / whole.sum()
        short = ((due - picked - 0.5) / np.sqrt(due)).clip(-1, 1)
        return np.asarray(np.bincount(at, short[nugget]).clip(-1, 1))

    def measures(self) -> Measures:
        covered = self.pool.photos_with[self._times > 0].sum() / max(self.pool.photos_with.sum(), 1)
        return Measures(
            float(self.pool.traits.interest[self.chosen].mean()), min(self.closest_pair, 1), float(covered)
        )


def fill(
    picks: Picks,
    size: int,
    weights: Weights = EVEN,
    barred: Mask | None = None,
    shown: Sequence[int] = (),
    apart: float = 0,
) -> Picks:
    """Add the best photo again and again, until the summary has this size.

    Unlike in the paper, each term is scaled to 0-1, and diversity is the distance to the nearest pick.
    Photos in `shown` are slightly preferred, and those nearer than `apart` to a pick come last.
    """
    pool, favour = picks.pool, np.ones(picks.pool.size, np.float32)
    favour[list(shown)] = _HYSTERESIS
    allowed = np.ones(pool.size, bool) if barred is None else ~barred
    allowed[picks.chosen] = False
    sound = (pool.traits.technical_quality * allowed).astype(np.float32)
    quality = ((weights.quality + 0.01) * pool.traits.interest).astype(np.float32)
    for _ in range(min(size - len(picks.chosen), int(allowed.sum()))):
        nearest = np.minimum(picks.nearest, 2)
        far, gain = nearest * sound, picks.gains.astype(np.float32)[pool.kind] * sound
        score = (
            quality
            + far * (weights.diversity / max(float(far.max()), 1e-9))
            + gain * (weights.coverage / max(float(gain.max()), 1e-9))
        )
        score *= (nearest / REPEAT).clip(0.02, 1)
        if (proportion := weights.coverage * np.interp(len(picks.chosen) / pool.size, *_PROPORTION)) > 0:
            shortfalls = picks.shortfalls()
            score += proportion * sound * (shortfalls - shortfalls.min())
        score *= favour * picks.freshness
        if apart:
            score[nearest < apart] *= 1e-3
        photo = int(np.where(allowed, score, -1).argmax())
        picks.add(photo)
        allowed[photo], sound[photo] = False, 0
    return picks


def literal(pool: Pool, size: int) -> Picks:
    """Run the algorithm as the paper prints it, for comparison.

    It weighs terms of unlike units equally, and takes the diversity of the whole summary.
    """
    picks = Picks(pool, once=True)
    for _ in range(min(size, pool.size)):
        score = (
            pool.traits.interest
            + np.minimum(picks.nearest, min(picks.closest_pair, 2))
            + picks.gains[pool.kind]
        )
        score[picks.chosen] = -np.inf
        picks.add(int(score.argmax()))
    return picks


def alternatives(pool: Pool, size: int, pinned: Sequence[int], barred: Mask) -> dict[str, Picks]:
    """Return up to four different summaries: the best in each measure, and the most balanced.

    This is the constraint method. It maximizes coverage under a range of lower limits on interest and
    distance, and chooses from the Pareto front, which is the results that no other beats in every measure.
    """
    usual = fill(Picks(pool, pinned), size, EVEN, barred)
    interest, spread = pool.traits.interest, usual.measures().diversity
    ordered, found = np.sort(interest[~barred])[::-1], [usual]
    for spare, apart in product((1.3, 3, 10, math.inf), (0, 1.25 * spread)):
        floor = ordered[int(min(spare * size, len(ordered) - 1))]
        weights = Weights(quality=0, diversity=0.3 if apart else 0, coverage=1)
        found.append(fill(Picks(pool, pinned), size, weights, barred | (interest < floor), apart=apart))
    found.append(fill(Picks(pool, pinned), size, Weights(0, 1, 0), barred))
    table = np.array([picks.measures() for picks in found])
    front = [
        at
        for at, row in enumerate(table)
        if not ((table >= row).all(axis=1) & (table > row).any(axis=1)).any()
    ]
    scaled = (table[front] - table[front].min(axis=0)) / np.maximum(np.ptp(table[front], axis=0), 1e-9)
    winners = {
        name: front[int(merit.argmax())]
        for name, merit in zip(Weights._fields, scaled.T + scaled.sum(axis=1) / 1e3, strict=True)
    }
    winners["balance"] = front[int((scaled.min(axis=1) + scaled.sum(axis=1) / 10).argmax())]
    distinct = {frozenset(found[at].chosen): (name, found[at]) for name, at in reversed(winners.items())}
    return dict(reversed(distinct.values()))
