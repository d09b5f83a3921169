"""This module matches a pattern in the photos' captions, file names and other texts."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.catalog.database import Database
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.update import Update
from photodesk.model.arrays import Ids, Mask
from photodesk.model.change import Table
from photodesk.model.text import fold, shown

BLOCK = 32_768  # The texts of this many photos are read together, and again when one of them changes.


class _Block:
    """This keeps some photos' texts as one string."""

    def __init__(self, db: Database, number: int) -> None:
        self._photos, self._texts = stored.searchable_texts(db, range(number * BLOCK, (number + 1) * BLOCK))
        self._ends = np.flatnonzero(np.frombuffer(self._texts, np.uint8) == ord(stored.TEXT_END)).astype(
            np.int32
        )

    def matching(self, letters: str, pattern: str) -> Ids:
        """Look for the plain letters first, which is far quicker than trying the pattern everywhere."""
        if letters.encode() not in self._texts:
            return self._photos[:0]
        to_its_end = re.escape(letters.encode()) + b"[^%s]*%s" % (stored.TEXT_END, stored.TEXT_END)
        hits = [hit.start() for hit in re.finditer(to_its_end, self._texts)]
        lines, search = np.searchsorted(self._ends, hits), re.compile(pattern).search
        starts, ends = np.where(lines, self._ends[lines - 1] + 1, 0).tolist(), self._ends[lines].tolist()
        matches = [
            bool(search(self._texts[start:end].decode())) for start, end in zip(starts, ends, strict=True)
        ]
        return np.asarray(self._photos[lines[np.array(matches, bool)]])


class _Texts:
    KIND = "texts"

    def __init__(self, state: OpenLibrary) -> None:
        self._db, self._photos = state.db, state.index.photos
        self._blocks: dict[int, _Block] = {}

    def readers(self) -> list[Callable[[], _Block]]:
        last = int(self._photos.ids[-1]) if len(self._photos) else 0
        return [partial(self._block, number) for number in range(last // BLOCK + 1)]

    def follow(self, update: Update) -> bool:
        if update.imported or update.writes(Table.CAPTIONS, Table.TITLES):
            for number in np.unique(self._photos.ids[update.rows] // BLOCK).tolist():
                self._blocks.pop(number, None)
        return True

    def _block(self, number: int) -> _Block:
        if number not in self._blocks:
            self._blocks[number] = _Block(self._db, number)
        return self._blocks[number]


def text_readers(state: OpenLibrary) -> list[Callable[[], _Block]]:
    """Return a short step for each block of texts, which reads it unless it is there already."""
    return state.index.attachments.get(_Texts.KIND, lambda: _Texts(state)).readers()


def mentioning(state: OpenLibrary, letters: str, pattern: str) -> Mask:
    """Match a pattern in the folded texts of the photos. Every match holds the `letters`."""
    return state.index.answers.get(
        ("mentions", pattern), partial(_mentioning, state, letters, pattern)
    ).copy()


def _mentioning(state: OpenLibrary, letters: str, pattern: str) -> Mask:
    index, search = state.index, re.compile(pattern).search
    found = index.mask(np.concatenate([read().matching(letters, pattern) for read in text_readers(state)]))
    found |= index.names.with_any([p for p in index.people.in_photos() if search(index.people.spellings(p))])
    for event, title in index.events.shown_titles.items():
        if search(fold(title)):
            found[index.events.rows(event)] = True
    folders = ((shown(folder.name), rows) for folder, rows in index.labels.folders.items())
    for name, rows in (*folders, *index.labels.albums.items()):
        if search(fold(name)):
            found[rows] = True
    for keyword, rows in index.labels.keywords.items():
        if search(fold(" ".join(keyword))):
            found[rows] = True
    return found
