"""The name popup's logic, without its widgets.

Every method is an operation for the library's worker. Keys therefore take effect in the order typed,
each on the list as the key before it left it, however far the screen lags behind.
"""

from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

import numpy as np

from photodesk.catalog import people
from photodesk.engine.names.learned import SURE
from photodesk.engine.names.suggest import Suggestions
from photodesk.library import suggesting
from photodesk.library.edits import naming
from photodesk.library.memory import PhotoIds
from photodesk.library.state import State
from photodesk.model.text import counted, fold, tidy

SHOWN_AT_FIRST = 5
FEWEST_SUGGESTIONS = 3  # however many names the photo already has
NUMBERS = 9


class Standing(Enum):
    SUGGESTED = auto()
    SURE = auto()
    CONFIRMED = auto()
    REJECTED = auto()
    NEW = auto()


@dataclass(frozen=True)
class Choice:
    person: int | None  # None for a person who is about to be added
    name: str
    standing: Standing
    reason: str
    number: int | None = None


@dataclass(frozen=True)
class Offer:
    """What the popup shows."""

    choices: tuple[Choice, ...] = ()
    highlight: int = 0  # -1 for none
    photos: int = 0
    done: bool = False
    others: tuple[str, ...] = ()  # confirmed people for whom no number was left


class Prompt:
    def __init__(self) -> None:
        self._photos: PhotoIds = []
        self._numbered: list[int] = []
        self._ticked: set[int] = set()
        self._text = ""
        self._highlight = 0
        self._choices: list[Choice] = []

    def show(self, state: State, photos: PhotoIds) -> Offer:
        """Turn to other photos, and number the names afresh."""
        self._photos, self._text = photos, ""
        view = _Evidence(state, photos)
        self._numbered = view.confirmed[: NUMBERS - FEWEST_SUGGESTIONS]
        self._highlight = len(self._numbered)
        room = max(SHOWN_AT_FIRST - len(self._numbered), FEWEST_SUGGESTIONS, len(view.sure()))
        self._extend(view.suggestions.best(room))
        self._numbered += view.rejected[: max(SHOWN_AT_FIRST - len(self._numbered), 0)]
        # Fixed from here on, so that Space accepts only ticks that the user was shown.
        self._ticked = view.sure() & set(self._numbered)
        return self._offer(view)

    def refresh(self, state: State) -> Offer:
        return self._offer(_Evidence(state, self._photos))

    def type(self, state: State, text: str) -> Offer:
        self._text, self._highlight = tidy(text), 0
        return self.refresh(state)

    def move(self, state: State, step: int) -> Offer:
        self._highlight = (self._highlight + step) % max(len(self._choices), 1)
        return self.refresh(state)

    def pick(self, state: State, number: int) -> Offer:
        if number > len(self._numbered):
            return self.refresh(state)
        return self.toggle(state, self._numbered[number - 1])

    def toggle(self, state: State, person: int) -> Offer:
        self._ticked.discard(person)
        if not naming.confirm(state, self._photos, [person]):
            naming.remove(state, self._photos, person)
        return self._after_pick(state, person)

    def reject(self, state: State, number: int) -> Offer:
        """The number is that of a row on show, which with text in the field is a row of the matches."""
        shown = [choice.person for choice in self._choices]
        if number > len(shown) or (person := shown[number - 1]) is None:
            return self.refresh(state)
        naming.reject(state, self._photos, person)
        view = _Evidence(state, self._photos)
        self._extend(view.suggestions.best(SHOWN_AT_FIRST))
        return self._offer(view)

    def enter(self, state: State) -> Offer:
        if not self._choices or self._highlight < 0:
            return self.type(state, "")
        choice = self._choices[self._highlight]
        if choice.person is None:
            return self.add_as_typed(state, choice.name)
        naming.confirm(state, self._photos, [choice.person])
        return self._after_pick(state, choice.person)

    def add_as_typed(self, state: State, text: str) -> Offer:
        self._text = ""
        naming.add_person(state, self._photos, text)
        return self._after_pick(state, naming.spelled_like(state, tidy(text))[0])

    def accept(self, state: State) -> None:
        rejected = _Evidence(state, self._photos).rejected
        naming.finish(state, self._photos, sorted(self._ticked.difference(rejected)))

    def repeat(self, state: State, previous: int) -> None:
        """The same people as in that photo, but for any who were rejected here."""
        rejected = _Evidence(state, self._photos).rejected
        same = state.memory.index.people_in(state.memory.rows([previous])[0]).tolist()
        naming.confirm(state, self._photos, [person for person in same if person not in rejected])

    def _after_pick(self, state: State, person: int) -> Offer:
        self._text = ""
        view = _Evidence(state, self._photos)
        self._extend([person])
        if person in view.confirmed:
            companions = state.memory.index.by_photo
            self._extend([p for p in view.suggestions.best(NUMBERS) if companions.weight(person, p)])
        # Resting on the name just taken makes a second Enter harmless.
        self._highlight = self._numbered.index(person) if person in self._numbered else -1
        return self._offer(view)

    def _extend(self, persons: list[int]) -> None:
        self._numbered = list(dict.fromkeys(self._numbered + persons))[:NUMBERS]

    def _offer(self, view: "_Evidence") -> Offer:
        if self._text:
            self._choices = view.matching(self._text)
        else:
            self._choices = [
                view.choice(person, number, person in self._ticked)
                for number, person in enumerate(self._numbered, 1)
            ]
        self._highlight = min(self._highlight, max(len(self._choices) - 1, 0))
        others = tuple(view.memory.names[person] for person in view.confirmed if person not in self._numbered)
        done = bool(view.memory.done[view.rows].all())
        return Offer(tuple(self._choices), self._highlight, len(view.rows), done, others)


