"""This module computes the network's input features for each pair of a photo and a person."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from photodesk.engine.names.ask import NEAREST, Ask
from photodesk.engine.names.estimators import count_between
from photodesk.engine.names.methods import ESTIMATORS, GLOBAL_WEIGHT
from photodesk.model.arrays import Floats

# The paper's exact radius and group PeopleRank cost a pass over the library for each photo.
# "spot" and "companions" stand in for them. The other estimators added nothing on held-out collections.
_SHARES = (
    "time-neighboring",
    "event",
    "location",
    "global",
    "companions",
    "fading-minute",
    "fading-hour",
    "fading-week",
    "half-hour",
    "day",
    "album",
    "spot",
    "season",
)
# The network also sees how much evidence each of these estimators has.
_TOTALS = ("companions", "time-neighboring", "event", "location", "fading-minute", "album", "global")
_VOTERS = ("event", "time-neighboring", "location", "spot", "companions")


def features(ask: Ask) -> Floats:
    """Return a table of photos by people by features."""
    shape = len(ask.rows), len(ask.people)
    columns = [*_of_people(ask), *_of_photos(ask)]
    table = np.empty((len(columns), *shape), np.float32)
    for at, column in enumerate(columns):
        table[at] = column
    return np.moveaxis(table, 0, -1)


def _of_people(ask: Ask) -> Iterator[Any]:
    index = ask.index
    for name in _SHARES:
        estimate = ask.answer(ESTIMATORS[name])
        yield np.sqrt(estimate.counts / (estimate.totals + 0.3))
    # This feature approximates the paper's Weighted method with the cheap estimators.
    votes = sum(ask.answer(ESTIMATORS[name]).scores for name in _VOTERS) + ask.table(*ask.at_event)
    yield np.log(votes + GLOBAL_WEIGHT * ask.answer(ESTIMATORS["global"]).scores + 0.1)
    counts = {name: ask.answer(ESTIMATORS[name]).counts for name in ("event", "global")}
    yield counts["event"] > 0
    yield np.log1p(counts["event"].clip(max=50)) / 3
    yield np.log((counts["global"] + 0.1) / (index.named_photos + 1)).clip(-7) / 3
    # Someone seen only at other events is often a guest who will not come again.
    yield np.log1p((counts["global"] - counts["event"]).clip(0, 100)) / 3
    # Someone who was rejected in a nearby photo of the event is less likely in this one.
    rejected = index.rejected_ranks.around(ask.people, ask.ranks[:, None], 2)
    close = ask.in_event(rejected)
    yield (close / np.sqrt(np.maximum(abs(rejected - ask.ranks[:, None, None]), 1))).sum(axis=2)


def _of_photos(ask: Ask) -> Iterator[Any]:
    index = ask.index
    for name in _TOTALS:
        yield np.log1p(ask.answer(ESTIMATORS[name]).totals.clip(max=200)) / 3
    known = np.bincount(ask.known[0], minlength=len(ask.rows))
    people_at_event = np.bincount(ask.at_event[0], minlength=len(ask.rows))
    # The number of people in nearby photos shows whether this one is likely to get more names.
    nearest = ask.nearest_named[:, 0]
    around = np.where(nearest >= 0, index.names_in_photo[index.photos.order[nearest]], 0).clip(max=8)
    usual = (around.sum(axis=1) + 1) / ((around > 0).sum(axis=1) + 1)
    before = around[:, NEAREST - 1]
    columns = [
        known > 0,
        np.log1p(people_at_event.clip(max=30)) / 2,
        np.log(usual),
        np.tanh(usual - known),
        np.tanh(before - known),
    ]
    # Photos that are marked done show whether names are complete here, and how many photos have nobody.
    for first, end in (
        (ask.ranks - 3, ask.ranks),
        (ask.ranks - 15, ask.ranks + 16),
        (np.zeros_like(ask.ranks), np.full_like(ask.ranks, len(index.done))),
    ):
        done, empty, named = (
            count_between(ranks, first, end)
            for ranks in (index.done_ranks, index.empty_ranks, index.named_ranks)
        )
        columns += [done / (named + empty + 1), (empty + 0.3) / (done + 1), named / (end - first)]
    yield from (column[:, None] for column in columns)
