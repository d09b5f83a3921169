"""One summary while the user shapes it. Its methods are operations for the library's worker."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from photodesk.engine.summary.choosing import EVEN, REPEAT, Measures, Picks, Weights, alternatives, fill
from photodesk.engine.summary.pool import Pool
from photodesk.library.analysis import image_features
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.library_index import PhotoIds
from photodesk.library.summaries.explanations import Covered, covered, reasons
from photodesk.library.summaries.traits import eligible, gather
from photodesk.model.arrays import Ints, position_in
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED

MOST = 2000
SWAPS_TRIED = 30


class Wish(NamedTuple):
    size: int
    weights: Weights = EVEN


class Shape(NamedTuple):
    wish: Wish
    picks: Ints
    pinned: Ints
    barred: Ints


class Pick(NamedTuple):
    photo: int
    reason: str
    stands_for: int
    pinned: bool


class Alternative(NamedTuple):
    title: str
    measures: Measures
    photos: list[int]


_ALTERNATIVES = {
    "quality": tr("The finest shots"),
    "diversity": tr("The most varied"),
    "coverage": tr("The most complete"),
    "balance": tr("In between"),
}


def begin_summary(library: Library, photos: PhotoIds, size: int | None, job: Job) -> "Summary":
    """Blocks. Without a size it takes one that suits the number of photos."""
    if size and size > MOST:
        raise PhotodeskError(tr("A summary can have at most {:,} photos.", MOST))
    image_features.measure_lacking(library, photos, job)
    return library.call(Summary, photos, size)


class Summary:
    def __init__(self, state: OpenLibrary, photos: PhotoIds, size: int | None) -> None:
        if not len(rows := eligible(state, photos)):
            raise PhotodeskError(
                tr(
                    "There is nothing to summarize: videos, screenshots, and rejected or"
                    " archived photos stay out."
                )
            )
        self._found = gather(state, rows)
        self.ids, self._pool = self._found.ids, Pool(self._found.traits)
        self.wish = Wish(size or min(round(len(rows) ** 0.5), 60))  # any thread may replace it
        self._met = Wish(0)
        self._picks, self._barred = Picks(self._pool), np.zeros(len(rows), bool)
        self._pinned: list[int] = []
        self._passed: set[int] = set()  # by swapping

    def shape(self) -> Shape:
        """All that the user has made of it."""
        return Shape(
            self._met, *(self.ids[some] for some in (self._picks.chosen, self._pinned, self._barred))
        )

    def take_shape(self, shape: Shape) -> None:
        self.wish = self._met = shape.wish
        self._pinned, self._barred = self._at(shape.pinned), np.isin(self.ids, shape.barred)
        self._refill(self._at(shape.picks))

    def picks(self, state: OpenLibrary) -> list[Pick]:
        """In order of time."""
        self._settle(state)
        chosen, sizes = sorted(self._picks.chosen), np.bincount(self._picks.stand_in)
        said = reasons(state, self._found, chosen)
        return [
            Pick(int(self.ids[at]), why, int(sizes[at]), at in self._pinned)
            for at, why in zip(chosen, said, strict=True)
        ]

    def stood_for(self, photo: int) -> Ints:
        return np.asarray(self.ids[self._picks.stand_in == self._at([photo])[0]])

    def coverage(self, state: OpenLibrary) -> list[Covered]:
        return covered(state, self._found, self._picks.chosen)

    def pin(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """Or unpin. A photo that is no pick takes the place of the one that stood for it."""
        wanted = self._at(photos)
        if set(wanted) <= set(self._pinned):
            self._pinned = [at for at in self._pinned if at not in wanted]
            return
        self._pinned, self._barred[wanted] = list(dict.fromkeys(self._pinned + wanted)), False
        replaced = set(self._picks.stand_in[wanted].tolist())
        self._refill([at for at in self._picks.chosen if at not in replaced])

    def remove(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """Its near twins go too, or one of them would take its place."""
        for at in self._at(photos):
            self._barred |= (self._pool.distances(at) < REPEAT / 2) & ~np.isin(
                np.arange(len(self.ids)), self._picks.chosen
            )
            self._barred[at] = True
        self._refill(self._picks.chosen)

    def swap(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """For the best of the similar shots that has not had its turn."""
        chosen = list(self._picks.chosen)
        for at in set(self._at(photos)) & set(chosen):
            distance = np.where(
                self._barred | np.isin(np.arange(len(self.ids)), chosen), np.inf, self._pool.distances(at)
            )
            near = [
                each for each in np.argsort(distance)[:SWAPS_TRIED].tolist() if np.isfinite(distance[each])
            ]
            if near := [each for each in near if each not in self._passed] or near:
                self._passed.add(at)
                chosen[chosen.index(at)] = new = max(
                    near, key=lambda each: self._pool.traits.interest[each] - 3 * distance[each]
                )
                self._pinned = [*(each for each in self._pinned if each != at), new]
        self._refill(chosen)

    def alternatives(self, state: OpenLibrary) -> list[Alternative]:
        found = (
            alternatives(self._pool, len(self._picks.chosen), self._pinned, self._barred)
            if self._picks.chosen
            else {}
        )
        return [
            Alternative(_ALTERNATIVES[name], p.measures(), self.ids[sorted(p.chosen)].tolist())
            for name, p in found.items()
        ]

    def adopt(self, state: OpenLibrary, photos: PhotoIds) -> None:
        self._refill(self._at(photos))

    def add_to(self, state: OpenLibrary, members: PhotoIds, among: PhotoIds, count: int) -> list[int]:
        """The best of some photos, given others that stay."""
        start = Picks(self._pool, old := self._at(members))
        return list(
            self.ids[
                fill(start, len(old) + count, barred=~np.isin(self.ids, among)).chosen[len(old) :]
            ].tolist()
        )

    def _at(self, photos: PhotoIds) -> list[int]:
        return [at for at in position_in(self.ids, np.asarray(photos, int)).tolist() if at >= 0]

    def _settle(self, state: OpenLibrary) -> None:
        """Meet the wish, and let go of picks that have since been rejected."""
        index, wish, before = state.index, self.wish, self._picks.chosen
        rows = index.photos.rows(self.ids)
        self._barred |= ~index.columns.listed[rows] | (index.columns.rating[rows] == REJECTED)
        if wish != self._met or self._barred[before].any():
            same_weights, self._met = wish.weights == self._met.weights, wish
            self._refill(before if same_weights else [], before)

    def _refill(self, kept: list[int], shown: Sequence[int] = ()) -> None:
        self._pinned = [at for at in self._pinned if not self._barred[at]]
        start = [at for at in dict.fromkeys(self._pinned + kept) if not self._barred[at]][
            : max(self._met.size, len(self._pinned))
        ]
        picks = self._picks if start == self._picks.chosen else Picks(self._pool, start)
        self._picks = fill(picks, self._met.size, self._met.weights, self._barred, shown)
