"""Fit resources/names.json: python packaging/train_names.py ALBUMS.csv

It first prints how each collection fares under a network that has not seen it.
"""

import json
import sys
from itertools import chain
from pathlib import Path

import numpy as np

from photodesk.demo.family import simulate_family
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.learned import SURE, Learned, Network
from photodesk.engine.names.methods import WEIGHTED
from photodesk.lab import training
from photodesk.lab.collections import of_family
from photodesk.lab.names import from_table, usable
from photodesk.lab.training import Examples
from photodesk.media.towns import load_towns

SITUATIONS, FAMILIES = 280, 3
TARGET = Path(__file__).resolve().parent.parent / "resources" / "names.json"


def fitted(parts: list[Examples]) -> Network:
    table, labels, weights = (np.concatenate(column) for column in zip(*parts, strict=True))
    return training.fit(table, labels, weights, np.random.default_rng(0))


def measure(collection: Collection, network: Network) -> list[float]:
    """Return six figures for a network on one collection.

    The first two are how often its first suggestion is right, and how often Weighted's is. Then come the
    numbers of sure names and of right ones among them, first for casual naming and then for naming in order.
    """
    some, totals = collection.with_people(20), np.zeros(6)
    for random in map(np.random.default_rng, range(1000, 1010)):
        known = some.revealed(0.2, random)
        ask, missing = Ask(some.index(known), np.arange(len(known))), some.truth & ~known
        ours, theirs = Learned(network)(ask).scores, WEIGHTED(ask).scores * ask.eligible
        hits = [
            missing[ask.rows, scores.argmax(axis=1)][missing.any(axis=1)].mean() / 10
            for scores in (ours, theirs)
        ]
        asks = (training.in_order(some, random) for _ in range(10))
        ticks = np.concatenate(
            [some.truth[each.rows][Learned(network)(each).scores >= SURE] for each in asks]
        )
        totals += *hits, (ours >= SURE).sum(), missing[ours >= SURE].sum(), len(ticks), ticks.sum()
    return list(totals)


def main(table: Path) -> None:
    random, albums = np.random.default_rng(0), usable(from_table(table))
    families = (of_family("", simulate_family(seed), load_towns) for seed in range(1, FAMILIES + 1))
    simulated = [part for family in families for part in training.examples(family, SITUATIONS // 7, random)]
    real = [list(training.examples(collection, SITUATIONS, random)) for collection in albums]
    results = np.array(
        [
            measure(collection, fitted(list(chain(simulated, *real[:at], *real[at + 1 :]))))
            for at, collection in enumerate(albums)
        ]
    )
    leads = results[:, 0] - results[:, 1]
    error = leads.std(ddof=1) / np.sqrt(len(leads))
    ours, theirs, sure, right, ticks, right_ticks = np.sum(results, axis=0)
    print(
        f"Left out: 1-hit {ours / len(albums):.4f}, Weighted {theirs / len(albums):.4f},"
        f" a lead of {leads.mean():.4f} with a standard error of {error:.4f};"
        f" {right / sure:.1%} of {sure:,.0f} sure names right, and"
        f" {right_ticks / ticks:.1%} of {ticks:,.0f} in order"
    )
    network = fitted(list(chain(simulated, *real)))
    TARGET.write_text(
        json.dumps({name: np.asarray(v, float).round(4).tolist() for name, v in network._asdict().items()})
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
