"""This module computes what the timeline shows."""

from dataclasses import dataclass, field

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.search import matching
from photodesk.model.arrays import Floats, Ids
from photodesk.model.capture import DAY, HOUR
from photodesk.model.query import Query

OUTLYING_SHARE = 0.02


@dataclass(frozen=True)
class Times:
    matching: Floats = field(default_factory=lambda: np.empty(0))  # These are wall times, sorted.
    everything: Floats = field(default_factory=lambda: np.empty(0))
    undated: int = 0
    bands: Floats = field(default_factory=lambda: np.empty((0, 2)))  # Each is an event's start and end.
    events: Ids = field(default_factory=lambda: np.empty(0, np.uint32))  # These are the ids of those events.

    def main_range(self) -> tuple[float, float]:
        """Return the range to show, without the few outliers that a long gap separates from the rest."""
        times = self.matching if len(self.matching) else self.everything
        while len(times) > 2:
            gaps = np.diff(times)
            at = int(gaps.argmax()) + 1
            few = max(OUTLYING_SHARE * len(times), 1)
            if min(at, len(times) - at) > few or gaps.max() < max((times[-1] - times[0]) / 2, 365 * DAY):
                break
            times = times[at:] if at <= few else times[:at]
        first, last = (float(times[0]), float(times[-1])) if len(times) else (1.5e9, 1.8e9)
        margin = max((last - first) * 0.03, HOUR if last > first else 180 * DAY)
        return first - margin, last + margin


def times(state: OpenLibrary, query: Query) -> Times:
    index = state.index
    found, wall = matching(state, query), index.photos.wall
    dated = ~np.isnan(wall)
    events = index.events
    rows = events.in_order[(found & dated & (events.of_row >= 0))[events.in_order]]
    starts = np.flatnonzero(np.diff(events.of_row[rows], prepend=-1))
    bands = np.column_stack([extreme.reduceat(wall[rows], starts) for extreme in (np.minimum, np.maximum)])
    everything = index.listed_times
    chosen = everything if found.all() else np.sort(wall[found & dated], kind="stable")
    return Times(
        chosen, everything, int((found & ~dated).sum()), bands, events.ids[events.of_row[rows[starts]]]
    )


def event_names(state: OpenLibrary, events: list[int]) -> dict[int, str]:
    index = state.index
    numbers = zip(events, index.events.of_row[index.photos.rows(events)].tolist(), strict=True)
    return {
        e: index.events.shown_titles.get(n) or index.places.describe(index.events.rows(n))
        for e, n in numbers
        if n >= 0
    }
