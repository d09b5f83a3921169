"""The scale maps time to pixels, and chooses calendar steps for bars and labels."""

import math
from typing import Any, NamedTuple

import numpy as np

from photodesk.model.arrays import Floats
from photodesk.model.capture import DAY, HOUR, MINUTE, wall_time


class Step(NamedTuple):
    unit: Any  # This is numpy's letter for the unit.
    size: int
    seconds: float  # This is approximate, since months and years vary in length.

    def edges(self, start: float, end: float) -> Floats:
        """Return the edges from the last one before the start to the first one after the end."""
        first, last = (
            np.datetime64(math.floor(time), "s").astype(f"datetime64[{self.unit}]").astype(int)
            for time in (start, end)
        )
        phase = 4 if self.size == 7 else 0  # Weeks start on Monday, and day 0 was a Thursday.
        numbers = np.arange(first - (first - phase) % self.size, last + self.size + 1, self.size)
        return numbers.astype(f"datetime64[{self.unit}]").astype("datetime64[s]").astype(float)

    def period(self, start: float, end: float) -> str:
        """Write the period as the `date:` term of a query does."""
        form = {"Y": "%Y", "M": "%Y-%m", "D": "%Y-%m-%d"}.get(self.unit, "%Y-%m-%dT%H:%M")
        return "..".join(dict.fromkeys(f"{wall_time(time):{form}}" for time in (start, end - 1)))

    def label(self, seconds: float, first: bool) -> str:
        """Return an axis label.

        The first also names the larger unit, as does each label that starts such a unit.
        """
        time = wall_time(seconds)
        if self.unit == "Y":
            return f"{time:%Y}"
        if self.unit == "M":
            return f"{time:%b %Y}" if first or time.month == 1 else f"{time:%b}"
        day = f"{time.day} {time:%b %Y}" if first else f"{time.day} {time:%b}"
        if self.unit == "D" or not seconds % DAY:
            return day
        return f"{day}, {time:%H:%M}" if first else f"{time:%H:%M}"


_YEAR = 365.25 * DAY
_STEPS = [
    Step(unit, count, count * seconds)
    for unit, seconds, counts in (
        ("m", MINUTE, (1, 5, 15)),
        ("h", HOUR, (1, 3, 6)),
        ("D", DAY, (1, 2, 7)),
        ("M", _YEAR / 12, (1, 3)),
        ("Y", _YEAR, (1, 2, 5, 10, 50)),
    )
    for count in counts
]
SHORTEST, LONGEST = 2 * HOUR, 420 * _YEAR
EARLIEST, LATEST = -300 * _YEAR, 300 * _YEAR


def step_of(at_least_seconds: float) -> Step:
    return next((step for step in _STEPS if step.seconds >= at_least_seconds), _STEPS[-1])


class Scale(NamedTuple):
    start: float
    end: float
    left: float
    width: float

    def x(self, seconds: Any) -> Any:
        return self.left + (seconds - self.start) / (self.end - self.start) * self.width

    def seconds(self, x: float) -> float:
        return self.start + (x - self.left) / self.width * (self.end - self.start)

    def step(self, pixels: float) -> Step:
        return step_of((self.end - self.start) * pixels / self.width)
