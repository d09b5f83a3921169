"""PeopleRank estimates a person from who usually appears with whom (Naaman et al. 2005, section 4.2)."""

import math
from functools import cached_property

import numpy as np

from photodesk.engine.names.sparse_counts import SparseCounts, unpack
from photodesk.model.arrays import Floats, Ints, mask_of
from photodesk.model.caching import is_cached

CLOSEST = 6
LINKS_DRAWN = 3


class PeopleRank:
    """This graph links two people by the number of groups (photos, or events) that they share."""

    def __init__(self) -> None:
        self.people = SparseCounts()
        self._friends: dict[int, dict[int, float]] = {}

    @cached_property
    def edges(self) -> SparseCounts:
        """This has each edge's weight, once from either end."""
        return SparseCounts.of_pairs(*_both_ways(self.people.pairs()))

    def add(self, groups: Ints, people: Ints, steps: Ints) -> None:
        if not is_cached(self, PeopleRank.edges):
            self.people.add(groups, people, steps)
            return
        touched = np.unique(groups[groups >= 0])
        lost = self.people.pairs(touched)
        self.people.add(groups, people, steps)
        gained = self.people.pairs(touched)
        ones, others = _both_ways(np.append(gained, lost))
        self.edges.add(ones, others, np.tile(np.repeat([1, -1], [len(gained), len(lost)]), 2))
        for person in set(ones.tolist()):
            self._friends.pop(person, None)

    def weights(self, ones: Ints, others: Ints) -> Floats:
        """Return a table of the edges between two lists of people."""
        if len(ones) > len(others):
            return self.weights(others, ones).T
        table = np.zeros((len(ones), others.max(initial=0) + 2), np.float32)
        for row, one in zip(table, ones.tolist(), strict=True):
            people, weights = self.edges.of(one)
            row[np.minimum(people, len(row) - 1)] = weights
        return table[:, others]

    def two_steps(self, ones: Ints, others: Ints) -> Floats:
        """Return how likely a walk along two strong edges is to lead from one to the other."""
        table = np.zeros((len(ones), others.max(initial=0) + 2), np.float32)
        for row, one in zip(table, ones.tolist(), strict=True):
            walks = [
                (end, first * second)
                for friend, first in self.friends(one).items()
                for end, second in self.friends(friend).items()
            ]
            np.add.at(
                row,
                np.array([end for end, _ in walks], int).clip(max=len(row) - 1),
                [share for _, share in walks],
            )
        return table[:, others]

    def friends(self, person: int) -> dict[int, float]:
        """Return a person's closest few companions, each with their share of the photos with those few."""
        if person not in self._friends:
            people, weights = self.edges.of(person)
            closest = np.lexsort((people, -weights))[:CLOSEST]
            self._friends[person] = dict(
                zip(
                    people[closest].tolist(),
                    (weights[closest] / weights[closest].sum()).tolist(),
                    strict=True,
                )
            )
        return self._friends[person]

    def layout(self, people: list[int]) -> tuple[Floats, list[tuple[int, int, int]]]:
        """Return a point for each person, near their companions, and the strongest links."""
        import networkx  # It takes longer to load than the window does to open.

        shared = self.weights(np.array(people, int), np.array(people, int))
        drawn: networkx.Graph[int] = networkx.empty_graph(len(people))
        for one, row in enumerate(shared):
            drawn.add_edges_from((one, int(other)) for other in np.argsort(-row)[:LINKS_DRAWN] if row[other])
        links = [(one, other, int(shared[one, other])) for one, other in drawn.edges]
        pulled: networkx.Graph[int] = networkx.complete_graph(len(people))
        # A faint pull between strangers keeps separate circles from drifting off.
        networkx.set_edge_attributes(pulled, 0.02, "weight")
        pulled.add_weighted_edges_from((a, b, math.sqrt(n / shared.max())) for a, b, n in links)
        spots = networkx.spring_layout(pulled, iterations=200, seed=0)
        points = np.array([spots[at] for at in range(len(people))]).reshape(-1, 2)
        low, high = points.min(axis=0, initial=-1e-6), points.max(axis=0, initial=1e-6)
        return (points - low) / (high - low), links

    def weight(self, one: int, other: int) -> int:
        return int(self.edges.counts(np.array([one]), np.array([other]))[0])

    def links(self, known: Ints, everyone: int) -> Ints:
        """Return each other person's link to the known people, taken as one node."""
        links = np.zeros(everyone, np.int64)
        if len(known) > 1:
            # The groups are taken as a union, since adding up edges would count a group once for each known
            # person in it.
            groups, people = self.people.entries()
            theirs = mask_of(self.people.groups_with(known), int(groups.max(initial=0)) + 1)
            links += np.bincount(people[theirs[groups]], minlength=everyone)
            links[known] = 0
        elif len(known):
            others, weights = self.edges.of(int(known[0]))
            links[others] = weights
        return links


def _both_ways(pairs: Ints) -> tuple[Ints, Ints]:
    ones, others = unpack(pairs)
    return np.append(ones, others), np.append(others, ones)
