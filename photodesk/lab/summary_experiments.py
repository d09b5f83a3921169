"""These are the measures and baselines of Sinha 2011, sections 6 and 7."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.summary.choosing import Picks, fill, literal
from photodesk.engine.summary.clustering import centres_of
from photodesk.engine.summary.pool import Pool, Traits, nuggets
from photodesk.lab.figure import Figure
from photodesk.model.arrays import Floats, Ints, segment_sum, segment_sum_rows, unit

SHARES = tuple(n * 0.03 for n in range(1, 11))
RANDOM_RUNS = 10
MEASURES = {
    "divergence": (
        "Jensen-Shannon divergence (lower is better)",
        "Theirs is lowest, and K-means is little better than random.",
    ),
    "local-gain": ("Local nugget gain", "Theirs is highest, and grows with the size."),
    "global-gain": (
        "Global nugget gain, by our own prior",
        "Theirs is highest, with a prior from Flickr that is not published.",
    ),
}


def information(traits: Traits, prior: Floats) -> Callable[[Sequence[int]], list[float]]:
    """Return a function that gives a summary's three MEASURES, over people, place and event.

    `prior` has a weight for each photo.
    """
    at, nugget = nuggets(traits)
    counts = np.bincount(nugget)
    whole, known = counts / counts.sum(), segment_sum(nugget, prior[at]) / counts

    def measure(chosen: Sequence[int]) -> list[float]:
        part = np.bincount(nugget[np.isin(at, chosen)], minlength=len(whole))
        shares = part / part.sum()
        divergence = (
            sum(d[d > 0] @ np.log2(2 * d[d > 0] / (whole + shares)[d > 0]) for d in (whole, shares)) / 2
        )
        return [float(divergence), float(whole[part > 0].sum()), float(known[part > 0].sum() / known.sum())]

    return measure


def k_means(traits: Traits, size: int, random: np.random.Generator) -> list[int]:
    """Cluster the photos, and pick the one nearest to each centre.

    Each concept becomes a random direction, so that vectors and concepts can be clustered together.
    """

    def directions(values: Ints) -> Floats:
        distinct, which = np.unique(values, return_inverse=True)
        return np.asarray(unit(random.normal(size=(len(distinct), 16)))[which] / 3)

    people = segment_sum_rows(traits.people[0], directions(traits.people[1]), len(traits.event))
    points = np.hstack(
        [traits.vector, people, *map(directions, (traits.place, traits.occasion, traits.scene, traits.event))]
    ).astype(np.float32)

    lengths, chosen = (points**2).sum(axis=1), []
    for centre in centres_of(points, size, random):
        chosen.append(int((lengths - 2 * points @ centre).argmin()))
        lengths[chosen[-1]] = np.inf
    return chosen


def contenders(traits: Traits, sizes: Sequence[int]) -> dict[str, list[list[list[int]]]]:
    """Return, for each method and each size, one summary or several whose measures are to be averaged."""
    random, count = np.random.default_rng(0), len(traits.event)
    ours, papers = (
        fill(Picks(Pool(traits)), max(sizes)).chosen,
        literal(Pool(traits, joint=False), max(sizes)).chosen,
    )
    return {
        "photodesk": [[ours[:size]] for size in sizes],
        "the paper's literal form": [[papers[:size]] for size in sizes],
        "K-means": [[k_means(traits, size, random)] for size in sizes],
        "evenly spaced": [[((np.arange(size) + 0.5) * count / size).astype(int).tolist()] for size in sizes],
        "random": [[random.permutation(count)[:size].tolist() for _ in range(RANDOM_RUNS)] for size in sizes],
    }


def curves(collections: Iterable[tuple[Traits, Floats]], source: str) -> list[Figure]:
    results: dict[str, list[Any]] = defaultdict(list)
    for traits, prior in collections:
        measure, sizes = information(traits, prior), [max(round(share * len(prior)), 1) for share in SHARES]
        for name, by_size in contenders(traits, sizes).items():
            results[name].append([np.mean(list(map(measure, runs)), axis=0) for runs in by_size])
    columns = [f"{share:.0%}" for share in SHARES]
    return [
        Figure(
            key,
            title,
            source,
            columns,
            {name: np.mean(r, axis=0)[:, at].tolist() for name, r in results.items()},
            paper,
            True,
        )
        for at, (key, (title, paper)) in enumerate(MEASURES.items())
    ]


def overlaps(traits: Traits, choices: list[set[int]]) -> dict[str, float]:
    """Return how many photos each method shares, on average, with a person's choice of the same size."""
    size = round(np.mean(list(map(len, choices))))
    found = {
        name: float(np.mean([len(each & set(run)) for run in runs for each in choices]))
        for name, [runs] in contenders(traits, [size]).items()
    }
    found["random"] = size * size / len(traits.event)
    return found | {
        "another person": float(np.mean([len(a & b) for a, b in combinations(choices, 2)] or [0]))
    }


def wedding(seed: int = 0) -> tuple[Traits, Ints]:
    """Simulate the photos of five guests, and return them with the number that each guest shot."""
    random, shots = np.random.default_rng(seed), np.array([600, 200, 110, 60, 30])
    owner, count = random.permutation(np.repeat(np.arange(5), shots)), int(shots.sum())
    time = np.sort(random.random(count))
    at = np.repeat(np.arange(count), random.integers(4, size=count))
    # Each appearance is one of the couple, or else someone from the circle of the photo's owner.
    is_couple = random.random(len(at)) < 0.4
    couple = random.integers(2, size=len(at))
    circle = 2 + owner[at] * 4 + random.integers(6, size=len(at))
    people = unpack(np.unique(pack(at, np.where(is_couple, couple, circle))))
    vector = np.column_stack([time, random.normal(0, 0.12, (count, 12))])
    scene = np.digitize(time, (0.5, 0.8))
    return Traits(
        interest=random.uniform(0.4, 0.8, count),
        technical_quality=np.ones(count),
        vector=vector,
        place=np.full(count, -1),
        occasion=np.full(count, -1),
        scene=scene,
        event=np.zeros(count, int),
        day=np.zeros(count, int),
        owner=owner,
        people=people,
        friends=frozenset({(0, 1), (1, 0)}),
    ), shots


def owners_shares(size: int = 40) -> Figure:
    traits, shots = wedding()
    found = {
        name: np.mean([np.bincount(traits.owner[run], minlength=5) / size for run in runs], axis=0).tolist()
        for name, [runs] in contenders(traits, [size]).items()
    }
    return Figure(
        "owners",
        f"Each guest's share of {size} picks",
        "a simulated wedding",
        [f"shot {n}" for n in shots],
        found,
        lines=True,
    )
