"""This module finds the photos that match a query, whether it is in terms or in plain words."""

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import terms
from photodesk.library.queries.plain_words import interpret
from photodesk.model.arrays import Floats, Ids, Mask
from photodesk.model.query import Query, has_positive_term


def find(state: OpenLibrary, query: Query) -> Ids:
    """Return the ids of the matching photos by time or, where the query ranks them, best first."""
    rows = state.index.photos.where(matching(state, query))
    if (scores := ranking(state, query)) is not None:
        rows = rows[np.argsort(-scores[rows], kind="stable")]
    return state.index.photos.ids[rows]


def ranking(state: OpenLibrary, query: Query) -> Floats | None:
    return terms.scores(state, interpret(state, query))


def matching(state: OpenLibrary, query: Query) -> Mask:
    """Return which photos match. Removed and hidden ones match only a part that asks for them."""
    return terms.matches(state, interpret(state, query))


def may_stay_in_view(index: LibraryIndex, query: Query) -> Mask:
    """Return the photos that may stay in a view of this query after an edit has made them stop matching."""
    columns = index.columns
    if has_positive_term(query, "is", "removed"):
        return columns.removed
    return ~columns.removed if has_positive_term(query, "is", "hidden") else columns.listed
