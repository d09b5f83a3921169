"""This review shows the faces without a name, one person at a time."""

import numpy as np

from photodesk.engine.faces.clustering import halves
from photodesk.engine.faces.evidence import among
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.names.suggest import best
from photodesk.library.analysis.recognition import Recognition, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.choices import Choice, Standing
from photodesk.library.naming.review import LIKELY, Answer, Cell, Naming, Review, Room, Screenful
from photodesk.library.naming.waiting import Waiting, waiting_faces
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Floats, Ints, segment_sum
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted, tr

NAMES = 5
PLAUSIBLE = 0.12  # Nobody less probable than this is offered for a face.
_WELL_KNOWN, _ALIKE = 0.8, 0.2  # Someone so familiar is offered only for faces that are so likely theirs.
_DOUBTFUL = 0.75
_SURENESS_BY_FIT = (-1, 1, 4), (0.5, 0.9, 1)  # A face with each similarity to its group is this sure.
_KEYS_TO_TYPE = 7  # A name takes about this many keys to type.


class FaceGroups(Review):
    def __init__(self, first: Ints | None = None) -> None:
        """`first` holds the records of a group to begin with."""
        super().__init__()
        # These are the records of the batch that was last shown, and of the one that must be finished first.
        self._batch: Ints = np.empty(0, int)
        self._unfinished: Ints = self._batch if first is None else first
        self._guess = -1
        self._given = -1  # The user has given this person's name to the first part of the unfinished batch.

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        if not (waiting := waiting_faces(state)):
            return Screenful(tr("No faces yet"), tr("They will show here as they are found."))
        going_on = np.isin(waiting.records, self._unfinished)
        open_faces = waiting.only(going_on if going_on.any() else waiting.in_large_batch).without(
            self.skipped
        )
        if not len(open_faces.faces):
            return Screenful(tr("No groups are left to name"), "")
        worth = _worth(open_faces, room)
        batch = waiting.only(waiting.batch == worth.argmax()).without(self.skipped)
        found, sureness = batch.found, _sureness(batch)
        order = np.lexsort((state.index.photos.rank[found.faces.row[batch.faces]], -sureness))[: room.faces]
        shown, self._batch = batch.faces[order], batch.records
        cells = tuple(
            Cell(*found.cell(face), note="?" if sure < _DOUBTFUL else "")
            for face, sure in zip(shown.tolist(), sureness[order].tolist(), strict=True)
        )
        # Beliefs that are behind do not know of that name yet.
        is_known = going_on.any() and found.is_behind and self._given >= 0
        names, self._guess = _names(state, found, shown, self._given if is_known else _shared_guess(batch))
        amount = counted(len(batch.faces), "face")
        if len(shown) < len(batch.faces):
            amount = tr("{} of ", len(shown)) + amount
        is_guessed = self._guess >= 0
        return Screenful(
            tr("Is this {}?", names[0].name) if is_guessed else tr("Who is this?"),
            tr("{}, doubtful ones last. Cross out any that is someone else.", amount)
            if len(shown) > 1
            else amount,
            self,
            cells,
            names,
            tr("Name them {}", names[0].name) if is_guessed else "",
            Naming.CHOSEN,
            tr("Stranger"),
            can_split=True,
            worth=np.inf if going_on.any() else float(worth.max()),
        )

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        return self.name(state, answer, self._guess)

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        self._go_on_without(answer.chosen + answer.others, person)
        right, wrong = ([(cell.place, person) for cell in cells] for cells in (answer.chosen, answer.others))
        return face_edits.answer_guesses(state, right, wrong)

    def ignore(self, state: OpenLibrary, answer: Answer) -> object:
        self._go_on_without(answer.others)
        return face_edits.answer_guesses(state, strangers=[cell.place for cell in answer.chosen])

    def split(self, state: OpenLibrary, answer: Answer) -> object:
        """Split off the crossed out faces or, if there are none, the less alike part of the whole group."""
        others = answer.others
        if not (others and answer.chosen) and (found := recognition(state)):
            inside = np.flatnonzero(np.isin(found.record, self._batch))
            if len(inside) < 2:
                raise PhotodeskError(tr("One face cannot be split."))
            others = [Cell(*found.cell(face)) for face in inside[halves(found.vectors(inside))].tolist()]
        self._go_on_without(others)
        return face_edits.split(state, [cell.place for cell in others])

    def skip(self, state: OpenLibrary, answer: Answer) -> None:
        self.skipped.update(self._batch.tolist())
        self._unfinished = self._batch[:0]

    def resume(self, cells: tuple[Cell, ...]) -> None:
        """Show the batch of these cells next."""
        self._unfinished, self._given = np.array([cell.face for cell in cells], int), -1

    def _go_on_without(self, cells: list[Cell], given: int = -1) -> None:
        self._given = given
        self._unfinished = np.setdiff1d(self._batch, [cell.face for cell in cells])


