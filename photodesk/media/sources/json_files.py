"""This module reads other programs' JSON files, in which any value may be missing or of the wrong type."""

import json
from pathlib import Path
from typing import Any

from photodesk.media.limits import read_limited
from photodesk.model.errors import UnreadableFile, cause


def load_json(path: Path) -> Any:
    try:
        return json.loads(read_limited(path))
    except RecursionError:
        raise UnreadableFile("the JSON is nested too deeply") from None
    except ValueError as error:
        raise UnreadableFile(f"the JSON is not well-formed: {cause(error)}") from error


def typed(data: Any, name: str, kind: type) -> Any:
    """Return the field if it has this type, or else an empty one."""
    value = data.get(name) if isinstance(data, dict) else None
    return value if isinstance(value, kind) else kind()
