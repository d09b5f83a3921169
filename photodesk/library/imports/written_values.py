"""This module tells the values that photodesk wrote into a sidecar from those that another program added."""

import json
import math
from dataclasses import replace
from typing import Any

from photodesk.catalog.sidecars import WrittenValues
from photodesk.model.photo import Description, Metadata

NAME, KEYWORD, KEYWORD_PATH = "name", "keyword", "keyword path"


def written_value(description: Description, field: str) -> str:
    taken = description.taken and description.taken.seconds
    return json.dumps(taken if field == "taken" else getattr(description, field))


def without_written(found: Metadata, written: WrittenValues) -> Metadata:
    """Return the metadata without the values that photodesk wrote.

    If those were stored as the file's own facts, undo could not take them away again.
    """

    def values(field: str) -> list[Any]:
        return [json.loads(value) for name, value in written if name == field]

    def near(field: str, slack: float, *numbers: float) -> bool:
        points = (
            value if isinstance(value, list) else [value] for value in values(field) if value is not None
        )
        return any(math.dist(point, numbers) < slack for point in points)

    names = {value.casefold() for field, value in written if field == NAME}
    return replace(
        found,
        names=[name for name in found.names if name.name.casefold() not in names],
        keywords=[word for word in found.keywords if (KEYWORD, word) not in written],
        times=[time for time in found.times if not near("taken", 1, time.seconds)],
        position=None if found.position and near("position", 1e-6, *found.position) else found.position,
        rating=None if found.rating in values("rating") else found.rating,
        favourite=None if found.favourite in values("favourite") else found.favourite,
        title=None if found.title in values("title") else found.title,
        caption=None if found.caption in values("caption") else found.caption,
    )
