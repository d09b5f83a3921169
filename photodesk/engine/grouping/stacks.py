"""Photos that belong together: two files of one shot, edits, and bursts."""

from typing import NamedTuple

import numpy as np

from photodesk.engine.ordering import reordered
from photodesk.engine.photos import Photos
from photodesk.model.arrays import Arrays, Floats, Ints, Mask, covered, grown, mask_of, spans

SAME_SHOT = 4  # A shot's files may be this many seconds apart, since a Live Photo's video starts first.
BURST_GAP = 1
BURST_LENGTH = 3


class Shots(NamedTuple):
    """These come from the files alone, so that no correction by the user parts a pair."""

    stem: Ints  # This number stands for the file's name without its suffix or any mark of an edit.
    edited: Mask
    shot_at: Floats
    kind: Ints
    camera: Ints  # An unknown camera is -1.
    pixels: Floats
    aspect: Floats

    def only(self, rows: Ints) -> "Shots":
        return Shots._make(column[rows] for column in self)


def connected(size: int, ones: Ints, others: Ints) -> Ints:
    """Return each row's connected component, known by its first row, when these pairs are linked."""
    group = np.arange(size)
    while (differ := group[ones] != group[others]).any():
        a, b = group[ones[differ]], group[others[differ]]
        np.minimum.at(group, np.maximum(a, b), np.minimum(a, b))
        while ((shorter := group[group]) != group).any():
            group = shorter
    return group


def find_stacks(shots: Shots, eligible: Mask) -> tuple[Ints, Ints]:
    """Return two groupings: the files of one shot (RAW and JPEG, or a Live Photo), and whole stacks."""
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


class StackGrouping:
    """This keeps `find_stacks` true of a library. A group is known by the row of its earliest photo."""

    def __init__(self, saved: Arrays | None = None) -> None:
        none = np.empty(0, np.int32)
        self.shot: Ints = saved["shot"] if saved else none  # The files of one shot share a number.
        self.stack: Ints = saved["stack"] if saved else none
        self._order: Ints = saved["order"] if saved else none  # All rows are sorted here by `shot_at`.

    def arrays(self) -> Arrays:
        """Return what the constructor needs to make this grouping again."""
        return {"shot": self.shot, "stack": self.stack, "order": self._order}

    def update(self, photos: Photos, shots: Shots, eligible: Mask, rows: Ints, retimed: Ints) -> None:
        """Stack again around these rows. `retimed` are new or have another `shot_at`."""
        if not len(rows):
            return
        # A photo with another name or time may have left its old stack, whose other photos need a look too.
        old_stacks = self.stack[rows[rows < len(self.stack)]]
        rows = np.append(rows, np.flatnonzero(mask_of(old_stacks, len(self.stack))[self.stack]))
        if len(retimed):
            self.shot, self.stack = grown(self.shot, len(photos), -1), grown(self.stack, len(photos), -1)
            self._order = reordered(self._order, retimed, retimed, [shots.shot_at])
        some = photos.by_time(self._linkable(shots, rows))
        shot, stack = find_stacks(shots.only(some), eligible[some])
        self.shot[some], self.stack[some] = some[shot], some[stack]

    def _linkable(self, shots: Shots, rows: Ints) -> Ints:
        """Return every row that a chain of links could join to one of these."""
        times = shots.shot_at[self._order]
        dated = int(np.searchsorted(times, np.inf))
        edges = np.concatenate([[0], np.flatnonzero(np.diff(times[:dated]) > SAME_SHOT) + 1, [dated]])
        wanted = shots.shot_at[rows]
        run = np.searchsorted(edges, np.searchsorted(times, np.sort(wanted[~np.isnan(wanted)])), "right")
        # Files without a time are linked by their names alone.
        undated = self._order[dated:]
        namesakes = undated[np.isin(shots.stem[undated], shots.stem[rows[np.isnan(wanted)]])]
        return np.append(self._order[spans(*covered(edges[run - 1], edges[run]))[1]], namesakes)
