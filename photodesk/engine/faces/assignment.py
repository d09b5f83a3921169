"""Assignment decides which face a name without a box belongs to, if it belongs to any.

Each name votes for its person through the faces of its photo, and those votes reach every similar face.
A face that many of a person's votes reach then takes more of that name, and so on. This is expectation
maximization, as in the word alignment of Brown et al. (1993), smoothed over an anchor graph (Liu, He and
Chang 2010) whose anchors are the groups. Votes add up and do not multiply, so that people who are nearly
always photographed together are not swapped for one another.
"""

import numpy as np

from photodesk.engine.faces.evidence import (
    NOBODY,
    UNKNOWN,
    Faces,
    Links,
    SparseProbabilities,
    UserFacts,
    among,
)
from photodesk.engine.faces.matching import one_to_one
from photodesk.engine.faces.similarity import GROUPABLE
from photodesk.engine.names.learned import logistic
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.model.arrays import Floats, matches, position_in, ranks_within, segment_sum

_ROUNDS = 20
_KERNEL_SLOPE, _KERNEL_MIDDLE = 5, -0.55  # A link passes on half of a vote at this similarity.
_PRIOR_VOTES = 1  # Every face starts with this many votes, of which half are for nobody.
_FACES_TO_KNOW = 3  # A person's looks are mostly known from this many clear faces.
_UNLIKE = 0.95  # They then lose this share of their prior for a clear face.
_HIDDEN = 0.25  # This weighs the possibility that a named person has no detected face.


class Kernel:
    """The kernel says how much of one face's vote reaches another.

    A vote goes to the face's home, which is its own group or, for a poor face, the nearest one. From there
    it goes along every link to that group.
    """

    def __init__(self, faces: Faces, links: Links) -> None:
        self.links, self.groups, trust = links, faces.group_count, np.sqrt(faces.quality)
        self.weight = (
            logistic(_KERNEL_SLOPE * (links.similarity - _KERNEL_MIDDLE)) * trust[links.face] * links.discount
        )
        self.home, self.home_weight = faces.group.copy(), np.where(faces.named == NOBODY, 0, trust)
        nearest = np.flatnonzero(ranks_within(links.face, self.weight) == 0)
        nearest = nearest[faces.quality[links.face[nearest]] < GROUPABLE]
        self.home[links.face[nearest]] = links.group[nearest]
        self.home_weight[links.face[nearest]] *= self.weight[nearest] / trust[links.face[nearest]]
        at_home = links.group == self.home[links.face]
        # This much of a face's vote would come back to the face itself.
        self.echo = segment_sum(links.face, self.weight * at_home, len(trust)) * self.home_weight

    def received(self, votes: Floats) -> Floats:
        """Return how much each face receives from the others, when each casts this many votes."""
        at_home = segment_sum(self.home, self.home_weight * votes, self.groups)
        passed = self.weight * at_home[self.links.group]
        return (segment_sum(self.links.face, passed, len(votes)) - self.echo * votes).clip(0)


def assign(faces: Faces, kernel: Kernel, facts: UserFacts, share: Floats) -> SparseProbabilities:
    """Return the probability that each face carries each name of its photo. A box makes it 1."""
    rows, people = unpack(facts.names[~among(facts.names, facts.boxed)])
    unknown, boxed = np.flatnonzero(faces.named == UNKNOWN), np.flatnonzero(faces.named >= 0)
    at, name = matches(faces.row[unknown], rows)
    allowed = faces.refused[unknown[at]] != people[name]
    at, name = at[allowed], name[allowed]
    face, person, count = np.append(unknown[at], boxed), np.append(people[name], faces.named[boxed]), len(at)

    # A cell holds one group's votes for one person. These indices lead from cells to faces in every round.
    cells, cell = np.unique(pack(kernel.home[face], person), return_inverse=True)
    pair, link = matches(face[:count], kernel.links.face)
    source = position_in(cells, pack(kernel.links.group[link], person[pair]))
    pair, weight, source = pair[source >= 0], kernel.weight[link[source >= 0]], source[source >= 0]

    free, usual = face[:count], share[person[:count]]
    belief, carried = usual / 2, np.ones(len(face))
    for _ in range(_ROUNDS):
        odds = belief / np.maximum(1 - belief, 0.02) * faces.prominence[free] / (_HIDDEN * usual)
        carried[:count] = one_to_one(odds, free, name)
        votes = segment_sum(cell, kernel.home_weight[face] * carried)
        received = segment_sum(pair, weight * votes[source], count) - kernel.echo[free] * carried[:count]
        total = kernel.received(segment_sum(face, carried, len(faces.row)))[free]
        # Someone whose looks are known from other faces is less likely to have a clear face unlike those.
        known = segment_sum(person, carried**2 * faces.quality[face])[person[:count]]
        familiar = 1 - np.exp(-(known - received - carried[:count]).clip(0) / _FACES_TO_KNOW)
        prior = usual / 2 * (1 - familiar * _UNLIKE * np.sqrt(faces.quality[free]))
        belief = (received.clip(0) + _PRIOR_VOTES * prior) / (total + _PRIOR_VOTES)
    return SparseProbabilities(face, person, carried).summed()