def _worth(waiting: Waiting, room: Room) -> Floats:
    """Return, for each batch, how many names each key is expected to give."""
    sizes, is_guessed = np.bincount(waiting.batch), waiting.guess >= 0
    # A group's name also reaches poorer faces later. But a group in the background is seldom wanted.
    right = segment_sum(
        waiting.batch, np.where(is_guessed, waiting.chance, waiting.found.faces.prominence[waiting.faces])
    )
    wrong = segment_sum(waiting.batch, np.where(is_guessed, 1 - waiting.chance, 0))
    typing = np.where(segment_sum(waiting.batch, is_guessed * 1.0) > 0, 0, _KEYS_TO_TYPE)
    return np.asarray(right / (np.ceil(sizes / room.faces).clip(1) + wrong + typing))


def _shared_guess(batch: Waiting) -> int:
    """Return the person who is likely for every face of the batch, or -1."""
    return int(batch.guess[0]) if (batch.guess == batch.guess[0]).all() else -1


def _sureness(batch: Waiting) -> Floats:
    """Return how surely each face is the batch's person, from 0 to 1."""
    if _shared_guess(batch) >= 0:
        return batch.chance
    return np.asarray(np.interp(batch.found.fit[batch.faces], *_SURENESS_BY_FIT))


def _plainly_other(found: Recognition, faces: Ints, people: int) -> Ints:
    """Return those whose looks are well known and unlike these faces, whatever the context says for them."""
    assert found.beliefs
    guesses = found.beliefs.of_face.of(faces)
    likeness = segment_sum(guesses.person, guesses.value, people) / len(faces)
    known = np.flatnonzero(found.beliefs.familiar[:people] > _WELL_KNOWN)
    return np.asarray(known[likeness[known] < _ALIKE])


def _names(state: OpenLibrary, found: Recognition, shown: Ints, guess: int) -> tuple[tuple[Choice, ...], int]:
    """Return the names to offer, and the first one's person if that is likely, or else -1."""
    faces, index = found.faces, state.index
    if not index.names.person_count:
        return (), -1
    # One face of each photo is kept, in order of time, so that a sample of them covers the whole span.
    shown = shown[np.unique(index.photos.rank[faces.row[shown]], return_index=True)[1]]
    suggestions = suggesting.for_faces(state, faces.row[shown], found.box[shown])
    scores = suggestions.scores
    ask = Ask(index.names, faces.row[shown])
    free = (ask.eligible | ask.table(*ask.known)) & ~among(pack(ask.rows[:, None], ask.people), found.boxed)
    free &= faces.refused[shown, None] != ask.people
    scores = np.where((free.mean(axis=0) > 0.5) & (scores >= PLAUSIBLE), scores, 0)
    scores[_plainly_other(found, shown, len(scores))] = 0
    if guess >= 0:
        scores[guess] = 1
    names, people = index.people.names, best(scores, NAMES)
    choices = tuple(
        Choice(person, names[person], Standing.SUGGESTED, suggestions.explain(person, names), number)
        for number, person in enumerate(people, 1)
    )
    return choices, people[0] if scores.max() >= LIKELY else -1
