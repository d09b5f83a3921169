"""Clustering groups the faces that are surely one person, and links the groups that may be.

Names play no part in it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.similarity import GOOD, cosine_at, similarity
from photodesk.model.arrays import Floats, Ints, Mask, position_in, segment_sum_rows

BATCH = 1500  # This many new faces are clustered among themselves at a time.
MERGE_SIMILARITY = 0.25  # Two groups merge when their faces have this mean similarity.
LINKS = 6  # Each group is linked to this many of its nearest.
_CELLS = 2**23  # A table of cosines has about this many cells at most, which bounds the memory.
_EXCLUDED = -9  # This score is far below any cosine, so that its entry is never the nearest.


class Groups(NamedTuple):
    """These arrays are saved under their field names, so renaming a field changes the stored format."""

    of_face: Ints  # This is each face's group, or -1 where a record is no face.
    fit: Floats  # This is each face's similarity to the rest of its group.
    near: Ints  # These are each group's nearest groups of good faces, or -1.
    alike: Floats  # These are the similarities to those groups.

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
    quality: Floats,
    photo: Ints,
    threshold: float,
    progress: Callable[[int], object],
) -> Groups:
    """Add the faces that follow those already grouped, and leave the old faces in their groups.

    A quality of 0 marks a record that is no face. A poor face gets a group of its own. `progress` is
    called with the number of good faces that are done.
    """
    known, joining = len(groups.of_face), cosine_at(MERGE_SIMILARITY, threshold)
    of_face = np.append(groups.of_face, np.full(len(vectors) - known, -1, np.int32))
    good, count = quality >= GOOD, len(groups.near)
    capacity, old = count + len(vectors) - known, np.flatnonzero((of_face >= 0) & good)
    sizes = np.bincount(of_face[old], minlength=capacity)
    means = segment_sum_rows(of_face[old], vectors[old], capacity)
    means /= np.maximum(sizes, 1)[:, None]
    fresh = known + np.flatnonzero(good[known:])
    for start in range(0, len(fresh), BATCH):
        progress(start)
        faces = fresh[start : start + BATCH]
        part = _agglomerate(vectors[faces].astype(np.float32), photo[faces], joining)
        amounts = np.bincount(part)
        totals = segment_sum_rows(part, vectors[faces], len(amounts))
        near, cosine = _nearest(
            (totals / amounts[:, None]).astype(np.float32),
            means[:count],
            1,
            np.where(sizes[:count], 0, _EXCLUDED),
        )
        new = cosine[:, 0] < joining
        target = np.where(new, count + np.cumsum(new) - 1, near[:, 0])
        for group, total, amount in zip(target.tolist(), totals, amounts.tolist(), strict=True):
            means[group] = (means[group] * sizes[group] + total) / (sizes[group] + amount)
            sizes[group] += amount
        of_face[faces], count = target[part], count + int(new.sum())
    poor = known + np.flatnonzero(~good[known:] & (quality[known:] > 0))
    of_face[poor], count = count + np.arange(len(poor)), count + len(poor)
    alone = np.flatnonzero((of_face >= 0) & ~good)
    means[of_face[alone]] = vectors[alone]
    more = (0, count - len(groups.near)), (0, 0)
    near, alike = np.pad(groups.near, more), np.pad(groups.alike, more)
    changed, targets = np.unique(of_face[known:][of_face[known:] >= 0]), np.flatnonzero(sizes[:count])
    # The larger of two equally near groups is better evidence, so it gets a bonus.
    bonus, ends = (1 - threshold) * 0.08 * np.log(sizes[targets].clip(max=30)), means[targets]
    for some in np.array_split(changed, len(changed) // 4000 + 1):
        progress(len(fresh))
        found, cosine = _nearest(means[some], ends, LINKS, bonus, position_in(targets, some))
        near[some], alike[some] = np.append(targets, -1)[found], similarity(cosine, threshold)
    return Groups(of_face, _fits(vectors, of_face, means, sizes, threshold), near, alike)


def halves(vectors: Floats) -> Mask:
    """Split faces in two by 2-means, starting from their principal axis, and return the smaller part."""
    centred = vectors - vectors.mean(axis=0)
    side = centred @ np.linalg.svd(centred, full_matrices=False)[2][0] > 0
    for _ in range(10):
        if side.all() or not side.any():
            break
        one, other = (np.linalg.norm(centred - centred[part].mean(axis=0), axis=1) for part in (side, ~side))
        side = one < other
    return np.asarray(side if side.sum() <= len(side) / 2 else ~side)


def _agglomerate(vectors: Floats, photo: Ints, joining: float) -> Ints:
    """Cluster by average linkage, merging all mutually nearest pairs at once. A photo's faces stay apart."""
    cosines = vectors @ vectors.T
    cosines[photo[:, None] == photo] = -np.inf
    group, sizes, active = np.arange(len(vectors)), np.ones(len(vectors), np.float32), np.arange(len(vectors))
    while len(active):
        each, nearest = np.arange(len(active)), cosines.argmax(axis=1)
        mergeable = cosines[each, nearest] >= joining
        one = np.flatnonzero(mergeable & (nearest[nearest] == each) & (each < nearest))
        if not len(one):
            break
        other = nearest[one]
        share = (sizes[one] / (sizes[one] + sizes[other]))[:, None]
        cosines[one] = cosines[one] * share + cosines[other] * (1 - share)
        cosines[:, one] = cosines[:, one] * share.T + cosines[:, other] * (1 - share.T)
        sizes[one] += sizes[other]
        renamed = np.arange(len(vectors))
        renamed[active[other]], mergeable[other] = active[one], False
        group, sizes, active, cosines = (
            renamed[group],
            sizes[mergeable],
            active[mergeable],
            cosines[mergeable][:, mergeable].copy(),
        )
    return np.unique(group, return_inverse=True)[1]


def _nearest(
    starts: Floats, ends: Floats, count: int, bonus: Floats, barred: Ints | None = None
) -> tuple[Ints, Floats]:
    """Return the `count` nearest ends of each start, and their cosines. Both are -1 where ends run out.

    `bonus` is added to each end's cosine for the ranking, and `barred` is an end that each start skips.
    """
    near, cosine = np.full((len(starts), count), -1), np.full((len(starts), count), -1, np.float32)
    step, bonus = max(_CELLS // (len(ends) + 1), 1), bonus.astype(np.float32)
    for first in range(0, len(starts) if len(ends) else 0, step):
        table = starts[first : first + step] @ ends.T
        table += bonus
        each = np.arange(len(table))
        if barred is not None:
            own = barred[first : first + step]
            table[each[own >= 0], own[own >= 0]] = _EXCLUDED
        for rank in range(count):
            best = table.argmax(axis=1)
            real = table[each, best] > -2
            near[first + each, rank] = np.where(real, best, -1)
            cosine[first + each, rank] = np.where(real, table[each, best] - bonus[best], -1)
            table[each, best] = _EXCLUDED
    return near, cosine


def _fits(vectors: Floats, of_face: Ints, means: Floats, sizes: Ints, threshold: float) -> Floats:
    """Return each face's similarity to the rest of its group. A face on its own fits perfectly."""
    cosine, shared = np.ones(len(of_face), np.float32), np.flatnonzero((of_face >= 0) & (sizes[of_face] > 1))
    for faces in np.array_split(shared, len(shared) // 20_000 + 1):
        size = sizes[of_face[faces]]
        cosine[faces] = ((vectors[faces] * means[of_face[faces]]).sum(axis=1) * size - 1) / (size - 1)
    return similarity(cosine, threshold).astype(np.float32)
