"""This module files imported albums in their folders and their order.

Those are the user's own rows, so an import writes them only where there are none, and only once.
"""

from collections.abc import Iterable
from itertools import pairwise

from photodesk.catalog.database import Database
from photodesk.model.photo import AlbumPlace
from photodesk.model.tree import TOP


def file_new(db: Database, photo: int, places: Iterable[AlbumPlace]) -> None:
    """Store where these albums are, and the photo's position in each. It must be new to all of them."""
    for (*folders, album), position in places:
        if position is not None:
            db.execute("INSERT OR IGNORE INTO album_order VALUES (?, ?, ?)", [photo, album, position])
        if folders and db.execute("INSERT OR IGNORE INTO filed_albums VALUES (?)", [album]).rowcount:
            db.execute("INSERT OR IGNORE INTO albums VALUES (?, ?, NULL)", [album, folders[-1]])
            db.executemany(
                "INSERT OR IGNORE INTO album_folders (parent, name) VALUES (?, ?)", pairwise([TOP, *folders])
            )
