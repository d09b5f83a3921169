"""The path leads from no names to all. At each step it asks whatever gives the most names for a key."""

from collections import deque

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
_PHOTO_WORTH = 0.03
# The guesses for single faces improve with each group that is named, so they gain by waiting.
_LOOSE_WORTH = 0.3
_PEOPLE_AT_ONCE = 3  # The photos of at most this many people are ranked in one step.
_ENOUGH = 1  # Photos are not considered while faces give this many names for a key.
_PLENTY = 10  # Nothing else is considered while a group gives this many.
_STILL_LOOKING = Screenful(tr("Looking for more…"), "", is_interim=True)


class NamingPath(Review):
    def __init__(self, first: Ints | None = None) -> None:
        """`first` holds the records of a group of faces to begin with."""
        super().__init__()
        self._groups, self._loose = FaceGroups(first), LooseFaces()
        self._photos: dict[int, LikelyPhotos] = {}
        self._recalibration = Recalibration()
        # Ranking a person's photos is slow, so the worth that they last had stands in until their turn.
        self._worth: dict[int, float] = {}
        self._shown: deque[Screenful] = deque(maxlen=50)
        self._undone: Screenful | None = None  # This is asked again, because its answer was undone.
        self._has_asked = False  # A question has been shown since the worths were last cleared.

    def screenful(self, state: OpenLibrary, room: Room) -> Screenful:
        found, progress = self._undone or self._best(state, room), naming_progress(state)
        self._undone = None
        if found.cells:
            self._has_asked = True
            self._shown.append(found)
        elif any(person not in self._worth or self._worth[person] for person in _people(state)):
            found = _STILL_LOOKING
        elif self._has_asked:
            # What was skipped has now come to the front, and the last answers may have changed any worth.
            for review in (self._groups, self._loose, *self._photos.values()):
                review.skipped.clear()
            self._worth, self._has_asked, found = {}, False, _STILL_LOOKING
        else:
            found = _ending(state, progress.photos - progress.settled)
        return found._replace(progress=(progress.settled, progress.photos))

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        self._worth.clear()
        waiting = waiting_faces(state)
        still_open = {-1, *waiting.records.tolist()} if waiting else {-1}
        edited = set(state.index.stacks.shot[state.index.rows(photos)].tolist())
        for earlier in reversed(self._shown):
            cells = tuple(cell for cell in earlier.cells if cell.face in still_open)
            shots = state.index.stacks.shot[state.index.rows([cell.photo for cell in cells])]
            # The screenful on show has not been answered, unless its cells take names one by one.
            is_unanswered = earlier is self._shown[-1] and len(edited) > 1
            if cells and edited <= set(shots.tolist()) and not is_unanswered:
                if earlier.review is self._groups:
                    self._groups.resume(cells)
                else:
                    self._undone = earlier._replace(cells=cells)
                return

    def _best(self, state: OpenLibrary, room: Room) -> Screenful:
        groups = self._groups.screenful(state, room)
        if groups.worth >= _PLENTY:
            return groups
        loose = self._loose.screenful(state, room)
        best = max(groups, loose._replace(worth=loose.worth * _LOOSE_WORTH), key=_merit)
        if best.worth >= _ENOUGH:
            return best
        # A photo's faces are asked about first, since they may settle who is in it.
        waiting = waiting_faces(state)
        waiting = waiting and waiting.without(self._groups.skipped | self._loose.skipped)
        postponed = waiting.found.faces.row[waiting.faces] if waiting else None
        people = sorted(_people(state), key=lambda person: -self._worth.get(person, np.inf))
        for person in people[:_PEOPLE_AT_ONCE]:
            if self._worth.get(person, np.inf) <= best.worth:
                break
            review = self._photos.setdefault(person, LikelyPhotos(person, self._recalibration))
            photos = review.screenful(state, room, postponed)
            self._worth[person] = photos.worth * _PHOTO_WORTH
            best = max(best, photos._replace(worth=self._worth[person]), key=_merit)
        return best


def _people(state: OpenLibrary) -> list[int]:
    """Return who may be suggested, the most photographed first."""
    counts, facts = state.index.names.photos_of_person, state.index.people.facts
    return [person for person in np.argsort(-counts).tolist() if counts[person] and not facts(person).hidden]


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
