"""This review shows single faces and small groups a screenful at a time, each with its own guess."""

from collections.abc import Iterator

import numpy as np

from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.recalibration import InterceptCorrection
from photodesk.engine.names.suggest import best
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.choices import Choice, Standing
from photodesk.library.naming.face_groups import NAMES, PLAUSIBLE
from photodesk.library.naming.review import LIKELY, Answer, Cell, Naming, Review, Room, Screenful
from photodesk.library.naming.waiting import Waiting, waiting_faces
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Ints, segment_sum
from photodesk.model.i18n import counted, tr

_LOOKED_AT = 3  # This many screenfuls of faces are ranked in full, to choose one from.
_WORTH_SHOWING = 0.2  # A less probable guess is offered in the list, but not written on the face.
_BANDS = np.array([0.8, LIKELY])  # Faces are sorted by name between each two of these probabilities.
_FEWEST_LIKELY = 4  # Fewer likely guesses than this share a screenful with the doubtful ones.
_WANTED = 0.2  # The user is expected to name this share of the prominent faces that have no guess.


class LooseFaces(Review):
    def __init__(self) -> None:
        super().__init__()
        self._correction = InterceptCorrection()
        self._chances: dict[int, float] = {}  # These are the probabilities on the last screenful, by record.

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        waiting = waiting_faces(state)
        if not waiting or not len(
            (loose := waiting.only(~waiting.in_large_batch).without(self.skipped)).faces
        ):
            return Screenful(tr("No single faces are left to name"), "")
        promising = _most_promising(loose)[: _LOOKED_AT * room.faces]
        ranked = sorted(_guessed(state, loose, promising, self._correction), key=_order)
        likely = [each for each in ranked if each[0].chosen]
        shown = (likely if len(likely) >= _FEWEST_LIKELY else ranked)[: room.faces]
        # Faces of one person are easiest to check side by side, and the doubtful ones come last.
        shown.sort(
            key=lambda each: (int(np.searchsorted(-_BANDS, -each[1])), each[0].person < 0, each[0].note)
        )
        cells, chances = tuple(cell for cell, _ in shown), np.array([chance for _, chance in shown])
        self._chances = {cell.face: chance for cell, chance in shown}
        amount = tr("{0} of {1}", len(cells), counted(len(loose.faces), "single face"))
        if all(cell.chosen for cell in cells):
            title, hint, verb = (
                tr("Are these names right?"),
                tr("Cross out any that is wrong."),
                tr("Name them"),
            )
        elif any(cell.person >= 0 for cell in cells):
            title, verb = tr("Who are these?"), tr("Name the ticked faces")
            hint = tr("Tick a guess that is right, or type a name for the current face.")
        else:
            title, hint, verb = (
                tr("Who are these?"),
                tr("Type a name for the current face, or tick several of one person first."),
                "",
            )
        # A tick or a cross costs a key, and about one more to get there.
        worth = chances.sum() / (1 + 2 * np.minimum(chances, 1 - chances).sum())
        ignore = tr("The others are strangers") if verb else tr("The rest are strangers")
        return Screenful(
            title, f"{amount}. {hint}", self, cells, (), verb, Naming.CURRENT, ignore, worth=worth
        )

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        # These had no guess to confirm, so they go to the back.
        self.skipped.update(cell.face for cell in answer.chosen + answer.others if cell.person < 0)
        self._learn(answer)
        return face_edits.answer_guesses(state, _guesses(answer.chosen), _guesses(answer.others))

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        cells = answer.subjects(Naming.CURRENT)
        if len(cells) == 1:
            return face_edits.name_face(state, *cells[0].place, person)
        return face_edits.answer_guesses(state, [(cell.place, person) for cell in cells])

    def ignore(self, state: OpenLibrary, answer: Answer) -> object:
        """A face is spared if a name just given on this screenful has made it likely to be that person."""
        waiting = waiting_faces(state)
        guesses = dict(zip(waiting.records.tolist(), waiting.guess.tolist(), strict=True)) if waiting else {}
        offered = [(cell, {-1, *(choice.person for choice in cell.names)}) for cell in answer.others]
        strangers = [cell.place for cell, people in offered if guesses.get(cell.face, -1) in people]
        self._learn(answer)
        return face_edits.answer_guesses(state, _guesses(answer.chosen), strangers=strangers)

    def _learn(self, answer: Answer) -> None:
        guessed = [
            cell for cell in answer.chosen + answer.others if cell.person >= 0 and cell.face in self._chances
        ]
        right = np.array([cell in answer.chosen for cell in guessed], bool)
        self._correction.learn(np.array([self._chances[cell.face] for cell in guessed]), right)


def _guesses(cells: list[Cell]) -> list[face_edits.Guess]:
    return [(cell.place, cell.person) for cell in cells if cell.person >= 0]


def _order(guessed: tuple[Cell, float]) -> float:
    cell, chance = guessed
    return -chance if cell.person >= 0 else 0


def _most_promising(loose: Waiting) -> Ints:
    """Return the faces with the best guesses first, and then the clearest. A small group stays together."""
    faces = loose.found.faces
    merit = np.where(loose.chance >= PLAUSIBLE, 1 + loose.chance, 0)
    merit += faces.prominence[loose.faces] * np.sqrt(faces.quality[loose.faces]) / 2
    group = faces.group[loose.faces]
    of_group = segment_sum(group, merit) / np.bincount(group).clip(1)
    return np.asarray(loose.faces[np.lexsort((group, -of_group[group]))])


def _guessed(
    state: OpenLibrary, loose: Waiting, faces: Ints, correction: InterceptCorrection
) -> Iterator[tuple[Cell, float]]:
    """Yield a cell for each face, with the probability that it will get a name."""
    found, names, method = loose.found, state.index.people.names, suggesting.method_called(state)
    assert isinstance(method, Fusion)
    ranking = method.of_each(Ask(state.index.names, np.unique(found.faces.row[faces])), faces)
    for at, face in enumerate(faces.tolist()):
        people = best(np.where(ranking.scores[at] >= PLAUSIBLE, ranking.scores[at], 0), NAMES)
        choices = tuple(
            Choice(person, names[person], Standing.SUGGESTED, ranking.explain(at, person, names), number)
            for number, person in enumerate(people, 1)
        )
        cell = Cell(*found.cell(face), chosen=False, names=choices)
        if (
            people
            and (chance := float(correction.probabilities(ranking.scores[at, people])[0])) >= _WORTH_SHOWING
        ):
            note = names[people[0]] if chance >= LIKELY else f"{names[people[0]]}?"
            yield cell._replace(person=people[0], note=note, chosen=chance >= LIKELY), chance
        else:
            yield cell, _WANTED * float(found.faces.prominence[face] * found.faces.quality[face])
