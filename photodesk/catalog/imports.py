"""This module records when photos were added. Ids only grow, so an import is known by its first photo."""

import time

from photodesk.catalog.database import Database


def begin(db: Database, first_photo: int) -> None:
    db.execute("INSERT INTO imports (first_photo, added_at) VALUES (?, ?)", [first_photo, time.time()])


def times(db: Database) -> dict[int, float]:
    """Return when each import began, by its first photo and in order. Format 1 recorded none."""
    return dict(db.execute("SELECT first_photo, added_at FROM imports ORDER BY first_photo"))
