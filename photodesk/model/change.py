"""A change records one edit, as the user's own rows before and after it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, NamedTuple

Row = tuple[Any, ...]


class Table(StrEnum):
    """These are the tables that hold the user's facts."""

    DECISIONS = auto()
    DONE = auto()
    RATINGS = auto()
    FAVOURITES = auto()
    TIMES = auto()
    POSITIONS = auto()
    TITLES = auto()
    CAPTIONS = auto()
    TRANSFORMS = auto()
    LABEL_EDITS = auto()
    ALBUMS = auto()
    ALBUM_FOLDERS = auto()
    ALBUM_ORDER = auto()
    KEYWORD_PLACES = auto()
    EVENT_MARKS = auto()
    PLACE_NAMES = auto()
    COVERS = auto()
    REMOVED = auto()
    HIDDEN_PHOTOS = auto()
    SEARCHES = auto()
    PERSON_NAMES = auto()
    PERSON_FACTS = auto()
    ALIASES = auto()
    FACE_MARKS = auto()
    EVENT_TYPES = auto()
    OWNERS = auto()
    SUMMARIES = auto()
    REACTIONS = auto()
    FRIENDSHIPS = auto()
    KEPT_OUT_PERIODS = auto()

    @property
    def of_photos(self) -> bool:
        """This is true if the table's key starts with a photo's id."""
        return self not in (
            Table.ALBUMS,
            Table.ALBUM_FOLDERS,
            Table.SEARCHES,
            Table.PLACE_NAMES,
            Table.PERSON_NAMES,
            Table.PERSON_FACTS,
            Table.ALIASES,
            Table.OWNERS,
            Table.SUMMARIES,
            Table.FRIENDSHIPS,
            Table.KEPT_OUT_PERIODS,
        )


class Verdict(StrEnum):
    CONFIRMED = "confirmed"
    REMOVED = "removed"  # The name was taken off. It may be suggested again, but no file restores it.
    REJECTED = "rejected"  # The user said "not here", so it is never suggested for this photo.
    WITHDRAWN = "withdrawn"  # Another program took the name off, and can also bring it back.


class FaceMark(StrEnum):
    STRANGER = auto()
    NO_FACE = auto()
    APART = auto()  # The user took the face out of the group that it was put in.
    JOINED = auto()  # The user merged the face's group with another.
    REFUSED = auto()  # The face is not the person whose id is stored with the mark.
    CHECKED = auto()  # Its name looked wrong, but the user says that it is right.


class AlbumOrKeyword(StrEnum):
    """Albums and keywords are both named sets of photos, and are stored in the same tables."""

    KEYWORD = auto()
    ALBUM = auto()


class RowChange(NamedTuple):
    table: Table
    key: Row
    before: Row | None
    after: Row | None


@dataclass(frozen=True)
class Change:
    """A change holds the rows that one action of the user changed. It is one step of undo."""

    label: str
    rows: tuple[RowChange, ...]

    def inverse(self) -> "Change":
        return Change(
            self.label, tuple(RowChange(t, key, after, before) for t, key, before, after in self.rows)
        )

    @cached_property
    def photos(self) -> list[int]:
        return sorted({row.key[0] for row in self.rows if row.table.of_photos})

    @cached_property
    def tables(self) -> set[Table]:
        return {row.table for row in self.rows}
