"""This module keeps the detected faces, and the beliefs about who they are, in step with the user's edits."""

from typing import NamedTuple

import numpy as np

from photodesk.catalog import change_log, journal, people
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.catalog.array_files import checksum
from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import (
    NOBODY,
    STRANGER,
    UNKNOWN,
    Faces,
    UserFacts,
    among,
)
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.names.methods import Method
from photodesk.engine.names.sparse_counts import pack
from photodesk.library.analysis.believing import Conclusion, Evidence, conclude
from photodesk.library.analysis.face_graph import FaceGraph
from photodesk.library.analysis.models import FACES
from photodesk.library.analysis.placed_faces import PlacedFaces, place_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.update import Update
from photodesk.model.arrays import (
    Floats,
    Ints,
    Mask,
    distinct,
    grown,
    matches,
    ranks_within,
    spans,
    toggled,
)
from photodesk.model.change import FaceMark, Table
from photodesk.model.flattening import flattened, restored
from photodesk.model.photo import Box

# With up to this many faces, beliefs are recomputed as soon as they are needed after an edit.
AT_ONCE = 1500
WHILE_REVIEWING = 30_000  # In a review, they are recomputed at once with up to this many.
_MARKED = {FaceMark.STRANGER: STRANGER, FaceMark.NO_FACE: NOBODY}
_ABOUT_PEOPLE = {Table.DECISIONS, Table.FACE_MARKS, Table.DONE, Table.REMOVED, Table.HIDDEN_PHOTOS}
_CACHE = "placed"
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


class _Saved(NamedTuple):
    """A large library saves this much of its faces, since reading every name's box takes seconds."""

    placed: PlacedFaces
    photos: str  # This is the checksum of the photos' keys.
    revision: Ints
    under_box: Ints
    boxed: Ints


