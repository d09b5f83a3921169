"""What is left to name, and where to start."""

from typing import NamedTuple

import numpy as np

from photodesk.library.memory import Memory
from photodesk.library.state import State
from photodesk.model.arrays import Ints, Mask
from photodesk.model.photo import REJECTED

TO_NAME = "is:unnamed -is:done -is:rejected"
MOST_LEADS, FEWEST_LEADS = 12, 3


class Headway(NamedTuple):
    settled: int  # named, done or rejected
    photos: int
    touched: int  # events with a name or a mark in them
    events: int


def headway(state: State) -> Headway:
    memory = state.memory
    settled = (memory.index.names_in_photo > 0) | memory.done | (memory.rating == REJECTED)
    touched = _touched(memory)
    return Headway(
        int((settled & memory.listed).sum()), int(memory.listed.sum()), int(touched.sum()), len(touched)
    )


def teaching_most(memory: Memory, rows: Ints) -> Ints:
    """Of these, one from each of the largest untouched events, since its names carry over to the rest."""
    sizes = np.bincount(memory.event[rows] + 1, minlength=len(memory.event_ids) + 1)[1:] * ~_touched(memory)
    events = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes > 1), MOST_LEADS)]
    if len(events) < FEWEST_LEADS:
        return rows[:0]
    return memory.rows([memory.cover_of(rows[memory.event[rows] == event]) for event in events.tolist()])


def _touched(memory: Memory) -> Mask:
    events = memory.event[(memory.index.names_in_photo > 0) | memory.done]
    return np.bincount(events + 1, minlength=len(memory.event_ids) + 1)[1:] > 0
