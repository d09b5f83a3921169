"""Which photos have changed since some moment."""

from typing import cast

from photodesk.catalog.database import Database

Moment = tuple[int, int]  # a touch's id, and the nonce that tells it from another history's


def now(db: Database) -> Moment:
    return cast(Moment, db.execute("SELECT id, nonce FROM touches ORDER BY id DESC LIMIT 1").fetchone())


def since(db: Database, moment: Moment) -> list[int] | None:
    """None if this library does not remember that moment."""
    if not db.execute("SELECT 1 FROM touches WHERE id = ? AND nonce = ?", moment).fetchone():
        return None
    return [photo for (photo,) in db.execute("SELECT DISTINCT photo FROM touches WHERE id > ?", moment[:1])]


def forget_before(db: Database, moment: Moment) -> None:
    db.execute("DELETE FROM touches WHERE id < ?", moment[:1])
