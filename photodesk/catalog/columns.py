"""This module loads what the engine needs of every photo, as one table in memory."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.catalog.roots import FILED
from photodesk.model.capture import TimeSource
from photodesk.model.photo import LONGEST_CLIP, Kind

KINDS = list(Kind)
_GUESSES = ", ".join(f"'{source.name}'" for source in TimeSource if source.is_guess)
_SCREENSHOT_WORDS = "screenshot|screen shot|bildschirmfoto|capture d''ecran|captura de|schermata"
_SCREEN_SIDES = "640,720,750,768,828,900,1080,1125,1170,1179,1200,1206,1242,1284,1290,1320,1440,2160"
# A screenshot is known by its file name, or by being a PNG from no camera that is as wide as a screen.
_SCREENSHOT = f"""EXISTS (SELECT 1 FROM files WHERE photo = id AND (
    {" OR ".join(f"instr(folded_name, '{word}')" for word in _SCREENSHOT_WORDS.split("|"))}
    OR folded_name LIKE '%.png' AND camera ISNULL AND min(width, height) IN ({_SCREEN_SIDES})
        AND max(width, height) > 1.5 * min(width, height)
))"""
_COLUMNS = {
    "id": ("u4", "id"),
    "key": ("S8", "substr(digest, 1, 8)"),
    "taken": ("f8", "taken"),
    "offset": ("f4", "utc_offset"),
    "span": ("f8", "span"),
    "utc": ("?", "is_utc"),
    "guessed": (
        "?",
        f"time_source IN ({_GUESSES}) OR time_source GLOB '{TimeSource.ORGANIZER_GUESS.name}:*'",
    ),
    "has_own_time": ("?", "taken NOTNULL"),
    "filed": ("?", FILED),
    "lat": ("f8", "lat"),
    "lon": ("f8", "lon"),
    "aspect": ("f4", "iif(transform ISNULL, 1.0 * width / height, shown_aspect(transform, width, height))"),
    "file_aspect": ("f4", "1.0 * width / height"),
    "pixels": ("f4", "width * height"),
    "kind": (
        "i1",
        f"CASE kind {' '.join(f'WHEN {kind.value!r} THEN {n}' for n, kind in enumerate(KINDS))} END",
    ),
    "camera": ("i4", "coalesce((SELECT id FROM cameras WHERE name = camera), -1)"),
    "shot_at": ("f8", "shot_at"),
    "stem": ("u4", "stem"),
    "edited": ("?", "edited"),
    "archived": ("?", "archived"),
    "hidden": ("?", "hidden"),
    "folder": ("i4", "coalesce((SELECT min(folder) FROM files WHERE photo = id), -1)"),
    "missing": ("?", "NOT EXISTS (SELECT 1 FROM files WHERE photo = id AND NOT missing)"),
    "screenshot": ("?", _SCREENSHOT),
    "rating": ("i1", "coalesce((SELECT stars FROM ratings WHERE photo = id), rating, 0)"),
    "favourite": ("?", "favourite"),
    "is_long": ("?", f"coalesce(duration, 0) > {LONGEST_CLIP}"),
    "holds_clip": ("?", "clip_offset NOTNULL"),
    "done": ("?", "id IN done"),
    "cover": ("?", "id IN covers"),
    "removed": ("?", "id IN removed"),
}
LAYOUT = np.dtype([(name, kind) for name, (kind, _) in _COLUMNS.items()])

Columns = NDArray[Any]


def load(db: Database, photos: Iterable[int] | None = None) -> Columns:
    """Read the columns of these photos or of all, in order of id. Unknown numbers are NaN."""
    select = f"SELECT {', '.join(expression for _, expression in _COLUMNS.values())} FROM corrected"
    rows = (
        db.execute(f"{select} ORDER BY id")
        if photos is None
        else db.execute(f"{select} WHERE id {IN_LIST} ORDER BY id", [id_list(photos)])
    )
    return np.fromiter(rows, LAYOUT)


def cameras(db: Database) -> dict[int, str]:
    return dict(db.execute("SELECT id, name FROM cameras"))
