"""This module lists every group of faces that waits for a name, for the user to take in any order."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from photodesk.engine.names.sparse_counts import pack, unpack
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces as face_edits
from photodesk.library.edits.questions import Option
from photodesk.library.naming.name_question import name_question
from photodesk.library.naming.review import Answer, Cell, Review
from photodesk.library.naming.waiting import waiting_faces
from photodesk.model.arrays import Floats, Ints, PhotoIds, ranks_within
from photodesk.model.change import Change
from photodesk.model.face import Face
from photodesk.model.photo import Box


@dataclass(frozen=True, eq=False)
class Group:
    """Each array has an entry for each face, with the surest first."""

    photos: Ints
    boxes: Floats
    records: Ints
    guess: int = -1  # This is the likely person, or -1.
    guessed_name: str = ""
    is_singles: bool = False  # These faces belong to no group, and are not one person.

    def __len__(self) -> int:
        return len(self.records)

    def cells(self, part: slice) -> list[Cell]:
        columns = self.photos[part].tolist(), self.boxes[part].tolist(), self.records[part].tolist()
        return [Cell(photo, Box(*box), record) for photo, box, record in zip(*columns, strict=True)]

    def faces(self) -> list[Face]:
        return [cell.place for cell in self.cells(slice(None))]


class UnnamedGroups:
    """The largest group comes first, and the single faces come last as if they were one group.

    The list never changes, so the window's thread can paint from it. It makes a `Group` only when asked.
    """

    def __init__(self, faces: Group, ends: Ints, guesses: Ints, names: dict[int, str]) -> None:
        """The faces are sorted by group, and each group has an end. Those past the last end are single."""
        self._faces, self._starts, self._guesses, self._names = faces, np.append(0, ends), guesses, names
        self.group_count, self.single_count = len(ends), len(faces) - int(self._starts[-1])

    @classmethod
    def none(cls) -> "UnnamedGroups":
        nothing = np.empty(0, int)
        return cls(Group(nothing, np.empty((0, 4)), nothing), nothing, nothing, {})

    def __len__(self) -> int:
        return self.group_count + 1 if self.single_count else self.group_count

    def __getitem__(self, at: int) -> Group:
        if not 0 <= at < len(self):
            raise IndexError(at)
        faces, is_singles = self._faces, at == self.group_count
        part = slice(self._starts[at], None if is_singles else self._starts[at + 1])
        guess = -1 if is_singles else int(self._guesses[at])
        name = self._names.get(guess, "")
        return Group(faces.photos[part], faces.boxes[part], faces.records[part], guess, name, is_singles)

    def position_of(self, record: int) -> int | None:
        """Return the position of the group that holds this face, or None if the face no longer waits."""
        found = np.flatnonzero(self._faces.records == record)
        return int(np.searchsorted(self._starts, found[0], "right")) - 1 if len(found) else None


def unnamed_groups(state: OpenLibrary) -> UnnamedGroups | None:
    """Return None if no faces have been found yet."""
    if not (waiting := waiting_faces(state)):
        return None
    if not len(waiting.faces):
        return UnnamedGroups.none()
    found, faces = waiting.found, waiting.faces
    batch = waiting.batch
    sizes = np.bincount(batch)
    groups = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes > 1)]
    position = np.full(len(sizes), len(groups))
    position[groups] = np.arange(len(groups))
    # Of guesses that are about equally likely, the clearest face comes first, since it stands for the group.
    is_guessed, quality = waiting.guess >= 0, found.faces.quality[faces]
    chance = np.where(is_guessed, waiting.chance.round(1), 0)
    clarity = np.where(is_guessed, quality, found.fit[faces])
    faces = faces[np.lexsort((-quality, -clarity, -chance, position[batch]))]
    guesses = _commonest_guesses(batch, waiting.guess, len(sizes))[groups]
    names = {person: state.index.people.names[person] for person in np.unique(guesses[guesses >= 0]).tolist()}
    photos = state.index.photos.ids[found.faces.row[faces]].astype(int)
    everything = Group(photos, found.box[faces], found.record[faces])
    return UnnamedGroups(everything, np.cumsum(sizes[groups]), guesses, names)


def _commonest_guesses(batch: Ints, guess: Ints, count: int) -> Ints:
    """Return the person who is guessed for most faces of each batch, or -1 if none has a guess."""
    keys, votes = np.unique(pack(batch[guess >= 0], guess[guess >= 0]), return_counts=True)
    batches, people = unpack(keys)
    wins, commonest = ranks_within(batches, votes * 1.0) == 0, np.full(count, -1)
    commonest[batches[wins]] = people[wins]
    return commonest


def name_group(state: OpenLibrary, group: Group, person: int) -> Change | None:
    return face_edits.answer_guesses(state, [(face, person) for face in group.faces()])


def ignore_group(state: OpenLibrary, group: Group) -> Change | None:
    return face_edits.answer_guesses(state, strangers=group.faces())


def merge_groups(state: OpenLibrary, one: Group, other: Group) -> Change | None:
    return face_edits.join(state, one.faces() + other.faces())


def group_name_question(group: Group, state: OpenLibrary, photos: PhotoIds, text: str) -> Iterator[Option]:
    [surest] = group.cells(slice(1))
    return name_question(_WholeGroup(group), Answer([surest], [], surest), state, photos, text)


class _WholeGroup(Review):
    """This gives a typed name to every face of a group, whether it is on show or not."""

    def __init__(self, group: Group) -> None:
        super().__init__()
        self._group = group

    def name(self, state: OpenLibrary, answer: Answer, person: int) -> object:
        return name_group(state, self._group, person)
