"""This module keeps the detected faces, and the beliefs about who they are, in step with the user's edits."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from photodesk.catalog import journal, people
from photodesk.catalog.analysis_store import AnalysisStore
from photodesk.engine.faces.beliefs import Beliefs, believe
from photodesk.engine.faces.clustering import Groups
from photodesk.engine.faces.evidence import NOBODY, UNKNOWN, Faces, Links, UserFacts, among
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.faces.similarity import GOOD, Calibration, quality
from photodesk.engine.names.methods import Method
from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.library.analysis.models import FACES
from photodesk.library.core.library import Library
from photodesk.library.core.notices import Analysed
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.index.update import Update
from photodesk.model.arrays import Floats, Ints, distinct, grown, mask_of, matches, position_in, ranks_within
from photodesk.model.change import FaceMark, Table
from photodesk.model.photo import Box

# With up to this many faces, beliefs are recomputed as soon as they are needed after an edit.
AT_ONCE = 1500
MEASURES = "pixels", "sharpness", "turn", "distinct", "score"
LIKELY_GROUP_ODDS = 4  # A poor face is shown with its nearest group when the odds are above this.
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


def record_quality(found: Mapping[str, Any]) -> Floats:
    """Return each face's quality, or 0 for a record that holds no detection."""
    measures = (found[name].astype(np.float32) for name in MEASURES)
    return np.where(found["score"] > 0, quality(*measures), 0)


class Recognition:
    """This holds a library's faces, sorted by their photo's row, with the user's names and marks on them."""

    def __init__(self, state: OpenLibrary, store: AnalysisStore, groups: Groups) -> None:
        self._db = state.db
        self._index = state.index
        self.store = store
        index = self._index
        found = store.columns("key", "box", "clothes", *MEASURES, end=len(groups.of_face))
        rows = position_in(index.columns.key, found["key"])
        self.analysed = np.bincount(rows + 1, minlength=len(index.columns.key) + 1)[1:] > 0
        real = np.flatnonzero((groups.of_face >= 0) & (rows >= 0))
        self._keys = distinct(found["key"])
        record = real[np.argsort(rows[real], kind="stable")]
        self.record = record  # This is each face's position in the store.
        self.box = found["box"][record]
        self.checked = np.zeros(len(record), bool)
        self.ignored = np.zeros(len(record), bool)
        self._grouped = groups
        self._parts_from = len(groups.near)  # Groups that the user split off are numbered from here.
        self._links = Links.between(groups)
        unknown = np.full(len(record), UNKNOWN)
        self.faces = Faces(
            rows[record],
            groups.of_face[record],
            groups.fit[record],
            record_quality(found)[record],
            found["clothes"][record],
            unknown,
        )
        self.boxed: Ints = np.empty(0, np.int64)
        self.beliefs: Beliefs | None = None
        self.edits, self.believed_at = 0, -1
        self._take(np.arange(len(index.photos)))

    def follow(self, update: Update) -> bool:
        """Apply an update of the index. Return False if this object must be built again instead."""
        self.analysed = grown(self.analysed, len(self._index.photos), False)
        rekeyed = update.changed["key"]
        if self.analysed[rekeyed].any() or among(self._index.columns.key[rekeyed], self._keys).any():
            return False  # Other faces belong to these rows now.
        about_people = len(update.rows) > 0 and (update.imported or update.writes(*_ABOUT_PEOPLE))
        if about_people:
            self._take(update.rows)
        if about_people or update.in_other_events or len(update.moves.retimed):
            self.edits += 1
        return True

    def belief_inputs(self) -> tuple[Faces, Links, UserFacts]:
        """Return the arguments for `believe`, copied so that another thread can use them."""
        faces = self.faces._replace(
            group=self.faces.group.copy(), fit=self.faces.fit.copy(), named=self.faces.named.copy()
        )
        return faces, self._links, UserFacts.of(self._index.names, self.boxed, self.analysed)

    def adopt(self, beliefs: Beliefs, edits: int) -> None:
        """Take beliefs that were computed after this many edits, unless newer ones are here."""
        if edits > self.believed_at:
            self.beliefs, self.believed_at = beliefs, edits
            self._index.answers.clear()

    def fusion(self, context: Method | None) -> Fusion | None:
        return self.beliefs and Fusion(self.faces, self.beliefs, self.boxed, self.analysed, context)

    def likely_groups(self) -> Ints:
        """Return each face's group. A poor face gets the group that it probably belongs to, or -1."""
        group, faces = self.faces.group.copy(), self.faces
        poor = np.flatnonzero((faces.quality < GOOD) & (group < self._parts_from))
        near = self._grouped.near[group[poor], 0]
        sizes = np.bincount(group, minlength=self._parts_from + 1)
        table = Calibration.features(
            self._grouped.alike[group[poor], 0], faces.quality[poor], sizes[near].clip(1)
        )
        taken = np.isin(pack(faces.row[poor], near), pack(faces.row, group))
        group[poor] = np.where((Calibration().odds(table) > LIKELY_GROUP_ODDS) & ~taken, near, -1)
        return group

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

    def _take(self, rows: Ints) -> None:
        """Read the user's boxes and marks for these rows. The faces of a hidden photo are nobody's."""
        index, faces = self._index, self.faces
        photos = None if len(rows) == len(index.photos) else index.photos.ids[rows].tolist()
        inside = matches(rows, faces.row)[1]
        faces.named[inside] = UNKNOWN
        self.checked[inside] = False
        self.ignored[inside] = False
        faces.group[inside] = self._grouped.of_face[self.record[inside]]
        faces.fit[inside] = self._grouped.fit[self.record[inside]]
        marks = journal.rows_of(self._db, Table.FACE_MARKS, photos)
        boxes = np.array([Box.from_text(text) for _, text in marks]).reshape(-1, 4)
        for face, (mark, part) in zip(
            self.under(index.photos.rows([p for p, _ in marks]), boxes).tolist(), marks.values(), strict=True
        ):
            if face >= 0:
                self.checked[face], self.ignored[face] = mark == FaceMark.CHECKED, mark == FaceMark.STRANGER
                faces.named[face] = NOBODY if mark in (FaceMark.STRANGER, FaceMark.NO_FACE) else UNKNOWN
                if mark == FaceMark.APART:
                    faces.group[face], faces.fit[face] = self._parts_from + part, 1
        table = np.array(
            [(photo, person, *box) for photo, person, box in people.boxes(self._db, photos)]
        ).reshape(-1, 6)
        box_rows, persons = index.photos.rows(table[:, 0].astype(int)), table[:, 1].astype(int)
        on = self.under(box_rows, table[:, 2:])
        faces.named[on[on >= 0]] = persons[on >= 0]
        unlisted = inside[~index.columns.listed[faces.row[inside]]]
        faces.named[unlisted], self.ignored[unlisted] = NOBODY, False
        kept = self.boxed[~mask_of(rows, len(index.photos))[unpack(self.boxed)[0]]]
        self.boxed = np.sort(np.append(kept, pack(box_rows, persons)[box_rows >= 0]), kind="stable")


