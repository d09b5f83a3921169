"""This module fits the built-in network that combines the estimators of names.

Its examples come from situations: collections that are partly named, as they are when a user asks.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from photodesk.engine.names.ask import Ask
from photodesk.engine.names.collection import Collection
from photodesk.engine.names.features import features
from photodesk.engine.names.learned import Network, logistic
from photodesk.model.arrays import Floats, Ints, members

UNITS = 16  # The network has this many hidden units.
DECAY = 6e-4
STEPS = 10_000
IN_ORDER_EVERY = 4  # One situation in this many is named in order, and the others at random.
PHOTOS_A_SITUATION = 150
UNLIKELY_KEPT = 0.25  # This share is sampled of the people who are in neither the photo nor its event.
Examples = tuple[Floats, Floats, Floats]  # These are the features, the targets and the weights.


def examples(collection: Collection, situations: int, random: np.random.Generator) -> Iterator[Examples]:
    for number in range(situations):
        varied = _varied(collection, random)
        ask = _at_random(varied, random) if number % IN_ORDER_EVERY else in_order(varied, random)
        targets = varied.truth[ask.rows]
        sampled = np.where(random.random(targets.shape) < UNLIKELY_KEPT, 1 / UNLIKELY_KEPT, 0)
        weights = np.where(targets | ask.table(*ask.at_event), 1, sampled)
        used = ask.eligible & (weights > 0)
        yield features(ask)[used], targets[used].astype(np.float32), weights[used].astype(np.float32)


def fit(table: Floats, targets: Floats, weights: Floats, random: np.random.Generator) -> Network:
    """Minimize the log loss by Adam, with weight decay on all but the intercept."""
    mean, size, batch = table.mean(axis=0), table.shape[1], 512
    shapes = (size, UNITS), (UNITS,), (UNITS,), (size,), ()
    values = [random.normal(0, 0.15, shape).astype(np.float32) for shape in shapes]
    moments = [np.zeros((2, *shape), np.float32) for shape in shapes]
    for step in range(1, STEPS + 1):
        some = random.integers(len(table), size=batch)
        x, network = table[some] - mean, Network(*values)
        hidden = np.maximum(x @ network.hidden + network.bias, 0)
        error = (logistic(network.log_odds(x)) - targets[some]) * weights[some] / batch
        back = np.where(hidden > 0, np.outer(error, network.out), 0)
        gradients = x.T @ back, back.sum(axis=0), error @ hidden, error @ x, error.sum()
        rate = 0.01 * (1 - step / STEPS) * min(step / 200, 1)
        for value, moment, gradient in zip(values, moments, gradients, strict=True):
            if value.size > 1:
                gradient = gradient + DECAY * value
            moment[0], moment[1] = 0.9 * moment[0] + 0.1 * gradient, 0.999 * moment[1] + 0.001 * gradient**2
            value -= rate * moment[0] / (np.sqrt(moment[1]) + 1e-8)
    network = Network(*values)
    return network._replace(
        bias=network.bias - mean @ network.hidden, intercept=network.intercept - mean @ network.straight
    )


def _varied(collection: Collection, random: np.random.Generator) -> Collection:
    """Vary a collection at random, so that the network cannot tell which data set it came from.

    It may get photos of nobody, and may lose its folders or its positions.
    """
    collection = _backwards(collection) if random.random() < 0.5 else collection
    size, photos = len(collection.photos), collection.photos
    truth = collection.truth[:, : random.choice([8, 20, 20, 60])]
    if truth.any(axis=1).mean() > 0.6 and random.random() < 0.3:
        truth = (
            truth
            & (random.random(size) < random.uniform(0.4, 0.9))[
                np.cumsum(random.random(size) < 0.4) % size, None
            ]
        )
    if random.random() < 0.3:
        collection = replace(
            collection, photos=replace(photos, lat=photos.lat * np.nan), place=np.full(size, -1)
        )
    album = collection.album if random.random() < 0.4 else np.zeros(size, int)
    return replace(collection, truth=truth, album=album, camera=np.full(size, random.integers(-1, 1)))


def _backwards(collection: Collection) -> Collection:
    """Reverse time. Who is near whom does not depend on its direction, so this doubles the data."""
    rows = np.arange(len(collection.photos))[::-1]
    photos = collection.photos.only(rows)
    mirror = np.nanmin(photos.wall) + np.nanmax(photos.wall)
    photos = replace(photos, wall=mirror - photos.wall, instant=mirror - photos.instant)
    groups = {name: getattr(collection, name)[rows] for name in ("place", "album", "camera", "truth")}
    return Collection(collection.name, photos, _renumbered(collection.event[rows]), **groups)


def _at_random(collection: Collection, random: np.random.Generator) -> Ask:
    """Ask about a library with scattered names, as other programs and casual naming leave them."""
    known = collection.revealed(random.choice([0.02, 0.05, 0.1, 0.2, 0.2, 0.3, 0.5]), random)
    index = collection.index(known)
    if random.random() < 0.3:
        everyone = Ask(index, np.arange(len(known)))
        wrong = everyone.table(*everyone.at_event) & ~collection.truth & (random.random(known.shape) < 0.05)
        index.reject(everyone.rows, *np.nonzero(wrong))
    return Ask(index, np.sort(random.permutation(len(known))[:PHOTOS_A_SITUATION]))


def in_order(collection: Collection, random: np.random.Generator) -> Ask:
    """Ask about a photo in each event that is named in full up to there. The photo may be half named."""
    events = members(collection.event)
    asked = np.array([random.choice(rows) for rows in events])
    asked = np.sort(
        random.choice(asked, min(len(asked), PHOTOS_A_SITUATION), p=_shares(events), replace=False)
    )
    other_events_named = random.random() < 0.5
    frontier = np.full(len(events) + 1, len(collection.event) if other_events_named else 0)
    frontier[collection.event[asked]] = asked
    finished = np.arange(len(collection.event)) < frontier[collection.event]
    index = collection.index(collection.truth & finished[:, None])
    index.mark_done(np.flatnonzero(finished), np.array(random.random() < 0.8))
    rows = np.concatenate(
        [asked, asked, asked[random.random(len(asked)) < 0.5] + random.geometric(0.15)]
    ).clip(max=len(finished) - 1)
    picked = collection.truth[rows] & (random.random(collection.truth[rows].shape) < 0.7)
    picked[: len(asked)] = picked[2 * len(asked) :] = False
    keep = ~finished[rows]
    at, people = np.nonzero(picked[keep])
    return Ask(index, rows[keep], extra=(at, people))


def _shares(events: list[Ints]) -> Floats:
    sizes = np.array(list(map(len, events)), float)
    return np.asarray(sizes / sizes.sum())


def _renumbered(groups: Ints) -> Ints:
    """Number groups from 0 by their first row. -1 stays."""
    inside = np.flatnonzero(groups >= 0)
    _, first, group = np.unique(groups[inside], return_index=True, return_inverse=True)
    numbers = np.full(len(groups), -1)
    numbers[inside] = first.argsort().argsort()[group]
    return numbers
