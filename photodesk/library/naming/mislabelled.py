"""This review shows confirmed names that face recognition contradicts. Only the user changes them."""

from collections.abc import Iterator

import numpy as np

from photodesk.engine.faces.beliefs import Beliefs
from photodesk.engine.faces.evidence import UNKNOWN
from photodesk.engine.names.learned import SURE
from photodesk.library.analysis.recognition import Recognition, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.naming.review import Cell, Review, Screenful
from photodesk.model.i18n import counted, tr

SOMEONE_ELSE_PROBABILITY = 0.7  # A name is questioned when its face is this likely to be someone else's.


class Mislabelled(Review):
    def screenful(self, state: OpenLibrary, room: int) -> Screenful:
        """Return the faces whose names look wrong, in order of time."""
        found, names = recognition(state, fresh=True), state.index.people.names
        suspects = []
        if found and found.beliefs:
            rank = state.index.photos.rank
            for face, named in self._suspects(state, found, found.beliefs):
                cell = Cell(*found.cell(face), named, f"{names[named]}?")
                if not found.checked[face] and (cell.photo, cell.face) not in self.skipped:
                    suspects.append((rank[found.faces.row[face]], cell))
        cells = [cell for _, cell in sorted(suspects, key=lambda suspect: suspect[0])]
        if not cells:
            return Screenful(
                tr("No name looks wrong"), tr("Names are compared with the faces that were found.")
            )
        detail = tr(
            "{} with a name that does not fit. Cross out those that are wrong.", counted(len(cells), "face")
        )
        return Screenful(tr("Are these names right?"), detail, tuple(cells[:room]), verb=tr("Keep the rest"))

    def confirm(
        self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell], person: int | None
    ) -> object:
        return face_edits.judge(
            state, [cell.place for cell in kept], [(cell.photo, cell.person) for cell in dropped]
        )

    def _suspects(
        self, state: OpenLibrary, found: Recognition, beliefs: Beliefs
    ) -> Iterator[tuple[int, int]]:
        """Yield each face whose name looks wrong, with the person so named."""
        faces, name_index = found.faces, state.index.names
        usual, chance = beliefs.of_face.most_probable(len(faces.row))
        for face in np.flatnonzero(
            (faces.named >= 0) & (usual != faces.named) & (chance >= SOMEONE_ELSE_PROBABILITY)
        ).tolist():
            yield face, int(faces.named[face])
        # A name without a box is suspect if the photo has a name for each face, yet one is someone else's.
        full = name_index.names_in_photo[faces.row] >= np.bincount(faces.row)[faces.row]
        for face in np.flatnonzero(
            full & (faces.named == UNKNOWN) & ~beliefs.claimed & (beliefs.chance >= SURE)
        ).tolist():
            named = name_index.people_in(faces.row[face]).tolist()
            beside = found.in_photo(faces.row[face])
            spare = set(named) - set(beliefs.person[beside].tolist()) - set(faces.named[beside].tolist())
            if len(spare) == 1 and beliefs.person[face] not in named:
                yield face, spare.pop()
