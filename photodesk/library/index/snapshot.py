"""The costly arrays of the index, saved in the library's folder so that a large library opens at once."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.catalog import array_files
from photodesk.catalog.change_log import Revision
from photodesk.media.writing.files import draft_in
from photodesk.model.arrays import Arrays

FILE = "index.arrays"
_FORMAT_1_FILE = "survey.npz"
WORTH_KEEPING = 3000  # An index of fewer photos is built faster than it is saved.


class Snapshot(NamedTuple):
    revision: Revision  # The change log leads from this revision to the database's present state.
    arrays: Arrays

    def save(self, folder: Path) -> None:
        with draft_in(folder) as draft:
            array_files.write(draft, self.arrays | {"revision": np.array(self.revision)})
            draft.replace(folder / FILE)
        (folder / _FORMAT_1_FILE).unlink(missing_ok=True)

    @classmethod
    def load(cls, folder: Path) -> "Snapshot | None":
        """Return None if there is none that this version can use."""
        arrays = array_files.read(folder / FILE)
        return cls(tuple(arrays.pop("revision").tolist()), arrays) if arrays else None
