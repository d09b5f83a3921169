"""These values hold what the user has said of a person."""

import math
from typing import NamedTuple

from photodesk.model.change import Row
from photodesk.model.periods import parse_period


class PersonFacts(NamedTuple):
    nicknames: tuple[str, ...] = ()
    born: str = ""  # This is a year, a month or a day, as a query writes it.
    hidden: bool = False
    cover: int | None = None
    kept_out: bool = False  # Memories leave out every photo of the person.

    @classmethod
    def from_row(cls, row: Row) -> "PersonFacts":
        return cls(tuple(row[0].splitlines()), row[1], bool(row[2]), row[3], bool(row[4]))

    def row(self) -> Row | None:
        return (
            None
            if self == PersonFacts()
            else ("\n".join(self.nicknames), self.born, int(self.hidden), self.cover, int(self.kept_out))
        )

    @property
    def suggested_from(self) -> float:
        """This is the earliest wall time of a photo for which the person may be suggested."""
        if self.hidden:
            return math.inf
        return parse_period(self.born)[0] if self.born else -math.inf
