"""This module keeps the detected faces, and the beliefs about who they are, in step with the user's edits."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from photodesk.catalog import journal, people
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.engine.faces.beliefs import Beliefs, believe
from photodesk.engine.faces.connections import Clustered
from photodesk.engine.faces.evidence import (
    NOBODY,
    STRANGER,
    UNKNOWN,
    Faces,
    UserFacts,
    among,
    prominence,
)
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.faces.tracks import Tracks
from photodesk.engine.names.methods import Method
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.library.analysis.face_graph import MEASURES, FaceGraph, record_quality
from photodesk.library.analysis.models import FACES
from photodesk.library.core.library import Library
from photodesk.library.core.notices import Analysed
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.update import Update
from photodesk.model.arrays import (
    Floats,
    Ints,
    Mask,
    distinct,
    grown,
    mask_of,
    matches,
    position_in,
    ranks_within,
)
from photodesk.model.change import FaceMark, Table
from photodesk.model.photo import Box

# With up to this many faces, beliefs are recomputed as soon as they are needed after an edit.
AT_ONCE = 1500
WHILE_REVIEWING = 30_000  # In a review, they are recomputed at once with up to this many.
_MARKED = {FaceMark.STRANGER: STRANGER, FaceMark.NO_FACE: NOBODY}
_ABOUT_PEOPLE = {Table.DECISIONS, Table.FACE_MARKS, Table.DONE, Table.REMOVED, Table.HIDDEN_PHOTOS}
SAME_FACE = 0.5  # Two boxes on one face have at least this share of the smaller in common.


def overlap(one: Floats, other: Floats) -> Floats:
    """Return the intersection over union of two sets of boxes, row by row.

    It is 0 unless both are plainly on one face. The test is loose, since programs draw boxes differently.
    """
    extent = (np.minimum(one[..., 2:], other[..., 2:]) - np.maximum(one[..., :2], other[..., :2])).clip(0)
    common = extent.prod(axis=-1)
    one_area = (one[..., 2:] - one[..., :2]).prod(axis=-1)
    other_area = (other[..., 2:] - other[..., :2]).prod(axis=-1)
    share = common / np.maximum(one_area + other_area - common, 1e-12)
    same_face = (common >= SAME_FACE * np.minimum(one_area, other_area)) & (share > 0.1)
    return np.where(same_face, share, 0)


class Recognition:
    """This holds a library's faces, sorted by their photo's row, with the user's names and marks on them."""

    def __init__(self, state: OpenLibrary, store: AnalysisStore, graph: FaceGraph) -> None:
        self._db = state.db
        self._index = index = state.index
        self.store, self._scale, groups = store, graph.scale, graph.groups
        found = store.columns("key", "box", *MEASURES, end=len(groups.of_face))
        rows = position_in(index.columns.key, found["key"])
        self.analysed = np.bincount(rows + 1, minlength=len(index.columns.key) + 1)[1:] > 0
        real = np.flatnonzero((groups.of_face >= 0) & (rows >= 0))
        self._keys = distinct(found["key"])
        record = real[np.argsort(rows[real], kind="stable")]
        self.record = record  # This is each face's position in the store.
        self.box = found["box"][record]
        self.checked = np.zeros(len(record), bool)
        self._joined = np.zeros(len(record), bool)
        self._parts_from = int(groups.of_face.max()) + 1  # Groups that the user made start here.
        face, link = np.nonzero(groups.near[record] >= 0)
        links = face.astype(np.int32), groups.near[record[face], link], groups.similarity[record[face], link]
        face_of = np.full(len(rows), -1, np.int32)
        face_of[record] = np.arange(len(record))
        tracks = Tracks(face_of[graph.tracks.earlier], face_of[graph.tracks.later], graph.tracks.odds)
        tracks = tracks.only((tracks.earlier >= 0) & (tracks.later >= 0))
        self._clustered = Clustered(groups.of_face[record], links, tracks)
        self.faces = Faces(
            rows[record],
            self._clustered.group.copy(),
            record_quality(found)[record],
            prominence(rows[record], self.box),
            np.full(len(record), UNKNOWN, np.int32),
            np.full(len(record), -1, np.int32),
        )
        self.boxed: Ints = np.empty(0, np.int64)
        self.beliefs: Beliefs | None = None
        self.edits, self.believed_at = 0, -1
        self._read_decisions(np.arange(len(index.photos)))

    def follow(self, update: Update) -> bool:
        """Apply an update of the index. Return False if this object must be built again instead."""
        self.analysed = grown(self.analysed, len(self._index.photos), False)
        rekeyed = update.changed["key"]
        if self.analysed[rekeyed].any() or among(self._index.columns.key[rekeyed], self._keys).any():
            return False  # Other faces belong to these rows now.
        about_people = len(update.rows) > 0 and (update.imported or update.writes(*_ABOUT_PEOPLE))
        if about_people:
            self._read_decisions(update.rows)
        if about_people or update.in_other_events or len(update.moves.retimed):
            self.edits += 1
        return True

    @property
    def is_behind(self) -> bool:
        return self.believed_at != self.edits

    @property
    def regrouped(self) -> Mask:
        """These faces are in a group that the user has made, by splitting or merging."""
        return np.asarray(self.faces.group != self._clustered.group)

    @cached_property
    def fit(self) -> Floats:
        """Each face's similarity to the rest of the group that it was clustered into, or 0 if it is alone."""
        return self._clustered.fit()

    def belief_work(self) -> Callable[[], Beliefs]:
        """Return a function that works out the beliefs from copies, so that another thread can run it."""
        faces = self.faces
        faces = faces._replace(
            group=faces.group.copy(), named=faces.named.copy(), refused=faces.refused.copy()
        )
        facts = UserFacts.of(self._index.names, self.boxed, self.analysed)
        joined = self._joined.copy()
        return lambda: believe(
            faces, *self._clustered.connections(faces, joined), facts, self.vectors, self._scale
        )

    def adopt(self, beliefs: Beliefs, edits: int) -> None:
        """Take beliefs that were computed after this many edits, unless newer ones are here."""
        if edits > self.believed_at:
            self.beliefs, self.believed_at = beliefs, edits
            self._index.answers.clear()

    def fusion(self, context: Method | None) -> Fusion | None:
        return self.beliefs and Fusion(self.faces, self.beliefs, self.boxed, self.analysed, context)

    def vectors(self, faces: Ints) -> Floats:
        return np.asarray(self.store.take(self.record[faces])["vector"], np.float32)

    def cell(self, face: int) -> tuple[int, Box, int]:
        """Return a face's photo id, its box and its record."""
        return (
            int(self._index.photos.ids[self.faces.row[face]]),
            Box(*self.box[face].tolist()),
            int(self.record[face]),
        )

    def in_photo(self, row: int) -> Ints:
        return matches(np.array([row]), self.faces.row)[1]

    def under(self, rows: Ints, boxes: Floats) -> Ints:
        """Return the face that each box is on, or -1. No face gets two boxes."""
        which, face = matches(rows, self.faces.row)
        share, found = overlap(boxes[which], self.box[face]), np.full(len(rows), -1)
        best = (share > 0) & (ranks_within(which, share) == 0) & (ranks_within(face, share) == 0)
        found[which[best]] = face[best]
        return found

    def _read_decisions(self, rows: Ints) -> None:
        """Read the user's boxes and marks for these rows. The faces of a hidden photo are nobody's."""
        index, faces = self._index, self.faces
        photos = None if len(rows) == len(index.photos) else index.photos.ids[rows].tolist()
        inside = matches(rows, faces.row)[1]
        faces.named[inside], faces.refused[inside] = UNKNOWN, -1
        faces.group[inside], self.checked[inside] = self._clustered.group[inside], False
        self._joined[inside] = False
        marks = journal.rows_of(self._db, Table.FACE_MARKS, photos)
        boxes = np.array([Box.from_text(text) for _, text in marks]).reshape(-1, 4)
        for face, (mark, part) in zip(
            self.under(index.photos.rows([p for p, _ in marks]), boxes).tolist(), marks.values(), strict=True
        ):
            if face < 0:
                continue
            self.checked[face], faces.named[face] = mark == FaceMark.CHECKED, _MARKED.get(mark, UNKNOWN)
            self._joined[face] = mark == FaceMark.JOINED
            if mark in (FaceMark.APART, FaceMark.JOINED):
                faces.group[face] = self._parts_from + part
            elif mark == FaceMark.REFUSED:
                faces.refused[face] = part
        table = np.array(
            [(photo, person, *box) for photo, person, box in people.boxes(self._db, photos)]
        ).reshape(-1, 6)
        box_rows, persons = index.photos.rows(table[:, 0].astype(int)), table[:, 1].astype(int)
        on = self.under(box_rows, table[:, 2:])
        faces.named[on[on >= 0]] = persons[on >= 0]
        unlisted = inside[~index.columns.listed[faces.row[inside]]]
        faces.named[unlisted] = NOBODY
        kept = self.boxed[~mask_of(rows, len(index.photos))[unpack(self.boxed)[0]]]
        self.boxed = np.sort(np.append(kept, pack(box_rows, persons)[box_rows >= 0]), kind="stable")


