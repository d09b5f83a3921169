"""Likes, comments and friendships in shared collections."""

from collections.abc import Iterable, Mapping, Sequence

from photodesk.catalog.database import Database


def reactions(db: Database) -> list[tuple[int, str, int]]:
    """Photos, each with someone who reacted and how often."""
    return db.execute("SELECT photo, name, likes + comments FROM reactions").fetchall()


def friendships(db: Database) -> list[tuple[str, str]]:
    return db.execute("SELECT one, other FROM friendships").fetchall()


def add(
    db: Database, counts: Mapping[tuple[int, str], Sequence[int]], friends: Iterable[tuple[str, str]]
) -> None:
    """Reading the same table again changes nothing."""
    insert = "INSERT INTO reactions VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE"
    insert += " SET likes = max(likes, excluded.likes), comments = max(comments, excluded.comments)"
    db.executemany(insert, [(*key, *each) for key, each in counts.items()])
    db.executemany("INSERT OR IGNORE INTO friendships VALUES (?, ?)", friends)
