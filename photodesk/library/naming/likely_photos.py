"""This review shows the likeliest photos of one person, ranked afresh after each screenful."""

import numpy as np

from photodesk.engine.faces.evidence import among
from photodesk.engine.faces.fusion import Fusion
from photodesk.engine.names.recalibration import Candidates, Recalibration, log_odds_of
from photodesk.library.analysis.recognition import recognition, recognition_for_review
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.naming.review import LIKELY, Answer, Cell, Naming, Review, Room, Screenful
from photodesk.library.naming.waiting import waiting_faces
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Ints
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box

MOST_AT_ONCE = 26  # Each photo has a letter as its key.
_WORTH_A_LOOK = 0.03  # No photo is shown below this probability.
_FEWEST_EXPECTED = 0.6  # A screenful is shown if this many of its photos are expected to be right.
_ALIKE = 0.5  # A face supports a guess if it is this likely to be the person's, whatever the context says.
_ON_A_FACE = 0.5  # A face is marked if it gives this share of the photo's probability.


class LikelyPhotos(Review):
    def __init__(self, person: int, recalibration: Recalibration | None = None) -> None:
        """Reviews of several people may share what the answers have taught."""
        super().__init__()
        self._person, self._recalibration = person, recalibration or Recalibration()

    def screenful(self, state: OpenLibrary, room: Room, postponed: Ints | None = None) -> Screenful:
        """`postponed` holds the rows of photos that are not to be shown yet."""
        recognition_for_review(state)
        index, name = state.index, state.index.people.names[self._person]
        probabilities = suggesting.presence_probabilities(state, self._person).copy()
        possible = np.flatnonzero(probabilities)
        probabilities[possible] = self._recalibration.probabilities(self._candidates(state, possible))
        probabilities[index.mask(list(self.skipped)) | (probabilities < _WORTH_A_LOOK)] = 0
        if postponed is not None:
            probabilities[postponed] = 0
        rows = np.array(suggesting.best_rows(index, probabilities, min(room.photos, MOST_AT_ONCE)), int)
        chances = probabilities[rows]
        if chances.sum() < _FEWEST_EXPECTED:
            return Screenful(
                tr("No more likely photos of {}", name), tr("More may turn up as you name other photos.")
            )
        shown = dict(zip(index.photos.ids[rows].tolist(), chances.tolist(), strict=True))
        cells = tuple(
            Cell(
                photo,
                box,
                person=self._person,
                note=f"{min(chance, 0.99):.0%}",
                reason=reason,
                chosen=chance >= LIKELY,
            )
            for (photo, chance), (box, reason) in zip(shown.items(), self._evidence(state, rows), strict=True)
        )
        amount = tr("{0} of {1}", len(rows), counted(int(np.count_nonzero(probabilities)), "photo"))
        return Screenful(
            tr("{} is probably also in", name) if cells[0].chosen else tr("{} may also be in", name),
            tr("{}, likeliest first. Click a photo, or press Shift and its letter, to tick it.", amount),
            self,
            cells,
            verb=tr("{} is in the ticked photos", name),
            naming=Naming.CURRENT,
            worth=float(chances.sum() / (1 + np.minimum(chances, 1 - chances).sum())),
        )

    def confirm(self, state: OpenLibrary, answer: Answer) -> object:
        present, absent = ([cell.photo for cell in cells] for cells in (answer.chosen, answer.others))
        rows = state.index.rows(present + absent)
        self._recalibration.learn(self._candidates(state, rows), state.index.mask(present)[rows])
        return naming.confirm_and_reject(state, self._person, present, absent)

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        return naming.confirm(state, [answer.current.photo], [person])

    def _candidates(self, state: OpenLibrary, rows: Ints) -> Candidates:
        index, waiting = state.index, waiting_faces(state)
        probabilities = suggesting.presence_probabilities(state, self._person)[rows]
        # A photo that has not been looked at for faces has the context's own probability, which is sound.
        is_supported, has_face = np.ones(len(rows), bool), np.zeros(len(rows), bool)
        has_open_face = has_face
        if waiting and (beliefs := waiting.found.beliefs):
            face_rows = waiting.found.faces.row
            likeness = beliefs.of_face.at(waiting.faces, np.full(len(waiting.faces), self._person))
            is_supported = (
                among(rows, face_rows[waiting.faces[likeness >= _ALIKE]]) | ~waiting.found.analysed[rows]
            )
            has_face, has_open_face = among(rows, face_rows), among(rows, face_rows[waiting.faces])
        has_no_name = index.names.names_in_photo[rows] == 0
        return Candidates(
            log_odds_of(probabilities),
            np.full(len(rows), self._person),
            index.names.event[rows],
            is_supported,
            has_no_name & ~has_face,
            has_no_name & has_face & ~has_open_face,
        )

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
