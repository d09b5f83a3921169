"""The links and tracks that clustering found are adjusted here for the groups that the user has made."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import UNKNOWN, Faces, Links
from photodesk.engine.faces.tracks import Tracks
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, Ints, Mask, ranks_within, segment_sum

_SPLIT_SIMILARITY = 0.5  # Faces that the user has put in one group are taken to be this similar.


class Clustered(NamedTuple):
    """This is what clustering found, before any split or merge by the user."""

    group: Ints  # This is each face's group.
    links: tuple[Ints, Ints, Floats]  # These are the links' faces, groups and similarities.
    tracks: Tracks

    def fit(self) -> Floats:
        """Return each face's similarity to the rest of its group, or 0 if it is alone."""
        face, group, similarity = self.links
        return segment_sum(face, np.where(group == self.group[face], similarity, 0), len(self.group))

    def connections(self, faces: Faces, joined: Mask) -> tuple[Links, Tracks]:
        """Return the links and tracks.

        A face that the user has split off is linked only to its new group. A joined face keeps its links.
        """
        regrouped = faces.group != self.group
        apart, moved, tracks = regrouped & ~joined, np.flatnonzero(regrouped), self.tracks
        face, group, similarity = (column[~apart[self.links[0]]] for column in self.links)
        heir = np.append(self._heirs(faces, joined), -1).take(group, mode="clip")
        inherited = heir >= 0
        # A link to a merged group is added beside the old one, since named faces stay in the old group.
        new_face, new_group = (
            np.append(face[inherited], moved),
            np.append(heir[inherited], faces.group[moved]),
        )
        new_similarity = np.append(similarity[inherited], np.full(len(moved), _SPLIT_SIMILARITY))
        strongest = ranks_within(pack(new_face, new_group), new_similarity) == 0
        face, group = np.append(face, new_face[strongest]), np.append(group, new_group[strongest])
        similarity = np.append(similarity, new_similarity[strongest]).astype(np.float32)
        order = np.argsort(face, kind="stable")
        links = Links.of(faces, face[order], group[order], similarity[order])
        return links, tracks.only(~apart[tracks.earlier] & ~apart[tracks.later])

    def _heirs(self, faces: Faces, joined: Mask) -> Ints:
        """Return, for each clustered group, the merged group that has most of its unnamed faces, or -1."""
        count = int(self.group.max(initial=-1)) + 1
        keys, counts = np.unique(pack(self.group[joined], faces.group[joined]), return_counts=True)
        old, new = unpack(keys)
        candidates = np.bincount(self.group[joined | (faces.named == UNKNOWN)], minlength=count)
        has_most, heirs = 2 * counts > candidates[old], np.full(count, -1)
        heirs[old[has_most]] = new[has_most]
        return heirs
