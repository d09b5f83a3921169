"""This module says what is left to name, and where to start."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.names.sparse_counts import unpack
from photodesk.library.analysis import scenes
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.queries.covers import cover_of
from photodesk.model.arrays import Ints, Mask, mask_of
from photodesk.model.photo import REJECTED

TO_NAME = "is:toname"
MOST_LEADS, FEWEST_LEADS = 12, 3
_SUBJECT = 0.3  # A less prominent face is part of the background, and does not keep its photo on the list.
# The scene model must be this sure of a person where no face was found, and where none was looked for.
_SOMEONE, _MAYBE_SOMEONE = 0.6, 0.2


class NamingProgress(NamedTuple):
    settled: int  # Nobody is left to name in these photos.
    photos: int  # These photos have people in them, as far as is known.
    touched: int  # These events have a photo that is named or done.
    events: int


def to_name(state: OpenLibrary) -> Mask:
    """Return the photos that are neither done nor rejected, and show someone who has no name in them.

    That is a face that no name accounts for. In a photo with no face and no name, it is a person whom the
    scene model sees. Until a photo has been looked at for faces, it is here as long as it has no name.
    """
    index, found, embeddings = state.index, detected_faces(state), scenes.scenes(state)
    names, size = index.names.names_in_photo, len(index.photos)
    left, seen_by_scenes = names == 0, np.zeros(size, bool)
    if embeddings:
        anyone = embeddings.anyone(np.arange(size))
        left &= anyone > _MAYBE_SOMEONE
        seen_by_scenes = left & (embeddings.record >= 0) & (anyone > _SOMEONE)
    if found:
        faces, shot = found.faces, index.stacks.shot
        is_open = (faces.named == UNKNOWN) & (faces.prominence >= _SUBJECT)
        unboxed = names - np.bincount(unpack(found.boxed)[0], minlength=size)
        someone = np.bincount(faces.row[is_open], minlength=size) > unboxed
        someone |= seen_by_scenes & ~mask_of(faces.row, size)
        # Only one file of each shot is analysed, and the others follow it.
        looked_at, someone = (
            mask_of(shot[each], size)[shot] for each in (found.analysed, someone & found.analysed)
        )
        left = np.where(looked_at, someone, left)
    return np.asarray(left & ~index.columns.done & (index.columns.rating != REJECTED))


def naming_progress(state: OpenLibrary) -> NamingProgress:
    index, left = state.index, to_name(state)
    peopled = (index.names.names_in_photo > 0) | index.columns.done
    if found := detected_faces(state):
        peopled[found.faces.row[found.faces.prominence >= _SUBJECT]] = True
    settled = peopled & ~left & index.columns.listed
    touched, count = _touched(index), int(settled.sum())
    return NamingProgress(
        count, count + int((left & index.columns.listed).sum()), int(touched.sum()), len(touched)
    )


def lead_photos(state: OpenLibrary, rows: Ints) -> Ints:
    """Return one of these rows from each of the largest untouched events, since its names carry over."""
    index = state.index
    sizes = np.bincount(index.events.of_row[rows] + 1, minlength=len(index.events.ids) + 1)[1:]
    sizes[_touched(index)] = 0
    events = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes > 1), MOST_LEADS)]
    if len(events) < FEWEST_LEADS:
        return rows[:0]
    return index.rows(
        [cover_of(state, rows[index.events.of_row[rows] == event]) for event in events.tolist()]
    )


def _touched(index: LibraryIndex) -> Mask:
    """Return for each event whether any of its photos is named or done."""
    events = index.events.of_row[(index.names.names_in_photo > 0) | index.columns.done]
    return np.bincount(events + 1, minlength=len(index.events.ids) + 1)[1:] > 0
