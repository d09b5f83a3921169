"""Likely duplicates: files that show the same picture, such as a photo and its recompressed copy."""

import numpy as np

from photodesk.engine.grouping.stacks import Shots, connected
from photodesk.model.arrays import Ints, Mask

MOST_BITS_APART = 3  # The perceptual hashes of two copies differ in at most this many bits.
_NEIGHBOURS = 6  # Each hash is compared with this many of the next ones in sorted order.


def find_copies(shots: Shots, perceptual_hash: Ints, eligible: Mask) -> Ints:
    """Group the photos that show the same picture, and were taken at one time or have lost their time."""
    bits = perceptual_hash.view(np.uint64)
    # The hash of a blank picture has nearly all of its bits equal, and says nothing.
    rows = np.flatnonzero(eligible & (abs(np.bitwise_count(bits).astype(int) - 32) <= 24))
    second = np.floor(shots.shot_at)
    # Hashes that differ in three bits agree in at least one quarter.
    keys = [
        np.nan_to_num(second),
        *((bits >> np.uint64(shift)) & np.uint64(0xFFFF) for shift in (0, 16, 32, 48)),
    ]
    ones, others = [rows[:0]], [rows[:0]]
    for key in keys:
        order = rows[np.lexsort((bits[rows], key[rows]))]
        for step in range(1, _NEIGHBOURS + 1):
            a, b = order[:-step], order[step:]
            close = np.bitwise_count(bits[a] ^ bits[b]) <= MOST_BITS_APART
            ones.append(a[close])
            others.append(b[close])
    a, b = np.concatenate(ones), np.concatenate(others)
    same_size, undated = shots.pixels[a] == shots.pixels[b], np.isnan(second[a]) | np.isnan(second[b])
    next_frame = (
        same_size & (shots.stem[a] != shots.stem[b]) & (shots.camera[a] == shots.camera[b]) & ~undated
    )
    next_frame &= shots.camera[a] >= 0
    alike = (abs(shots.aspect[a] / shots.aspect[b] - 1) < 0.02) & (shots.kind[a] == shots.kind[b])
    alike &= (undated | (second[a] == second[b])) & ~next_frame & (shots.edited[a] == shots.edited[b])
    return connected(len(eligible), a[alike], b[alike])
