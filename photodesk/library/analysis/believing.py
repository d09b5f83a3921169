"""This module works out who the faces are from copies of all that bears on it, so any process can do it."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.array_files import checksum
from photodesk.engine.faces.beliefs import Beliefs, believe
from photodesk.engine.faces.evidence import Faces, UserFacts
from photodesk.library.analysis.face_graph import FaceGraph
from photodesk.library.analysis.models import FACES
from photodesk.library.analysis.placed_faces import clustered
from photodesk.model.arrays import Floats, Ints, Mask
from photodesk.model.flattening import flattened, restored

_CACHE = "beliefs"


class Evidence(NamedTuple):
    identity: str
    graph_stamp: str
    record: Ints
    faces: Faces
    joined: Mask
    facts: UserFacts
    revision: Ints

    def checksum(self) -> str:
        """The revision is left out, since most edits have no bearing on the faces."""
        return checksum([array for name, array in flattened(self).items() if name != "revision"])


class Conclusion(NamedTuple):
    beliefs: Beliefs
    identity: str  # The beliefs are about the faces that have this identity.
    evidence: str  # This is the checksum of their evidence.
    revision: Ints  # The people that they number are those of this revision's history.

    def save(self, store: AnalysisStore) -> None:
        store.save_cache(_CACHE, flattened(self))

    @classmethod
    def load(cls, store: AnalysisStore, identity: str) -> "Conclusion | None":
        saved = store.load_cache(_CACHE)
        return restored(cls, saved) if saved and saved["identity"] == identity else None


def conclude(library: Path, evidence: Evidence) -> Conclusion | None:
    """Return None if the faces have been grouped again since the evidence was gathered, or deleted."""
    store = AnalysisStore(library, FACES)
    graph = FaceGraph.load(store)
    if graph.stamp != evidence.graph_stamp:
        return None
    links, tracks = clustered(graph, evidence.record).connections(evidence.faces, evidence.joined)

    def vectors(faces: Ints) -> Floats:
        return np.asarray(store.take(evidence.record[faces])["vector"], np.float32)

    try:
        beliefs = believe(evidence.faces, links, tracks, evidence.facts, vectors, graph.scale)
    except (OSError, ValueError, IndexError):
        if FaceGraph.stamp_in(store) == graph.stamp:
            raise
        return None  # The face data was deleted while its embeddings were being read.
    return Conclusion(beliefs, evidence.identity, evidence.checksum(), evidence.revision)
