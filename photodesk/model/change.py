"""The record of one edit: the user's own rows, before and after."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

Row = tuple[int | float | str | None, ...]


class Table(StrEnum):
    """The tables that hold the user's facts. Each one's key starts with a photo's id."""

    DECISIONS = "decisions"
    DONE = "done"
    RATINGS = "ratings"


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    REMOVED = "removed"  # taken off: it may be suggested again, but no file brings it back
    REJECTED = "rejected"  # "not here": never suggested for this photo


class RowChange(NamedTuple):
    table: Table
    key: tuple[int, ...]
    before: Row | None
    after: Row | None


@dataclass(frozen=True)
class Change:
    """One gesture, and so one step of undo."""

    label: str
    rows: tuple[RowChange, ...]

    def inverse(self) -> "Change":
        return Change(
            self.label, tuple(row._replace(before=row.after, after=row.before) for row in self.rows)
        )

    @property
    def photos(self) -> list[int]:
        return sorted({row.key[0] for row in self.rows})
