"""These reviews show faces that have a name, so that the user can correct it. Nothing else changes a name."""

import numpy as np

from photodesk.engine.faces.clustering import halves
from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.names.learned import SURE
from photodesk.library.analysis.recognition import (
    Recognition,
    recognition,
    recognition_for_review,
)
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.choices import Choice, Standing
from photodesk.library.naming.review import LIKELY, Answer, Cell, Naming, Review, Room, Screenful
from photodesk.model.arrays import Floats, Ints
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr

_SOMEONE_ELSE = 0.3  # A name is questioned when its face is this likely to be another known person's.
_OFFERED = 0.1


class _NamedFaces(Review):
    """The user crosses out the wrong faces, and then takes their name off or gives them another."""

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        self.skip(state, answer)
        wrong = [(cell.place, cell.person) for cell in answer.others]
        return face_edits.judge(state, [cell.place for cell in answer.chosen], wrong)

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        cells = answer.subjects(Naming.CROSSED_OUT)
        return face_edits.rename_faces(state, [(cell.place, cell.person) for cell in cells], person)

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        self.skipped.clear()

    def _cells(self, state: OpenLibrary, found: Recognition, faces: Ints, people: Ints) -> list[Cell]:
        """Make a cell for each face and its person. The cell offers whom the face may be instead."""
        names, cells = state.index.people.names, []
        others, _ = _likeliest_other(found, faces, people)
        for face, person, other in zip(faces.tolist(), people.tolist(), others.tolist(), strict=True):
            cell = Cell(*found.cell(face), person)
            if other >= 0:
                instead = Choice(other, names[other], Standing.SUGGESTED, tr("similar face"), 1)
                cell = cell._replace(names=(instead,))
            cells.append(cell)
        return cells


class Mislabelled(_NamedFaces):
    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        """Return the faces whose names look wrong, in order of time."""
        found, names = recognition_for_review(state), state.index.people.names
        faces = people = np.empty(0, int)
        if found:
            faces, people = _suspects(state, found)
            open_faces = np.flatnonzero(
                ~found.checked[faces] & ~np.isin(found.record[faces], list(self.skipped))
            )
            order = open_faces[
                np.argsort(state.index.photos.rank[found.faces.row[faces[open_faces]]], kind="stable")
            ]
            faces, people = faces[order], people[order]
        if not found or not len(faces):
            return Screenful(
                tr("No name looks wrong"), tr("Names are compared with the faces that were found.")
            )
        cells = self._cells(state, found, faces[: room.faces], people[: room.faces])
        return Screenful(
            tr("Are these names right?"),
            tr(
                "{} with a name that does not fit. Cross out those that are wrong.",
                counted(len(faces), "face"),
            ),
            self,
            tuple(cell._replace(note=f"{names[cell.person]}?") for cell in cells),
            verb=tr("Keep the rest"),
            naming=Naming.CROSSED_OUT,
        )


