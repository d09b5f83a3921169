"""These edits change single faces. They are tied to boxes, so they outlast any model and any grouping."""

import math
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from photodesk.catalog import journal, people
from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.library.analysis.recognition import overlap, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.model.arrays import PhotoIds, matches
from photodesk.model.change import Change, FaceMark, Row, RowChange, Table, Verdict
from photodesk.model.errors import PhotodeskError
from photodesk.model.face import Face
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box

Guess = tuple[Face, int]  # This is a face and a person.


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
        tr("Named a face {}", state.index.people.names[person]),
        replaced + _boxed(state, {photo: box}, person),
    )


def answer_guesses(
    state: OpenLibrary,
    right: Sequence[Guess] = (),
    wrong: Sequence[Guess] = (),
    strangers: Sequence[Face] = (),
) -> Change | None:
    """Name some faces, record who others are not, and ignore strangers, all as one step.

    Nobody is in a photo twice, so a second face, as in a mirror or on a poster, stays without a name.
    """
    taken = {(photo, who) for photo, who, _ in people.boxes(state.db, [face.photo for face, _ in right])}
    boxes: dict[int, dict[int, Box]] = defaultdict(dict)
    for face, person in right:
        if (face.photo, person) not in taken:
            boxes[person].setdefault(face.photo, face.box)
    named = {person: some for person, some in boxes.items() if some}
    if len(named) == 1:
        [(person, some)] = named.items()
        label = tr("Named {0} in {1}", state.index.people.names[person], counted(len(some), "photo"))
    elif named:
        label = tr("Named {}", counted(sum(map(len, named.values())), "face"))
    elif strangers:
        label = tr("Ignored {}", counted(len(strangers), "face"))
    else:
        label = tr("Ruled out {}", counted(len(wrong), "guessed name"))
    if named and strangers:
        label += tr(", and ignored {:,}", len(strangers))
    if passed_over := len(right) - sum(map(len, named.values())):
        label += tr(" ({} already had a face of that name)", counted(passed_over, "photo"))
    changes = [row for person, some in named.items() for row in _boxed(state, some, person)]
    changes += _marked(state, strangers, FaceMark.STRANGER)
    return state.edit(label, changes + _refused(state, wrong))


def ignore_strangers(state: OpenLibrary, photos: PhotoIds) -> Change | None:
    """Ignore every face in these photos that has no name and is not likely to be a known person's."""
    found = recognition(state, wait=True)
    if not found or not found.beliefs:
        raise PhotodeskError(tr("No faces have been found yet."))
    faces = matches(state.index.rows(photos), found.faces.row)[1]
    faces = faces[(found.faces.named[faces] == UNKNOWN) & (found.beliefs.chance[faces] < 0.5)]
    return answer_guesses(state, strangers=[Face(*found.cell(face)[:2]) for face in faces.tolist()])


def split(state: OpenLibrary, faces: Sequence[Face]) -> Change | None:
    """Move these faces to a new group of their own."""
    mark = FaceMark.APART.value, people.last_face_part(state.db) + 1
    changes = state.changes(Table.FACE_MARKS, {(photo, box.text()): mark for photo, box in faces})
    return state.edit(tr("Took {} out of their group", counted(len(changes), "face")), changes)


def join(state: OpenLibrary, faces: Sequence[Face]) -> Change | None:
    """Make one group of these faces, without naming any.

    A face has one mark. One that was split off or wrongly guessed stays cut off from the faces that it
    resembles, so that the mistake does not come back through them.
    """
    before = journal.rows_of(state.db, Table.FACE_MARKS, [face.photo for face in faces])
    part = people.last_face_part(state.db) + 1
    wanted: dict[Row, Row | None] = {}
    for photo, box in faces:
        mark, _ = before.get(key := (photo, box.text()), (None, None))
        was_corrected = mark in (FaceMark.REFUSED, FaceMark.APART)
        wanted[key] = (FaceMark.APART.value if was_corrected else FaceMark.JOINED.value, part)
    label = tr("Merged {} into one group", counted(len(faces), "face"))
    return state.edit(label, state.changes(Table.FACE_MARKS, wanted))


