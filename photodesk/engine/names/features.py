"""This module computes the network's input features for each pair of a photo and a person."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from photodesk.engine.names.ask import NEAREST, Ask
from photodesk.engine.names.estimators import count_between, share_in_ranks
from photodesk.engine.names.methods import ESTIMATORS
from photodesk.model.arrays import Floats, Ints

# The paper's exact radius and group PeopleRank cost a pass over the library for each photo.
# "spot" and "companions" stand in for them.
USED = [name for name in ESTIMATORS if name not in ("neighboring", "peoplerank-photo", "peoplerank-event")]
_WITH_TOTALS = (
    "companions",
    "time-neighboring",
    "event",
    "location",
    "previous",
    "next",
    "fading-photos",
    "fading-run",
    "fading-minute",
    "album",
    "anniversary",
    "global",
)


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
    for name in USED:
        estimate = ask.answer(ESTIMATORS[name])
        yield np.sqrt(estimate.counts / (estimate.totals + 0.3))
    shares = [
        ask.answer(ESTIMATORS[name]).scores for name in ("event", "time-neighboring", "half-hour", "global")
    ]
    yield from shares
    for reach in (8, 40):
        yield np.sqrt(_share_of_run(ask, reach))
    # This feature approximates the paper's Weighted method with the cheap estimators.
    votes = sum(ask.answer(ESTIMATORS[name]).scores for name in ("location", "spot", "companions"))
    yield np.log(shares[0] + shares[1] + votes + ask.table(*ask.at_event) + shares[3] / 4 + 0.1)
    counts = {name: ask.answer(ESTIMATORS[name]).counts for name in ("event", "global", "location")}
    yield counts["event"] > 0
    yield np.log1p(counts["event"].clip(max=50)) / 3
    yield np.log((counts["global"] + 0.1) / (index.named_photos + 1)).clip(-7) / 3
    # Someone seen only at other events is often a guest who will not come again.
    yield np.log1p((counts["global"] - counts["event"]).clip(0, 100)) / 3
    # Whoever was beside the people in this photo a moment ago is likely beside them still.
    nearest = ask.nearest_of_person
    for ranks in (nearest[..., NEAREST - 1], nearest[..., NEAREST]):
        close = ask.in_event(ranks)
        yield close / np.sqrt(np.maximum(abs(ranks - ask.ranks[:, None]), 1))
        yield np.where(close, _overlap(ask, index.photos.order[ranks]), 0)
    rejected = index.rejected_ranks.around(ask.people, ask.ranks[:, None], 2)
    close = ask.in_event(rejected)
    yield (close / np.sqrt(np.maximum(abs(rejected - ask.ranks[:, None, None]), 1))).sum(axis=2)


def _share_of_run(ask: Ask, reach: int) -> Floats:
    """Return each person's share of the named photos among this many before and after, within the event."""
    run = share_in_ranks(ask, *ask.run(reach), timed=ask.timed)
    return np.asarray(run.counts / (run.totals + 0.5))


def _overlap(ask: Ask, rows: Ints) -> Floats:
    """Return the share of each photo's known people who are also in these other photos."""
    at, people = ask.known
    found = np.zeros(rows.shape, np.float32)
    np.add.at(found, at, ask.index.by_photo.people.counts(rows[at], people[:, None]))
    return np.asarray(found / np.maximum(np.bincount(at, minlength=len(rows)), 1)[:, None])


def _of_photos(ask: Ask) -> Iterator[Any]:
    index = ask.index
    for name in _WITH_TOTALS:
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
