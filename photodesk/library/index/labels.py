"""The photos of each album, keyword and folder. Each of the three is read on first use."""

from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from photodesk.catalog import journal, roots
from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database
from photodesk.engine.names.sparse_counts import SparseCounts, pack, steps_between
from photodesk.engine.photos import Photos
from photodesk.library.index.columns import Columns
from photodesk.library.index.update import Update
from photodesk.model.arrays import Ids, Ints, distinct, members
from photodesk.model.caching import clear_cached, is_cached
from photodesk.model.change import AlbumOrKeyword, Table
from photodesk.model.keywords import KeywordPath, path_from_stored, with_branches
from photodesk.model.tree import TOP, Tree

K = TypeVar("K", str, int)


class AlbumFacts(NamedTuple):
    folder: str = TOP
    cover: int | None = None


class _Sets(Generic[K]):
    """Named sets of rows, without removed photos. A set that empties is dropped from `rows`."""

    def __init__(
        self, read: Callable[[list[int] | None], dict[K, Ids]], photos: Photos, columns: Columns
    ) -> None:
        """`read` gives the photo ids of each set, among some photos or all."""
        self._read: Callable[[list[int] | None], dict[K, Ids]] = read
        self._photos, self._columns = photos, columns
        self.rows: dict[K, Ints] = {}
        self.numbers: dict[K, int] = {}  # A set keeps its number for good.
        self._by_row = SparseCounts()
        self._take(np.empty(0, np.int64), read(None))

    def update(self, rows: Ints) -> bool:
        """Read the sets of these rows again, and return whether anything has changed."""
        return self._take(pack(*self._by_row.entries(rows)), self._read(self._photos.ids[rows].tolist()))

    def _take(self, old: Ints, found: dict[K, Ids]) -> bool:
        numbers = np.array([self.numbers.setdefault(key, len(self.numbers)) for key in found], int)
        rows = self._photos.rows(np.concatenate([np.empty(0, np.uint32), *found.values()]))
        pairs = pack(rows, np.repeat(numbers, [len(ids) for ids in found.values()]))
        new = distinct(pairs[(rows >= 0) & ~np.append(self._columns.removed, True)[rows]])
        rows, sets, steps = steps_between(old, new)
        if not len(steps):
            return False
        self._by_row.add(rows, sets, steps)
        keys, changed = list(self.numbers), distinct(sets)
        for number, at in zip(changed.tolist(), members(np.searchsorted(changed, sets)), strict=True):
            key = keys[number]
            if key not in self.rows:
                self.rows[key] = rows[at]
            elif len(now := np.setxor1d(self.rows[key], rows[at], assume_unique=True)):
                self.rows[key] = now
            else:
                del self.rows[key]
        return True


class Labels:
    def __init__(self, db: Database, photos: Photos, columns: Columns) -> None:
        self._db, self._photos, self._columns = db, photos, columns

    def follow(self, update: Update) -> Ints:
        """Read the updated rows again. Return the rows for which `album_or_folder` has changed."""
        rows, refiled = update.rows, update.changed["folder"]
        # A keyword that only repeats a person's name goes from all their photos on a rename.
        if update.writes(Table.PERSON_NAMES):
            clear_cached(self, Labels._keywords, Labels.keywords, Labels.keyword_branches)
        if update.imported or update.writes(Table.ALBUMS, Table.ALBUM_FOLDERS):
            clear_cached(self, Labels.album_facts, Labels.album_folders, Labels.album_tree)
        if is_cached(self, Labels._keywords) and self._keywords.update(rows):
            clear_cached(self, Labels.keywords, Labels.keyword_branches)
        folders_changed = is_cached(self, Labels._folders) and self._folders.update(rows)
        # Folders get other paths, but keep their photos, when their drive is found somewhere else.
        if folders_changed or update.imported:
            clear_cached(self, Labels.folders)
        albums_changed = is_cached(self, Labels._albums) and self._albums.update(rows)
        if not is_cached(self, Labels.album_or_folder) or not (albums_changed or len(refiled)):
            return rows[:0]
        before = self.album_or_folder
        clear_cached(self, Labels.album_or_folder)
        return np.append(np.flatnonzero(before != self.album_or_folder[: len(before)]), refiled)

    @property
    def albums(self) -> dict[str, Ints]:
        return self._albums.rows

    @cached_property
    def keywords(self) -> dict[KeywordPath, Ints]:
        return {path_from_stored(key): rows for key, rows in self._keywords.rows.items()}

    @property
    def album_names(self) -> set[str]:
        """Every album, including the empty ones."""
        return {*self.albums, *self.album_facts}

    @cached_property
    def keyword_branches(self) -> dict[KeywordPath, list[KeywordPath]]:
        """Each place in the tree, with the keywords at or below it that some photo has."""
        branches: dict[KeywordPath, list[KeywordPath]] = {}
        for path in self.keywords:
            for branch in with_branches(path):
                branches.setdefault(branch, []).append(path)
        return branches

    def album_rows(self, album: str) -> Ints:
        return self.albums.get(album, np.empty(0, int))

    def keyword_rows(self, keyword: KeywordPath) -> Ints:
        return self.keywords.get(keyword, np.empty(0, int))

    def facts_of(self, album: str) -> AlbumFacts:
        return self.album_facts.get(album, AlbumFacts())

    def under_keyword(self, keyword: KeywordPath) -> Ints:
        """Return the rows that have this keyword, or one below it."""
        below = [self.keywords[path] for path in self.keyword_branches[keyword]]
        return below[0] if len(below) == 1 else distinct(np.concatenate(below))

    @cached_property
    def album_facts(self) -> dict[str, AlbumFacts]:
        return {name: AlbumFacts(*row) for (name,), row in journal.rows_of(self._db, Table.ALBUMS).items()}

    @cached_property
    def album_folders(self) -> dict[str, str]:
        """The parent of each folder of albums."""
        return {name: parent for (name,), (parent,) in journal.rows_of(self._db, Table.ALBUM_FOLDERS).items()}

    @cached_property
    def album_tree(self) -> Tree:
        return Tree(self.album_folders)

    @cached_property
    def folders(self) -> dict[Path, Ints]:
        """The photos that lie directly in each folder."""
        paths = roots.folder_paths(self._db)
        return {paths[folder]: rows for folder, rows in sorted(self._folders.rows.items())}

    @cached_property
    def album_or_folder(self) -> Ints:
        """A number for each photo's smallest album (odd) or, if it is in none, for its folder (even)."""
        groups, albums = np.maximum(2 * self._columns.folder, -1), self._albums
        for name in sorted(albums.rows, key=lambda name: (-len(albums.rows[name]), name)):
            groups[albums.rows[name]] = 2 * albums.numbers[name] + 1
        return np.asarray(groups)

    @cached_property
    def _albums(self) -> _Sets[str]:
        return _Sets(partial(stored.members, self._db, AlbumOrKeyword.ALBUM), self._photos, self._columns)

    @cached_property
    def _keywords(self) -> _Sets[str]:
        return _Sets(partial(stored.members, self._db, AlbumOrKeyword.KEYWORD), self._photos, self._columns)

    @cached_property
    def _folders(self) -> _Sets[int]:
        return _Sets(partial(stored.by_folder, self._db), self._photos, self._columns)
