"""Which photos have changed since some revision of the library. Triggers keep the log."""

from typing import cast

from photodesk.catalog.database import Database

Revision = tuple[int, int]  # an entry's id, and the nonce that tells it from another history's


def latest(db: Database) -> Revision:
    return cast(Revision, db.execute("SELECT id, nonce FROM change_log ORDER BY id DESC LIMIT 1").fetchone())


def leads_on_from(db: Database, revision: Revision) -> bool:
    """Return whether the log still has this revision. It may be pruned, or be another history's."""
    return bool(db.execute("SELECT 1 FROM change_log WHERE id = ? AND nonce = ?", revision).fetchone())


def since(db: Database, revision: Revision) -> list[int]:
    """Return the photos that have changed after a revision."""
    changed = db.execute("SELECT DISTINCT photo FROM change_log WHERE id > ?", revision[:1])
    return [photo for (photo,) in changed]


def prune_before(db: Database, revision: Revision) -> None:
    db.execute("DELETE FROM change_log WHERE id < ?", revision[:1])
