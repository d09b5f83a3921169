"""This module measures the distance between two concepts in a tree (Jiang and Conrath 1997)."""

from collections.abc import Sequence

import numpy as np

from photodesk.model.arrays import Floats, Ints, segment_sum


class Tree:
    """Two nodes are far apart when each is rare and their nearest common ancestor is common."""

    def __init__(self, parents: Sequence[int], nodes: Ints, counts: Ints | None = None) -> None:
        """`nodes` holds each photo's node, or -1. The top nodes have the parent -1, which is the root."""
        above, lineage = np.append(parents, -1).astype(int), [np.append(np.arange(len(parents)), -1)]
        while (lineage[-1] >= 0).any():
            lineage.append(above[lineage[-1]])
        # Row 0 holds every node, row 1 their parents, and so on up to the root.
        self.lineage = np.array(lineage)
        own = np.bincount(nodes[nodes >= 0], None if counts is None else counts[nodes >= 0], len(above))
        below = sum(segment_sum(level[level >= 0], own[level >= 0], len(above)) for level in self.lineage)
        self._information = np.log(max(own.sum(), 1) / np.maximum(below, 1))
        self._information[-1] = 0
        self.widest = max(2 * float(self._information[own > 0].max(initial=0)), 1e-9)

    def distances(self, node: int) -> Floats:
        """Return the distance to every node, and last to the root, which stands for an unknown concept."""
        shared = np.where(
            np.isin(self.lineage, self.lineage[:, node]), self._information[self.lineage], 0
        ).max(axis=0)
        return np.asarray(self._information[node] + self._information - 2 * shared)
