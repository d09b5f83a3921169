"""People wear the same clothes throughout an event. This module learns how much that says about a face."""

import numpy as np

from photodesk.engine.faces.evidence import Faces
from photodesk.engine.names.sparse_counts import SparseCounts
from photodesk.model.arrays import Floats, Ints, Mask

# The overlap of two colour histograms falls into one of five bins, which have these edges.
_BIN_EDGES = (0.5, 0.7, 0.82, 0.92)
# These are the prior distributions over the bins, for one person twice and for two people.
_SAME, _OTHER = np.array([[0.08, 0.14, 0.2, 0.28, 0.3], [0.4, 0.27, 0.16, 0.11, 0.06]])
_PRIOR_PAIRS = 40  # Each prior counts as this many pairs from the library.
_MAX_FACES = 20_000  # Learning uses at most this many faces.
_REACH = 8  # Learning pairs faces that are fewer than this many places apart.


class ClothingModel:
    """This model compares a face's clothes with what each person wore where their face is certain."""

    def __init__(self, faces: Faces, person: Ints, event: Ints, rank: Ints) -> None:
        """`person` holds who each face is, or -1 if that is uncertain.

        `event` and `rank` are by photo row.
        """
        self._faces, self._event = faces, event[faces.row]
        self._rank = rank[faces.row]
        self._in_time = np.argsort(self._rank, kind="stable")
        self._sorted_ranks = self._rank[self._in_time]
        positions = np.flatnonzero(
            ((person >= 0) & faces.clothes.any(axis=1) & (self._event >= 0))[self._in_time]
        )
        sure = self._in_time[positions]
        self._worn = SparseCounts.of_pairs(person[sure], positions)
        some = sure[:_MAX_FACES]
        one, other = (
            np.concatenate(part)
            for part in zip(*((some[:-n], some[n:]) for n in range(1, _REACH)), strict=True)
        )
        usable, bins = self._compare(one, other)
        same, different = (
            np.bincount(bins[usable & ((person[one] == person[other]) == wanted)], minlength=len(prior))
            + _PRIOR_PAIRS * prior
            for wanted, prior in ((True, _SAME), (False, _OTHER))
        )
        self.log_odds = np.maximum.accumulate(np.log(same / same.sum() / (different / different.sum())))

    def odds(self, faces: Ints, people: Ints) -> Floats:
        """Return a table of odds, faces by people, from what each person wore just before and after."""
        found = np.zeros((len(faces), len(people)))
        ranks = self._rank[faces, None]
        first, end = (
            np.searchsorted(self._sorted_ranks, ranks),
            np.searchsorted(self._sorted_ranks, ranks, "right"),
        )
        counts = np.zeros(found.shape)
        for others in (
            self._worn.around(people, first, 1)[..., 0],
            self._worn.around(people, end, 1)[..., 1],
        ):
            at, column = np.nonzero(others >= 0)
            usable, bins = self._compare(faces[at], self._in_time[others[at, column]])
            found[at, column] += np.where(usable, self.log_odds[bins], 0)
            counts[at, column] += usable
        return np.asarray(np.exp(found / np.maximum(counts, 1)))

    def _compare(self, one: Ints, other: Ints) -> tuple[Mask, Ints]:
        """Return which pairs of faces can be compared, and the bin of each pair's overlap."""
        faces = self._faces
        usable = (self._event[one] == self._event[other]) & (faces.row[one] != faces.row[other])
        overlap = (faces.clothes[one] / 255 * faces.clothes[other] / 255).sum(axis=1)
        return usable & faces.clothes[one].any(axis=1), np.digitize(overlap, _BIN_EDGES)
