"""This module defines the estimators' input, an `Ask`, and their output, an `Estimate`."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from photodesk.engine.names.index import NameIndex, person_keys
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, taken_or_none

Names = Mapping[int, str]
# This function words the reason for a row and a column whose count is above zero. It is handed the Ask
# because an Ask keeps its estimates, and a reference cycle would keep their large tables in memory.
Explain = Callable[["Ask", int, int, Names], str]
NEAREST = 4
# File order stands in for time at this pace, so that the estimators and the network work on scans too.
SECONDS_A_SCAN = 60
_SIDES: tuple[Literal["left", "right"], ...] = ("left", "right")


class Estimate(NamedTuple):
    """An estimate's tables have a row for each photo and a column for each person."""

    counts: Floats | Ints
    totals: Floats | Ints  # This has one column, which is 0 where the estimator has no evidence.
    explain: Explain

    @property
    def scores(self) -> Floats:
        return np.asarray(self.counts / np.where(self.totals > 0, self.totals, 1))


class Ask:
    """An Ask is a question to the estimators: how likely is each of these people in each of these photos?"""

    def __init__(
        self, index: NameIndex, rows: Ints, people: Ints | None = None, extra: tuple[Ints, Ints] | None = None
    ) -> None:
        """`extra` holds hypothetical names, as positions in `rows` and people.

        Each of them counts only for its own photo.
        """
        self.index, self.rows = index, rows
        self.people = np.arange(index.person_count) if people is None else people
        self._extra = extra or (rows[:0], rows[:0])
        self._answers: dict[Callable[[Ask], Estimate], Estimate] = {}

    def about(self, columns: Ints) -> "Ask":
        return Ask(self.index, self.rows, self.people[columns], self._extra)

    def answer(self, estimator: Callable[["Ask"], Estimate]) -> Estimate:
        if estimator not in self._answers:
            self._answers[estimator] = estimator(self)
        return self._answers[estimator]

    @cached_property
    def known(self) -> tuple[Ints, Ints]:
        """These pairs say who is named in each photo, as positions in `rows` and people."""
        return self._with_extra(*self.index.by_photo.people.listed(self.rows))

    @cached_property
    def at_event(self) -> tuple[Ints, Ints]:
        """These pairs say who is named in each photo's event, in the same form as `known`."""
        at, people = self._with_extra(*self.index.by_event.people.listed(self.events))
        return at[self.events[at] >= 0], people[self.events[at] >= 0]

    @cached_property
    def ranks(self) -> Ints:
        """A rank is a photo's position in the order of time."""
        return self.index.photos.rank[self.rows]

    @cached_property
    def timed(self) -> Mask:
        """This column marks the photos with a time of day. Only photos of one kind are neighbours."""
        return self.index.photos.timed[self.rows, None]

    @cached_property
    def events(self) -> Ints:
        return self.index.event[self.rows]

    @cached_property
    def named_just_now(self) -> Ints:
        """This is 1 for a photo that only `extra` names, which therefore joins every denominator."""
        fresh = np.isin(np.arange(len(self.rows)), self._extra[0]) & (
            self.index.names_in_photo[self.rows] == 0
        )
        return np.asarray(fresh.astype(int))

    @cached_property
    def eligible(self) -> Mask:
        """This table marks who could still be named: those who are not named yet, not rejected, and born."""
        index = self.index
        unborn = index.unborn(self.people, self.rows[:, None])
        rejected = index.rejections.counts(self.people, self.rows[:, None]) > 0
        return np.asarray(
            ~self.table(*self.known) & ~unborn & ~rejected & (index.photos_of_person[self.people] > 0)
        )

    @cached_property
    def nearest_of_person(self) -> Ints:
        """These are the ranks of each person's nearest photos before and after each photo, or -1."""
        return self.index.by_person.around(person_keys(self.people, self.timed), self.ranks[:, None], NEAREST)

    @cached_property
    def nearest_named(self) -> Ints:
        """These are the ranks of the nearest photos with any name, before and after each photo, or -1."""
        timed, untimed = self._nearest(self.index.timed_ranks), self._nearest(self.index.untimed_ranks)
        return np.where(self.timed, timed, untimed)[:, None, :]

    def _nearest(self, ranks: Ints) -> Ints:
        before, after = (np.searchsorted(ranks, self.ranks, side)[:, None] for side in _SIDES)
        at = np.hstack([before + np.arange(-NEAREST, 0), after + np.arange(NEAREST)])
        return taken_or_none(ranks, at)

    def in_event(self, ranks: Ints) -> Mask:
        """Return which ranks lie in the event of their photo. Each photo has a row, and -1 is none."""
        events = np.expand_dims(self.events, tuple(range(1, ranks.ndim)))
        return np.asarray((ranks >= 0) & (events >= 0) & (self.index.event_by_rank[ranks] == events))

    def table(self, at: Ints, people: Ints) -> Mask:
        column = np.full(max(self.index.person_count, people.max(initial=0) + 1), -1)
        column[self.people] = np.arange(len(self.people))
        found = np.zeros((len(self.rows), len(self.people) + 1), bool)
        found[at, column[people]] = True
        return found[:, :-1]

    def window(self, seconds: float) -> tuple[Ints, Ints]:
        """Return the range of ranks less than this far from each photo.

        Without a time of day, the photos of its event count as SECONDS_A_SCAN apart.
        """
        photos = self.index.photos
        now = photos.instant[self.rows]
        first, end = (
            np.searchsorted(photos.instant_by_rank, now - seconds, "right"),
            np.searchsorted(photos.instant_by_rank, now + seconds),
        )
        run_first, run_end = self.run(math.ceil(seconds / SECONDS_A_SCAN) - 1)
        return np.where(self.timed[:, 0], first, run_first), np.where(self.timed[:, 0], end, run_end)

    def run(self, reach: int) -> tuple[Ints, Ints]:
        """Return the range of ranks with this many photos before and after each photo, within its event."""
        first, end = self.index.event_bounds(self.events)
        first, end = np.maximum(self.ranks - reach, first), np.minimum(self.ranks + reach + 1, end)
        return first, np.maximum(first, end)

    def _with_extra(self, at: Ints, people: Ints) -> tuple[Ints, Ints]:
        if not len(self._extra[0]):
            return at, people
        return unpack(np.union1d(pack(at, people), pack(*self._extra)))
