"""Within one event, people keep their clothes on. How much that tells is learned from the library."""

import numpy as np

from photodesk.engine.faces.evidence import Faces
from photodesk.engine.names.sparse_counts import SparseCounts
from photodesk.model.arrays import Floats, Ints, Mask

# Of the overlap of two colour histograms, with a first guess at how it falls for one person and for two.
_STEPS = (0.5, 0.7, 0.82, 0.92)
_SAME, _OTHER = np.array([[0.08, 0.14, 0.2, 0.28, 0.3], [0.4, 0.27, 0.16, 0.11, 0.06]])
_FIRST_GUESS = 40  # pairs
_REACH = 8


class Wardrobe:
    def __init__(self, faces: Faces, person: Ints, event: Ints) -> None:
        """`person` is each face's, where that is sure, and otherwise -1."""
        self._faces, self._event = faces, event[faces.row]
        sure = np.flatnonzero((person >= 0) & faces.clothes.any(axis=1) & (self._event >= 0))
        self._worn = SparseCounts()
        self._worn.add(person[sure], sure, np.ones(len(sure), int))
        some = sure[:20_000]
        one, other = (
            np.concatenate(part)
            for part in zip(*((some[:-n], some[n:]) for n in range(1, _REACH)), strict=True)
        )
        usable, step = self._compare(one, other)
        same, two = (
            np.bincount(step[usable & ((person[one] == person[other]) == wanted)], minlength=len(guess))
            + _FIRST_GUESS * guess
            for wanted, guess in ((True, _SAME), (False, _OTHER))
        )
        self.log_odds = np.maximum.accumulate(np.log(same / same.sum() / (two / two.sum())))

    def odds(self, faces: Ints, people: Ints) -> Floats:
        """Faces by people, from what each person wore just before and after."""
        found = np.zeros((len(faces), len(people)))
        rows = self._faces.row[faces, None]
        first, end = np.searchsorted(self._faces.row, rows), np.searchsorted(self._faces.row, rows, "right")
        counts = np.zeros(found.shape)
        for others in (
            self._worn.around(people, first, 1)[..., 0],
            self._worn.around(people, end, 1)[..., 1],
        ):
            at, column = np.nonzero(others >= 0)
            usable, step = self._compare(faces[at], others[at, column])
            found[at, column] += usable * self.log_odds[step]
            counts[at, column] += usable
        return np.asarray(np.exp(found / np.maximum(counts, 1)))

    def _compare(self, one: Ints, other: Ints) -> tuple[Mask, Ints]:
        faces = self._faces
        usable = (self._event[one] == self._event[other]) & (faces.row[one] != faces.row[other])
        overlap = (faces.clothes[one] / 255 * faces.clothes[other] / 255).sum(axis=1)
        return usable & faces.clothes[one].any(axis=1), np.digitize(overlap, _STEPS)
