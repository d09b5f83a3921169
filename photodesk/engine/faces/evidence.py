"""These are the inputs of face recognition: a library's faces, their links, and the user's facts."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.clustering import Groups
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, matches, ranks_within, segment_sum

UNKNOWN = -1  # No name's box is on the face.
NOBODY = -2  # The user has marked the face as a stranger, or as no face.

# A face with each of these similarities to the rest of its group is in the wrong group this often.
_FITS, _STRAY_RATES = (0, 0.3, 0.6), (0.25, 0.03, 0.01)


class Faces(NamedTuple):
    """Each array has an entry for each face. The faces are sorted by their photos' rows."""

    row: Ints
    group: Ints
    fit: Floats  # This is the face's similarity to the rest of its group.
    quality: Floats
    clothes: Ints
    named: Ints  # This is the person whose box is on the face, or UNKNOWN or NOBODY.

    @property
    def stray(self) -> Floats:
        """Return the probability that each face is in the wrong group."""
        return np.asarray(np.interp(self.fit, _FITS, _STRAY_RATES))


class Links(NamedTuple):
    """A link joins two groups that may be one person. Each pair is listed in both directions."""

    target: Ints
    source: Ints
    similarity: Floats

    @classmethod
    def between(cls, groups: Groups) -> "Links":
        one, rank = np.nonzero(groups.near >= 0)
        other = groups.near[one, rank]
        pairs, first = np.unique(np.append(pack(one, other), pack(other, one)), return_index=True)
        return cls(*unpack(pairs), np.tile(groups.alike[one, rank], 2)[first])


class UserFacts(NamedTuple):
    """This is a copy of the user's facts, so that another thread can work on them.

    `names`, `boxed` and `rejected` are sorted, packed pairs of a row and a person. The other arrays have
    an entry for each row.
    """

    names: Ints
    boxed: Ints  # These are the names that have a box.
    rejected: Ints
    done: Mask
    event: Ints
    analysed: Mask
    rank: Ints  # This is each photo's position in the order of time.
    event_bounds: tuple[Ints, Ints]  # These are the ranks that each event spans, counted from event -1.

    @classmethod
    def of(cls, index: NameIndex, boxed: Ints, analysed: Mask) -> "UserFacts":
        rejected = np.sort(pack(*index.rejections.entries()[::-1]))
        names, event = pack(*index.by_photo.people.entries()), index.event.copy()
        bounds = index.event_bounds(np.arange(-1, event.max(initial=0) + 1).clip(max=event.max(initial=-1)))
        return cls(
            names, boxed, rejected, index.done.copy(), event, analysed.copy(), index.photos.rank, bounds
        )


def among(keys: Ints, ordered: Ints) -> Mask:
    """Return which of the keys occur in a sorted array."""
    return np.asarray(np.searchsorted(ordered, keys, "right") > np.searchsorted(ordered, keys))


class SparseProbabilities(NamedTuple):
    """This sparse table holds a value for pairs of an owner (a group or a face) and a person.

    It is sorted by owner.
    """

    owner: Ints
    person: Ints
    value: Floats

    @classmethod
    def none(cls) -> "SparseProbabilities":
        return cls(np.empty(0, int), np.empty(0, int), np.empty(0))

    def only(self, kept: Mask | Ints) -> "SparseProbabilities":
        return SparseProbabilities(self.owner[kept], self.person[kept], self.value[kept])

    def of(self, owners: Ints) -> "SparseProbabilities":
        """Return the entries of these owners, with each owner replaced by its position in `owners`."""
        which, at = matches(owners, self.owner)
        return SparseProbabilities(which, self.person[at], self.value[at])

    def totals(self, count: int) -> Floats:
        return segment_sum(self.owner, self.value, count)

    def most_probable(self, count: int) -> tuple[Ints, Floats]:
        """Return each owner's most probable person, or -1, and that person's probability."""
        top = self.only(ranks_within(self.owner, self.value) == 0)
        person, value = np.full(count, -1), np.zeros(count)
        person[top.owner], value[top.owner] = top.person, top.value
        return person, value
