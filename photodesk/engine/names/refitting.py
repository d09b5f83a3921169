"""This module adapts the built-in network to one library, by hiding some names and finding them again."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.features import features
from photodesk.engine.names.learned import Network, logistic
from photodesk.engine.names.methods import WEIGHTED
from photodesk.model.arrays import Floats, Ints

FOLDS = 8
MOST_CASES = 3000
CANDIDATES = 12
RIDGE = 20.0
CLEAR_LEAD = 2  # One method is clearly better when it leads by this many standard errors.


class Refit(NamedTuple):
    """A refit holds the correction, the order to use, and each method's top-1 accuracy on hidden names."""

    correction: list[float]
    in_weighteds_order: bool
    first: dict[str, float]


class _Cases(NamedTuple):
    """Each hidden name is one case. Its candidates are that person and then the likeliest others."""

    table: Floats
    odds: Floats  # They are minus infinity where there is no candidate.
    weighted_rank: Ints
    event: Ints


def refit(library: Collection, network: Network, seed: int = 0) -> Refit:
    """Fit a correction, and keep it only if it is clearly better in cross-validation by event.

    A library's names are incomplete, so it can teach the order of the candidates but not their probabilities.
    """
    cases = _cases(library, network, np.random.default_rng(seed))
    fold = cases.event % 4
    held_out = cases.odds.copy()
    for part in range(4):
        held_out[fold == part] += cases.table[fold == part] @ _fit(
            cases.table[fold != part], cases.odds[fold != part]
        )
    ranks = {"weighted": cases.weighted_rank, "built-in": _rank(cases.odds), "refitted": _rank(held_out)}
    first = {name: float(np.mean(rank == 0)) for name, rank in ranks.items()}
    reciprocal = {name: 1 / (1 + rank) for name, rank in ranks.items()}
    if (
        _clearly_better(reciprocal["refitted"], reciprocal["built-in"])
        and reciprocal["refitted"].mean() > reciprocal["weighted"].mean()
    ):
        return Refit(_with_intercept(cases, _fit(cases.table, cases.odds)), False, first)
    return Refit([], _clearly_better(reciprocal["weighted"], reciprocal["built-in"]), first)


def _clearly_better(one: Floats, other: Floats) -> bool:
    return bool((one - other).mean() > CLEAR_LEAD * (one - other).std() / np.sqrt(len(one)))


def _cases(library: Collection, network: Network, random: np.random.Generator) -> _Cases:
    rows, people = np.nonzero(library.truth)
    fold = random.permutation(len(rows)) % FOLDS
    parts = []
    for number in range(FOLDS):
        known = library.truth.copy()
        hidden = np.flatnonzero(fold == number)
        known[rows[hidden], people[hidden]] = False
        hidden = np.sort(random.permutation(hidden)[: MOST_CASES // FOLDS])
        ask = Ask(library.index(known), rows[hidden])
        each = np.arange(len(hidden))
        table, weighted = features(ask), WEIGHTED(ask).scores
        rivals = ask.eligible & ~library.truth[ask.rows]
        odds = network.log_odds(table)
        others = np.argsort(np.where(rivals, -odds, np.inf))[:, : CANDIDATES - 1]
        chosen = each[:, None], np.column_stack([people[hidden], others])
        usable = rivals[chosen] | (np.arange(chosen[1].shape[1]) == 0)
        rank = (rivals & (weighted >= weighted[each, people[hidden], None])).sum(axis=1)
        seen = ask.eligible[each, people[hidden]]
        parts.append(
            [a[seen] for a in (table[chosen], np.where(usable, odds[chosen], -np.inf), rank, ask.events)]
        )
    return _Cases(*(np.concatenate(arrays) for arrays in zip(*parts, strict=True)))


def _rank(odds: Floats) -> Ints:
    return np.asarray((odds[:, 1:] >= odds[:, :1]).sum(axis=1))


def _fit(table: Floats, odds: Floats) -> Floats:
    """Fit a conditional logit by Newton's method, with a ridge penalty that favours no correction."""
    change = np.zeros(table.shape[2])
    for _ in range(6):
        scores = odds + table @ change
        shares = np.exp(scores - scores.max(axis=1, keepdims=True, initial=-1e9))
        shares /= shares.sum(axis=1, keepdims=True)
        centred = table - np.einsum("ck,ckf->cf", shares, table)[:, None]
        spread = (centred * np.sqrt(shares)[..., None]).reshape(-1, len(change))
        change += np.linalg.solve(
            spread.T @ spread + RIDGE * np.eye(len(change)), centred[:, 0].sum(axis=0) - RIDGE * change
        )
    return change


def _with_intercept(cases: _Cases, change: Floats) -> list[float]:
    """Return the correction with an intercept that leaves the best guesses' mean probability unchanged."""
    before = logistic(cases.odds.max(axis=1)).mean()
    after = (cases.odds + cases.table @ change).max(axis=1)
    shifts = np.linspace(-6, 6, 601)
    intercept = shifts[abs(logistic(after[:, None] + shifts).mean(axis=0) - before).argmin()]
    return [*change.round(4).tolist(), float(intercept)]
