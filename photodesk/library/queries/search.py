"""This module finds the photos that match a query, whether it is in terms or in plain words."""

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries import terms
from photodesk.library.queries.ordering import in_order
from photodesk.library.queries.plain_words import interpret
from photodesk.model.arrays import Ids, Mask
from photodesk.model.order import Order
from photodesk.model.query import Query, has_positive_term


def find(state: OpenLibrary, query: Query, order: Order | None = None) -> Ids:
    """Return the ids of the matching photos. With no order they are by time, or else ranked by the query."""
    query = interpret(state, query)
    if order is None:
        order = Order.OLDEST if terms.scores(state, query) is None else Order.OWN
    rows = state.index.photos.where(matching(state, query))
    return state.index.photos.ids[in_order(state, query, rows, order)]


def matching(state: OpenLibrary, query: Query) -> Mask:
    """Return which photos match. Removed and hidden ones match only a part that asks for them."""
    return terms.matches(state, interpret(state, query))


def may_stay_in_view(index: LibraryIndex, query: Query) -> Mask:
    """Return the photos that may stay in a view of this query after an edit has made them stop matching."""
    columns = index.columns
    if has_positive_term(query, "is", "removed"):
        return columns.removed
    return ~columns.removed if has_positive_term(query, "is", "hidden") else columns.listed
