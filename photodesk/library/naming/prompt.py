"""This module is the name popup's logic, without its widgets.

Every method is an operation for the library's worker. Keys therefore take effect in the order typed,
each on the list as the key before it left it, however far the screen lags behind.
"""

from dataclasses import dataclass

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.edits import faces, naming
from photodesk.library.naming.choices import NUMBERS, Choice, Evidence, FaceEvidence
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Change
from photodesk.model.photo import Box
from photodesk.model.text import tidy

SHOWN_AT_FIRST = 5
FEWEST_SUGGESTIONS = 3  # This many show, however many names the photo already has.


@dataclass(frozen=True)
class Offer:
    """An offer is the state that the popup shows."""

    choices: tuple[Choice, ...] = ()
    highlight: int = 0  # It is -1 if no row is highlighted.
    photos: int = 0
    done: bool = False
    others: tuple[str, ...] = ()  # These are the confirmed people for whom no number was left.


class Prompt:
    def __init__(self) -> None:
        self._photos: PhotoIds = []
        self._face: Box | None = None
        self._numbered: list[int] = []
        self._ticked: set[int] = set()
        self._text = ""
        self._highlight = 0
        self._choices: list[Choice] = []

    def show(self, state: OpenLibrary, photos: PhotoIds, face: Box | None = None) -> Offer:
        """Turn to other photos, or to one face in one photo, and number the names afresh."""
        self._photos, self._face, self._text = photos, face, ""
        view = self._evidence(state)
        self._numbered = view.confirmed[: NUMBERS - FEWEST_SUGGESTIONS]
        self._highlight = len(self._numbered)
        room = max(SHOWN_AT_FIRST - len(self._numbered), FEWEST_SUGGESTIONS, len(view.sure()))
        self._extend(view.suggestions.best(room))
        self._numbered += view.rejected[: max(SHOWN_AT_FIRST - len(self._numbered), 0)]
        # The ticks are fixed from here on, so that Space accepts only ticks that the user was shown.
        self._ticked = view.sure() & set(self._numbered)
        return self._offer(view)

    def refresh(self, state: OpenLibrary) -> Offer:
        return self._offer(self._evidence(state))

    def type(self, state: OpenLibrary, text: str) -> Offer:
        self._text, self._highlight = tidy(text), 0
        return self.refresh(state)

    def move(self, state: OpenLibrary, step: int) -> Offer:
        self._highlight = (self._highlight + step) % max(len(self._choices), 1)
        return self.refresh(state)

    def pick(self, state: OpenLibrary, number: int) -> Offer:
        if number > len(self._numbered):
            return self.refresh(state)
        return self.toggle(state, self._numbered[number - 1])

    def toggle(self, state: OpenLibrary, person: int) -> Offer:
        self._ticked.discard(person)
        if not self._confirm(state, person):
            naming.remove_name(state, self._photos, person)
        return self._after_pick(state, person)

    def reject(self, state: OpenLibrary, number: int) -> Offer:
        """Reject the person in this row of the list. With text in the field, the rows are its matches."""
        shown = [choice.person for choice in self._choices]
        if number > len(shown) or (person := shown[number - 1]) is None:
            return self.refresh(state)
        self._ticked.discard(person)
        elsewhere = (
            self._face
            and person in Evidence(state, self._photos).confirmed
            and person not in self._evidence(state).confirmed
        )
        if not elsewhere:  # The name of another face in this photo is not in question.
            naming.reject(state, self._photos, person)
        view = self._evidence(state)
        self._extend(view.suggestions.best(SHOWN_AT_FIRST))
        return self._offer(view)

    def enter(self, state: OpenLibrary) -> Offer:
        if not self._choices or self._highlight < 0:
            return self.type(state, "")
        choice = self._choices[self._highlight]
        if choice.person is None:
            return self.add_as_typed(state, choice.name)
        self._confirm(state, choice.person)
        return self._after_pick(state, choice.person)

    def add_as_typed(self, state: OpenLibrary, text: str) -> Offer:
        self._text = ""
        self._confirm(state, person := naming.person_exactly(state, text))
        return self._after_pick(state, person)

    def accept(self, state: OpenLibrary) -> None:
        ticked = sorted(self._ticked.difference(self._evidence(state).rejected))
        if not self._face:
            naming.finish(state, self._photos, ticked)
        elif ticked:
            self._confirm(state, ticked[0])

    def repeat(self, state: OpenLibrary, previous: int) -> None:
        """Confirm the people of the previous photo, except any who were rejected here."""
        rejected = self._evidence(state).rejected
        same = state.index.names.people_in(state.index.rows([previous])[0]).tolist()
        naming.confirm(state, self._photos, [person for person in same if person not in rejected])

    def _evidence(self, state: OpenLibrary) -> Evidence:
        return FaceEvidence(state, self._photos, self._face) if self._face else Evidence(state, self._photos)

    def _confirm(self, state: OpenLibrary, person: int) -> Change | None:
        if self._face:
            self._ticked.clear()  # Otherwise Space would replace this name with the guess.
            return faces.name_face(state, int(self._photos[0]), self._face, person)
        return naming.confirm(state, self._photos, [person])

    def _after_pick(self, state: OpenLibrary, person: int) -> Offer:
        self._text = ""
        view = self._evidence(state)
        self._extend([person])
        if person in view.confirmed and not self._face:
            companions = state.index.names.by_photo
            self._extend([p for p in view.suggestions.best(NUMBERS) if companions.weight(person, p)])
        # The highlight stays on the name just confirmed, so that a second Enter is harmless.
        self._highlight = self._numbered.index(person) if person in self._numbered else -1
        return self._offer(view)

    def _extend(self, persons: list[int]) -> None:
        self._numbered = list(dict.fromkeys(self._numbered + persons))[:NUMBERS]

    def _offer(self, view: Evidence) -> Offer:
        if self._text:
            self._choices = view.matching(self._text)
        else:
            self._choices = [
                view.choice(person, number, person in self._ticked)
                for number, person in enumerate(self._numbered, 1)
            ]
        self._highlight = min(self._highlight, max(len(self._choices) - 1, 0))
        others = tuple(
            view.index.people.names[person] for person in view.confirmed if person not in self._numbered
        )
        done = bool(view.index.columns.done[view.rows].all())
        return Offer(tuple(self._choices), self._highlight, len(view.rows), done, others)