class Recognition:
    """This holds a library's faces, sorted by their photo's row, with the user's names and marks on them."""

    def __init__(
        self, state: OpenLibrary, store: AnalysisStore, placed: PlacedFaces, saved: _Saved | None = None
    ) -> None:
        self._db, self._folder = state.db, state.folder
        self._index = index = state.index
        self.store, self._placed = store, placed
        self.record, self.box, self.fit, self.analysed = (
            placed.record,
            placed.box,
            placed.fit,
            placed.analysed,
        )
        count = len(placed.record)
        self.checked, self._joined = np.zeros(count, bool), np.zeros(count, bool)
        self._under_box = saved.under_box if saved else np.full(count, UNKNOWN, np.int32)
        self.boxed: Ints = saved.boxed if saved else np.empty(0, np.int64)
        named, refused = np.full(count, UNKNOWN, np.int32), np.full(count, -1, np.int32)
        self.faces = Faces(placed.row, placed.group.copy(), placed.quality, placed.prominence, named, refused)
        self._conclusion: Conclusion | None = None
        self._is_conclusion_saved = False
        self.edits, self.believed_at = 1, -1
        self._saved_revision: change_log.Revision | None = tuple(saved.revision.tolist()) if saved else None
        if self._saved_revision and change_log.has_revision(self._db, self._saved_revision):
            self._read_boxes(index.rows(change_log.since(self._db, self._saved_revision)))
        else:
            self._read_boxes(None)
        self._read_marks(None)

    def follow(self, update: Update) -> bool:
        """Apply an update of the index. Return False if this object must be built again instead."""
        self.analysed = grown(self.analysed, len(self._index.photos), False)
        rekeyed = update.changed["key"]
        if (
            self.analysed[rekeyed].any()
            or among(self._index.columns.key[rekeyed], self._placed.unplaced).any()
        ):
            return False  # Other faces belong to these rows now.
        about_people = len(update.rows) > 0 and (update.imported or update.writes(*_ABOUT_PEOPLE))
        if about_people:
            self._read_boxes(update.rows)
            self._read_marks(update.rows)
        if about_people or update.in_other_events or len(update.moves.retimed):
            self.edits += 1
        return True

    def save(self) -> None:
        """The next start catches up by the change log, whose triggers cover every table that holds boxes."""
        if len(self.record) <= AT_ONCE or FaceGraph.stamp_in(self.store) != self._placed.graph_stamp:
            return
        if (revision := self._index.revision) != self._saved_revision:
            placed, photos = (
                self._placed._replace(analysed=self.analysed),
                checksum([self._index.columns.key]),
            )
            saved = _Saved(placed, photos, np.array(revision), self._under_box, self.boxed)
            self.store.save_cache(_CACHE, flattened(saved))
        if self._conclusion and not self._is_conclusion_saved:
            self._conclusion.save(self.store)
        self._saved_revision, self._is_conclusion_saved = revision, True

    @property
    def beliefs(self) -> Beliefs | None:
        return self._conclusion.beliefs if self._conclusion else None

    @property
    def is_behind(self) -> bool:
        return self.believed_at != self.edits

    @property
    def regrouped(self) -> Mask:
        """These faces are in a group that the user has made, by splitting or merging."""
        return np.asarray(self.faces.group != self._placed.group)

    def evidence(self) -> Evidence:
        """Return copies of all that the beliefs follow from, which no later edit changes."""
        faces, placed = self.faces, self._placed
        faces = faces._replace(
            group=faces.group.copy(), named=faces.named.copy(), refused=faces.refused.copy()
        )
        facts = UserFacts.of(self._index.names, self.boxed, self.analysed)
        joined, revision = self._joined.copy(), np.array(self._index.revision)
        return Evidence(placed.identity, placed.graph_stamp, self.record, faces, joined, facts, revision)

    def adopt(self, conclusion: Conclusion, edits: int, is_saved: bool = False) -> None:
        """Take beliefs that were computed after this many edits, unless newer ones are here."""
        if edits > self.believed_at:
            self._conclusion, self._is_conclusion_saved, self.believed_at = conclusion, is_saved, edits
            self._index.answers.clear()

    def catch_up(self) -> bool:
        """Bring the beliefs up to date now. Return False if the faces have been grouped again meanwhile."""
        evidence = self.evidence()
        saved = None if self.beliefs else Conclusion.load(self.store, evidence.identity)
        if saved and saved.evidence == evidence.checksum():
            self.adopt(saved, self.edits, is_saved=True)
        elif conclusion := conclude(self._folder, evidence):
            self.adopt(conclusion, self.edits)
        return not self.is_behind

    def fusion(self, context: Method | None) -> Fusion | None:
        return self.beliefs and Fusion(
            self.faces, self.beliefs, self.boxed, self.analysed, context, self.vectors
        )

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

    def _scope(self, rows: Ints | None) -> tuple[list[int] | None, Ints | slice]:
        """Return the ids and the faces of these rows. None stands for all."""
        if rows is None:
            return None, slice(None)
        return self._index.photos.ids[rows].tolist(), matches(rows, self.faces.row)[1]

    def _read_boxes(self, rows: Ints | None) -> None:
        if rows is not None and not len(rows):
            return
        photos, inside = self._scope(rows)
        table = people.box_table(self._db, photos)
        box_rows, persons = self._index.photos.rows(table[:, 0].astype(np.uint32)), table[:, 1].astype(int)
        on = self.under(box_rows, table[:, 2:])
        self._under_box[inside] = UNKNOWN
        self._under_box[on[on >= 0]] = persons[on >= 0]
        new = np.sort(pack(box_rows, persons)[box_rows >= 0])
        if rows is None:
            self.boxed = new
        else:
            first, end = (np.searchsorted(self.boxed, pack(distinct(rows) + n, np.array(0))) for n in (0, 1))
            self.boxed = toggled(self.boxed, np.setxor1d(self.boxed[spans(first, end)[1]], new))

    def _read_marks(self, rows: Ints | None) -> None:
        """Read the user's marks, which a name's box overrules. The faces of a hidden photo are nobody's."""
        index, faces, (photos, inside) = self._index, self.faces, self._scope(rows)
        faces.named[inside], faces.refused[inside] = UNKNOWN, -1
        faces.group[inside], self.checked[inside] = self._placed.group[inside], False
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
                faces.group[face] = self._placed.groups + part  # The user's groups follow the clustered ones.
            elif mark == FaceMark.REFUSED:
                faces.refused[face] = part
        named = np.where(self._under_box[inside] >= 0, self._under_box[inside], faces.named[inside])
        faces.named[inside] = np.where(index.columns.listed[faces.row[inside]], named, NOBODY)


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
    is_due = found and found.is_behind and (len(found.record) <= at_once or (wait and not found.beliefs))
    if found and is_due and not found.catch_up():
        state.index.attachments.drop(FACES)
        return _believing(state, at_once, wait)
    return found


def detected_faces(state: OpenLibrary) -> Recognition | None:
    """Return the library's faces without working out any beliefs."""

    def build() -> Recognition | None:
        store, keys = AnalysisStore(state.folder, FACES), state.index.columns.key
        if arrays := store.load_cache(_CACHE):
            saved = restored(_Saved, arrays)
            if (saved.placed.graph_stamp, saved.photos) == (FaceGraph.stamp_in(store), checksum([keys])):
                return Recognition(state, store, saved.placed, saved)
        graph = FaceGraph.load(store)
        return (
            Recognition(state, store, place_faces(store, graph, keys)) if len(graph.groups.of_face) else None
        )

    return state.index.attachments.get(FACES, build)
