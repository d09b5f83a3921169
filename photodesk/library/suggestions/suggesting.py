"""This module suggests names for a photo, and likely photos for a name."""

from functools import partial
from typing import NamedTuple

import numpy as np

from photodesk.catalog import people
from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.faces.pictures import WithScenes, WithThumbnails
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import METHODS, Method
from photodesk.engine.names.suggest import Suggestions, best, sample
from photodesk.library.analysis import image_features
from photodesk.library.analysis.recognition import Recognition, recognition
from photodesk.library.analysis.scenes import scenes
from photodesk.library.core.jobs import batches
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex
from photodesk.library.suggestions.context_model import context_model
from photodesk.model.arrays import Floats, Ints, PhotoIds, nearest
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

DEFAULT_METHOD = "best"
METHOD_NAMES = (DEFAULT_METHOD, "context", "faces", *METHODS)
POSSIBLE = 0.15  # A search for maybe: finds no photo below this probability.
PROBABLE = 0.3  # No photo below this probability is put forward unasked.
MOST_CANDIDATES = 30_000
_CELLS = 60_000  # One batch scores at most this many pairs of photo and person.


class Suggestion(NamedTuple):
    name: str
    score: float
    reason: str


def method_called(state: OpenLibrary, name: str = DEFAULT_METHOD, wait: bool = False) -> Method:
    if name in METHODS:
        return METHODS[name]
    if name == "context":
        return context_model()
    found = recognition(state, wait)
    context = None if name == "faces" else _corrected_context(state, found)
    method = (found and found.fusion(context)) or context
    if not method:
        raise PhotodeskError(tr("No faces are known yet. Run 'photodesk analyze --faces' first."))
    return method


def _corrected_context(state: OpenLibrary, found: Recognition | None) -> Method:
    """Return the context of names, with the faces seen nearby and what the pictures show."""
    context: Method = context_model()
    sightings = found.beliefs.sightings if found and found.beliefs else None
    if sightings:
        context = partial(sightings.added_to, context)
    if embeddings := scenes(state):
        return WithScenes(context, embeddings, found.faces if found else None, sightings)
    if found and found.beliefs:
        thumbnails, rate = partial(image_features.layouts, state), found.beliefs.visibility.faceless
        return WithThumbnails(context, thumbnails, found.faces, found.analysed, rate)
    return context


def for_rows(state: OpenLibrary, rows: Ints) -> Suggestions:
    return Suggestions.of(state.index.names, rows, method_called(state))


def for_faces(state: OpenLibrary, rows: Ints, boxes: Floats) -> Suggestions:
    """Suggest one person for all these faces. Where no face was detected, the context alone answers."""
    sampled = sample(len(rows))
    rows, boxes = rows[sampled], boxes[sampled]
    method = method_called(state)
    ask = Ask(state.index.names, rows)
    found = recognition(state)
    if found and isinstance(method, Fusion):
        faces = found.under(rows, boxes)
        if len(faces := faces[faces >= 0][found.faces.named[faces[faces >= 0]] == UNKNOWN]):
            return Suggestions(method.of_each(ask, faces))
    ranking, photos = method(ask), state.index.photos.ids[rows]
    with_boxes = [person for _, person, _ in people.boxes(state.db, photos)]
    boxed = np.isin(ask.people, with_boxes)
    return Suggestions(
        ranking._replace(scores=ranking.scores * ask.eligible / 2 + (ask.table(*ask.known) & ~boxed) / 2)
    )


def suggest(
    state: OpenLibrary, photos: PhotoIds, count: int = 5, method: str = DEFAULT_METHOD
) -> list[list[Suggestion]]:
    """Return the best suggestions for each of these photos, taken one at a time."""
    name_index = state.index.names
    names = state.index.people.names
    rank = method_called(state, method, wait=True)
    found = []
    for rows in batches(state.index.rows(photos), _CELLS // (name_index.person_count + 1) + 1):
        ask = Ask(name_index, np.array(rows))
        ranking = rank(ask)
        for at, scores in enumerate(ranking.scores * ask.eligible):
            found.append(
                [
                    Suggestion(names[p], float(scores[p]), ranking.explain(at, p, names))
                    for p in best(scores, count)
                ]
            )
    return found


def presence_probabilities(state: OpenLibrary, person: int) -> Floats:
    """Return for each photo the probability that this person is in it without being named."""

    def work() -> Floats:
        probabilities = np.zeros(len(index.photos), np.float32)
        if person < index.names.person_count and len(rows := _candidates(state, person)):
            method = method_called(state, wait=True)
            ask = ask_about(state, method, person, rows)
            probabilities[rows] = (method(ask).scores * ask.eligible)[:, 0]
        return probabilities

    index = state.index
    return index.answers.get(("maybe", person), work)


def ask_about(state: OpenLibrary, method: Method, person: int, rows: Ints) -> Ask:
    """Return a question about this person and, in the later columns, those who compete for their face."""
    rivals = method.rivals(person) if isinstance(method, Fusion) else rows[:0]
    return Ask(state.index.names, rows, np.append(person, rivals))


def _candidates(state: OpenLibrary, person: int) -> Ints:
    """Return the rows worth scoring for this person, in order of time.

    These are all unfinished photos without the name. In a large library they are only those with a face like
    the person's, and those nearest in time to the person's photos.
    """
    index = state.index
    theirs = index.names.with_any([person])
    photos = index.photos
    rows = photos.where(~theirs & index.columns.listed & ~index.columns.done)
    if len(rows) <= MOST_CANDIDATES or not theirs.any():
        return rows[:MOST_CANDIDATES]
    named = photos.rank[photos.where(theirs)]
    ranks = photos.rank[rows]
    apart = abs(named[nearest(named.astype(float), ranks.astype(float))] - ranks)
    if (found := recognition(state, wait=True)) and found.beliefs:
        apart[np.isin(rows, found.faces.row[found.beliefs.person == person])] = 0
    return photos.by_time(rows[np.argpartition(apart, MOST_CANDIDATES)[:MOST_CANDIDATES]])


def best_rows(index: LibraryIndex, scores: Floats, count: int) -> list[int]:
    """Return the rows with the highest scores above 0. Of equal ones, the earlier photo comes first."""
    order = index.photos.order
    return list(order[best(scores[order], count)].tolist())


def probable_photos(state: OpenLibrary, person: int, least: float) -> Floats:
    """Return `presence_probabilities`, but with 0 for the photos below this probability."""
    probabilities = presence_probabilities(state, person)
    return np.where(probabilities >= least, probabilities, 0)
