"""The change log says which photos have changed since some revision of the library. Triggers keep it."""

from typing import cast

from photodesk.catalog.database import Database

# A revision is an entry's id, with a nonce that tells it from the same id in a restored copy of the library.
Revision = tuple[int, int]
KEPT = 20_000


def latest(db: Database) -> Revision:
    return cast(Revision, db.execute("SELECT id, nonce FROM change_log ORDER BY id DESC LIMIT 1").fetchone())


def has_revision(db: Database, revision: Revision) -> bool:
    """Return whether the log still has this revision. It may have been pruned, or the library restored."""
    return bool(db.execute("SELECT 1 FROM change_log WHERE id = ? AND nonce = ?", revision).fetchone())


def since(db: Database, revision: Revision) -> list[int]:
    """Return the photos that have changed after a revision."""
    changed = db.execute("SELECT DISTINCT photo FROM change_log WHERE id > ?", revision[:1])
    return [photo for (photo,) in changed]


def prune_before(db: Database, revision: Revision) -> None:
    """Delete the old entries. Some stay for the saved faces, which may be of an earlier revision."""
    db.execute("DELETE FROM change_log WHERE id < ?", [revision[0] - KEPT])
