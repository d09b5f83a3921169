"""This review shows the faces that were ignored as strangers, so that any of them can still get a name."""

import numpy as np

from photodesk.engine.faces.evidence import STRANGER
from photodesk.library.analysis.recognition import detected_faces
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.review import Answer, Cell, Naming, Review, Room, Screenful
from photodesk.model.i18n import counted, tr


class IgnoredFaces(Review):
    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        """Return the largest groups first, since whoever is often there is most likely to be wanted."""
        found = detected_faces(state)
        ignored = np.flatnonzero(found.faces.named == STRANGER) if found else np.empty(0, int)
        if not found or not len(unseen := ignored[~np.isin(found.record[ignored], list(self.skipped))]):
            return Screenful(tr("No more ignored faces") if self.skipped else tr("No face is ignored"), "")
        group = found.faces.group[unseen]
        shown = unseen[np.lexsort((group, -np.bincount(group)[group]))][: room.faces]
        amount = tr("{0} of {1}", len(shown), counted(len(ignored), "face"))
        return Screenful(
            tr("Ignored faces"),
            tr("{}. Type a name for the current face, or tick several of one person first.", amount),
            self,
            tuple(Cell(*found.cell(face), chosen=False) for face in shown.tolist()),
            naming=Naming.CURRENT,
        )

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        return face_edits.answer_guesses(
            state, [(cell.place, person) for cell in answer.subjects(Naming.CURRENT)]
        )
