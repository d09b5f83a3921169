"""These are the inputs of face recognition: a library's faces, their links, and the user's facts."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.tracks import face_sizes
from photodesk.engine.names.index import NameIndex
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, matches, run_starts, segment_sum

UNKNOWN = -1  # No name's box is on the face.
NOBODY = -2  # The user has said that it is no face, or its photo is hidden.
STRANGER = -3  # The user does not want to name the face.

# A link's log odds of one person grow by this much with each unit of similarity, and are even at the middle.
_LINK_SLOPE, _LINK_MIDDLE = 2, -0.55
_LARGE_GROUP = 30  # The mean of a larger group is better evidence, up to this size.
_USELESS_QUALITY = (0.02, 0.12)  # A link's odds fade to nothing as quality falls through this range.
_MAX_LOG_ODDS = 9
_TWICE_IN_PHOTO = 0.3  # A link to a group with another face in the same photo keeps this much weight.


class Faces(NamedTuple):
    """Each array has an entry for each face. The faces are sorted by their photos' rows."""

    row: Ints
    group: Ints
    quality: Floats
    prominence: Floats
    named: Ints  # This is the person whose box is on the face, or UNKNOWN, NOBODY or STRANGER.
    refused: Ints  # The user has said that the face is not this person. It is -1 for most.

    @property
    def group_count(self) -> int:
        return int(self.group.max(initial=-1)) + 1


def prominence(rows: Ints, boxes: Floats) -> Floats:
    """Return how far each face is a subject of its photo, from nearly 0 for one in a distant crowd to 1."""
    size, largest = face_sizes(boxes), np.zeros(rows.max(initial=0) + 1)
    np.maximum.at(largest, rows, size)
    in_picture = np.interp(np.log(size), np.log([0.015, 0.08]), (0.1, 1))
    return np.asarray(in_picture * np.interp(size / largest[rows], (0.3, 0.9), (0.5, 1)), np.float32)


class Links(NamedTuple):
    """A link joins a face to a group that it resembles, which may be its own. They are sorted by face."""

    face: Ints
    group: Ints
    similarity: Floats  # A face is compared with its own group without itself.
    size: Ints  # The group has this many other faces.
    discount: Floats  # This weakens the link if the group already has another face in the same photo.

    @classmethod
    def of(cls, faces: Faces, face: Ints, group: Ints, similarity: Floats) -> "Links":
        own = faces.group[face] == group
        size = np.bincount(faces.group, minlength=group.max(initial=0) + 1)[group] - own
        taken = among(pack(faces.row[face], group), np.sort(pack(faces.row, faces.group))) & ~own
        links = cls(face, group, similarity, size, np.where(taken, _TWICE_IN_PHOTO, 1))
        return cls._make(column[size > 0] for column in links)

    def odds(self, faces: Faces) -> Floats:
        """Return the odds that each link's face is the person of its group."""
        log_odds = _LINK_SLOPE * (self.similarity - _LINK_MIDDLE) + np.log(self.size.clip(max=_LARGE_GROUP))
        fade = np.interp(faces.quality[self.face], _USELESS_QUALITY, (0, 1)) ** 2
        return np.asarray(np.exp(log_odds.clip(max=_MAX_LOG_ODDS)) * fade * self.discount)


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
    event_bounds: Ints  # These two rows hold the ranks that each event spans, counted from event -1.

    @classmethod
    def of(cls, index: NameIndex, boxed: Ints, analysed: Mask) -> "UserFacts":
        rejected = np.sort(pack(*index.rejections.entries()[::-1]))
        names, event = index.by_photo.people.packed(), index.event.astype(np.int32)
        bounds = index.event_bounds(np.arange(-1, event.max(initial=0) + 1).clip(max=event.max(initial=-1)))
        rank = index.photos.rank.astype(np.int32)
        return cls(names, boxed, rejected, index.done.copy(), event, analysed.copy(), rank, np.array(bounds))


def among(keys: Ints, ordered: Ints) -> Mask:
    """Return which of the keys occur in a sorted array."""
    if not len(ordered):
        return np.zeros(np.shape(keys), bool)
    return np.asarray(ordered.take(np.searchsorted(ordered, keys.astype(ordered.dtype)), mode="clip") == keys)


def has_face_or_name(index: NameIndex, faces: Faces | None, rows: Ints) -> Mask:
    named = index.names_in_photo[rows] > 0
    return named | among(rows, faces.row) if faces else named


class SparseProbabilities(NamedTuple):
    """This sparse table holds a value for pairs of an owner (a group or a face) and a person.

    It is sorted by owner and then by person, once it has been through `summed` or `strongest`.
    """

    owner: Ints
    person: Ints
    value: Floats

    @classmethod
    def none(cls) -> "SparseProbabilities":
        return cls(np.empty(0, int), np.empty(0, int), np.empty(0))

    @classmethod
    def joined(cls, *tables: "SparseProbabilities") -> "SparseProbabilities":
        return cls(*map(np.concatenate, zip(*tables, strict=True)))

    def summed(self) -> "SparseProbabilities":
        """Add up the values of each pair that occurs more than once."""
        return self._reduced(np.add)

    def strongest(self) -> "SparseProbabilities":
        """Keep the highest value of each pair."""
        return self._reduced(np.maximum)

    def _reduced(self, combine: np.ufunc) -> "SparseProbabilities":
        keys = pack(self.owner, self.person)
        order = np.argsort(keys, kind="stable")  # Most tables are a few sorted runs, which this sort merges.
        starts = run_starts(keys := keys[order])
        return SparseProbabilities(
            *unpack(keys[starts]), combine.reduceat(self.value[order], starts, dtype=float)
        )

    def compact(self) -> "SparseProbabilities":
        """Return the table in half the memory, for keeping."""
        return SparseProbabilities(
            self.owner.astype(np.int32), self.person.astype(np.int32), self.value.astype(np.float32)
        )

    def at(self, owners: Ints, people: Ints) -> Floats:
        """Return the value of each of these pairs, or 0."""
        which, person, value = self.of(owners)
        return segment_sum(which, value * (person == people[which]), len(owners))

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
        person, value = np.full(count, -1), np.zeros(count)
        np.maximum.at(value, self.owner, self.value)
        top = self.only(
            np.flatnonzero(self.value == value[self.owner])[::-1]
        )  # Of equal ones, the first wins.
        person[top.owner] = top.person
        return person, value
