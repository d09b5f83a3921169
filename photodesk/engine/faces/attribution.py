"""Attribution works out who each group of faces is, from the user's names and from similar groups.

The solver in `propagation` runs three times: on the names alone, then with each group's result sent
along its links to similar groups, and then with one more hop from larger groups to smaller ones.
"""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.evidence import Faces, Links, SparseProbabilities, UserFacts, among
from photodesk.engine.faces.propagation import CERTAIN, Solver
from photodesk.engine.faces.similarity import Calibration
from photodesk.engine.names.sparse_counts import pack
from photodesk.model.arrays import Floats, Mask, segment_sum

# A link carries no message if its odds of joining one person's groups are lower than this.
_MIN_LINK_ODDS = 0.02
_MIN_SENT = 0.05  # A group sends no message about a person who is less probable than this.


class Attribution(NamedTuple):
    of_group: SparseProbabilities  # This is the probability that a group is a person.
    on_name: SparseProbabilities  # This is the probability that a face belongs to a name in its photo.
    share: Floats  # Each person has this share of all names.
    known: Floats  # This value runs from 0 to 1, and says how well each person's face is known.
    visible: float  # This share of the names in photos has a detected face.
    calibration: Calibration


def attribute(faces: Faces, links: Links, facts: UserFacts) -> Attribution:
    """Work out who each group is, and which face belongs to each name that has no box."""
    solver = Solver(faces, facts)
    from_names, _ = solver.solve(SparseProbabilities.none())
    occupied = np.flatnonzero(solver.sizes)
    kept = among(links.target, occupied) & among(links.source, occupied)
    links = Links(links.target[kept], links.source[kept], links.similarity[kept])
    # The group's number breaks a tie in size, so that exactly one direction of each link counts.
    size_order = pack(solver.sizes, np.arange(solver.count))
    from_larger = size_order[links.source] > size_order[links.target]

    # Links between groups whose names are certain show what a similarity is worth in this library.
    person, probability = from_names.most_probable(solver.count)
    quality = np.minimum(solver.quality[links.target], solver.quality[links.source])
    both_certain = (np.minimum(probability[links.target], probability[links.source]) > CERTAIN) & from_larger
    features = Calibration.features(links.similarity, quality, solver.sizes[links.source])
    same = person[links.target] == person[links.source]
    calibration = Calibration().fitted(features[both_certain], same[both_certain])
    odds = calibration.odds(features)
    strong = odds > _MIN_LINK_ODDS

    after_one_hop, _ = solver.solve(_strongest(_messages(from_names, links, odds, strong, solver.count)))
    # Only the larger of two groups forwards what it received, or each would reinforce its own message.
    of_group, on_name = solver.solve(
        _strongest(
            _messages(after_one_hop, links, odds, strong & from_larger, solver.count),
            _messages(from_names, links, odds, strong & ~from_larger, solver.count),
        )
    )
    familiarity = solver.familiarity(of_group.owner, of_group.value)
    known = 1 - np.exp(-segment_sum(of_group.person, familiarity, len(solver.share)))
    return Attribution(of_group, on_name, solver.share, known, solver.visible, calibration)


def _messages(
    beliefs: SparseProbabilities, links: Links, odds: Floats, used: Mask, count: int
) -> SparseProbabilities:
    """Return the odds that each used link gives its target of being each person that its source may be.

    A strong link to a group without a name lowers them, since the target may be that stranger instead.
    """
    target, source, odds = links.target[used], links.source[used], odds[used]
    link, person, probability = beliefs.only(beliefs.value > _MIN_SENT).of(source)
    stranger = np.zeros(count)
    np.maximum.at(stranger, target, odds * (1 - beliefs.totals(count)[source]))
    return SparseProbabilities(target[link], person, odds[link] * probability / (1 + stranger[target[link]]))


def _strongest(*messages: SparseProbabilities) -> SparseProbabilities:
    """Keep the strongest message for each group and person.

    A look-alike is near to all of a person's groups, so several links must count no more than the best.
    """
    every = SparseProbabilities(*map(np.concatenate, zip(*messages, strict=True)))
    keys = pack(every.owner, every.person)
    order = np.lexsort((-every.value, keys))
    return every.only(order[np.diff(keys[order], prepend=-1) != 0])
