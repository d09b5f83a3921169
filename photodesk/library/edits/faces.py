"""These edits change single faces. They are tied to boxes, so they outlast any model and any grouping."""

import math
from collections.abc import Sequence

import numpy as np

from photodesk.catalog import people
from photodesk.library.analysis.recognition import overlap, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.model.change import Change, FaceMark, RowChange, Table, Verdict
from photodesk.model.face import Face
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box


def holders(state: OpenLibrary, photo: int, box: Box) -> list[int]:
    """Return the person who is named for this face, in a list that is empty if nobody is."""
    shares = {
        person: float(overlap(np.array(box), np.array(own)))
        for _, person, own in people.boxes(state.db, [photo])
    }
    if own_box := [person for person, share in shares.items() if share > 0.99]:
        return own_box[:1]
    if found := recognition(state):
        face = found.under(state.index.rows([photo]), np.array([box]))[0]
        if face >= 0 and math.dist(found.box[face], box) < 1e-4:
            named = int(found.faces.named[face])
            return [named] if named >= 0 else []
    return [person for person in sorted(shares, key=shares.__getitem__)[-1:] if shares[person] > 0.5]


def name_face(state: OpenLibrary, photo: int, box: Box, person: int) -> Change | None:
    """Name one face. Whoever was named for it before is taken off the photo, and nothing else changes."""
    if person in (before := holders(state, photo, box)):
        return None
    replaced = naming.decide(state, [photo], before, Verdict.REMOVED, where_named=True)
    return state.edit(
        tr("Name a face {}", state.index.people.names[person]), replaced + _boxed(state, {photo: box}, person)
    )


def name_group(
    state: OpenLibrary, faces: Sequence[Face], person: int, others: Sequence[Sequence[Face]] = ()
) -> Change | None:
    """Name some faces, and split the `others` off their group. A person's box that is already there stays."""
    taken = {
        photo for photo, who, _ in people.boxes(state.db, [face.photo for face in faces]) if who == person
    }
    boxes: dict[int, Box] = {}
    second = []  # Nobody is in a photo twice, so these faces are split off instead.
    for face in faces:
        if face.photo in taken or face.photo in boxes:
            second.append([face])
        else:
            boxes[face.photo] = face.box
    label = (
        tr("Name {0} in {1}", state.index.people.names[person], counted(len(boxes), "photo"))
        if boxes
        else tr("Take faces out of their group")
    )
    return state.edit(label, _boxed(state, boxes, person) + _split_off(state, [*others, *second]))


def split(state: OpenLibrary, parts: Sequence[Sequence[Face]]) -> Change | None:
    changes = _split_off(state, parts)
    return state.edit(tr("Take {} out of their group", counted(len(changes), "face")), changes)


def ignore(state: OpenLibrary, faces: Sequence[Face], others: Sequence[Sequence[Face]] = ()) -> Change | None:
    return state.edit(
        tr("Ignore {}", counted(len(faces), "face")),
        _marked(state, faces, FaceMark.STRANGER) + _split_off(state, others),
    )


def remove_box(state: OpenLibrary, face: Face) -> Change | None:
    """Remove a box. A name stays without it, and a box without a name is marked as no face."""
    if named := holders(state, *face):
        changes = state.changes(Table.DECISIONS, {(face.photo, named[0]): (Verdict.CONFIRMED.value, "")})
        return state.edit(tr("Remove the box of {}", state.index.people.names[named[0]]), changes)
    return state.edit(tr("Remove a box"), _marked(state, [face], FaceMark.NO_FACE))


def judge(state: OpenLibrary, right: Sequence[Face], wrong: Sequence[tuple[int, int]]) -> Change | None:
    """Resolve names that looked wrong.

    The `right` faces keep their names, and the `wrong` pairs of photo and person are removed.
    """
    changes = [
        row
        for photo, person in dict.fromkeys(wrong)
        for row in naming.decide(state, [photo], [person], Verdict.REMOVED, where_named=True)
    ]
    reopened = state.changes(Table.DONE, {(photo,): None for photo, _ in wrong})
    label = tr("Keep {0}, and remove {1:,}", counted(len(right), "name"), len(wrong))
    return state.edit(label, changes + reopened + _marked(state, right, FaceMark.CHECKED))


def _boxed(state: OpenLibrary, boxes: dict[int, Box], person: int) -> list[RowChange]:
    twins = naming.decide(state, list(boxes), [person], Verdict.CONFIRMED, where_named=False)
    wanted = {(photo, person): (Verdict.CONFIRMED.value, box.text()) for photo, box in boxes.items()}
    return state.changes(Table.DECISIONS, wanted) + [row for row in twins if row.key not in wanted]


def _marked(state: OpenLibrary, faces: Sequence[Face], mark: FaceMark) -> list[RowChange]:
    return state.changes(Table.FACE_MARKS, {(photo, box.text()): (mark.value, 0) for photo, box in faces})


def _split_off(state: OpenLibrary, parts: Sequence[Sequence[Face]]) -> list[RowChange]:
    wanted = {
        (photo, box.text()): (FaceMark.APART.value, number)
        for number, part in enumerate(parts, people.last_face_part(state.db) + 1)
        for photo, box in part
    }
    return state.changes(Table.FACE_MARKS, wanted)
