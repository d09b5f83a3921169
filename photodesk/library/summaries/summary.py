"""This module holds a summary while the user shapes it. Its methods run on the library's worker."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from photodesk.engine.summary.choosing import EVEN, REPEAT, Measures, Picks, Weights, alternatives, fill
from photodesk.engine.summary.pool import Pool
from photodesk.library.analysis import image_features
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.summaries import taste
from photodesk.library.summaries.explanations import Covered, covered, reasons
from photodesk.library.summaries.traits import eligible, gather, same_subject
from photodesk.model.arrays import Ids, PhotoIds, position_in
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED

MOST = 2000
SWAPS_TRIED = 30


class SummaryOptions(NamedTuple):
    size: int
    weights: Weights = EVEN


class Shape(NamedTuple):
    options: SummaryOptions
    picks: Ids
    pinned: Ids
    barred: Ids
    dropped: Ids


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
    """Start a summary, and block until it is ready. Without a size it takes one that suits the photos."""
    if size and size > MOST:
        raise PhotodeskError(tr("A summary can have at most {:,} photos.", MOST))
    image_features.measure_missing(library, photos, job)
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
        self.options = SummaryOptions(size or min(round(len(rows) ** 0.5), 60))  # Any thread may replace it.
        self._applied_options = SummaryOptions(0)  # The present picks were made for these options.
        self._picks, self._barred = Picks(self._pool), np.zeros(len(rows), bool)
        self._pinned: list[int] = []
        self._dropped: list[int] = []  # These were left out or swapped out, and come last in later swaps.

    def shape(self) -> Shape:
        """Return everything that the user has decided about this summary."""
        return Shape(
            self._applied_options,
            self.ids[self._picks.chosen],
            self.ids[self._pinned],
            self.ids[self._barred],
            self.ids[self._dropped],
        )

    def take_shape(self, state: OpenLibrary, shape: Shape) -> None:
        self.options = self._applied_options = shape.options
        with self._teaching(state):
            self._pinned, self._dropped = self._at(shape.pinned), self._at(shape.dropped)
        self._barred = np.isin(self.ids, shape.barred)
        self._refill(self._at(shape.picks))

    def picks(self, state: OpenLibrary) -> list[Pick]:
        """Return the picks in order of time."""
        self._apply_options(state)
        chosen, sizes = sorted(self._picks.chosen), np.bincount(self._picks.nearest_pick)
        explained = reasons(state, self._found, chosen)
        return [
            Pick(int(self.ids[at]), why, int(sizes[at]), at in self._pinned)
            for at, why in zip(chosen, explained, strict=True)
        ]

    def represented_by(self, photo: int) -> Ids:
        """Return the photos that this pick stands for, including itself."""
        return np.asarray(self.ids[self._picks.nearest_pick == self._at([photo])[0]])

    def coverage(self, state: OpenLibrary) -> list[Covered]:
        return covered(state, self._found, self._picks.chosen)

    def pin(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """Pin these photos, or unpin them if all are pinned. An unpicked one replaces its nearest pick."""
        wanted = self._at(photos)
        with self._teaching(state):
            if set(wanted) <= set(self._pinned):
                self._pinned = [at for at in self._pinned if at not in wanted]
                return
            self._pinned = list(dict.fromkeys(self._pinned + wanted))
        self._barred[wanted] = False
        replaced = set(self._picks.nearest_pick[wanted].tolist())
        self._refill([at for at in self._picks.chosen if at not in replaced])

    def remove(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """Leave these photos out, with the copies and lesser shots of their subjects that would come next."""
        pool, unpicked = self._pool, ~np.isin(np.arange(len(self.ids)), self._picks.chosen)
        rows = state.index.photos.rows(self.ids)
        for at in self._at(photos):
            alike = (pool.moment == pool.moment[at]) | same_subject(state, rows, rows[at])
            lesser = alike & (pool.traits.interest <= pool.traits.interest[at])
            self._barred |= ((pool.distances(at) < REPEAT / 2) | lesser) & unpicked
            self._barred[at] = True
        with self._teaching(state):
            self._dropped += self._at(photos)
            self._refill(self._picks.chosen)

    def swap(self, state: OpenLibrary, photos: PhotoIds) -> None:
        """Replace each of these picks with the best of the similar shots that has not had its turn."""
        chosen = list(self._picks.chosen)
        with self._teaching(state):
            for at in set(self._at(photos)) & set(chosen):
                if (new := self._next_similar(at, chosen)) is not None:
                    self._dropped.append(at)
                    chosen[chosen.index(at)] = new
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
        """Return the `count` photos of `among` that add most to the members, which all stay."""
        old = self._at(members)
        picks = fill(Picks(self._pool, old), len(old) + count, barred=~np.isin(self.ids, among))
        return list(self.ids[picks.chosen[len(old) :]].tolist())

    def _at(self, photos: PhotoIds) -> list[int]:
        return [at for at in position_in(self.ids, np.asarray(photos, np.uint32)).tolist() if at >= 0]

    def _next_similar(self, at: int, chosen: list[int]) -> int | None:
        distance = np.where(
            self._barred | np.isin(np.arange(len(self.ids)), chosen), np.inf, self._pool.distances(at)
        )
        near = [each for each in np.argsort(distance)[:SWAPS_TRIED].tolist() if np.isfinite(distance[each])]
        untried = [each for each in near if each not in self._dropped]
        interest = self._pool.traits.interest
        return max(untried or near, key=lambda each: interest[each] - 3 * distance[each], default=None)

    def _verdicts(self) -> dict[int, int]:
        dropped = dict.fromkeys(self.ids[self._dropped].tolist(), taste.DISLIKED)
        return dropped | dict.fromkeys(self.ids[self._pinned].tolist(), taste.LIKED)

    @contextmanager
    def _teaching(self, state: OpenLibrary) -> Iterator[None]:
        """Let later summaries learn from what is pinned and dropped in here, and unlearn what is undone."""
        before = self._verdicts()
        yield
        after = self._verdicts()
        new = {photo: verdict for photo, verdict in after.items() if before.get(photo) != verdict}
        taste.remember(state, new, instead_of=before.keys() - after.keys())

    def _apply_options(self, state: OpenLibrary) -> None:
        """Pick again if the options have changed, or if some picks have since been rejected."""
        index, options, before = state.index, self.options, self._picks.chosen
        rows = index.photos.rows(self.ids)
        self._barred |= ~index.columns.listed[rows] | (index.columns.rating[rows] == REJECTED)
        if options != self._applied_options or self._barred[before].any():
            same_weights = options.weights == self._applied_options.weights
            self._applied_options = options
            self._refill(before if same_weights else [], before)

    def _refill(self, kept: list[int], shown: Sequence[int] = ()) -> None:
        self._pinned = [at for at in self._pinned if not self._barred[at]]
        allowed = [at for at in dict.fromkeys(self._pinned + kept) if not self._barred[at]]
        start = allowed[: max(self._applied_options.size, len(self._pinned))]
        picks = self._picks if start == self._picks.chosen else Picks(self._pool, start)
        self._picks = fill(
            picks, self._applied_options.size, self._applied_options.weights, self._barred, shown
        )
