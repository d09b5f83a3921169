"""What a picture shows as a whole corrects the context, which knows only when and where it was taken.

A picture of a car park has nobody in it, whoever was there a minute before. And a picture that resembles
those in which a person is named or recognized probably shows that person too.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from photodesk.engine.faces.evidence import Faces, has_face_or_name
from photodesk.engine.faces.sightings import Sightings
from photodesk.engine.names.ask import Ask, Names
from photodesk.engine.names.methods import Method, Ranking
from photodesk.model.arrays import Floats, Ints, Mask, distinct, either_side
from photodesk.model.i18n import tr

Vectors = Callable[[Ints], Floats]  # This gives a unit vector for each row, or zeros where there is none.

_NEIGHBOURS = 48  # A photo is compared with this many before it and as many after it.
_CHUNK = 24
_MOST_COMPARED = 2000  # Only this many of a question's likeliest photos are compared with neighbours.
_SOFTNESS = 0.07  # A neighbour's vote falls by a factor of e when its cosine falls by this much.
_CONTEXT_COSINE = 0.75  # The context votes like one neighbour with this cosine.
_RESEMBLANCE_SHARE = 0.6  # The votes get this share of the result, and the context keeps the rest.
_LEAST_PEOPLED = 0.1  # Thumbnails alone never lower a probability by more than this factor.


class Embeddings(Protocol):
    def vectors(self, rows: Ints) -> Floats: ...

    def anyone(self, rows: Ints) -> Floats:
        """Return the probability that each picture shows a person, or 1 where that is not known."""


@dataclass(frozen=True)
class WithScenes:
    """This method corrects another by the scene embeddings."""

    context: Method
    scenes: Embeddings
    faces: Faces | None
    sightings: Sightings | None

    def __call__(self, ask: Ask) -> Ranking:
        ranking, index = self.context(ask), ask.index
        anyone = np.where(has_face_or_name(ask.index, self.faces, ask.rows), 1, self.scenes.anyone(ask.rows))
        compared = np.sort(np.argsort(-ranking.scores.max(axis=1, initial=0) * anyone)[:_MOST_COMPARED])
        named = either_side(index.named_ranks, index.named_ranks, ask.ranks[compared], _NEIGHBOURS)
        labelled = [np.where(named >= 0, index.photos.order[named], -1)]
        if self.sightings:
            labelled.append(self.sightings.rows_around(ask.rows[compared], _NEIGHBOURS))
        votes, total = np.zeros(ranking.scores.shape), np.zeros((len(ask.rows), 1))
        for some, others, weights in _resemblances(
            ask.rows[compared], np.hstack(labelled), self.scenes.vectors
        ):
            there = Ask(index, others, ask.people)
            shown = there.table(*there.known)
            if self.sightings:
                shown |= there.table(*self.sightings.by_row.listed(others))
            seen = np.flatnonzero(shown.any(axis=0))
            votes[np.ix_(compared[some], seen)] = weights @ shown[:, seen]
            total[compared[some], 0] = weights.sum(axis=1)
        added = _RESEMBLANCE_SHARE * votes / (total + 1) * ask.eligible * ~index.done[ask.rows, None]
        kept = ranking.scores * (1 - _RESEMBLANCE_SHARE * total / (total + 1))

        def explain(at: int, column: int, names: Names) -> str:
            if added[at, column] > 2 * kept[at, column]:
                return tr("resembles their other photos")
            return ranking.explain(at, column, names)

        return Ranking((kept + added) * anyone[:, None], explain)


@dataclass(frozen=True)
class WithThumbnails:
    """This method corrects another without a scene model.

    A photo with no face and no name probably shows nobody if its neighbours that look like it have none.
    """

    context: Method
    thumbnails: Vectors
    faces: Faces
    analysed: Mask
    faceless_rate: float  # A photo without a face is named this often, relative to one with a face.

    def __call__(self, ask: Ask) -> Ranking:
        ranking, order = self.context(ask), ask.index.photos.order
        empty = np.flatnonzero(self.analysed[ask.rows] & ~has_face_or_name(ask.index, self.faces, ask.rows))
        empty = np.sort(empty[np.argsort(-ranking.scores[empty].max(axis=1, initial=0))[:_MOST_COMPARED]])
        around = order[
            (ask.ranks[empty, None] + np.arange(-_NEIGHBOURS, _NEIGHBOURS + 1)).clip(0, len(order) - 1)
        ]
        anyone, around = np.ones(len(ask.rows)), np.where(self.analysed[around], around, -1)
        for some, others, weights in _resemblances(ask.rows[empty], around, self.thumbnails):
            peopled = has_face_or_name(ask.index, self.faces, others)
            # Where people are photographed, a face is found in about every second picture.
            share = (weights @ peopled + 0.5) / (weights.sum(axis=1) + 1)
            anyone[empty[some]] = (2 * share).clip(min(max(2 * self.faceless_rate, _LEAST_PEOPLED), 1), 1)
        return ranking._replace(scores=ranking.scores * anyone[:, None])


def _resemblances(rows: Ints, neighbours: Ints, vectors: Vectors) -> Iterator[tuple[slice, Ints, Floats]]:
    """Yield a chunk of the rows, all their neighbours, and the weight of each neighbour for each row.

    A weight of 1 equals the context's. Rows in order of time share most neighbours, whose vectors are then
    read only once.
    """
    for start in range(0, len(rows), _CHUNK):
        some = slice(start, start + _CHUNK)
        at, column = np.nonzero((neighbours[some] >= 0) & (neighbours[some] != rows[some, None]))
        others = distinct(wanted := neighbours[some][at, column])
        cosines, cells = vectors(rows[some]) @ vectors(others).T, (at, np.searchsorted(others, wanted))
        weights = np.zeros(cosines.shape, np.float32)
        weights[cells] = np.exp((cosines[cells] - _CONTEXT_COSINE) / _SOFTNESS)
        yield some, others, weights
