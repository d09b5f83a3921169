"""The virtual users of Naaman et al. 2005, section 5. Each gives each step's rank of the first right name."""

from collections.abc import Mapping

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.methods import Method, Ranking
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.capture import DAY

MISS = 999
MOST_PHOTOS = 1200  # scored in one run
MOST_IN_ORDER = 250
Methods = Mapping[str, Method]
Ranks = dict[str, Ints]


def at_random(ask: Ask) -> Ranking:
    """The paper's Random: everyone known, in no order."""
    return Ranking(np.ones(ask.open.shape), lambda at, column, names: "")


def casual(collection: Collection, known: Mask, methods: Methods, random: np.random.Generator) -> Ranks:
    """Names one photo at a time in full, each from the same start."""
    rows = random.permutation(np.flatnonzero((collection.truth & ~known).any(axis=1)))[:MOST_PHOTOS]
    return _name_in_full(collection, collection.index(known), np.sort(rows), known, methods, random)


def industrious(collection: Collection, methods: Methods, random: np.random.Generator) -> Ranks:
    """Starts with no names and names every photo in order. Evenly spread photos are scored."""
    nothing, rows = np.zeros_like(collection.truth), np.flatnonzero(collection.truth.any(axis=1))
    index, parts, last = collection.index(nothing), [], 0
    for row in rows[:: len(rows) // MOST_IN_ORDER + 1].tolist():
        at, people = np.nonzero(collection.truth[last:row])
        index.replace(np.arange(last, row), at + last, people)
        parts.append(_name_in_full(collection, index, np.array([row]), nothing, methods, random))
        last = row
    return {name: np.concatenate([part[name] for part in parts]) for name in methods}


def whole_days(collection: Collection, share: float, random: np.random.Generator) -> Mask:
    """A start in which some days are named in full and the others not at all."""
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
    missing = collection.truth[rows] & ~known[rows]
    turn = np.where(missing, random.random(missing.shape), 2).argsort(axis=1).argsort(axis=1)
    photo, step = np.nonzero(np.arange(missing.shape[1]) < missing.sum(axis=1, keepdims=True))
    revealed = missing[photo] & (turn[photo] < step[:, None])
    at, people = np.nonzero(revealed)
    ask, wanted = Ask(index, rows[photo], extra=(at, people)), missing[photo] & ~revealed
    ties = 1 + 1e-6 * random.random(wanted.shape)

    def rank(method: Method) -> Ints:
        scores = method(ask).scores * ask.open * ties
        first = (scores * wanted).max(axis=1, keepdims=True)
        return np.where(first[:, 0] > 0, (scores > first).sum(axis=1), MISS)

    return {name: rank(method) for name, method in methods.items()}
