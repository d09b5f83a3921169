"""This module matches a pattern in the photos' captions, file names and other texts."""

import re

import numpy as np

from photodesk.catalog import photos as stored
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.derived import Answers
from photodesk.library.index.update import Update
from photodesk.model.arrays import Mask
from photodesk.model.change import Table
from photodesk.model.text import fold, shown


class _Mentions:
    """This keeps which captions and file names match the last few patterns, for as long as none changes."""

    KIND = "mentions"

    def __init__(self) -> None:
        self._answers = Answers()

    def matching(self, state: OpenLibrary, letters: str, pattern: str) -> Mask:
        def scan() -> Mask:
            search = re.compile(pattern).search
            return state.index.mask(
                [photo for photo, text in stored.mentioning(state.db, letters) if search(text)]
            )

        return self._answers.get(pattern, scan)

    def follow(self, update: Update) -> bool:
        return not (update.imported or update.writes(Table.CAPTIONS, Table.TITLES))


def mentioning(state: OpenLibrary, letters: str, pattern: str) -> Mask:
    """Match a pattern in the folded texts of the photos. Every match holds the `letters`."""
    index, search = state.index, re.compile(pattern).search
    persons = [person for person in index.people.in_photos() if search(index.people.spellings(person))]
    events = [event for event, title in index.events.shown_titles.items() if search(fold(title))]
    found = index.names.with_any(persons) | np.isin(index.events.of_row, events)
    found |= index.attachments.get(_Mentions.KIND, _Mentions).matching(state, letters, pattern)
    folders = ((shown(folder.name), rows) for folder, rows in index.labels.folders.items())
    for name, rows in (*folders, *index.labels.albums.items()):
        if search(fold(name)):
            found[rows] = True
    for keyword, rows in index.labels.keywords.items():
        if search(fold(" ".join(keyword))):
            found[rows] = True
    return found