def recognition(state: OpenLibrary, wait: bool = False) -> Recognition | None:
    """Return the library's faces, or None if it has none.

    In a large library the beliefs are computed in the background. They may be some edits behind, and may be
    missing unless `wait` is set.
    """
    return _believing(state, AT_ONCE, wait)


def recognition_for_review(state: OpenLibrary) -> Recognition | None:
    """Return the faces with beliefs. It waits longer, since each answer changes the next question."""
    return _believing(state, WHILE_REVIEWING, wait=True)


def _believing(state: OpenLibrary, at_once: int, wait: bool) -> Recognition | None:
    found = detected_faces(state)
    if found and found.is_behind and (len(found.record) <= at_once or (wait and not found.beliefs)):
        found.adopt(found.belief_work()(), found.edits)
    return found


def update_face_guesses(library: Library) -> None:
    """Recompute the beliefs if they are behind. This blocks the caller, but not the library's worker."""

    def due(state: OpenLibrary) -> tuple[Recognition, int, Callable[[], Beliefs]] | None:
        found = recognition(state)
        if found and found.is_behind:
            return found, found.edits, found.belief_work()
        return None

    def adopt(state: OpenLibrary) -> None:
        found.adopt(beliefs, edits)
        state.notify(Analysed())

    if waiting := library.background(due).result():
        found, edits, work = waiting
        try:
            beliefs = work()
        except (OSError, ValueError, IndexError):
            if library.background(detected_faces).result() is found:
                raise
            return  # The face data was deleted while its embeddings were being read.
        library.background(adopt).result()


def detected_faces(state: OpenLibrary) -> Recognition | None:
    """Return the library's faces without working out any beliefs."""

    def build() -> Recognition | None:
        store = AnalysisStore(state.folder, FACES)
        graph = FaceGraph.load(store)
        return Recognition(state, store, graph) if len(graph.groups.of_face) else None

    return state.index.attachments.get(FACES, build)
