"""Within a photo, each face is at most one person and each person at most one face.

The method is that of Williams and Lau, "Approximate evaluation of marginal association probabilities with
belief propagation" (2014).
"""

import numpy as np

from photodesk.model.arrays import Floats, Ints, segment_sum

_ROUNDS = 4  # The messages are updated this often, without damping or a test for convergence.


def one_to_one(odds: Floats, face: Ints, person: Ints) -> Floats:
    """Return the probability of each pairing, given its odds against leaving both unpaired.

    `person` must be a different number for the same person in each photo.
    """
    free: Floats = np.ones(len(odds))  # This says how free the photo's other faces leave the person.
    for _ in range(_ROUNDS):
        weighted = odds * free
        claim = odds / (1 + (segment_sum(face, weighted)[face] - weighted).clip(0))
        free = 1 / (1 + (segment_sum(person, claim)[person] - claim).clip(0))
    weighted = odds * free
    return weighted / (1 + segment_sum(face, weighted)[face])
