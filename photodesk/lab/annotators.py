"""These are the simulated users of Naaman et al. 2005, section 5.

Each names photos one person at a time, and returns for every step the rank of the first right suggestion.
"""

from collections.abc import Mapping

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import Method, Ranking
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import DAY

MISS = 999  # A step gets this rank when no right name is suggested.
MOST_PHOTOS = 1200  # One casual run scores at most this many photos.
MOST_IN_ORDER = 250  # One industrious run scores at most this many.
Methods = Mapping[str, Method]
Ranks = dict[str, Ints]


def at_random(ask: Ask) -> Ranking:
    """Score everyone alike, which is the paper's Random baseline once ties are broken."""
    return Ranking(np.ones(ask.eligible.shape), lambda at, column, names: "")


def casual(collection: Collection, known: Mask, methods: Methods, random: np.random.Generator) -> Ranks:
    """Name photos in full, each as if only the `known` names had been given before it."""
    rows = random.permutation(np.flatnonzero((collection.truth & ~known).any(axis=1)))[:MOST_PHOTOS]
    return _name_in_full(collection, collection.index(known), np.sort(rows), known, methods, random)


def industrious(collection: Collection, methods: Methods, random: np.random.Generator) -> Ranks:
    """Start with no names and name every photo in order. An evenly spread sample is scored."""
    nothing, rows = np.zeros_like(collection.truth), np.flatnonzero(collection.truth.any(axis=1))
    index, parts, last = collection.index(nothing), [], 0
    for row in rows[:: len(rows) // MOST_IN_ORDER + 1].tolist():
        at, people = np.nonzero(collection.truth[last:row])
        index.replace(np.arange(last, row), at + last, people)
        parts.append(_name_in_full(collection, index, np.array([row]), nothing, methods, random))
        last = row
    return {name: np.concatenate([part[name] for part in parts]) for name in methods}


def whole_days(collection: Collection, share: float, random: np.random.Generator) -> Mask:
    """Return the known names when this share of the days is named in full, and the others not at all."""
    day = np.unique(np.nan_to_num(collection.photos.wall // DAY), return_inverse=True)[1]
    return np.asarray(
        collection.truth & (random.permutation(day.max() + 1) < share * (day.max() + 1))[day, None]
    )


def average_precision(scores: Floats, right: Mask, random: np.random.Generator) -> float:
    found = right[np.lexsort((random.random(len(scores)), -scores))]
    return float((np.cumsum(found) / np.arange(1, len(found) + 1))[found].mean())


def _name_in_full(
    collection: Collection,
    index: NameIndex,
    rows: Ints,
    known: Mask,
    methods: Methods,
    random: np.random.Generator,
) -> Ranks:
    """Reveal each photo's missing names in a random order, and rank the suggestions before each one."""
    missing = collection.truth[rows] & ~known[rows]
    turn = np.where(missing, random.random(missing.shape), 2).argsort(axis=1).argsort(axis=1)
    photo, step = np.nonzero(np.arange(missing.shape[1]) < missing.sum(axis=1, keepdims=True))
    revealed = missing[photo] & (turn[photo] < step[:, None])
    at, people = np.nonzero(revealed)
    ask, wanted = Ask(index, rows[photo], extra=(at, people)), missing[photo] & ~revealed
    ties = 1 + 1e-6 * random.random(wanted.shape)

    def rank(method: Method) -> Ints:
        scores = method(ask).scores * ask.eligible * ties
        first = (scores * wanted).max(axis=1, keepdims=True)
        return np.where(first[:, 0] > 0, (scores > first).sum(axis=1), MISS)

    return {name: rank(method) for name, method in methods.items()}
