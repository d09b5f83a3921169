"""This module joins the detected faces with the rows of their photos. No edit changes the result."""

from typing import NamedTuple

import numpy as np

from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.array_files import checksum
from photodesk.engine.faces.connections import Clustered
from photodesk.engine.faces.evidence import prominence
from photodesk.engine.faces.tracks import Tracks
from photodesk.library.analysis.face_graph import MEASURES, FaceGraph, record_quality
from photodesk.model.arrays import Floats, Ints, Mask, distinct, mask_of, position_in


class PlacedFaces(NamedTuple):
    """The arrays from `record` to `fit` have an entry for each face, and are sorted by row."""

    record: Ints  # This is the face's position in the store.
    row: Ints
    box: Floats
    group: Ints  # Clustering put it into this group.
    quality: Floats
    prominence: Floats
    fit: Floats  # This is its similarity to the rest of that group, or 0 if it is alone.
    analysed: Mask  # This has an entry for each row.
    unplaced: Ints  # These sorted keys have records, but no photo.
    groups: int
    graph_stamp: str
    identity: str  # Beliefs hold for faces with the same identity.


def place_faces(store: AnalysisStore, graph: FaceGraph, keys: Ints) -> PlacedFaces:
    """`keys` has the key of each row."""
    of_face = graph.groups.of_face
    found = store.columns("key", "box", *MEASURES, end=len(of_face))
    rows = position_in(keys, found["key"]).astype(np.int32)
    real = np.flatnonzero((of_face >= 0) & (rows >= 0))
    record = real[np.argsort(rows[real], kind="stable")].astype(np.int32)
    row, box = rows[record], found["box"][record]
    return PlacedFaces(
        record,
        row,
        box,
        of_face[record].astype(np.int32),
        record_quality(found)[record].astype(np.float32),
        prominence(row, box),
        clustered(graph, record).fit().astype(np.float32),
        mask_of(rows[rows >= 0], len(keys)),
        distinct(found["key"][rows < 0]),
        int(of_face.max()) + 1,
        graph.stamp,
        checksum([np.array(graph.stamp), record, row]),
    )


def clustered(graph: FaceGraph, record: Ints) -> Clustered:
    """Return the graph of just these records, in which a face is known by its place among them."""
    groups = graph.groups
    near, similarity = groups.near[record], groups.similarity[record]
    is_link = near >= 0
    links = (
        np.arange(len(record), dtype=np.int32).repeat(is_link.sum(axis=1)),
        near[is_link],
        similarity[is_link],
    )
    face_of = np.full(len(groups.of_face), -1, np.int32)
    face_of[record] = np.arange(len(record))
    tracks = Tracks(face_of[graph.tracks.earlier], face_of[graph.tracks.later], graph.tracks.odds)
    return Clustered(groups.of_face[record], links, tracks.only((tracks.earlier >= 0) & (tracks.later >= 0)))
