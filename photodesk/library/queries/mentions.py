"""This module matches a pattern in the photos' captions, file names and other texts."""

import re

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.derived import Answers
from photodesk.library.index.update import Update
from photodesk.model.arrays import Ids, Mask
from photodesk.model.change import Table
from photodesk.model.text import fold, shown


class _Mentions:
    """This keeps the photos' texts as one string, and the last few answers, for as long as none changes."""

    KIND = "mentions"

    def __init__(self, state: OpenLibrary) -> None:
        self._answers = Answers()
        self._photos, self._texts = stored.searchable_texts(state.db)
        self._ends = np.flatnonzero(np.frombuffer(self._texts, np.uint8) == ord(stored.TEXT_END))

    def matching(self, state: OpenLibrary, letters: str, pattern: str) -> Mask:
        return self._answers.get(pattern, lambda: state.index.mask(self._scan(letters, pattern)))

    def _scan(self, letters: str, pattern: str) -> Ids:
        """Look for the plain letters first, which is far quicker than trying the pattern everywhere."""
        to_its_end = re.escape(letters.encode()) + b"[^%s]*%s" % (stored.TEXT_END, stored.TEXT_END)
        hits = [hit.start() for hit in re.finditer(to_its_end, self._texts)]
        lines, search = np.searchsorted(self._ends, hits), re.compile(pattern).search
        starts, ends = np.where(lines, self._ends[lines - 1] + 1, 0).tolist(), self._ends[lines].tolist()
        matches = [
            bool(search(self._texts[start:end].decode())) for start, end in zip(starts, ends, strict=True)
        ]
        return np.asarray(self._photos[lines[np.array(matches, bool)]])

    def follow(self, update: Update) -> bool:
        return not (update.imported or update.writes(Table.CAPTIONS, Table.TITLES))


def mentioning(state: OpenLibrary, letters: str, pattern: str) -> Mask:
    """Match a pattern in the folded texts of the photos. Every match holds the `letters`."""
    index, search = state.index, re.compile(pattern).search
    persons = [person for person in index.people.in_photos() if search(index.people.spellings(person))]
    events = [event for event, title in index.events.shown_titles.items() if search(fold(title))]
    found = index.names.with_any(persons) | np.isin(index.events.of_row, events)
    found |= index.attachments.get(_Mentions.KIND, lambda: _Mentions(state)).matching(state, letters, pattern)
    folders = ((shown(folder.name), rows) for folder, rows in index.labels.folders.items())
    for name, rows in (*folders, *index.labels.albums.items()):
        if search(fold(name)):
            found[rows] = True
    for keyword, rows in index.labels.keywords.items():
        if search(fold(" ".join(keyword))):
            found[rows] = True
    return found
