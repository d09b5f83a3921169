"""This module finds each photo's record in a store that has one record for each content."""

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.library.index.columns import Columns
from photodesk.library.index.update import Update
from photodesk.model.arrays import Ints, Records, grown, inserted


class RecordsByRow:
    def __init__(self, store: AnalysisStore, columns: Columns) -> None:
        self.store, self._columns = store, columns
        self._keys: Ints = np.empty(0, np.int64)  # These are sorted.
        self._records: Ints = np.empty(0, np.int64)  # These follow the keys.
        self.of_row: Ints = np.full(len(columns.key), -1)  # This is each row's position in the store, or -1.
        self.read_new_records()

    def __len__(self) -> int:
        """Return how many of the store's records have been read."""
        return len(self._keys)

    def read_new_records(self) -> None:
        """Take in the records that were appended to the store since the last call."""
        if len(keys := self.store.columns("key", start=len(self))["key"]):
            order = np.argsort(keys, kind="stable")
            places, records = np.searchsorted(self._keys, keys[order], "right"), len(self) + order
            self._keys = inserted(self._keys, places, keys[order])
            self._records = inserted(self._records, places, records)
            self._look_up(np.flatnonzero(self.of_row < 0))

    def follow(self, update: Update) -> bool:
        """Only a photo's content bears on its record."""
        self.of_row = grown(self.of_row, len(self._columns.key), -1)
        self._look_up(update.changed["key"])
        return True

    def take(self, rows: Ints) -> tuple[Ints, Records]:
        """Return the positions of those of these rows that have a record, and their records."""
        present = np.flatnonzero(self.of_row[rows] >= 0)
        return present, self.store.take(self.of_row[rows[present]])

    def _look_up(self, rows: Ints) -> None:
        if len(self):
            rows = rows[np.argsort(self._columns.key[rows])]  # Sorted keys are found several times as fast.
            keys = self._columns.key[rows]
            at = np.searchsorted(self._keys, keys).clip(max=len(self) - 1)
            self.of_row[rows] = np.where(self._keys[at] == keys, self._records[at], -1)
