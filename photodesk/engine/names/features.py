"""What the learned combination sees of one person in one photo."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from photodesk.engine.names.ask import NEAREST, Ask
from photodesk.engine.names.estimators import rows_between, share_in_rows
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
    """Photos by people by features."""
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
    # The paper's Weighted, as nearly as the cheap estimators give it.
    votes = sum(ask.answer(ESTIMATORS[name]).scores for name in ("location", "spot", "companions"))
    yield np.log(shares[0] + shares[1] + votes + ask.table(*ask.cast) + shares[3] / 4 + 0.1)
    counts = {name: ask.answer(ESTIMATORS[name]).counts for name in ("event", "global", "location")}
    yield counts["event"] > 0
    yield np.log1p(counts["event"].clip(max=50)) / 3
    yield np.log((counts["global"] + 0.1) / (index.named_photos + 1)).clip(-7) / 3
    # Someone seen only at other events is often a guest who will not come again.
    yield np.log1p((counts["global"] - counts["event"]).clip(0, 100)) / 3
    # Whoever was beside the people in this photo a moment ago is likely beside them still.
    nearest = ask.their_nearest
    for rows in (nearest[..., NEAREST - 1], nearest[..., NEAREST]):
        close = (rows >= 0) & (index.event[rows] == ask.events[:, None])
        yield close / np.sqrt(np.maximum(abs(rows - ask.rows[:, None]), 1))
        yield close * _overlap(ask, rows)
    rejected = index.rejections.around(ask.people, ask.rows[:, None], 2)
    close = (rejected >= 0) & (index.event[rejected] == ask.events[:, None, None])
    yield (close / np.sqrt(np.maximum(abs(rejected - ask.rows[:, None, None]), 1))).sum(axis=2)


def _share_of_run(ask: Ask, reach: int) -> Floats:
    """Of the named photos among this many before and after, within the event."""
    first, end = ask.index.event_bounds
    first, end = (
        np.maximum(ask.rows - reach, first[ask.events]),
        np.minimum(ask.rows + reach + 1, end[ask.events]),
    )
    run = share_in_rows(ask, first, np.maximum(first, end))
    return np.asarray(run.counts / (run.totals + 0.5))


def _overlap(ask: Ask, rows: Ints) -> Floats:
    """The share of each photo's known people who are also in these other photos."""
    at, people = ask.known
    found = np.zeros(rows.shape, np.float32)
    np.add.at(found, at, ask.index.by_photo.tally.counts(rows[at], people[:, None]))
    return np.asarray(found / np.maximum(np.bincount(at, minlength=len(rows)), 1)[:, None])


def _of_photos(ask: Ask) -> Iterator[Any]:
    index = ask.index
    for name in _WITH_TOTALS:
        yield np.log1p(ask.answer(ESTIMATORS[name]).totals.clip(max=200)) / 3
    known = np.bincount(ask.known[0], minlength=len(ask.rows))
    cast = np.bincount(ask.cast[0], minlength=len(ask.rows))
    # How many people the photos around hold, and so whether more are to come in this one.
    around = np.where(ask.nearest_named[:, 0] >= 0, index.names_in_photo[ask.nearest_named[:, 0]], 0).clip(
        max=8
    )
    usual = (around.sum(axis=1) + 1) / ((around > 0).sum(axis=1) + 1)
    before = around[:, NEAREST - 1]
    columns = [
        known > 0,
        np.log1p(cast.clip(max=30)) / 2,
        np.log(usual),
        np.tanh(usual - known),
        np.tanh(before - known),
    ]
    # Photos marked done say whether names are complete here, and how much is scenery.
    for first, end in (
        (ask.rows - 3, ask.rows),
        (ask.rows - 15, ask.rows + 16),
        (ask.rows * 0, ask.rows * 0 + len(index.done)),
    ):
        done, empty, named = (
            rows_between(rows, first, end) for rows in (index.done_rows, index.empty_rows, index.named_rows)
        )
        columns += [done / (named + empty + 1), (empty + 0.3) / (done + 1), named / (end - first)]
    yield from (column[:, None] for column in columns)
