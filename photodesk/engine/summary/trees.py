"""Distances within a tree of concepts (Jiang and Conrath 1997)."""

from collections.abc import Sequence

import numpy as np

from photodesk.model.arrays import Floats, Ints, segment_sum


class Tree:
    def __init__(self, parents: Sequence[int], nodes: Ints, counts: Ints | None = None) -> None:
        """`nodes` holds each photo's, or -1. The parent of the top nodes is -1, the root."""
        above, lineage = np.append(parents, -1).astype(int), [np.append(np.arange(len(parents)), -1)]
        while (lineage[-1] >= 0).any():
            lineage.append(above[lineage[-1]])
        self.lineage = np.array(lineage)  # each node, its parent and so on, by node
        own = np.bincount(nodes[nodes >= 0], None if counts is None else counts[nodes >= 0], len(above))
        below = sum(segment_sum(level[level >= 0], own[level >= 0], len(above)) for level in self.lineage)
        self._content = np.log(max(own.sum(), 1) / np.maximum(below, 1))
        self._content[-1] = 0
        self.widest = max(2 * float(self._content[own > 0].max(initial=0)), 1e-9)

    def distances(self, node: int) -> Floats:
        """To every node, and last to the root, which stands for the unknown."""
        shared = np.where(np.isin(self.lineage, self.lineage[:, node]), self._content[self.lineage], 0).max(
            axis=0
        )
        return np.asarray(self._content[node] + self._content - 2 * shared)
