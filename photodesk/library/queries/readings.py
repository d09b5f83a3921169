"""This module finds what one phrase of a search can mean: a person, a place, a date, stars or a kind."""

import math
import re
from collections.abc import Iterator
from datetime import date
from functools import cached_property

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.terms import place_names
from photodesk.model.i18n import tr
from photodesk.model.query import Term
from photodesk.model.text import fold
from photodesk.model.typed_periods import periods


def phrases(listed: str) -> frozenset[str]:
    """Split a translated list of search words at its commas."""
    return frozenset(fold(phrase).strip() for phrase in listed.split(","))


_KINDS = {
    "video": phrases(tr("video, videos, movie, movies, clip, clips")),
    "photo": phrases(tr("stills")),
    "live": phrases(tr("live photo, live photos, motion photo, motion photos")),
    "raw": phrases(tr("raw, raws")),
    "favourite": phrases(tr("favourite, favourites, favorite, favorites")),
    "screenshot": phrases(tr("screenshot, screenshots")),
    "document": phrases(tr("document, documents")),
    "duplicate": phrases(tr("duplicate, duplicates")),
    "poor": phrases(tr("poor shots, bad shots")),
    "rejected": phrases(tr("rejected, rejects")),
    "undated": phrases(tr("undated, no date, without a date, without date")),
    "unplaced": phrases(tr("no position, no location, no place, no gps, without location, without gps")),
    "unnamed": phrases(tr("unnamed, no name, no names, without names")),
    "lastimport": phrases(tr("last import, latest import, recently added")),
}
_COUNTRIES = {
    **dict.fromkeys(("uk", "britain", "great britain"), "United Kingdom"),
    **dict.fromkeys(("usa", "america"), "United States"),
    "holland": "Netherlands",
}
_NUMBERS = ("no", "one", "two", "three", "four", "five")
# Each pattern has the value of the rating: term that it stands for.
_STARS = (
    (r"([0-5]) ?-?(?:stars?|[*★])|rated ([0-5])(?: stars?)?", "{}"),
    (r"([0-5]) ?(?:-|to) ?([0-5]) stars", "{}..{}"),
    (r"([0-5])\+ ?stars?|at least ([0-5]) stars?", "{}.."),
    (r"([0-5]) stars?(?: ?\+| (?:or|and) (?:more|up|above|better|higher))", "{}.."),
    (r"at most ([0-5]) stars?|([0-5]) stars? or (?:less|fewer|lower)", "..{}"),
    (r"unrated|unstarred", "0"),
    (r"rated|starred", "1.."),
)


class Vocabulary:
    """The vocabulary holds the names that this library gives to people and places."""

    def __init__(self, state: OpenLibrary) -> None:
        self._state = state

    def readings(self, phrase: str) -> list[Term]:
        """Return a term for each thing that the phrase can name."""
        return list(self._readings(phrase, fold(phrase)))

    def is_narrow(self, term: Term) -> bool:
        """Return whether this is a town or one stretch of time, which no other of its kind can narrow."""
        if term.field == "date":
            return not any(period.days for period in periods(term.value, date.today()))
        tree = self._state.index.places
        towns = (fold(tree.town_label(town)).partition(",")[0] for town in tree.towns)
        return term.field == "place" and fold(term.value) in towns

    def is_name(self, phrase: str) -> bool:
        return f" {fold(phrase)} " in self._people

    def _readings(self, phrase: str, folded: str) -> Iterator[Term]:
        found = periods(phrase, date.today())
        if len(found) > 1 and all(math.isfinite(period.end - period.start) for period in found):
            yield from (Term("date", period.value) for period in found)
        elif found:
            yield Term("date", phrase)  # It keeps the words, so that a saved 'last year' moves on.
        if self.is_name(phrase):
            yield Term("person", phrase)
        elif folded.endswith("'s") and self.is_name(phrase[:-2]):
            yield Term("person", phrase[:-2])
        if place := self._place(phrase):
            yield Term("place", place)
        if stars := stars_of(phrase):
            yield Term("rating", stars)
        yield from (Term("is", kind) for kind, words in _KINDS.items() if folded in words)

    def _place(self, phrase: str) -> str | None:
        spellings = [phrase, _COUNTRIES.get(fold(phrase), "")]
        spellings += (
            re.sub(r"^(?:st\.?|saint) ", saint, fold(phrase)) for saint in ("st ", "st. ", "saint ")
        )
        return next((spelling for spelling in spellings if spelling and fold(spelling) in self._places), None)

    @cached_property
    def _people(self) -> str:
        """Each name and nickname is on a line of its own, between spaces."""
        people = self._state.index.people
        names = [name for p, own in people.in_photos().items() for name in (own, *people.facts(p).nicknames)]
        return "\n".join(f" {fold(name)} " for name in names)

    @cached_property
    def _places(self) -> set[str]:
        return place_names(self._state)


def stars_of(phrase: str) -> str | None:
    """Return the value of the rating: term that this phrase stands for, if it is about stars."""
    phrase = fold(phrase)
    if re.fullmatch("★{1,5}", phrase):
        return str(len(phrase))
    plain = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[0])), phrase)
    for pattern, value in _STARS:
        if match := re.fullmatch(pattern, plain.replace("–", "-")):
            return value.format(*filter(None, match.groups()))
    return None
