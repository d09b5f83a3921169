"""Photos that belong together: two files of one shot, edits, bursts, and recompressed copies."""

from typing import NamedTuple

import numpy as np

from photodesk.model.arrays import Floats, Ints, Mask

SAME_SHOT = 4  # seconds; a Live Photo's video starts before its still
BURST_GAP = 1
BURST_LENGTH = 3
MOST_BITS_APART = 3
_NEIGHBOURS = 6


class Shots(NamedTuple):
    """What the files say, so that no correction by the user parts a pair."""

    stem: Ints  # a number for the file's name without its suffix or any mark of an edit
    edited: Mask
    shot_at: Floats
    kind: Ints
    camera: Ints  # -1 for none
    pixels: Floats
    aspect: Floats


def connected(size: int, ones: Ints, others: Ints) -> Ints:
    """Each row's group, known by its first row, where these pairs are linked."""
    group = np.arange(size)
    while (differ := group[ones] != group[others]).any():
        a, b = group[ones[differ]], group[others[differ]]
        np.minimum.at(group, np.maximum(a, b), np.minimum(a, b))
        while ((shorter := group[group]) != group).any():
            group = shorter
    return group


def find_stacks(shots: Shots, eligible: Mask) -> tuple[Ints, Ints]:
    """Two groupings: the files of one shot (RAW and JPEG, or a Live Photo), and whole stacks."""
    rows = np.flatnonzero(eligible)
    time = np.nan_to_num(shots.shot_at)
    order = rows[np.lexsort((time[rows], shots.stem[rows]))]
    one, other = (
        np.concatenate(part) for part in zip(*((order[:-n], order[n:]) for n in (1, 2, 3)), strict=True)
    )
    related = (shots.stem[one] == shots.stem[other]) & (abs(time[one] - time[other]) <= SAME_SHOT)
    one, other = one[related], other[related]
    edit = shots.edited[one] | shots.edited[other]
    # Without a time, a shared name may be chance, and naming or trashing one file must not reach the other.
    pair = ~edit & (shots.kind[one] != shots.kind[other]) & ~np.isnan(shots.shot_at[one])
    twins = connected(len(eligible), one[pair], other[pair])
    # A shot has one file of each kind: a smaller copy must not take the original along when it is deleted.
    paired = np.union1d(one[pair], other[pair])
    paired = paired[np.lexsort((-shots.pixels[paired], shots.kind[paired], twins[paired]))]
    main = paired[(np.diff(twins[paired], prepend=-1) != 0) | (np.diff(shots.kind[paired], prepend=-1) != 0)]
    same_shot = np.diff(twins[main]) == 0
    twins = connected(len(eligible), main[:-1][same_shot], main[1:][same_shot])

    rows = rows[(shots.camera[rows] >= 0) & (time[rows] != 0) & (twins[rows] == rows) & ~shots.edited[rows]]
    order = rows[np.lexsort((time[rows], shots.camera[rows]))]
    follows = (np.diff(shots.camera[order]) == 0) & (np.diff(time[order]) <= BURST_GAP)
    run = np.cumsum(~follows)
    lengths = np.bincount(run, follows) + 1
    # Files that all have one time got it from a stopped clock or a scanner.
    moved = np.bincount(run, follows * np.diff(time[order])) > 0
    follows &= ((lengths >= BURST_LENGTH) & moved)[run]
    links = (
        np.concatenate([one[pair | edit], order[:-1][follows]]),
        np.concatenate([other[pair | edit], order[1:][follows]]),
    )
    return twins, connected(len(eligible), *links)


def find_copies(shots: Shots, perceptual_hash: Ints, eligible: Mask) -> Ints:
    """Groups that show the same picture, and were taken at one time or have lost their time."""
    bits = perceptual_hash.view(np.uint64)
    rows = np.flatnonzero(eligible & (abs(np.bitwise_count(bits).astype(int) - 32) <= 24))  # not blank
    second = np.floor(shots.shot_at)
    # Fingerprints that differ in three bits agree in at least one quarter.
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
