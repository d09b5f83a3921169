"""This module finds the photos of the people and periods that the user keeps out of memories."""

import numpy as np

from photodesk.catalog import journal
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Mask
from photodesk.model.change import Table
from photodesk.model.periods import parse_period

_IN_THEIR_EVENT = 0.05  # One unwelcome face costs more than several photos that are left out in vain.


def people_kept_out(state: OpenLibrary) -> list[int]:
    return [person for person, facts in state.index.people.with_facts.items() if facts.kept_out]


def periods_kept_out(state: OpenLibrary) -> list[str]:
    """Return the periods as the values of date: terms."""
    return sorted(period for (period,) in journal.rows_of(state.db, Table.KEPT_OUT_PERIODS))


def kept_out(state: OpenLibrary) -> Mask:
    """Match the photos of those periods, and those that show or probably show one of those people.

    Someone whom the user does not want to see is just as unwelcome in a photo that nobody has named.
    """
    index = state.index
    people = [person for person in people_kept_out(state) if person in index.people.in_photos()]
    found = index.names.with_any(people)
    if people:
        found = found | _probably_with(state, people, named=found)
    for start, end in map(parse_period, periods_kept_out(state)):
        found = found | index.photos.overlapping(start, end)
    return np.asarray(found)


def _probably_with(state: OpenLibrary, people: list[int], named: Mask) -> Mask:
    """Match by faces where they were searched for, and among the unnamed photos of the people's events.

    Anywhere else, a guess would rest only on how often a person is in any photo.
    """
    index = state.index
    chance = np.max([suggesting.presence_probabilities(state, person) for person in people], axis=0)
    is_near = np.isin(index.events.of_row, index.events.of_row[named]) & (index.names.names_in_photo == 0)
    found = is_near & (chance >= _IN_THEIR_EVENT)
    if faces := detected_faces(state):
        found |= faces.analysed & (chance >= suggesting.PROBABLE)
    return np.asarray(found)
