"""A pool holds the photos that a summary chooses from, with their concepts and their distances.

A concept is anything that a summary should cover, such as a person, a place or an event.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np

from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.engine.summary.clustering import centres_of, closest
from photodesk.engine.summary.trees import Tree
from photodesk.model.arrays import Floats, Ints, matches, position_in, segment_sum

Pairs = tuple[Ints, Ints]  # The first array holds photos, as positions, and the second holds people.
_NO_PAIRS: Pairs = (np.empty(0, int), np.empty(0, int))
_MIXER = np.uint64(0x9E3779B97F4A7C15)
# After k picks a concept is worth 1 / (1 + fading * k) of its photos, so large ones get more picks.
FADING, OWNER_FADING = 5.0, 1.0
# A motif is a cluster of similar pictures. Motifs make a much-photographed subject a concept too.
MOTIFS, MOTIF_WEIGHT = 12, 2
PERIOD_WEIGHT = 6


@dataclass(frozen=True)
class Traits:
    """Each array has an entry for each photo. A concept of -1 is unknown."""

    interest: Floats
    technical_quality: Floats
    vector: Floats  # It holds pixels, time and camera settings. Unrelated photos lie about 1 apart.
    place: Ints
    occasion: Ints
    scene: Ints
    event: Ints
    day: Ints
    owner: Ints
    moment: Ints | None = None  # Shots of one subject share a number. Without it, each photo stands alone.
    content: Floats | None = None  # This part of the vector says what the picture shows. It may be NaN.
    period: Ints | None = None  # This is the year or the month, in a pool that spans many.
    people: Pairs = _NO_PAIRS
    reacting_people: Pairs = _NO_PAIRS  # These people liked the photo or commented on it.
    place_parents: Sequence[int] = ()
    occasion_parents: Sequence[int] = ()
    friends: frozenset[tuple[int, int]] = frozenset()  # Each pair of owners is listed both ways round.

    def only(self, some: Ints) -> "Traits":
        def part(value: Any) -> Any:
            return value[some] if isinstance(value, np.ndarray) else value

        def pairs(at: Ints, people: Ints) -> Pairs:
            return (new := position_in(some, at))[new >= 0], people[new >= 0]

        cut = Traits(*(part(getattr(self, field.name)) for field in fields(self)))
        return replace(cut, people=pairs(*self.people), reacting_people=pairs(*self.reacting_people))


def _hash_rows(*columns: Ints) -> Ints:
    """Hash each row of these columns to one number."""
    key = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        key = (key ^ (key >> np.uint64(29)) ^ (column + 2).astype(np.uint64)) * _MIXER + np.uint64(1)
    return key.view(np.int64)


def nuggets(traits: Traits) -> Pairs:
    """Return pairs of a photo and a nugget, which is a combination of person, place and event."""
    nobody = np.flatnonzero(np.bincount(traits.people[0], minlength=len(traits.event)) == 0)
    at, person = np.append(traits.people[0], nobody), np.append(traits.people[1], np.full(len(nobody), -1))
    return at, np.unique(_hash_rows(person, traits.place[at], traits.event[at]), return_inverse=True)[1]


class Pool:
    """Photos with the same concepts are one kind, so that work on concepts is done once for each kind."""

    def __init__(self, traits: Traits, joint: bool = True) -> None:
        """Build the pool.

        `joint` adds concepts that the paper lacks: combinations, days, periods, motifs and wider places.
        """
        self.traits, self.size = traits, len(traits.interest)
        self.moment = np.arange(self.size) if traits.moment is None else traits.moment
        sets = np.zeros((2, self.size), np.int64)
        for total, (at, people) in zip(sets, (traits.people, traits.reacting_people), strict=True):
            np.add.at(total, at, _hash_rows(people, people))
        self._vectors = np.ascontiguousarray(traits.vector, np.float32)
        some = self._vectors[:: self.size // 2000 + 1]
        motifs = max(min(MOTIFS, self.size // 20), 1) if joint else 1
        motif = closest(self._vectors, centres_of(some, motifs, np.random.default_rng(0)))
        flat = motif, traits.place, traits.occasion, traits.scene, traits.event, traits.day, traits.owner
        period = np.full(self.size, -1) if traits.period is None or not joint else traits.period
        _, first, self.kind, counts = np.unique(
            _hash_rows(*flat, period, *sets), return_index=True, return_inverse=True, return_counts=True
        )
        self._kinds = kinds = replace(traits, vector=traits.vector[:, :0]).only(first)
        self._places, self._occasions = (
            Tree(traits.place_parents, kinds.place, counts),
            Tree(traits.occasion_parents, kinds.occasion, counts),
        )
        self._people_count = np.bincount(kinds.people[0], minlength=len(first))
        order = np.argsort(kinds.people[1], kind="stable")
        self._person, self._kind_with = kinds.people[1][order], kinds.people[0][order]
        self._squares = np.einsum("ij,ij->i", self._vectors, self._vectors)
        self._content = np.full((self.size, 1), np.nan) if traits.content is None else traits.content
        self._content_squares = np.einsum("ij,ij->i", self._content, self._content)
        self._owners = int(kinds.owner.max(initial=-1)) + 1
        self._several_owners = len(np.unique(kinds.owner[kinds.owner >= 0])) > 1
        self._index_concepts(counts, motif[first], period[first], joint)

    @cached_property
    def nuggets(self) -> Pairs:
        return nuggets(self.traits)

    def concepts_of(self, photo: int) -> Ints:
        kind = self.kind[photo]
        return np.asarray(self._concept_by_kind[self._kind_starts[kind] : self._kind_starts[kind + 1]])

    def kinds_with(self, concept: int) -> Ints:
        starts = self._concept_starts
        return np.asarray(self._kind_by_concept[starts[concept] : starts[concept + 1]])

    def distances(self, photo: int) -> Floats:
        """Return a photo's distance to every photo, half from their vectors and half from their concepts."""
        apart = self._vectors @ (-2 * self._vectors[photo])
        apart += self._squares + self._squares[photo]
        return np.asarray(
            np.sqrt(apart.clip(0, 2)) * np.float32(0.5)
            + self._by_concepts(self.kind[photo]).astype(np.float32)[self.kind] / 2
        )

    def content_distances(self, photo: int) -> Floats:
        """Return how far what each photo shows is from what this one shows, or 1 where that is unknown."""
        squares = self._content_squares
        apart = squares + squares[photo] - 2 * (self._content @ self._content[photo])
        return np.asarray(np.nan_to_num(np.sqrt(apart.clip(0)), nan=1))

    def _by_concepts(self, kind: int) -> Floats:
        """Return the mean of the distances in people (Jaccard), event, scene, place, occasion and owner."""
        kinds, theirs = self._kinds, self._kinds.people[1][self._kinds.people[0] == kind]
        common = np.bincount(
            self._kind_with[matches(theirs, self._person)[1]], minlength=len(self._people_count)
        )
        either = self._people_count + len(theirs) - common
        total = (
            (either - common) / np.maximum(either, 1)
            + (kinds.event != kinds.event[kind])
            + (kinds.scene != kinds.scene[kind])
        )
        for tree, nodes in ((self._places, kinds.place), (self._occasions, kinds.occasion)):
            total += (tree.distances(nodes[kind]) / tree.widest)[nodes]
        if not self._several_owners:
            return np.asarray(total / 5)
        owner = int(kinds.owner[kind])
        edges = np.array(
            [
                0 if other == owner else 0.5 if (owner, other) in kinds.friends else 1
                for other in (*range(self._owners), -1)
            ]
        )
        return np.asarray((total + edges[kinds.owner]) / 6)

    def _index_concepts(self, counts: Ints, motif: Ints, period: Ints, joint: bool) -> None:
        """Number the concepts, give each its worth, and list them by kind and the kinds by concept."""
        kinds, each = self._kinds, np.arange(len(counts))
        parts: list[Pairs] = [
            (each, column) for column in (kinds.place, kinds.occasion, kinds.scene, kinds.event)
        ]
        parts.append(kinds.people)
        fans_part = len(parts)
        parts.append(kinds.reacting_people)
        if joint:
            at, people = kinds.people
            parts += [(each, motif)] * MOTIF_WEIGHT
            parts += [
                nuggets(kinds),
                (each, kinds.day),
                (at, np.unique(_hash_rows(people, kinds.event[at]), return_inverse=True)[1]),
            ]
            parts += [
                (each, np.where(level[kinds.place] == kinds.place, -1, level[kinds.place]))
                for level in self._places.lineage[1:]
            ]
        periods_part = len(parts)
        parts.append((each, period))
        owners_part = len(parts)
        parts.append((each, kinds.owner if self._several_owners else np.full(len(each), -1)))
        kind = np.concatenate([at[values >= 0] for at, values in parts])
        keys, concept = np.unique(
            np.concatenate([pack(np.array(n), v[v >= 0]) for n, (_, v) in enumerate(parts)]),
            return_inverse=True,
        )
        self.photos_with = segment_sum(concept, counts[kind].astype(float), len(keys))
        self.worth, part = self.photos_with.copy(), unpack(keys)[0]
        owners, reacting_people = part == owners_part, part == fans_part
        if joint:  # A guest who took ten times as many photos should not get ten times as many picks.
            self.worth[owners] = self.size / max(int(owners.sum()), 1)
            self.worth[reacting_people] /= max(int(reacting_people.sum()), 1)
        # A year with few photos belongs to a person's story nearly as much as one with many.
        shares = self.photos_with[part == periods_part] ** 0.25
        self.worth[part == periods_part] = PERIOD_WEIGHT * self.size * shares / max(shares.sum(), 1)
        self.fading = np.where(owners, OWNER_FADING, FADING)
        self.gains = segment_sum(kind, self.worth[concept], len(counts))
        by_kind, by_concept = np.argsort(kind, kind="stable"), np.argsort(concept, kind="stable")
        self._concept_by_kind, self._kind_starts = (
            concept[by_kind],
            np.searchsorted(kind[by_kind], np.arange(len(counts) + 1)),
        )
        self._kind_by_concept, self._concept_starts = (
            kind[by_concept],
            np.searchsorted(concept[by_concept], np.arange(len(keys) + 1)),
        )
