"""This review shows the likeliest photos of one person, ranked afresh after each screenful."""

import numpy as np

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import naming
from photodesk.library.naming.review import Cell, Review, Screenful
from photodesk.library.suggestions import suggesting
from photodesk.model.i18n import counted, tr

MOST_AT_ONCE = 24  # Whole photos need more room and attention than faces.


class LikelyPhotos(Review):
    def __init__(self, person: int) -> None:
        super().__init__()
        self._person = person

    def screenful(self, state: OpenLibrary, room: int) -> Screenful:
        index, name = state.index, state.index.people.names[self._person]
        skipped = index.mask([photo for photo, _ in self.skipped])
        probabilities = np.where(skipped, 0, suggesting.probable_photos(state, self._person))
        if not (rows := suggesting.best_rows(index, probabilities, min(room, MOST_AT_ONCE))):
            return Screenful(
                tr("No more likely photos of {}", name), tr("More may turn up as you name other photos.")
            )
        cells = tuple(
            Cell(int(index.photos.ids[row]), note=f"{min(probabilities[row], 0.99):.0%}") for row in rows
        )
        detail = tr(
            "{0} of {1}, likeliest first", len(rows), counted(int(np.count_nonzero(probabilities)), "photo")
        )
        return Screenful(
            tr("{} is probably also in", name), detail, cells, verb=tr("{} is in the rest", name)
        )

    def confirm(
        self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell], person: int | None
    ) -> object:
        present = [cell.photo for cell in kept]
        absent = [cell.photo for cell in dropped]
        return naming.confirm_and_reject(state, self._person, present, absent)
