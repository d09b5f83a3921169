"""The costly arrays of the index, saved in the library's folder so that a large library opens at once."""

import json
import logging
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from photodesk import __version__
from photodesk.catalog.change_log import Revision
from photodesk.media.writing.files import draft_in
from photodesk.model.arrays import Arrays

# The name is that of format 1, so that saving replaces its file and does not leave it behind.
FILE = "survey.npz"
WORTH_KEEPING = 3000  # An index of fewer photos is built faster than it is saved.
# Between releases, raise this number with any change to the columns, the grouping or the towns.
_FORM = f"{__version__} 7"
_log = logging.getLogger(__name__)


class Snapshot(NamedTuple):
    revision: Revision  # The change log leads from this revision to the database's present state.
    parts: dict[str, Arrays]

    def save(self, folder: Path) -> None:
        arrays: dict[str, Any] = {"about": json.dumps([_FORM, self.revision])}
        for part, some in self.parts.items():
            arrays |= {f"{part}.{name}": array for name, array in some.items()}
        with draft_in(folder) as draft:
            with draft.open("wb") as file:
                np.savez(file, **arrays)
            draft.replace(folder / FILE)

    @classmethod
    def load(cls, folder: Path) -> "Snapshot | None":
        """Return None if there is none that this version can use."""
        if not (folder / FILE).exists():
            return None
        try:
            with np.load(folder / FILE) as kept:
                form, revision, *_ = json.loads(kept["about"].item())
                if form != _FORM:
                    return None
                parts: dict[str, Arrays] = {}
                for key in set(kept) - {"about"}:
                    part, name = key.split(".")
                    parts.setdefault(part, {})[name] = kept[key]
                return cls(tuple(revision), parts)
        except Exception as error:  # Damage raises many kinds, and the index can be built afresh.
            _log.warning("The index's snapshot cannot be read: %r", error)
            return None
