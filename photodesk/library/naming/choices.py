"""This module lists who could be named in some photos, or for one face, and why."""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from photodesk.catalog import people
from photodesk.engine.names.learned import SURE
from photodesk.engine.names.suggest import Suggestions
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces, naming
from photodesk.library.suggestions import suggesting
from photodesk.model.arrays import PhotoIds
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import Box
from photodesk.model.text import fold

NUMBERS = 9


class Standing(Enum):
    SUGGESTED = auto()
    SURE = auto()
    CONFIRMED = auto()
    REJECTED = auto()
    NEW = auto()


@dataclass(frozen=True)
class Choice:
    person: int | None  # It is None for a person who is about to be added.
    name: str
    standing: Standing
    reason: str
    number: int | None = None


class Evidence:
    """This is a view of what the library knows just now about who is in some photos."""

    def __init__(self, state: OpenLibrary, photos: PhotoIds) -> None:
        self._state = state
        self.index = index = state.index
        self.rows = index.rows(photos)

        self._named_in = np.bincount(
            index.names.by_photo.people.entries(self.rows)[1],
            minlength=max(index.people.names, default=0) + 1,
        )
        self.confirmed: list[int] = np.flatnonzero(self._named_in == len(self.rows)).tolist()
        rejections = Counter(people.rejected(state.db, photos)[1].tolist())
        self.rejected = [p for p, count in rejections.items() if count + self._named_in[p] == len(self.rows)]

    @cached_property
    def suggestions(self) -> Suggestions:
        return suggesting.for_rows(self._state, self.rows)

    def sure(self) -> set[int]:
        """Return the people who are almost certainly in this photo. A selection of several has none."""
        if len(self.rows) > 1 or self.index.columns.done[self.rows[0]]:
            return set()
        return set(np.flatnonzero(self.suggestions.scores >= SURE).tolist())

    def choice(self, person: int, number: int | None = None, ticked: bool = False) -> Choice:
        named = int(self._named_in[person])
        if person in self.confirmed:
            standing = Standing.CONFIRMED
            reason = tr("in this photo") if named == 1 else tr("in all {:,} photos", named)
        elif person in self.rejected:
            standing = Standing.REJECTED
            reason = tr("not in the others") if named else tr("not here")
        elif named:
            standing = Standing.SUGGESTED
            reason = tr("in {0:,} of these {1:,}", named, len(self.rows))
        else:
            standing = Standing.SURE if ticked else Standing.SUGGESTED
            photos = self.index.names.photos_of_person
            total = int(photos[person]) if person < len(photos) else 0
            reason = self.suggestions.explain(person, self.index.people.names) if total else ""
            reason = reason or tr("in {}", counted(total, "other photo"))
        return Choice(person, self.index.people.names[person], standing, reason, number)

    def matching(self, text: str) -> list[Choice]:
        """Return the people whose names contain this text, and last a new person.

        A whole name comes first, then names with a word that starts with the text, then the rest. Within each
        of these, the likeliest person comes first.
        """
        wanted = fold(text)
        parts = wanted.split()
        ranked = []
        for person, name in self.index.people.in_photos().items():
            folded = self.index.people.spellings(person)
            if all(part in folded for part in parts):
                words = folded.replace("-", " ").split()
                starts = all(any(word.startswith(part) for word in words) for part in parts)
                settled = person in self.confirmed or person in self.rejected
                ranked.append(
                    (
                        name != text,
                        wanted not in map(fold, (name, *self.index.people.facts(person).nicknames)),
                        not starts,
                        settled,
                        -self.suggestions.scores[person],
                        person,
                    )
                )
        found = [self.choice(rank[-1]) for rank in sorted(ranked)[: NUMBERS - 1]]
        if all(choice.name != text for choice in found):
            found.append(Choice(None, text, Standing.NEW, tr("new person")))
        else:
            another = naming.namesake(self._state, text, self.index.photos.ids[self.rows])
            found.append(Choice(None, another, Standing.NEW, tr("another person")))
        return found


class FaceEvidence(Evidence):
    """This is the evidence for one face. Only the person who holds its box counts as confirmed."""

    def __init__(self, state: OpenLibrary, photos: PhotoIds, box: Box) -> None:
        super().__init__(state, photos)
        self._box = box
        self.confirmed = faces.holders(state, int(photos[0]), box)

    @cached_property
    def suggestions(self) -> Suggestions:
        return suggesting.for_faces(self._state, self.rows, np.array([self._box]))

    def choice(self, person: int, number: int | None = None, ticked: bool = False) -> Choice:
        if person in self.confirmed:
            return Choice(
                person, self.index.people.names[person], Standing.CONFIRMED, tr("this face"), number
            )
        if self._named_in[person]:
            standing = Standing.SURE if ticked else Standing.SUGGESTED
            return Choice(
                person, self.index.people.names[person], standing, tr("named in this photo"), number
            )
        return super().choice(person, number, ticked)