def remove_box(state: OpenLibrary, face: Face) -> Change | None:
    """Remove a box. A name stays without it, and a box without a name is marked as no face."""
    if named := holders(state, *face):
        changes = state.changes(Table.DECISIONS, {(face.photo, named[0]): (Verdict.CONFIRMED.value, "")})
        return state.edit(tr("Removed the box of {}", state.index.people.names[named[0]]), changes)
    return state.edit(tr("Removed a box"), _marked(state, [face], FaceMark.NO_FACE))


def judge(state: OpenLibrary, right: Sequence[Face], wrong: Sequence[Guess]) -> Change | None:
    """Settle names that were in question. The `right` faces keep theirs, and the `wrong` ones lose theirs."""
    # A face has one mark, and that of a group which the user has made matters more.
    before = journal.rows_of(state.db, Table.FACE_MARKS, [face.photo for face in right])
    regrouped = {key for key, (mark, _) in before.items() if mark in (FaceMark.APART, FaceMark.JOINED)}
    checked = [face for face in right if (face.photo, face.box.text()) not in regrouped]
    marks = _marked(state, checked, FaceMark.CHECKED) + _refused(state, wrong)
    label = tr("Kept {0}, and removed {1:,}", counted(len(right), "name"), len(wrong))
    return state.edit(label, _removed(state, wrong) + _reopened(state, wrong) + marks)


def rename_faces(state: OpenLibrary, named: Sequence[Guess], person: int) -> Change | None:
    """Give these faces to another person, and take the names that they had off their photos.

    If that person has another face in a photo, the box moves from there, and that face is to be named again.
    """
    named = [(face, before) for face, before in named if before != person]
    photos = [face.photo for face, _ in named]
    taken = {photo for photo, who, _ in people.boxes(state.db, photos) if who == person}
    changes = _removed(state, named) + _boxed(state, {face.photo: face.box for face, _ in named}, person)
    label = tr("Named {0} {1}", counted(len(named), "face"), state.index.people.names[person])
    return state.edit(label, changes + _reopened(state, [each for each in named if each[0].photo in taken]))


def _reopened(state: OpenLibrary, named: Sequence[Guess]) -> list[RowChange]:
    return state.changes(Table.DONE, {(face.photo,): None for face, _ in named})


def _removed(state: OpenLibrary, named: Sequence[Guess]) -> list[RowChange]:
    photos: dict[int, list[int]] = defaultdict(list)
    for face, person in named:
        photos[person].append(face.photo)
    return [
        row
        for person, some in photos.items()
        for row in naming.decide(state, some, [person], Verdict.REMOVED, where_named=True)
    ]


def _boxed(state: OpenLibrary, boxes: dict[int, Box], person: int) -> list[RowChange]:
    twins = naming.decide(state, list(boxes), [person], Verdict.CONFIRMED, where_named=False)
    wanted = {(photo, person): (Verdict.CONFIRMED.value, box.text()) for photo, box in boxes.items()}
    return state.changes(Table.DECISIONS, wanted) + [row for row in twins if row.key not in wanted]


def _marked(state: OpenLibrary, faces: Sequence[Face], mark: FaceMark) -> list[RowChange]:
    return state.changes(Table.FACE_MARKS, {(photo, box.text()): (mark.value, 0) for photo, box in faces})


def _refused(state: OpenLibrary, wrong: Sequence[Guess]) -> list[RowChange]:
    """Record who these faces are not. A face has one mark, so a second wrong guess ends all guessing."""
    before = journal.rows_of(state.db, Table.FACE_MARKS, [face.photo for face, _ in wrong])
    wanted: dict[Row, Row | None] = {}
    for part, ((photo, box), person) in enumerate(wrong, people.last_face_part(state.db) + 1):
        mark, _ = before.get(key := (photo, box.text()), (None, None))
        is_second = mark in (FaceMark.REFUSED, FaceMark.APART)
        wanted[key] = (FaceMark.APART.value, part) if is_second else (FaceMark.REFUSED.value, person)
    return state.changes(Table.FACE_MARKS, wanted)
