"""These files hold arrays that were costly to work out, and that can be worked out again.

A file is a series of arrays in numpy's format, which loads several times as fast as a zip of them. A checksum
at its end reveals damage.
"""

import json
import logging
from collections.abc import Collection
from pathlib import Path
from typing import Any

import numpy as np
from blake3 import blake3
from numpy.typing import NDArray

from photodesk import __version__
from photodesk.model.arrays import Arrays

# Between releases, raise this number with any change to what is saved or how it is worked out, such as
# the index's columns, the grouping, the towns or the beliefs about faces.
_FORM = f"{__version__} 10"
_LARGE = 4_000_000  # Hashing fewer bytes than this is quicker than starting threads.
_log = logging.getLogger(__name__)


def checksum(arrays: Collection[NDArray[Any]]) -> str:
    hashed = blake3(max_threads=blake3.AUTO if sum(array.nbytes for array in arrays) > _LARGE else 1)
    for array in arrays:
        hashed.update(f"{array.dtype}{array.shape}".encode())
        hashed.update(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)
    return hashed.hexdigest(16)


def write(path: Path, arrays: Arrays) -> None:
    everything = [np.array(json.dumps([_FORM, *arrays])), *arrays.values()]
    with path.open("wb") as file:
        for array in (*everything, np.array(checksum(everything))):
            np.save(file, array, allow_pickle=False)


def read(path: Path) -> Arrays:
    """Return nothing if the file is missing, is damaged, or is from another version."""
    try:
        with path.open("rb") as file:
            form, *names = json.loads((heading := np.load(file)).item())
            if form != _FORM:
                return {}
            arrays = {name: np.load(file) for name in names}
            if np.load(file).item() != checksum([heading, *arrays.values()]):
                raise ValueError("its checksum is wrong")
            return arrays
    except FileNotFoundError:
        return {}
    except Exception as error:  # Damage raises many kinds.
        _log.warning("%s cannot be read: %r", path.name, error)
        return {}
