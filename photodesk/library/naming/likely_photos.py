"""This review shows the likeliest photos of one person, ranked afresh after each screenful."""

import numpy as np

from photodesk.engine.faces.fusion import Fusion
from photodesk.library.analysis.recognition import recognition, recognition_for_review
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.naming.review import LIKELY, Answer, Cell, Review, Room, Screenful
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Floats, Ints
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box

MOST_AT_ONCE = 26  # Each photo has a letter as its key.
_WORTH_A_LOOK = 0.04  # No photo is shown below this probability.
_FEWEST_EXPECTED = 0.15  # A screenful is shown if this many of its photos are expected to be right.
_ON_A_FACE = 0.5  # A face is marked if it gives this share of the photo's probability.
_PRIOR_ANSWERS = 2  # The probabilities as they come weigh as much as this much information from answers.
_MEMORY = 0.5  # Each screenful keeps this share of the weight of those before it.


class LikelyPhotos(Review):
    """The user's answers show how far the probabilities are off, and later screenfuls are corrected by that.

    Without it, a library whose names all came from faces would never learn how often a face is hidden.
    """

    def __init__(self, person: int) -> None:
        super().__init__()
        self._person = person
        self._shift, self._information = 0.0, 0.0  # The shift is added to the log odds.
        self._shown: dict[int, float] = {}

    def screenful(self, state: OpenLibrary, room: Room, later: Ints | None = None) -> Screenful:
        """`later` holds the rows of photos that are not to be shown yet."""
        recognition_for_review(state)
        index, name = state.index, state.index.people.names[self._person]
        probabilities = self._corrected(suggesting.presence_probabilities(state, self._person))
        probabilities[index.mask(list(self.skipped)) | (probabilities < _WORTH_A_LOOK)] = 0
        if later is not None:
            probabilities[later] = 0
        rows = np.array(suggesting.best_rows(index, probabilities, min(room.photos, MOST_AT_ONCE)), int)
        chances = probabilities[rows]
        if chances.sum() < _FEWEST_EXPECTED:
            return Screenful(
                tr("No more likely photos of {}", name), tr("More may turn up as you name other photos.")
            )
        self._shown = dict(zip(index.photos.ids[rows].tolist(), chances.tolist(), strict=True))
        cells = tuple(
            Cell(photo, box, note=f"{min(chance, 0.99):.0%}", reason=reason, chosen=chance >= LIKELY)
            for (photo, chance), (box, reason) in zip(
                self._shown.items(), self._evidence(state, rows), strict=True
            )
        )
        amount = tr("{0} of {1}", len(rows), counted(int(np.count_nonzero(probabilities)), "photo"))
        return Screenful(
            tr("{} is probably also in", name) if cells[0].chosen else tr("{} may also be in", name),
            tr("{}, likeliest first. A photo's letter ticks or unticks it.", amount),
            self,
            cells,
            verb=tr("{} is in the ticked photos", name),
            worth=float(chances.sum() / (1 + np.minimum(chances, 1 - chances).sum())),
        )

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        present, absent = ([cell.photo for cell in cells] for cells in (answer.chosen, answer.others))
        # This is one step of Newton's method for the intercept of a logistic regression.
        expected = np.array([self._shown.get(photo, LIKELY) for photo in present + absent])
        self._information = _MEMORY * self._information + float(expected @ (1 - expected))
        step = (len(present) - expected.sum()) / (self._information + _PRIOR_ANSWERS)
        self._shift += float(np.clip(step, -1.5, 1.5))
        return naming.confirm_and_reject(state, self._person, present, absent)

    def _corrected(self, probabilities: Floats) -> Floats:
        odds = probabilities * np.exp(self._shift)
        return np.asarray(odds / (odds + 1 - probabilities))

    def _evidence(self, state: OpenLibrary, rows: Ints) -> list[tuple[Box | None, str]]:
        """Return, for each photo, the face that is taken for the person, if any, and the reason."""
        method, names = suggesting.method_called(state), state.index.people.names
        ask, boxes = suggesting.ask_about(state, method, self._person, rows), {}
        if isinstance(method, Fusion) and (found := recognition(state)):
            matching = method.match(ask)
            ranking, by_face = method.ranking(ask, matching), matching.probabilities[:, 0]
            for at in np.flatnonzero(by_face > _ON_A_FACE * ranking.scores[matching.at, 0]).tolist():
                boxes[int(matching.at[at])] = found.cell(matching.faces[at])[1]
        else:
            ranking = method(ask)
        return [(boxes.get(at), ranking.explain(at, 0, names)) for at in range(len(rows))]
