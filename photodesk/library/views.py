"""What the grid shows for a query: photos in order, in sections that have headings."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from photodesk.library.memory import Memory
from photodesk.library.search import matching
from photodesk.library.state import State
from photodesk.model.arrays import Floats, Ints
from photodesk.model.capture import DAY, day_text, days_text, span_text, wall_time
from photodesk.model.query import Query
from photodesk.model.text import counted

NAMES_IN_HEADING = 4


def _no_numbers() -> Ints:
    return np.empty(0, np.int64)


@dataclass(frozen=True)
class View:
    """It never changes, so any thread may hold it."""

    ids: Ints = field(default_factory=_no_numbers)
    aspect: Floats = field(default_factory=lambda: np.empty(0))
    sections: Ints = field(default_factory=_no_numbers)  # where each starts
    library_size: int = 0

    def __len__(self) -> int:
        return len(self.ids)

    def looks_like(self, other: "View") -> bool:
        return all(np.array_equal(getattr(self, f), getattr(other, f)) for f in ("ids", "aspect", "sections"))

    def section_of(self, index: int) -> int:
        return int(np.searchsorted(self.sections, index, "right")) - 1

    def span(self, section: int) -> range:
        end = self.sections[section + 1] if section + 1 < len(self.sections) else len(self)
        return range(int(self.sections[section]), int(end))


class Heading(NamedTuple):
    title: str
    details: str


def view(state: State, query: Query, keep: Ints | None = None) -> View:
    """`keep` holds photos to show even if they no longer match, so that none vanishes while it is edited."""
    memory, found = state.memory, matching(state, query)
    if keep is not None:
        found[memory.rows(keep)] = True
    rows = np.flatnonzero(found)
    starts = np.flatnonzero(np.diff(memory.event[rows], prepend=-2))
    return View(memory.photos.ids[rows], memory.aspect[rows], starts, len(memory.photos))


def heading(state: State, photos: Ints) -> Heading:
    """For the photos on show from one event."""
    memory = state.memory
    rows = memory.rows(photos)
    title, when = event_title(memory, rows)
    counts = np.bincount(memory.index.by_photo.tally.entries(rows)[1])
    people = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)].tolist()
    names = ", ".join(memory.names[person] for person in people[:NAMES_IN_HEADING])
    if len(people) > NAMES_IN_HEADING:
        names += f" and {len(people) - NAMES_IN_HEADING} more"
    return Heading(title, "  ·  ".join(filter(None, [when, counted(len(rows), "photo"), names])))


def event_title(memory: Memory, rows: Ints) -> Heading:
    """Where and when or, with no position, the day and the hours."""
    wall = memory.photos.wall[rows]
    if not len(wall := wall[~np.isnan(wall)]):
        return Heading("Undated", "")
    first, last = wall_time(wall.min()), wall_time(wall.max())
    if (span := memory.photos.span[rows]).min() > DAY:
        when = span_text(first, float((wall + span[: len(wall)]).max() - wall.min()))
        return Heading(where, when) if (where := memory.places.describe(rows)) else Heading(when, "")
    if not (memory.photos.timed[rows] & ~memory.guessed[rows]).any():
        when = f"{'Probably ' * bool(memory.guessed[rows].all())}{days_text(first, last)}"
        return Heading(where, when) if (where := memory.places.describe(rows)) else Heading(when, "")
    wall = memory.photos.wall[rows[memory.photos.timed[rows]]]
    hours = (f"{wall_time(each):%H:%M}" for each in (wall.min(), wall.max()))
    if where := memory.places.describe(rows):
        return Heading(where, days_text(first, last))
    if first.date() != last.date():
        return Heading(days_text(first, last), "")
    return Heading(f"{first:%A} {day_text(first)}", "–".join(dict.fromkeys(hours)))
