"""The faces of a library, and what the user has said around them."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.clustering import Groups
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, matches, ranks_within, segment_sum

UNKNOWN, NOBODY = -1, -2


class Faces(NamedTuple):
    """In order of their photos' rows."""

    row: Ints
    group: Ints
    fit: Floats
    quality: Floats
    clothes: Ints
    named: Ints  # the person whose box is on it, or UNKNOWN, or NOBODY for one that the user has set aside

    @property
    def stray(self) -> Floats:
        """The chance that each is in the wrong group."""
        return np.asarray(np.interp(self.fit, (0, 0.3, 0.6), (0.25, 0.03, 0.01)))


class Links(NamedTuple):
    """Pairs of groups that may be one person. Each pair is here in both directions."""

    listener: Ints
    speaker: Ints
    alike: Floats

    @classmethod
    def between(cls, groups: Groups) -> "Links":
        one, rank = np.nonzero(groups.near >= 0)
        other = groups.near[one, rank]
        pairs, first = np.unique(np.append(pack(one, other), pack(other, one)), return_index=True)
        return cls(*unpack(pairs), np.tile(groups.alike[one, rank], 2)[first])


class Labels(NamedTuple):
    """A copy of the user's facts, which another thread may work on. Pairs are rows and people, packed."""

    names: Ints
    boxed: Ints  # those of the names that have a box
    rejected: Ints
    done: Mask
    event: Ints
    analysed: Mask

    @classmethod
    def of(cls, index: NameIndex, boxed: Ints, analysed: Mask) -> "Labels":
        rejected = np.sort(pack(*index.rejections.entries()[::-1]))
        return cls(
            pack(*index.by_photo.tally.entries()), boxed, rejected, index.done.copy(), index.event, analysed
        )


def among(keys: Ints, ordered: Ints) -> Mask:
    return np.asarray(np.searchsorted(ordered, keys, "right") > np.searchsorted(ordered, keys))


class SparseProbabilities(NamedTuple):
    """A sparse table of people by groups or by faces, sorted."""

    owner: Ints
    person: Ints
    value: Floats

    @classmethod
    def none(cls) -> "SparseProbabilities":
        return cls(np.empty(0, int), np.empty(0, int), np.empty(0))

    def only(self, kept: Mask | Ints) -> "SparseProbabilities":
        return SparseProbabilities(self.owner[kept], self.person[kept], self.value[kept])

    def of(self, owners: Ints) -> "SparseProbabilities":
        """With positions in this list for owners."""
        which, at = matches(owners, self.owner)
        return SparseProbabilities(which, self.person[at], self.value[at])

    def totals(self, count: int) -> Floats:
        return segment_sum(self.owner, self.value, count)

    def likeliest(self, count: int) -> tuple[Ints, Floats]:
        """For each owner, a person or -1, and their chance."""
        top, person, value = (
            self.only(ranks_within(self.owner, self.value) == 0),
            np.full(count, -1),
            np.zeros(count),
        )
        person[top.owner], value[top.owner] = top.person, top.value
        return person, value
