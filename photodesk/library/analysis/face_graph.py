"""This module works out and stores what the faces say about each other: their groups and their tracks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.engine.faces.clustering import Groups, extend
from photodesk.engine.faces.similarity import GOOD, Scale, quality
from photodesk.engine.faces.tracks import Appearances, Tracks, cosines, find_tracks, nearby_pairs
from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.open_library import OpenLibrary
from photodesk.media.face_crops import HAIR_COLOURS, hair_colours
from photodesk.model.arrays import Floats, Ints, position_in

MEASURES = "pixels", "sharpness", "turn", "distinct", "score"
_FILE, _FORMAT_1_FILE = "graph", "groups"
_ALWAYS_AFRESH = 3000  # Up to this many records, every new face has all of them calibrated and grouped again.
_CALIBRATION_FACES = 5000


class FaceGraph(NamedTuple):
    """Faces are known here by their records' positions in the store."""

    groups: Groups
    tracks: Tracks
    hair: Ints
    scale: Scale
    calibrated: int  # The store had this many records when the scale was learned.
    stamp: str = ""  # This tells a saved graph from any other.

    @classmethod
    def none(cls) -> "FaceGraph":
        return cls(Groups.none(), Tracks.none(), np.empty((0, HAIR_COLOURS), np.uint8), Scale(0, 1), 0)

    @classmethod
    def load(cls, store: AnalysisStore) -> "FaceGraph":
        stamp, saved = cls.stamp_in(store), store.load(_FILE)
        if not saved or len(saved["of_face"]) > len(store):
            return cls.none()._replace(groups=_format_1_groups(store), stamp=stamp)
        groups, tracks = Groups(*map(saved.pop, Groups._fields)), Tracks(*map(saved.pop, Tracks._fields))
        scale = Scale(*saved["scale"].tolist())
        return cls(groups, tracks, saved["hair"], scale, int(saved["calibrated"]), stamp)

    @staticmethod
    def stamp_in(store: AnalysisStore) -> str:
        return store.stamp(_FILE) or store.stamp(_FORMAT_1_FILE)

    def save(self, store: AnalysisStore) -> None:
        rest = {"hair": self.hair, "scale": self.scale, "calibrated": self.calibrated}
        store.save(_FILE, self.groups._asdict() | self.tracks._asdict() | rest)


def record_quality(found: Mapping[str, Any]) -> Floats:
    """Return each face's quality, or 0 for a record that holds no detection."""
    measures = (found[name].astype(np.float32) for name in MEASURES)
    return np.where(found["score"] > 0, quality(*measures), 0)


def lacks_faces(store: AnalysisStore) -> bool:
    """Return whether some detected faces are not in the graph yet."""
    return len(store) > len(FaceGraph.load(store).hair)


def bring_up_to_date(library: Library, store: AnalysisStore, job: Job) -> None:
    """Add the new faces to the graph. Once the faces have doubled, all are calibrated and grouped again."""
    before, found = FaceGraph.load(store), store.columns("key", "box", "vector", "clothes", *MEASURES)
    qualities, known = record_quality(found), len(before.hair)
    hair = np.pad(before.hair, ((0, len(qualities) - known), (0, 0)))
    new = known + np.flatnonzero(qualities[known:])
    for record, crop in zip(new.tolist(), store.attachments(new), strict=True):
        job.check()
        hair[record] = hair_colours(crop)
    rank, event = library.background(_ranks_and_events, found["key"]).result()
    appearances = Appearances(rank, event, found["box"], qualities, found["vector"], found["clothes"], hair)
    faces = np.flatnonzero((qualities > 0) & (rank >= 0))

    if len(qualities) <= _ALWAYS_AFRESH or len(qualities) >= 2 * before.calibrated:
        scale = _calibrate(appearances, faces, store.about["threshold"])
        before, new = FaceGraph.none()._replace(scale=scale, calibrated=len(qualities)), faces
    groups = extend(before.groups, appearances.vector, qualities, found["key"], before.scale, job.check)
    again = np.isin(event, event[new])
    kept = before.tracks.only(~again[before.tracks.earlier] & ~again[before.tracks.later])
    tracks = Tracks.joined([kept, find_tracks(appearances, faces[again[faces]], before.scale)])
    before._replace(groups=groups, tracks=tracks, hair=hair).save(store)


def _ranks_and_events(state: OpenLibrary, keys: Ints) -> tuple[Ints, Ints]:
    """Return the rank and the event of the photo with each key, or -1 for one that has gone."""
    index = state.index
    rows = position_in(index.columns.key, keys)
    return np.append(index.photos.rank, -1)[rows], np.append(index.events.of_row, -1)[rows]


def _calibrate(appearances: Appearances, faces: Ints, threshold: float) -> Scale:
    good = faces[appearances.quality[faces] >= GOOD]
    good = good[np.argsort(appearances.rank[good], kind="stable")]
    # The sample is of runs of neighbouring faces, from all over the library.
    every = len(good) // _CALIBRATION_FACES + 1
    good = good[np.arange(len(good)) // 100 % every == 0]
    one, other, apart = nearby_pairs(appearances, good, first=0)
    found = cosines(appearances, one, other)
    return Scale.calibrated(threshold, found[apart == 0], found[apart > 0])


def _format_1_groups(store: AnalysisStore) -> Groups:
    """Convert the groups of a library of format 1, which serve until the analysis next runs.

    It stored the links of whole groups, and measured similarity from the model's threshold.
    """
    saved = store.load(_FORMAT_1_FILE)
    if not saved or len(saved["of_face"]) > len(store):
        return Groups.none()
    # Its groups merged at a level of 0.25, and two people's faces spread by about 0.2 in any model.
    of_face, scale = saved["of_face"], Scale(merge=0.25, spread=0.2)
    near = np.column_stack([of_face, np.vstack([saved["near"], np.full(6, -1)])[of_face]])
    level = np.column_stack([saved["fit"], np.vstack([saved["alike"], np.zeros(6)])[of_face]])
    return Groups(of_face, near, (level - scale.merge) / scale.spread)
