"""The path leads from no names to all. At each step it asks whatever gives the most names for a key."""

import numpy as np

from photodesk.engine.names.recalibration import Recalibration
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.naming.face_groups import FaceGroups
from photodesk.library.naming.likely_photos import LikelyPhotos
from photodesk.library.naming.loose_faces import LooseFaces
from photodesk.library.naming.review import Review, Room, Screenful
from photodesk.library.naming.waiting import waiting_faces
from photodesk.library.queries.to_name import TO_NAME, naming_progress
from photodesk.model.arrays import Ints
from photodesk.model.i18n import counted, tr

# A whole photo takes longer to judge than a face, and its name teaches recognition less.
_PHOTO_WORTH = 0.1
# The guesses for single faces improve with each group that is named, so they gain by waiting.
_LOOSE_WORTH = 0.3
_PEOPLE_AT_ONCE = 4  # The photos of this many people are ranked for one step, unless none of them has any.
_ENOUGH = 1  # Photos are not considered while faces give this many names for a key.


class NamingPath(Review):
    def __init__(self, first: Ints | None = None) -> None:
        """`first` holds the records of a group of faces to begin with."""
        super().__init__()
        self._groups, self._loose = FaceGroups(first), LooseFaces()
        self._photos: dict[int, LikelyPhotos] = {}
        self._recalibration = Recalibration()
        # Ranking a person's photos is slow, so the worth that they last had stands in until their turn.
        self._worth: dict[int, float] = {}

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        found = self._best(state, room)
        reviews = [self._groups, self._loose, *self._photos.values()]
        if not found.cells:
            # What was skipped has now come to the front, and the last answers may have changed any worth.
            for review in reviews:
                review.skipped.clear()
            self._worth.clear()
            found = self._best(state, room)
        progress = naming_progress(state)
        if not found.cells:
            found = _ending(state, progress.photos - progress.settled)
        return found._replace(progress=(progress.settled, progress.photos))

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        self._groups.go_back(state, photos)
        self._worth.clear()

    def _best(self, state: OpenLibrary, room: Room) -> Screenful:
        loose = self._loose.screenful(state, room)
        loose = loose._replace(worth=loose.worth * _LOOSE_WORTH)
        best = max(self._groups.screenful(state, room), loose, key=_merit)
        if best.worth >= _ENOUGH:
            return best
        counts, facts = state.index.names.photos_of_person, state.index.people.facts
        people = [
            person for person in np.argsort(-counts).tolist() if counts[person] and not facts(person).hidden
        ]
        people.sort(key=lambda person: -self._worth.get(person, np.inf))
        # A photo's faces are asked about first, since they may settle who is in it.
        waiting = waiting_faces(state)
        waiting = waiting and waiting.without(self._groups.skipped | self._loose.skipped)
        later = waiting.found.faces.row[waiting.faces] if waiting else None
        for looked_at, person in enumerate(people):
            expected = self._worth.get(person, np.inf)
            if expected <= best.worth or (best.cells and looked_at >= _PEOPLE_AT_ONCE):
                break
            photos = self._photos.setdefault(person, LikelyPhotos(person, self._recalibration)).screenful(
                state, room, later
            )
            self._worth[person] = photos.worth * _PHOTO_WORTH
            best = max(best, photos._replace(worth=self._worth[person]), key=_merit)
        return best


def _merit(screenful: Screenful) -> tuple[bool, float]:
    return bool(screenful.cells), screenful.worth


def _ending(state: OpenLibrary, left: int) -> Screenful:
    if not waiting_faces(state):
        return Screenful(tr("No faces yet"), tr("They will show here as they are found."))
    if not left:
        return Screenful(tr("Everyone is named"), tr("New photos will show here when you add them."))
    return Screenful(
        tr("Every face is settled"),
        tr(
            "{} may show someone whose face was not found, or has not been analysed yet.",
            counted(left, "photo"),
        ),
        verb=tr("Name them one by one"),
        onward=TO_NAME,
    )