class PersonFaces(_NamedFaces):
    """This shows all faces of one person, least sure first."""

    def __init__(self, person: int) -> None:
        super().__init__()
        self._person = person
        self._half: Ints = np.empty(0, int)  # These are the records of the part that a split proposes.

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        found, name = recognition_for_review(state), state.index.people.names[self._person]
        faces = least_sure_faces(found, self._person) if found else np.empty(0, int)
        if not found or not len(faces):
            return Screenful(tr("No faces of {} were found", name), "")
        if len(half := faces[np.isin(found.record[faces], self._half)]):
            title = tr("Is this someone other than {}?", name)
            cells = self._cells(
                state, found, half[: room.faces], np.full(len(half), self._person)[: room.faces]
            )
            hint = tr("Type their name. Cross out any that is {} after all.", name)
            detail = tr(
                "{0} unlike the other {1:,}. {2}", counted(len(half), "face"), len(faces) - len(half), hint
            )
            return Screenful(title, detail, self, tuple(cells), naming=Naming.CHOSEN)
        unseen = faces[~np.isin(found.record[faces], list(self.skipped))]
        if not len(unseen):
            return Screenful(tr("You have seen every face of {}", name), "")
        shown = unseen[: room.faces]
        amount = tr("{0} of {1}", len(shown), counted(len(faces), "face"))
        return Screenful(
            tr("Faces of {}", name),
            tr("{}, least sure first. Cross out any that is someone else.", amount),
            self,
            tuple(self._cells(state, found, shown, np.full(len(shown), self._person))),
            verb=tr("Keep the rest"),
            naming=Naming.CROSSED_OUT,
            can_split=True,
        )

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        if answer.current.face not in self._half:
            return super().name(state, answer, person)
        self._half = np.setdiff1d(self._half, [cell.face for cell in answer.chosen + answer.others])
        return face_edits.rename_faces(state, [(cell.place, cell.person) for cell in answer.chosen], person)

    def split(self, state: OpenLibrary, answer: Answer) -> None:
        """Propose the less alike part of the faces as someone else. Nothing changes until it is named."""
        found = recognition(state)
        if not found or len(faces := least_sure_faces(found, self._person)) < 2:
            raise PhotodeskError(tr("One face cannot be split."))
        self._half = found.record[faces[halves(found.vectors(faces))]]

    def skip(self, state: OpenLibrary, answer: Answer) -> None:
        if answer.current.face in self._half:
            self._half = self._half[:0]
        else:
            super().skip(state, answer)


def least_sure_faces(found: Recognition, person: int) -> Ints:
    """Return the faces that carry this person's name. Those that the user has checked come last."""
    if not (beliefs := found.beliefs):
        return np.flatnonzero(found.faces.named == person)
    claimed = (found.faces.named == UNKNOWN) & beliefs.claimed & (beliefs.person == person)
    # A name without a box may belong to someone whose face is hidden, so the face must resemble them too.
    some = np.flatnonzero(claimed)
    claimed[some] = beliefs.of_face.at(some, beliefs.person[some]) >= LIKELY
    faces = np.flatnonzero((found.faces.named == person) | claimed)
    people = np.full(len(faces), person)
    vectors, quality = found.vectors(faces), found.faces.quality[faces]
    fit = beliefs.mean_faces.log_odds(vectors, quality, people[:1])[:, 0] if len(faces) else 0
    sureness = beliefs.of_face.at(faces, people) - _likeliest_other(found, faces, people)[1] + fit / 10
    return np.asarray(faces[np.lexsort((sureness, found.checked[faces]))])


def _likeliest_other(found: Recognition, faces: Ints, people: Ints) -> tuple[Ints, Floats]:
    """Return who else each face may be than its person, or -1, and how probably."""
    assert found.beliefs
    guesses = found.beliefs.of_face.of(faces)
    others = guesses.only((guesses.person != people[guesses.owner]) & (guesses.value >= _OFFERED))
    return others.most_probable(len(faces))


def _suspects(state: OpenLibrary, found: Recognition) -> tuple[Ints, Ints]:
    """Return the faces whose names look wrong, and the people so named."""
    faces, beliefs, name_index = found.faces, found.beliefs, state.index.names
    assert beliefs
    boxed = np.flatnonzero(faces.named >= 0)
    own = beliefs.of_face.at(boxed, faces.named[boxed])
    wrong = boxed[_likeliest_other(found, boxed, faces.named[boxed])[1] >= np.maximum(own, _SOMEONE_ELSE)]
    suspects = dict(zip(wrong.tolist(), faces.named[wrong].tolist(), strict=True))
    # A name without a box is suspect if the photo has a name for each face, yet one is someone else's.
    full = name_index.names_in_photo[faces.row] >= np.bincount(faces.row)[faces.row]
    for face in np.flatnonzero(
        full & (faces.named == UNKNOWN) & ~beliefs.claimed & (beliefs.chance >= SURE)
    ).tolist():
        named, beside = name_index.people_in(faces.row[face]).tolist(), found.in_photo(faces.row[face])
        spare = set(named) - set(beliefs.person[beside].tolist()) - set(faces.named[beside].tolist())
        if len(spare) == 1 and beliefs.person[face] not in named:
            suspects[face] = spare.pop()
    return np.array(list(suspects), int), np.array(list(suspects.values()), int)
