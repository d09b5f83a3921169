"""This review shows the faces without a name, a group at a time and the largest first."""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterator
from functools import partial

import numpy as np

from photodesk.engine.faces.clustering import halves
from photodesk.engine.faces.evidence import UNKNOWN, among
from photodesk.engine.names.ask import Ask
from photodesk.engine.names.sparse_counts import pack
from photodesk.engine.names.suggest import best
from photodesk.library.analysis.recognition import Recognition, recognition
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits import naming
from photodesk.library.edits.questions import Option
from photodesk.library.naming.choices import Choice, FaceEvidence, Standing
from photodesk.library.naming.review import Cell, Review, Screenful
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import Ints, PhotoIds
from photodesk.model.errors import PhotodeskError
from photodesk.model.face import Face
from photodesk.model.i18n import counted, tr
from photodesk.model.text import person_name

PROBABLE = 0.6  # Faces that are this likely to be one person show together, whatever their groups.
DOUBTFUL = 0.85
NAMES = 5


class FaceGroups(Review):
    def __init__(self) -> None:
        super().__init__()
        self._shown: deque[tuple[Cell, ...]] = deque(maxlen=50)
        # These are the records of the group on show, which is finished before another starts.
        self._rest: Ints = np.empty(0, int)

    def screenful(self, state: OpenLibrary, room: int) -> Screenful:
        found = recognition(state, wait=True)
        if not found or not found.beliefs:
            return Screenful(tr("No faces yet"), tr("They will show here as they are found."))
        index = state.index
        faces, beliefs = found.faces, found.beliefs
        group = found.likely_groups()
        # The beliefs may be some edits behind.
        person, name_index = beliefs.person.clip(0), index.names
        named = name_index.by_photo.people.has(faces.row, person)
        probable = (
            (beliefs.chance >= PROBABLE)
            & (beliefs.group == faces.group)
            & ~(named | name_index.unborn(person, faces.row) | name_index.rejections.has(person, faces.row))
        )
        # A batch is shown together. It is the faces of one probable person, or else those of one group.
        batch = np.where(
            probable,
            beliefs.person,
            np.where(group >= 0, group + index.names.person_count + len(beliefs.visibility), -1),
        )
        waiting = (
            (faces.named == UNKNOWN)
            & ~(beliefs.claimed & named)
            & ~index.columns.done[faces.row]
            & (batch >= 0)
        )
        waiting &= ~np.isin(found.record, [record for _, record in self.skipped])
        if not waiting.any():
            hint = tr("Open this page again to see those that you skipped.") if self.skipped else ""
            return Screenful(tr("No faces are left to name"), hint)
        going_on = waiting & np.isin(found.record, self._rest)
        largest = np.bincount(batch[going_on if going_on.any() else waiting]).argmax()
        inside = np.flatnonzero(waiting & (batch == largest))
        fit = (
            np.where(group[inside] == faces.group[inside], 1 - faces.stray[inside], 0.7)
            + faces.fit[inside].clip(max=1) / 100
        )
        sureness = np.where(probable[inside], np.minimum(beliefs.chance[inside], 0.9) + (fit - 0.7) / 4, fit)
        order = np.lexsort((index.photos.rank[faces.row[inside]], -sureness))
        self._rest = found.record[inside]
        shown = inside[order[:room]]
        notes = np.where(sureness[order[:room]] < DOUBTFUL, "?", "").tolist()
        cells = tuple(
            Cell(*found.cell(face), note=note, group=int(faces.group[face]))
            for face, note in zip(shown.tolist(), notes, strict=True)
        )
        self._shown.append(cells)
        names, likely = self._names(state, found, shown)
        amount = counted(len(inside), "face")
        if len(shown) < len(inside):
            amount = tr("{} of ", len(shown)) + amount
        detail = tr("{0}, doubtful ones last  ·  {1} to go", amount, counted(int(waiting.sum()), "face"))
        title = tr("Is this {}?", names[0].name) if likely else tr("Who is this?")
        return Screenful(title, detail, cells, names, tr("Name them {}", names[0].name) if likely else "")

    def confirm(
        self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell], person: int | None
    ) -> object:
        assert person is not None
        return face_edits.name_group(state, [cell.place for cell in kept], person, self._parts(kept, dropped))

    def ignore(self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell]) -> object:
        return face_edits.ignore(state, [cell.place for cell in kept], self._parts(kept, dropped))

    def split(self, state: OpenLibrary, kept: list[Cell], dropped: list[Cell]) -> object:
        """Split off the crossed out faces or, if there are none, the less alike part of the whole group."""
        if not (dropped and kept) and (found := recognition(state)):
            inside = np.flatnonzero(np.isin(found.record, self._rest))
            if len(inside) < 2:
                raise PhotodeskError(tr("One face cannot be split."))
            vectors = found.store.take(found.record[inside])["vector"].astype(np.float32)
            dropped = [Cell(*found.cell(face)) for face in inside[halves(vectors)].tolist()]
        self._rest = np.setdiff1d(self._rest, [cell.face for cell in dropped])
        return face_edits.split(state, [[cell.place for cell in dropped]])

    def skip(self, state: OpenLibrary, cells: list[Cell]) -> None:
        self.skipped.update((0, record) for record in self._rest.tolist())

    def go_back(self, state: OpenLibrary, photos: list[int]) -> None:
        earlier = (
            [cell.face for cell in cells]
            for cells in reversed(self._shown)
            if set(photos) <= {cell.photo for cell in cells}
        )
        self._rest = np.array(next(earlier, self._rest), int)

    def naming(
        self, kept: list[Cell], dropped: list[Cell], state: OpenLibrary, photos: PhotoIds, text: str
    ) -> Iterator[Option]:
        """Ask who these faces are. Names are matched in the same way as in the popup."""

        def apply(name: str, state: OpenLibrary, photos: PhotoIds) -> None:
            self.confirm(state, kept, dropped, naming.person_exactly(state, name))

        cell = (kept or dropped)[0]
        if not text.strip():
            return
        for choice in FaceEvidence(state, [cell.photo], cell.place.box).matching(person_name(text)):
            yield Option(choice.name, choice.reason, partial(apply, choice.name))

    def _parts(self, kept: list[Cell], dropped: list[Cell]) -> list[list[Face]]:
        """Return the new groups for the crossed out faces.

        A whole group that is crossed out of a larger batch stays together. Any other face is left on its own.
        """
        self._rest = np.setdiff1d(self._rest, [cell.face for cell in dropped])
        whole = {cell.group for cell in dropped} - {cell.group for cell in kept} if kept else set()
        parts: dict[Hashable, list[Face]] = defaultdict(list)
        for cell in dropped:
            parts[cell.group if cell.group in whole else cell].append(cell.place)
        return list(parts.values())

    def _names(self, state: OpenLibrary, found: Recognition, shown: Ints) -> tuple[tuple[Choice, ...], bool]:
        """Return the names to offer, and whether the first is likely.

        Names that the user has already given in this group come first, since the beliefs may not include them
        yet.
        """
        faces, names = found.faces, state.index.people.names
        if not state.index.names.person_count:
            return (), False
        # One face of each photo is kept, in order of time, so that a sample of them covers the whole span.
        shown = shown[np.unique(state.index.photos.rank[faces.row[shown]], return_index=True)[1]]
        suggestions = suggesting.for_faces(state, faces.row[shown], found.box[shown])
        given = faces.named[(faces.named >= 0) & (faces.group == np.bincount(faces.group[shown]).argmax())]
        everyone = len(suggestions.scores)
        votes = np.bincount(given, minlength=everyone)[:everyone]
        scores = np.maximum(suggestions.scores, 0.9 * votes / max(len(given), 1))
        ask = Ask(state.index.names, faces.row[shown])
        free = (ask.eligible | ask.table(*ask.known)) & ~among(
            pack(ask.rows[:, None], ask.people), found.boxed
        )
        scores = np.where(free.mean(axis=0) > 0.5, scores, 0)
        choices = tuple(
            Choice(person, names[person], Standing.SUGGESTED, suggestions.explain(person, names), number)
            for number, person in enumerate(best(scores, NAMES), 1)
        )
        return choices, bool(scores.max() >= 0.5)
