"""This module turns the photos that the user has chosen into what a story needs: an order, clips, a title."""

import numpy as np

from photodesk.library.analysis import quality
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries import persons
from photodesk.library.queries.headings import trip_title
from photodesk.library.queries.ordering import album_of, in_order
from photodesk.library.queries.plain_words import interpret
from photodesk.model.arrays import PhotoIds, ranks_within
from photodesk.model.order import Order
from photodesk.model.photo import REJECTED, Kind
from photodesk.model.query import Query, parse, value_of

_PHOTOS_TO_A_CLIP = 5


def in_story_order(state: OpenLibrary, photos: PhotoIds, query: Query) -> list[int]:
    """Return one file of each shot, in the order of the album that the query shows, or else of time."""
    index, query = state.index, interpret(state, query)
    rows = index.stacks.main_rows(index.photos.by_time(index.rows(photos)))
    if album_of(state, query) is not None:
        rows = in_order(state, query, rows, Order.OWN)
    return list(index.photos.ids[rows].tolist())


def best_clips(state: OpenLibrary, among: PhotoIds, photo_count: int) -> list[int]:
    """Choose a few videos to go with this many photos, from as many events as there are."""
    index, columns = state.index, state.index.columns
    is_fit = columns.of_kind(Kind.VIDEO) & columns.listed & ~columns.archived & (columns.rating != REJECTED)
    rows = index.stacks.without_clips(index.photos.where(index.mask(among) & is_fit))
    merit = np.nan_to_num(quality.of_rows(state, rows), nan=quality.USUAL)
    merit += columns.favourite[rows] + columns.rating[rows] / 5
    ranked = np.lexsort((-merit, ranks_within(index.events.of_row[rows], merit)))
    return list(index.photos.ids[rows[ranked[: max(photo_count // _PHOTOS_TO_A_CLIP, 1)]]].tolist())


def suggested_title(state: OpenLibrary, photos: PhotoIds, query: str) -> str:
    """Return the name of the album, person, trip or event that the photos are from, or else nothing."""
    index, rows = state.index, state.index.rows(photos)
    if (album := album_of(state, interpret(state, parse(query)))) is not None:
        return album
    if (person := persons.person_in(state, query)) is not None:
        return index.people.names[person]
    if value_of(query, "trip"):
        return trip_title(index, rows).title
    events = np.unique(index.events.of_row[rows]).tolist()
    return index.events.shown_titles.get(events[0], "") if len(events) == 1 else ""
