"""This module counts people in groups, where a group is a photo, an event or a place."""

from dataclasses import dataclass, field

import numpy as np

from photodesk.model.arrays import Ints, Mask, delete_in_place, insert_in_place, spans

_SHIFT = 32
_LOW = (1 << _SHIFT) - 1


def pack(high: Ints, low: Ints) -> Ints:
    """Make one sortable number of each pair."""
    return np.asarray((np.asarray(high, np.int64) << _SHIFT) | np.asarray(low, np.int64))


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> _SHIFT, keys & _LOW


def steps_between(old: Ints, new: Ints) -> tuple[Ints, Ints, Ints]:
    """Return the arguments of `SparseCounts.add` that turn one set of packed pairs into another."""
    added = np.setdiff1d(new, old, assume_unique=True)
    removed = np.setdiff1d(old, new, assume_unique=True)
    return *unpack(np.append(added, removed)), np.repeat([1, -1], [len(added), len(removed)])


@dataclass(eq=False)
class SparseCounts:
    """This sparse table is sorted by group and then by person.

    An entry takes 12 bytes and no Python object.
    """

    _keys: Ints = field(default_factory=lambda: np.empty(0, np.int64))
    _counts: Ints = field(default_factory=lambda: np.empty(0, np.int32))

    @classmethod
    def of_pairs(cls, groups: Ints, people: Ints, once: bool = False) -> "SparseCounts":
        """Count each pair as often as it occurs or, with `once`, as 1. Group -1 is passed over."""
        keys = pack(groups, people)
        if not (keys[1:] >= keys[:-1]).all():
            keys.sort()
        keys = keys[np.searchsorted(keys, 0) :]
        is_first = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
        if is_first.all():
            return cls(keys, np.ones(len(keys), np.int32))
        counts = np.diff(np.flatnonzero(is_first), append=len(keys)).astype(np.int32)
        return cls(keys[is_first], counts.clip(max=1) if once else counts)

    def add(self, groups: Ints, people: Ints, steps: Ints) -> None:
        """Add each step to its count. Group -1 stands for none, and is passed over."""
        if not len(self._keys) and (steps == 1).all():
            made = self.of_pairs(groups, people)
            self._keys, self._counts = made._keys, made._counts
            return
        wanted = groups >= 0
        keys, which = np.unique(pack(groups[wanted], people[wanted]), return_inverse=True)
        sums = np.bincount(which, steps[wanted], len(keys)).astype(np.int32)
        at, present = self._find(keys)
        self._counts[at[present]] += sums[present]
        if not present.all():
            self._keys = insert_in_place(self._keys, at[~present], keys[~present])
            self._counts = insert_in_place(self._counts, at[~present], sums[~present])
        at = self._find(keys[sums <= 0])[0]
        self._delete(at[self._counts[at] <= 0])

    def renumber(self, members: Ints) -> None:
        """Replace each member by its entry in `members`, which must keep their order. -1 drops it."""
        low_halves = self._keys.view(np.int32)[::2]  # All processors in use put the low half first.
        low_halves[:] = new = members.take(low_halves)
        self._delete(np.flatnonzero(new < 0))

    def has(self, groups: Ints, people: Ints) -> Mask:
        return self._find(pack(groups, people))[1]

    def counts(self, groups: Ints, people: Ints) -> Ints:
        """Return the count of each pair. The arguments broadcast against each other."""
        at, present = self._find(pack(groups, people))
        return np.where(present, self._counts.take(at, mode="clip"), 0) if len(self._keys) else at

    def between(self, groups: Ints, first: Ints, end: Ints) -> Ints:
        """Return how many members of each group lie in each range."""
        return self._search(pack(groups, end)) - self._search(pack(groups, first))

    def around(self, groups: Ints, members: Ints, reach: int) -> Ints:
        """Return, along a new last axis, the nearest members below and from each one upwards, or -1."""
        at = self._search(pack(groups, members))[..., None] + np.arange(-reach, reach)
        if not len(self._keys):
            return np.full(at.shape, -1)
        found, nearest = unpack(self._keys.take(at, mode="clip"))
        return np.where((found == groups[..., None]) & (at >= 0) & (at < len(self._keys)), nearest, -1)

    def of(self, group: int) -> tuple[Ints, Ints]:
        """Return one group's people and their counts."""
        first, last = np.searchsorted(self._keys, [int(group) << _SHIFT, (int(group) + 1) << _SHIFT])
        return self._keys[first:last] & _LOW, self._counts[first:last].copy()

    def packed(self) -> Ints:
        """Return a copy of all pairs, packed and sorted."""
        return self._keys.copy()

    def entries(self, groups: Ints | None = None) -> tuple[Ints, Ints]:
        """Return the (group, person) pairs of these groups, or of all."""
        if groups is None:
            return unpack(self._keys)
        which, people = self.listed(groups)
        return np.asarray(groups)[which], people

    def listed(self, groups: Ints) -> tuple[Ints, Ints]:
        """Return the people of these groups, each with the position of its group in the list."""
        starts = np.asarray(groups, np.int64) << _SHIFT
        which, at = spans(np.searchsorted(self._keys, starts), np.searchsorted(self._keys, starts + _LOW))
        return which, self._keys[at] & _LOW

    def groups_with(self, people: Ints) -> Ints:
        """Return the groups that hold one of these people. A group comes once for each of them."""
        members = self._keys.astype(np.int32)
        theirs = members == people[0] if len(people) == 1 else np.isin(members, people, kind="table")
        return np.asarray(self._keys[theirs] >> _SHIFT)

    def pairs(self, groups: Ints | None = None) -> Ints:
        """Return every two people who share one of these groups, packed, once for each group shared."""
        owner, people = self.entries(groups)
        has_next = np.append(owner[1:] == owner[:-1], False)
        found, at, distance = [np.empty(0, np.int64)], np.flatnonzero(has_next), 1
        while len(at):
            found.append(pack(people[at], people[at + distance]))
            at, distance = at[has_next[at + distance]], distance + 1
        return np.concatenate(found)

    def _search(self, keys: Ints) -> Ints:
        """Return where each key belongs.

        In a table of neighbouring photos by people, most people's keys all belong in one place.
        """
        if keys.ndim < 2 or len(keys) <= 2:
            return np.searchsorted(self._keys, keys)
        first, last = np.searchsorted(self._keys, [keys.min(axis=0), keys.max(axis=0)])
        found, varying = np.broadcast_to(first, keys.shape).copy(), first != last
        found[:, varying] = np.searchsorted(self._keys, keys[:, varying])
        return found

    def _delete(self, positions: Ints) -> None:
        self._keys, self._counts = (
            delete_in_place(self._keys, positions),
            delete_in_place(self._counts, positions),
        )

    def _find(self, keys: Ints) -> tuple[Ints, Mask]:
        at = self._search(keys)
        return at, self._keys.take(at, mode="clip") == keys if len(self._keys) else np.zeros(at.shape, bool)
