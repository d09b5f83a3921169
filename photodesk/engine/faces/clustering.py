"""Groups of faces that are surely one person, and links between groups that may be. Names play no part."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.similarity import GOOD, cosine_at, likeness
from photodesk.model.arrays import Floats, Ints, Mask, position_in, segment_sum_rows

BATCH = 1500
JOINING = 0.25  # the mean likeness at which two groups are one
LINKS = 6
_CELLS = 2**23


class Groups(NamedTuple):
    of_face: Ints  # -1 where a record is no face
    fit: Floats  # each face's likeness to the rest of its group
    near: Ints  # for each group, the nearest good ones
    alike: Floats

    @classmethod
    def none(cls) -> "Groups":
        return cls(
            np.empty(0, np.int32),
            np.empty(0, np.float32),
            np.empty((0, LINKS), np.int32),
            np.empty((0, LINKS), np.float32),
        )


def extend(
    groups: Groups,
    vectors: Floats,
    trust: Floats,
    photo: Ints,
    threshold: float,
    tick: Callable[[int], object],
) -> Groups:
    """Take in the faces after those that are grouped. Old faces stay where they are. A trust of
    0 is no face."""
    known, joining = len(groups.of_face), cosine_at(JOINING, threshold)
    of_face = np.append(groups.of_face, np.full(len(vectors) - known, -1, np.int32))
    good, count = trust >= GOOD, len(groups.near)
    room, old = count + len(vectors) - known, np.flatnonzero((of_face >= 0) & good)
    sizes = np.bincount(of_face[old], minlength=room)
    means = segment_sum_rows(of_face[old], vectors[old], room)
    means /= np.maximum(sizes, 1)[:, None]
    fresh = known + np.flatnonzero(good[known:])
    for start in range(0, len(fresh), BATCH):
        tick(start)
        faces = fresh[start : start + BATCH]
        part = _agglomerate(vectors[faces].astype(np.float32), photo[faces], joining)
        amounts = np.bincount(part)
        totals = segment_sum_rows(part, vectors[faces], len(amounts))
        near, cosine = _nearest(
            (totals / amounts[:, None]).astype(np.float32), means[:count], 1, np.where(sizes[:count], 0, -9)
        )
        target = np.where(new := cosine[:, 0] < joining, count + np.cumsum(new) - 1, near[:, 0])
        for group, total, amount in zip(target.tolist(), totals, amounts.tolist(), strict=True):
            means[group] = (means[group] * sizes[group] + total) / (sizes[group] + amount)
            sizes[group] += amount
        of_face[faces], count = target[part], count + int(new.sum())
    poor = known + np.flatnonzero(~good[known:] & (trust[known:] > 0))
    of_face[poor], count = count + np.arange(len(poor)), count + len(poor)
    alone = np.flatnonzero((of_face >= 0) & ~good)
    means[of_face[alone]] = vectors[alone]
    more = (0, count - len(groups.near)), (0, 0)
    near, alike = np.pad(groups.near, more), np.pad(groups.alike, more)
    changed, targets = np.unique(of_face[known:][of_face[known:] >= 0]), np.flatnonzero(sizes[:count])
    # Of two equally near groups the larger tells more.
    bonus, ends = (1 - threshold) * 0.08 * np.log(sizes[targets].clip(max=30)), means[targets]
    for some in np.array_split(changed, len(changed) // 4000 + 1):
        tick(len(fresh))
        found, cosine = _nearest(means[some], ends, LINKS, bonus, position_in(targets, some))
        near[some], alike[some] = np.append(targets, -1)[found], likeness(cosine, threshold)
    return Groups(of_face, _fits(vectors, of_face, means, sizes, threshold), near, alike)


def halves(vectors: Floats) -> Mask:
    """The smaller of the two parts into which some faces fall."""
    centred = vectors - vectors.mean(axis=0)
    side = centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0
    for _ in range(10):
        if side.all() or not side.any():
            break
        one, other = (np.linalg.norm(centred - centred[part].mean(axis=0), axis=1) for part in (side, ~side))
        side = one < other
    return np.asarray(side if side.sum() <= len(side) / 2 else ~side)


def _agglomerate(vectors: Floats, photo: Ints, joining: float) -> Ints:
    """Average linkage, merging all mutually nearest pairs at a time. Faces of one photo stay apart."""
    cosines = vectors @ vectors.T
    cosines[photo[:, None] == photo] = -np.inf
    group, sizes, alive = np.arange(len(vectors)), np.ones(len(vectors), np.float32), np.arange(len(vectors))
    while len(alive):
        each, nearest = np.arange(len(alive)), cosines.argmax(axis=1)
        hopeful = cosines[each, nearest] >= joining
        one = np.flatnonzero(hopeful & (nearest[nearest] == each) & (each < nearest))
        if not len(one):
            break
        other = nearest[one]
        share = (sizes[one] / (sizes[one] + sizes[other]))[:, None]
        cosines[one] = cosines[one] * share + cosines[other] * (1 - share)
        cosines[:, one] = cosines[:, one] * share.T + cosines[:, other] * (1 - share.T)
        sizes[one] += sizes[other]
        renamed = np.arange(len(vectors))
        renamed[alive[other]], hopeful[other] = alive[one], False
        group, sizes, alive, cosines = (
            renamed[group],
            sizes[hopeful],
            alive[hopeful],
            cosines[hopeful][:, hopeful].copy(),
        )
    return np.unique(group, return_inverse=True)[1]


def _nearest(
    starts: Floats, ends: Floats, count: int, bonus: Floats, barred: Ints | None = None
) -> tuple[Ints, Floats]:
    """A few rows of the table at a time. Where there are too few ends, -1 with a cosine of -1."""
    near, cosine = np.full((len(starts), count), -1), np.full((len(starts), count), -1, np.float32)
    step, bonus = max(_CELLS // (len(ends) + 1), 1), bonus.astype(np.float32)
    for first in range(0, len(starts) if len(ends) else 0, step):
        table = starts[first : first + step] @ ends.T
        table += bonus
        each = np.arange(len(table))
        if barred is not None:
            own = barred[first : first + step]
            table[each[own >= 0], own[own >= 0]] = -9
        for rank in range(count):
            best = table.argmax(axis=1)
            real = table[each, best] > -2
            near[first + each, rank] = np.where(real, best, -1)
            cosine[first + each, rank] = np.where(real, table[each, best] - bonus[best], -1)
            table[each, best] = -9
    return near, cosine


def _fits(vectors: Floats, of_face: Ints, means: Floats, sizes: Ints, threshold: float) -> Floats:
    """A face on its own fits perfectly."""
    cosine, shared = np.ones(len(of_face), np.float32), np.flatnonzero((of_face >= 0) & (sizes[of_face] > 1))
    for faces in np.array_split(shared, len(shared) // 20_000 + 1):
        size = sizes[of_face[faces]]
        cosine[faces] = ((vectors[faces] * means[of_face[faces]]).sum(axis=1) * size - 1) / (size - 1)
    return likeness(cosine, threshold).astype(np.float32)
