"""This module stores and reads the tree of keywords."""

from collections.abc import Iterable
from itertools import pairwise

from photodesk.catalog.database import Database
from photodesk.model.change import AlbumOrKeyword
from photodesk.model.tree import Tree


def tree(db: Database) -> Tree:
    """Return the tree. The user's links come first, so they win where the files' would close a circle."""
    parents = dict(db.execute("SELECT name, parent FROM keyword_parents"))
    for name, parent in db.execute("SELECT name, parent FROM found_keyword_parents ORDER BY name"):
        parents.setdefault(name, parent)
    return Tree(parents)


def store_found(db: Database, paths: Iterable[tuple[str, ...]]) -> None:
    links = [(name, parent) for path in paths for parent, name in pairwise(path)]
    db.executemany("REPLACE INTO found_keyword_parents (name, parent) VALUES (?, ?)", links)


def photos_under(db: Database, keywords: Iterable[str]) -> set[int]:
    """Return the photos that have one of these keywords, or one below them."""
    known = tree(db)
    below = {name for keyword in keywords for name in known.with_descendants(keyword)}
    rows = db.execute("SELECT photo, name FROM labels WHERE kind = ?", [AlbumOrKeyword.KEYWORD])
    return {photo for photo, name in rows if name in below}