def stored_groups(store: AnalysisStore) -> Groups:
    arrays = store.load("groups")
    return Groups(**arrays) if arrays and len(arrays["of_face"]) <= len(store) else Groups.none()


def recognition(state: OpenLibrary, wait: bool = False, fresh: bool = False) -> Recognition | None:
    """Return the library's faces, or None if it has none.

    In a large library the beliefs are computed in the background. They may be missing unless `wait` is set,
    and may be some edits behind unless `fresh` is.
    """
    found = _built(state)
    if (
        found
        and found.believed_at != found.edits
        and (len(found.record) <= AT_ONCE or fresh or (wait and not found.beliefs))
    ):
        found.adopt(believe(*found.belief_inputs()), found.edits)
    return found


def update_face_guesses(library: Library) -> None:
    """Recompute the beliefs if they are behind. This blocks the caller, but not the library's worker."""

    def due(state: OpenLibrary) -> tuple[Recognition, int, tuple[Faces, Links, UserFacts]] | None:
        found = recognition(state)
        return (
            (found, found.edits, found.belief_inputs())
            if found and found.believed_at != found.edits
            else None
        )

    def adopt(state: OpenLibrary) -> None:
        found.adopt(beliefs, edits)
        state.notify(Analysed())

    if work := library.background(due).result():
        found, edits, inputs = work
        beliefs = believe(*inputs)
        library.background(adopt).result()


def _built(state: OpenLibrary) -> Recognition | None:
    def build() -> Recognition | None:
        store = AnalysisStore(state.folder, FACES)
        groups = stored_groups(store)
        return Recognition(state, store, groups) if len(groups.of_face) else None

    return state.index.attachments.get(FACES, build)
