"""Suggested names for a photo, and likely photos for a name."""

import itertools
from typing import NamedTuple

import numpy as np

from photodesk.catalog import people
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.methods import METHODS, Method
from photodesk.engine.names.suggest import Suggestions, best, sample
from photodesk.library.analysis.recognition import recognition
from photodesk.library.core.jobs import batches
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import LibraryIndex, PhotoIds
from photodesk.library.suggestions import learning
from photodesk.model.arrays import Floats, Ints, nearest
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

DEFAULT_METHOD = "best"
LEARNED = (DEFAULT_METHOD, "context")
METHOD_NAMES = (*LEARNED, "faces", *METHODS)
LIKELY = 0.15  # below this a photo is no answer to maybe:
PROBABLE = 0.3  # and below this it is not put forward unasked
MOST_CANDIDATES = 30_000
_CELLS = 60_000  # photos times people in one question


class Suggestion(NamedTuple):
    name: str
    score: float
    reason: str


def method_called(state: OpenLibrary, name: str = DEFAULT_METHOD, wait: bool = False) -> Method:
    if name in METHODS:
        return METHODS[name]
    context = None if name == "faces" else learning.context(state)
    found = None if name == "context" else recognition(state, wait)
    if not (method := (found and found.fusion(context)) or context):
        raise PhotodeskError(tr("No faces are known yet. Run 'photodesk analyze --faces' first."))
    return method


def for_rows(state: OpenLibrary, rows: Ints) -> Suggestions:
    return Suggestions.of(state.index.names, rows, method_called(state))


def for_faces(state: OpenLibrary, rows: Ints, boxes: Floats) -> Suggestions:
    """Who these faces are, if they are one person. Where nothing was detected, the context alone answers."""
    rows, boxes, method = rows[sample(len(rows))], boxes[sample(len(rows))], method_called(state)
    ask = Ask(state.index.names, rows)
    if (
        (found := recognition(state))
        and isinstance(method, Fusion)
        and (ranking := method.of_faces(ask, found.under(rows, boxes)))
    ):
        return Suggestions(ranking)
    ranking, photos = method(ask), state.index.photos.ids[rows]
    with_boxes = [person for _, person, _ in people.boxes(state.db, photos)]
    boxed = np.isin(ask.people, with_boxes)
    return Suggestions(
        ranking._replace(scores=ranking.scores * ask.open / 2 + (ask.table(*ask.known) & ~boxed) / 2)
    )


def suggest(
    state: OpenLibrary, photos: PhotoIds, count: int = 5, method: str = DEFAULT_METHOD
) -> list[list[Suggestion]]:
    """For each photo on its own."""
    name_index, names, rank, found = (
        state.index.names,
        state.index.people.names,
        method_called(state, method, wait=True),
        [],
    )
    for rows in batches(state.index.rows(photos), _CELLS // (name_index.everyone + 1) + 1):
        ask = Ask(name_index, np.array(rows))
        ranking = rank(ask)
        for at, scores in enumerate(ranking.scores * ask.open):
            found.append(
                [
                    Suggestion(names[p], float(scores[p]), ranking.why(at, p, names))
                    for p in best(scores, count)
                ]
            )
    return found


def whereabouts(state: OpenLibrary, person: int) -> Floats:
    """For each photo, the chance that this person is in it unnamed, or 0 if that is unlikely."""

    def work() -> Floats:
        chances = np.zeros(len(index.photos), np.float32)
        if person < index.names.everyone and len(rows := _candidates(state, person)):
            method = method_called(state, wait=True)
            ask = Ask(
                index.names,
                rows,
                np.append(person, method.rivals(person) if isinstance(method, Fusion) else rows[:0]),
            )
            chances[rows] = (method(ask).scores * ask.open)[:, 0]
        return np.asarray(chances * (chances >= LIKELY))

    index = state.index
    return index.answers.get(("maybe", person), work)


def warm_up(library: Library) -> None:
    """Blocks. Each step is an operation of its own, so that none keeps the user waiting long."""

    def step(state: OpenLibrary, number: int) -> bool:
        steps = state.index.preparations()
        if number < len(steps):
            steps[number]()
        return number < len(steps)

    for number in itertools.count():
        if not library.background(step, number).result():
            break


def _candidates(state: OpenLibrary, person: int) -> Ints:
    """Every open photo or, in a large library, those with a face like the person's and those
    nearest to theirs."""
    index = state.index
    theirs = index.names.with_any([person])
    photos = index.photos
    rows = photos.where(~theirs & index.columns.listed & ~index.columns.done)
    if len(rows) <= MOST_CANDIDATES or not len(named := photos.rank[photos.where(theirs)]):
        return rows[:MOST_CANDIDATES]
    ranks = photos.rank[rows]
    apart = abs(named[nearest(named.astype(float), ranks.astype(float))] - ranks)
    if (found := recognition(state, wait=True)) and found.beliefs:
        apart[np.isin(rows, found.faces.row[found.beliefs.person == person])] = 0
    return photos.by_time(rows[np.argpartition(apart, MOST_CANDIDATES)[:MOST_CANDIDATES]])


def best_rows(index: LibraryIndex, scores: Floats, count: int) -> list[int]:
    """Return the rows with the highest scores above 0. Of equal ones, the earlier photo comes first."""
    order = index.photos.order
    return list(order[best(scores[order], count)].tolist())


def probable_whereabouts(state: OpenLibrary, person: int) -> Floats:
    return np.asarray((chances := whereabouts(state, person)) * (chances >= PROBABLE))
