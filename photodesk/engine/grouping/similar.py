"""Runs of near-identical shots, of which a person would keep only one."""

import numpy as np

from photodesk.engine.grouping.stacks import connected
from photodesk.model.arrays import Floats, Ints

# The hashes of unrelated pictures differ in 31 bits, give or take 4.5, so this is three deviations less.
MOST_BITS_APART = 18
MOST_SECONDS_APART = 120
_NEIGHBOURS = 3  # Another camera's shots may lie between two of a run.


def find_runs(instant: Floats, perceptual_hash: Ints, burst: Ints) -> Ints:
    """Group photos, given in order of time, that are of one burst or look alike and are moments apart.

    A hash of 0 is unknown.
    """
    rows, bits = np.arange(len(instant)), perceptual_hash.view(np.uint64)
    by_burst = np.argsort(burst, kind="stable")
    same = np.diff(burst[by_burst]) == 0
    ones, others = [by_burst[:-1][same]], [by_burst[1:][same]]
    for step in range(1, _NEIGHBOURS + 1):
        a, b = rows[:-step], rows[step:]
        alike = (np.bitwise_count(bits[a] ^ bits[b]) <= MOST_BITS_APART) & (bits[a] != 0) & (bits[b] != 0)
        alike &= instant[b] - instant[a] <= MOST_SECONDS_APART
        ones.append(a[alike])
        others.append(b[alike])
    return connected(len(rows), np.concatenate(ones), np.concatenate(others))
