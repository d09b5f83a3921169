"""This module turns the catalog's rows into the timeline's, and lets folders stand in for missing times."""

import numpy as np

from photodesk.catalog.database import Database
from photodesk.catalog.filing import filings
from photodesk.engine.timeline import Recorded
from photodesk.model.arrays import Records
from photodesk.model.capture import DAY


def read_recorded(db: Database, table: Records) -> Recorded:
    """Return when and where these photos were taken. A removed photo has no time, position or folder."""
    kept = ~table["removed"]
    taken, lat, lon = (np.where(kept, table[name], np.nan) for name in ("taken", "lat", "lon"))
    span = np.where(kept, table["span"], 0)
    folder, sort_key = np.full(len(table), -1), np.full(len(table), b"", object)
    filed = np.flatnonzero(kept & table["filed"])
    ids = table["id"][filed].tolist()
    found = filings(db, ids)
    for at, photo, is_undated in zip(filed.tolist(), ids, np.isnan(taken[filed]).tolist(), strict=True):
        if filing := found.get(photo):
            folder[at], sort_key[at] = filing.folder, filing.sort_key
            if is_undated and filing.guess:
                taken[at], span[at] = filing.guess.seconds, filing.guess.span
    folder[~np.isnan(taken) & (span <= DAY)] = -1
    offset = table["offset"].astype(float)
    return Recorded(table["id"], taken, offset, lat, lon, span, table["utc"], folder, sort_key)
