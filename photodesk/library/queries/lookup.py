"""This module finds the people and the events that an edit or a search refers to."""

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.text import fold


def spelled_like(state: OpenLibrary, name: str) -> list[int]:
    """Return the people with exactly this name, or else ignoring case, or else ignoring accents too."""
    everyone = state.index.people.in_photos()
    for form in (str, str.casefold, fold):
        wanted = form(name)
        if found := [person for person, known in everyone.items() if form(known) == wanted]:
            return found
    return []


def event_rows(state: OpenLibrary, photos: PhotoIds) -> Ints:
    """Return the rows of these photos and of the rest of their events, in order of time."""
    index = state.index
    events = index.events.of_row[index.rows(photos)]
    return index.photos.where(np.isin(index.events.of_row, events[events >= 0]) | index.mask(photos))
