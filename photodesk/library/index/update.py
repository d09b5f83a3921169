"""An update says what has changed. Each part of the index decides from it what to work out again."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.timeline import Moves
from photodesk.model.arrays import Ints, distinct
from photodesk.model.change import Table


class Update(NamedTuple):
    rows: Ints  # Everything about these photos is read again.
    changed: dict[str, Ints]  # For each column, these are the rows that are new or have another value.
    moves: Moves
    tables: frozenset[Table] = frozenset()  # An edit has written to these.
    imported: bool = False  # Files were read, moved or trashed, which can change anything about the rows.
    in_other_events: bool = False  # This is known only once the events have followed the update.

    @property
    def moved(self) -> Ints:
        """The rows that have another time or position."""
        return distinct(np.append(self.moves.retimed, self.moves.relocated))

    def changes(self, *columns: str) -> bool:
        return any(len(self.changed[name]) for name in columns)

    def writes(self, *tables: Table) -> bool:
        return not self.tables.isdisjoint(tables)
