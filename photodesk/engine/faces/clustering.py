"""Clustering groups the faces that are surely one person, and links each face to the groups that it may be.

Names play no part in it.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.similarity import GROUPABLE, Scale
from photodesk.model.arrays import Floats, Ints, Mask, distinct, segment_sum_rows

BATCH = 1500  # This many new faces are clustered among themselves at a time.
LINKS = 12  # Each face is linked to at most this many groups.
LEAST_SIMILARITY = -2.75  # A weaker link is not kept.
_CELLS = 2**23  # A table of cosines has about this many cells at most, which bounds the memory.


class Groups(NamedTuple):
    """Each array has an entry for each face."""

    of_face: Ints  # This is the face's group, or -1 where a record is no face.
    near: Ints  # These are the groups that the face is linked to, padded with -1.
    similarity: Floats  # These are its similarities to them.

    @classmethod
    def none(cls) -> "Groups":
        return cls(np.empty(0, np.int32), np.empty((0, LINKS), np.int32), np.empty((0, LINKS), np.float16))


def extend(
    groups: Groups, vectors: Floats, quality: Floats, photo: Ints, scale: Scale, check: Callable[[], object]
) -> Groups:
    """Add the faces that follow those already grouped, and leave the old faces in their groups.

    A quality of 0 marks a record that is no face. A poor face gets a group of its own, to which nothing is
    linked. `check` is called often, and may raise to stop the work.
    """
    known = len(groups.of_face)
    of_face = np.append(groups.of_face, np.full(len(vectors) - known, -1, np.int32))
    good, count = quality >= GROUPABLE, int(of_face.max(initial=-1)) + 1
    capacity, old = count + len(vectors) - known, np.flatnonzero((of_face >= 0) & good)
    sizes = np.bincount(of_face[old], minlength=capacity)
    means = segment_sum_rows(of_face[old], vectors[old], capacity)
    means /= np.maximum(sizes, 1)[:, None]
    fresh = known + np.flatnonzero(good[known:])
    for start in range(0, len(fresh), BATCH):
        check()
        faces = fresh[start : start + BATCH]
        part = _agglomerate(vectors[faces].astype(np.float32), photo[faces], scale.merge_cosine)
        amounts = np.bincount(part)
        totals = segment_sum_rows(part, vectors[faces], len(amounts))
        at, near, cosine = _above(totals / amounts[:, None], means[:count], scale.merge_cosine)
        target, order = np.full(len(amounts), -1), np.argsort(cosine)
        target[at[order]] = near[order]  # The last assignment wins, which is the nearest group.
        new = np.flatnonzero(target < 0)
        target[new] = count + np.arange(len(new))
        for group, total, amount in zip(target.tolist(), totals, amounts.tolist(), strict=True):
            means[group] = (means[group] * sizes[group] + total) / (sizes[group] + amount)
            sizes[group] += amount
        of_face[faces], count = target[part], count + len(new)
    poor = known + np.flatnonzero(~good[known:] & (quality[known:] > 0))
    of_face[poor] = count + np.arange(len(poor))

    more = (0, len(vectors) - known), (0, 0)
    found = Groups(of_face, np.pad(groups.near, more, constant_values=-1), np.pad(groups.similarity, more))
    real = np.flatnonzero(of_face >= 0)
    changed, everyone = distinct(of_face[fresh]), np.flatnonzero(sizes)
    for faces, targets in ((real[real < known], changed), (real[real >= known], everyone)):
        step = max(_CELLS // max(len(targets), 8 * LINKS), 1)
        for start in range(0, len(faces) if len(targets) else 0, step):
            check()
            some = faces[start : start + step]
            cosines = vectors[some].astype(np.float32) @ means[targets].T
            _link(found, some, targets, cosines, sizes, scale)
    return found


def _link(groups: Groups, faces: Ints, targets: Ints, cosines: Floats, sizes: Ints, scale: Scale) -> None:
    """Replace these faces' links to the sorted target groups, given their cosines with the groups' means."""
    column = np.searchsorted(targets, groups.of_face[faces]).clip(max=len(targets) - 1)
    inside = np.flatnonzero(targets[column] == groups.of_face[faces])
    size, own = sizes[targets[column[inside]]], (inside, column[inside])
    cosines[own] = np.where(size > 1, (cosines[own] * size - 1) / np.maximum(size - 1, 1), -1)
    nearest = np.argpartition(cosines, -min(LINKS, len(targets)), axis=1)[:, -LINKS:]

    near = np.hstack([groups.near[faces], targets[nearest]])
    outdated = (groups.near[faces] < 0) | np.isin(groups.near[faces], targets)
    similarity = np.hstack(
        [
            np.where(outdated, -np.inf, groups.similarity[faces]),
            scale.similarity(np.take_along_axis(cosines, nearest, axis=1)),
        ]
    )
    best = np.argsort(-similarity, axis=1)[:, :LINKS]
    near, similarity = (np.take_along_axis(each, best, axis=1) for each in (near, similarity))
    groups.near[faces] = np.where(similarity > LEAST_SIMILARITY, near, -1)
    groups.similarity[faces] = similarity.clip(LEAST_SIMILARITY)


def _above(starts: Floats, ends: Floats, least: float) -> tuple[Ints, Ints, Floats]:
    """Return the positions of every start and end with at least this cosine, and those cosines."""
    step, found = max(_CELLS // (len(ends) + 1), 1), []
    for first in range(0, len(starts), step):
        table = starts[first : first + step].astype(np.float32) @ ends.T
        at, end = np.nonzero(table >= least)
        found.append((first + at, end, table[at, end]))
    at, end, cosine = map(np.concatenate, zip(*found, strict=True))
    return at, end, cosine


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
