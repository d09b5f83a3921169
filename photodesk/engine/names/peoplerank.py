"""Who appears with whom (Naaman et al. 2005, section 4.2)."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from photodesk.engine.names.tally import Tally, unpack
from photodesk.model.arrays import Ints

if TYPE_CHECKING:
    import networkx


class PeopleRank:
    """People, linked by how many groups (photos, or events) they share."""

    def __init__(self, groups: int) -> None:
        self.tally = Tally(groups)

    @cached_property
    def graph(self) -> "networkx.Graph[int]":
        import networkx  # here, because the import takes longer than opening the window

        graph: networkx.Graph[int] = networkx.Graph()
        _relink(graph, gained=self.tally.pairs(), lost=np.empty(0, np.int64))
        return graph

    def add(self, groups: Ints, people: Ints, steps: Ints) -> None:
        if "graph" not in vars(self):
            self.tally.add(groups, people, steps)
            return
        touched = np.unique(groups[groups >= 0])
        before = self.tally.pairs(touched)
        self.tally.add(groups, people, steps)
        _relink(self.graph, gained=self.tally.pairs(touched), lost=before)

    def weight(self, one: int, other: int) -> int:
        return int(self.graph.get_edge_data(one, other, {"weight": 0})["weight"])

    def links(self, known: Ints, everyone: int) -> Ints:
        """Each other person's link to the known people, taken as one node."""
        links = np.zeros(everyone, np.int64)
        if len(known) > 1:
            # A union of groups: adding up edges would count a group once for each known person in it.
            groups, people = self.tally.entries()
            links += np.bincount(people[self.tally.with_any(known)[groups]], minlength=everyone)
            links[known] = 0
        elif len(known):
            for other, edge in self.graph.adj.get(int(known[0]), {}).items():
                links[other] = edge["weight"]
        return links


def _relink(graph: "networkx.Graph[int]", gained: Ints, lost: Ints) -> None:
    pairs, which = np.unique(np.concatenate([gained, lost]), return_inverse=True)
    steps = np.bincount(which, np.repeat([1, -1], [len(gained), len(lost)]), len(pairs)).astype(int)
    ones, others = unpack(pairs[steps != 0])
    for one, other, step in zip(ones.tolist(), others.tolist(), steps[steps != 0].tolist(), strict=True):
        if weight := graph.get_edge_data(one, other, {"weight": 0})["weight"] + step:
            graph.add_edge(one, other, weight=weight)
        else:
            graph.remove_edge(one, other)