class _Evidence:
    """What the library knows just now about who is in some photos."""

    def __init__(self, state: State, photos: PhotoIds) -> None:
        self._state = state
        self.memory = memory = state.memory
        self.rows = memory.rows(photos)

        self._named_in = np.bincount(
            memory.index.by_photo.tally.entries(self.rows)[1], minlength=max(memory.names, default=0) + 1
        )
        self.confirmed: list[int] = np.flatnonzero(self._named_in == len(self.rows)).tolist()
        rejections = Counter(people.rejected(state.db, photos)[1].tolist())
        self.rejected = [p for p, count in rejections.items() if count + self._named_in[p] == len(self.rows)]

    @cached_property
    def suggestions(self) -> Suggestions:
        return suggesting.for_rows(self._state, self.rows)

    def sure(self) -> set[int]:
        if len(self.rows) > 1 or self.memory.done[self.rows[0]]:
            return set()
        return set(np.flatnonzero(self.suggestions.scores >= SURE).tolist())

    def choice(self, person: int, number: int | None = None, ticked: bool = False) -> Choice:
        named = int(self._named_in[person])
        if person in self.confirmed:
            standing, reason = (
                Standing.CONFIRMED,
                "in this photo" if named == 1 else f"in all {named:,} photos",
            )
        elif person in self.rejected:
            standing, reason = Standing.REJECTED, "not in the others" if named else "not here"
        elif named:
            standing, reason = Standing.SUGGESTED, f"in {named:,} of these {len(self.rows):,}"
        else:
            standing = Standing.SURE if ticked else Standing.SUGGESTED
            photos = self.memory.index.photos_of_person
            total = int(photos[person]) if person < len(photos) else 0
            reason = self.suggestions.why(person, self.memory.names) if total else ""
            reason = reason or f"in {counted(total, 'other photo')}"
        return Choice(person, self.memory.names[person], standing, reason, number)

    def matching(self, text: str) -> list[Choice]:
        """The whole name, then names with a word that starts so, then the rest; each likeliest first."""
        wanted = fold(text)
        parts = wanted.split()
        ranked = []
        for person, name in self.memory.people().items():
            folded = self.memory.spellings(person)
            if all(part in folded for part in parts):
                words = folded.replace("-", " ").split()
                starts = all(any(word.startswith(part) for word in words) for part in parts)
                settled = person in self.confirmed or person in self.rejected
                ranked.append(
                    (
                        name != text,
                        wanted not in map(fold, (name, *self.memory.facts(person).nicknames)),
                        not starts,
                        settled,
                        -self.suggestions.scores[person],
                        person,
                    )
                )
        found = [self.choice(rank[-1]) for rank in sorted(ranked)[: NUMBERS - 1]]
        if all(choice.name != text for choice in found):
            found.append(Choice(None, text, Standing.NEW, "new person"))
        else:
            another = naming.namesake(self._state, text, self.memory.photos.ids[self.rows])
            found.append(Choice(None, another, Standing.NEW, "another person"))
        return found
