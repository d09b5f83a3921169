"""A track joins two faces in nearby frames that look like one person by clothes, hair and place.

It lets a small, turned or blurred face take its name from a clear one. Each event has its own logistic
regression, fitted on the pairs of good faces, so that clothes count for nothing where all wear a uniform.
"""

from typing import NamedTuple

import numpy as np

from photodesk.engine.faces.similarity import GOOD, Scale
from photodesk.engine.names.learned import fit_logistic
from photodesk.model.arrays import Floats, Ints, Mask, members, ranks_within, spans

_REACH = 8  # Faces are compared across this many photos with faces.
_MOST_IN_PHOTO = 12  # Only this many of the largest faces in a crowd are followed.
_PIECE = 2000  # A long event is fitted in pieces of this many faces, which bounds the memory.
# These are the prior weights of a constant, the clothes, the hair and the place in the frame.
_PRIOR = np.array([-1.5, 3, 2.5, 3])
_PRIOR_PRECISION = 0.5
_SAME_PERSON = -0.5  # For fitting, two good faces are one person from this similarity on.
_UNLIKE = -3.3, -1.3  # The poorest and the clearest faces weaken a track below these similarities.
_LEAST_QUALITY = 0.05  # This is added, since even a blur shows a little of its face.
_USUAL_OVERLAP, _PRIOR_PAIRS = 0.7, 5  # Each event starts as if so many pairs had colours this alike.
_LEAST_ODDS, _MOST_ODDS = 0.1, 50  # A weaker track is dropped, and a stronger one is capped.


class Appearances(NamedTuple):
    """Each array has an entry for each face. The colours are square roots of histograms, scaled to 255."""

    rank: Ints  # This is the position of the face's photo in the order of time.
    event: Ints
    box: Floats
    quality: Floats
    vector: Floats
    clothes: Ints
    hair: Ints


class Tracks(NamedTuple):
    earlier: Ints
    later: Ints
    odds: Floats  # These are the odds of one person, beyond those of any two faces in these frames.

    @classmethod
    def none(cls) -> "Tracks":
        return cls(np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.float32))

    def only(self, kept: Mask) -> "Tracks":
        return Tracks(self.earlier[kept], self.later[kept], self.odds[kept])

    @classmethod
    def joined(cls, parts: list["Tracks"]) -> "Tracks":
        none = cls.none()
        return cls(*(np.concatenate(each, dtype=each[0].dtype) for each in zip(none, *parts, strict=True)))


def face_sizes(boxes: Floats) -> Floats:
    """Return the side of each box as a share of its picture."""
    return np.asarray(np.sqrt((boxes[:, 2:] - boxes[:, :2]).prod(axis=1).clip(1e-8)))


def nearby_pairs(appearances: Appearances, faces: Ints, first: int = 1) -> tuple[Ints, Ints, Ints]:
    """Pair these faces from `first` frames apart on. Return the earlier, the later and their distance."""
    faces = faces[ranks_within(appearances.rank[faces], face_sizes(appearances.box[faces])) < _MOST_IN_PHOTO]
    faces = faces[np.argsort(appearances.rank[faces], kind="stable")]
    frame = np.unique(appearances.rank[faces], return_inverse=True)[1]
    start = np.maximum(np.searchsorted(frame, frame + first), np.arange(len(faces)) + 1)
    one, other = spans(start, np.searchsorted(frame, frame + _REACH, "right"))
    return faces[one], faces[other], frame[other] - frame[one]


def cosines(appearances: Appearances, one: Ints, other: Ints) -> Floats:
    return np.asarray(
        np.einsum("ij,ij->i", appearances.vector[one], appearances.vector[other], dtype=np.float32)
    )


def find_tracks(appearances: Appearances, faces: Ints, scale: Scale) -> Tracks:
    """Return the tracks among these faces, which must be all those of their events."""
    faces = faces[np.argsort(appearances.rank[faces], kind="stable")]
    return Tracks.joined(
        [
            _within_event(appearances, faces[at[start : start + _PIECE]], scale)
            for at in members(appearances.event[faces])
            for start in range(0, len(at) - 1, _PIECE)
        ]
    )


def _within_event(appearances: Appearances, faces: Ints, scale: Scale) -> Tracks:
    one, other, apart = nearby_pairs(appearances, faces)
    if not len(one):
        return Tracks.none()
    table = np.column_stack(
        [
            np.ones(len(one)),
            _colour_overlap(appearances.clothes[one], appearances.clothes[other]),
            _colour_overlap(appearances.hair[one], appearances.hair[other]),
            _same_place(appearances.box[one], appearances.box[other]) / apart,
        ]
    )
    ranks, counts = np.unique(appearances.rank[faces], return_counts=True)
    crowd = np.log(counts[np.searchsorted(ranks, appearances.rank[[one, other]])]).mean(axis=0)
    similarity = scale.similarity(cosines(appearances, one, other))
    quality = np.minimum(appearances.quality[one], appearances.quality[other])
    good = quality >= GOOD
    weights = fit_logistic(
        table[good], -crowd[good], similarity[good] > _SAME_PERSON, _PRIOR, _PRIOR_PRECISION
    )

    # Unlike faces weaken a track, the more the clearer they are. Alike ones are counted by the links.
    trust = np.sqrt(quality + _LEAST_QUALITY)
    by_face = trust * (similarity - np.interp(trust, (0, 1), _UNLIKE))
    by_appearance = table[:, 1:] @ weights[1:].clip(0)
    odds = np.exp(weights[0] - crowd + by_face.clip(max=0)) * np.expm1(by_appearance)
    return Tracks(one, other, odds.clip(max=_MOST_ODDS)).only(odds > _LEAST_ODDS)


def _colour_overlap(one: Ints, other: Ints) -> Floats:
    """Return the Bhattacharyya coefficient of each pair less that of the usual pair, or 0 if unknown."""
    overlap = np.einsum("ij,ij->i", one, other, dtype=np.float32) / 255**2
    known = one.any(axis=1) & other.any(axis=1)
    usual = (overlap[known].sum() + _USUAL_OVERLAP * _PRIOR_PAIRS) / (known.sum() + _PRIOR_PAIRS)
    return np.where(known, overlap - usual, 0)


def _same_place(one: Floats, other: Floats) -> Floats:
    """Return 1 for boxes of one size in one place, falling to 0 within about two faces' widths."""
    size, other_size = face_sizes(one), face_sizes(other)
    shift = ((one - other).reshape(-1, 2, 2).mean(axis=1) ** 2).sum(axis=1) / (size * other_size)
    return np.asarray(np.exp(-shift / 2 - 2 * np.log(size / other_size) ** 2))
