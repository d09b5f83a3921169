"""This module finds each photo's record in a store that has one record for each content."""

from collections.abc import Callable

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.array_files import checksum
from photodesk.library.index import snapshot
from photodesk.library.index.columns import Columns
from photodesk.library.index.update import Update
from photodesk.model.arrays import Arrays, Floats, Ints, Records, distinct, grown, inserted
from photodesk.model.flattening import part, within

_CACHE = "by row"
_CHUNK = 4096


class RecordsByRow:
    """This also keeps numbers that follow from each record, so that no later start reads the whole store."""

    def __init__(self, store: AnalysisStore, columns: Columns) -> None:
        self.store, self._columns = store, columns
        self._keys: Ints = np.empty(0, np.int64)  # These are sorted.
        self._records: Ints = np.empty(0, np.int32)  # These follow the keys.
        # This is each row's position in the store, or -1.
        self.of_row: Ints = np.full(len(columns.key), -1, np.int32)
        self._derived: Arrays = {}  # These have a number for each record, or NaN until it is asked for.
        self._is_saved = False
        if (saved := store.load_cache(_CACHE)) and len(saved["keys"]) <= len(store):
            self._keys, self._records, self._derived = saved["keys"], saved["records"], part("derived", saved)
            if saved["photos"] == checksum([columns.key]):
                self.of_row, self._is_saved = saved["of row"], True
            else:
                self._look_up(np.arange(len(self.of_row)))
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
            self._is_saved = False

    def follow(self, update: Update) -> bool:
        """Only a photo's content bears on its record."""
        if len(rows := update.changed["key"]):
            self.of_row = grown(self.of_row, len(self._columns.key), -1)
            self._look_up(rows)
            self._is_saved = False
        return True

    def save(self) -> None:
        if not self._is_saved and len(self) >= snapshot.WORTH_KEEPING:
            photos = np.array(checksum([self._columns.key]))
            own = {"keys": self._keys, "records": self._records, "of row": self.of_row, "photos": photos}
            self.store.save_cache(_CACHE, own | within("derived", self._derived))
            self._is_saved = True

    def take(self, rows: Ints) -> tuple[Ints, Records]:
        """Return the positions of those of these rows that have a record, and their records."""
        present = np.flatnonzero(self.of_row[rows] >= 0)
        return present, self.store.take(self.of_row[rows[present]])

    def derived(self, name: str, rows: Ints, work: Callable[[Records], Floats]) -> Floats:
        """Return a number that follows from each row's record, or NaN. The name must identify `work`."""
        # The last entry serves the photos that have no record.
        known = grown(self._derived.get(name, np.empty(0, np.float32)), len(self) + 1, np.nan)
        self._derived[name], records = known, self.of_row[rows]
        found = known.take(records)
        if not len(new := distinct(records[np.isnan(found) & (records >= 0)])):
            return found
        for start in range(0, len(new), _CHUNK):
            some = new[start : start + _CHUNK]
            known[some] = work(self.store.take(some))
        self._is_saved = False
        return known.take(records)

    def _look_up(self, rows: Ints) -> None:
        if len(self):
            rows = rows[np.argsort(self._columns.key[rows])]  # Sorted keys are found several times as fast.
            keys = self._columns.key[rows]
            at = np.searchsorted(self._keys, keys).clip(max=len(self) - 1)
            self.of_row[rows] = np.where(self._keys[at] == keys, self._records[at], -1)
