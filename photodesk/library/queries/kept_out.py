"""This module finds the photos of the people and periods that the user keeps out of memories."""

import numpy as np

from photodesk.catalog import journal
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Mask
from photodesk.model.change import Table
from photodesk.model.periods import parse_period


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
        # With no face and no name nearby, a guess rests only on how often the person is in any photo.
        has_evidence = np.isin(index.events.of_row, index.events.of_row[found])
        if faces := detected_faces(state):
            has_evidence |= faces.analysed
        for person in people:
            found = found | (
                has_evidence & (suggesting.probable_photos(state, person, suggesting.PROBABLE) > 0)
            )
    for start, end in map(parse_period, periods_kept_out(state)):
        found = found | index.photos.overlapping(start, end)
    return np.asarray(found)
