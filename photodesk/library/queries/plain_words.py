"""This module reads the plain words of a search, such as 'ada and ben in lisbon', as terms.

The words are first cut into tokens, taking the longest phrase that names something. Words that name nothing
are looked for in the photos' texts and, failing that, in the pictures. The connectives then join the terms.
"""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from photodesk.library.analysis import scenes
from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.readings import Vocabulary, phrases, stars_of
from photodesk.library.queries.terms import matches
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.query import (
    AllOf,
    AnyOf,
    Not,
    Query,
    Term,
    all_of,
    any_of,
    conditions,
    is_plain,
    terms_in,
)
from photodesk.model.text import fold
from photodesk.model.typed_periods import MOST_WORDS


class Connective(Enum):
    AND = auto()
    OR = auto()
    NOT = auto()
    COMMA = auto()
    FILLER = auto()  # A word such as 'in' or 'photos' adds nothing, except within a description.


_ARTICLES = phrases(tr("a, an, some"))
_CONNECTIVES = {
    **dict.fromkeys(phrases(tr("and, &, +")), Connective.AND),
    **dict.fromkeys(phrases(tr("or, nor")), Connective.OR),
    **dict.fromkeys(phrases(tr("without, not, no, neither, except, excluding, outside, -")), Connective.NOT),
    **dict.fromkeys(
        _ARTICLES
        | phrases(tr("with, in, at, on, of, from, during, near, but, the, my, our, all, taken, both, either"))
        | phrases(tr("photo, photos, picture, pictures, pic, pics, image, images, together")),
        Connective.FILLER,
    ),
    ",": Connective.COMMA,
}
_OPENING = phrases(tr("show, find, search, for, me, please"))  # These add nothing at the start of a search.
# These add nothing to a place.
_JOURNEYS = phrases(tr("trip, trips, holiday, holidays, vacation, visit, to"))
_ALONE = phrases(tr("only, just, alone"))
MOST_PLAIN_WORDS = 100
_EXCLUSIVE = {"date", "place"}  # A photo has only one of each, so 'paris and rome' means either.


class _Word(NamedTuple):
    """This word names nothing. It is a connective, or else text to look for."""

    text: str
    connective: Connective | None


class _Item(NamedTuple):
    query: Query
    named: Query  # This leaves out matches in captions and file names, which 'without' must not take away.
    fields: frozenset[str]
    is_narrow: bool = False  # It is a town or one stretch of time.


def interpret(state: OpenLibrary, query: Query) -> Query:
    """Return the query with terms in place of its plain words."""
    if not (count := sum(len(_split_at_commas(term.value)) for term in terms_in(query) if term.is_plain)):
        return query
    if count > MOST_PLAIN_WORDS:
        raise PhotodeskError(tr("A search can have at most {} plain words.", MOST_PLAIN_WORDS))
    return state.index.answers.get(("plain words", query), lambda: _Reader(state).read(query))


class _Reader:
    def __init__(self, state: OpenLibrary) -> None:
        self._state, self._vocabulary = state, Vocabulary(state)

    def read(self, query: Query) -> Query:
        match query:
            case Not(part):
                return Not(self.read(part))
            case AnyOf(parts):
                return any_of([self.read(part) for part in parts])
            case AllOf(parts):
                return self._sentence(parts)
        return self._sentence([query]) if is_plain(query) else query

    def _sentence(self, parts: Sequence[Query]) -> Query:
        tokens: list[_Item | _Word] = []
        filters: list[Query] = []
        for are_plain, run in groupby(enumerate(parts), lambda each: is_plain(each[1])):
            if are_plain:
                tokens += self._tokens([term.value for _, term in run if isinstance(term, Term)])
                continue
            for at, part in run:
                # A term that no word joins to its neighbours narrows the whole search, as a filter does.
                if _is_joined(parts, at):
                    tokens.append(_item(self.read(part)))
                else:
                    filters.append(self.read(part))
        return all_of([*([self._meaning(tokens)] if tokens else []), *filters])

    def _meaning(self, tokens: list[_Item | _Word]) -> Query:
        words = [token for token in tokens if isinstance(token, _Word)]
        if len(words) == len(tokens):
            # 'Or' or 'photos' alone is a search for those letters, and 'no entry' may be a caption.
            phrase = Term("word", " ".join(word.text for word in words))
            if all(word.connective for word in words):
                return all_of([Term("", word.text) for word in words])
            if any(word.connective in (Connective.NOT, Connective.OR) for word in words) and self._finds(
                phrase
            ):
                return phrase
        fields = {field for token in tokens if isinstance(token, _Item) for field in token.fields}
        is_alone = "person" in fields and any(fold(word.text) in _ALONE for word in words)
        idle = (_JOURNEYS if "place" in fields else frozenset()) | (_ALONE if is_alone else frozenset())
        kept = [token for token in tokens if not (isinstance(token, _Word) and fold(token.text) in idle)]
        query = self._joined(list(self._resolved(kept)))
        return _with_nobody_else(query) if is_alone else query

    def _tokens(self, typed: list[str]) -> Iterator[_Item | _Word]:
        words = [piece for word in typed for piece in _split_at_commas(word)]
        at = 0
        while at + 1 < len(words) and fold(words[at]) in _OPENING and not self._vocabulary.is_name(words[at]):
            yield _Word(words[at], Connective.FILLER)
            at += 1
        while at < len(words):
            length, item = self._longest_name(words[: _end_of_phrase(words, at)], at)
            yield item or _Word(words[at], _CONNECTIVES.get(fold(words[at])))
            at += length

    def _longest_name(self, words: list[str], at: int) -> tuple[int, _Item | None]:
        """Return the number of words in the longest phrase that starts here and names something."""
        for length in range(min(MOST_WORDS, len(words) - at), 0, -1):
            some, following = words[at : at + length], words[at + length : at + length + 1]
            if "," in (some[0], some[-1]):
                continue
            # 'An' is an article before a noun, and a name anywhere else.
            is_before_noun = bool(following) and fold(following[0]) not in _CONNECTIVES
            is_connective = length == 1 and fold(some[0]) in _CONNECTIVES
            if is_connective and (is_before_noun or fold(some[0]) not in _ARTICLES):
                continue
            phrase = " ".join(some).replace(" ,", ",")
            readings = self._vocabulary.readings(phrase)
            if at and fold(words[at - 1]) in _ARTICLES:  # 'A rose' is not Rose, but 'a video' is a kind.
                readings = [term for term in readings if term.field in ("is", "rating")]
            if readings:
                return length, self._named_item(phrase, readings)
        return 1, None

    def _named_item(self, phrase: str, readings: list[Term]) -> _Item:
        named, in_text = any_of(readings), Term("word", phrase)
        adds_photos = self._finds(AllOf((in_text, Not(named))))
        query = any_of([*readings, in_text]) if adds_photos else named
        return _Item(query, named, _item(named).fields, any(map(self._vocabulary.is_narrow, readings)))

    def _resolved(self, tokens: list[_Item | _Word]) -> Iterator[_Item | Connective]:
        """Turn each stretch of words between names and connectives into an item."""
        for is_stretch, run in groupby(tokens, _may_be_described):
            if not is_stretch:
                yield from (each if isinstance(each, _Item) else _connective(each) for each in run)
                continue
            words = [word for word in run if isinstance(word, _Word)]
            content = [at for at, word in enumerate(words) if not word.connective]
            if not content:
                yield from map(_connective, words)
                continue
            first, last = content[0], content[-1]
            yield from map(_connective, words[:first])
            has_article = first > 0 and fold(words[first - 1].text) in _ARTICLES
            yield _item(self._text_or_picture(words[first - 1 if has_article else first : last + 1]))
            yield from map(_connective, words[last + 1 :])

    def _text_or_picture(self, words: list[_Word]) -> Query:
        content = [word.text for word in words if not word.connective]
        in_text = all_of([Term("", text) for text in content])
        # A word with a digit or a dot in it is part of a file's name, and describes no picture.
        is_prose = all(text.replace("'", "").replace("-", "").isalpha() for text in content)
        if not (is_prose and scenes.can_search(self._state)):
            return in_text
        in_picture = Term("looks", " ".join(word.text for word in words))
        if not self._finds(in_text):
            return in_picture
        # 'A dog' is a description whatever else it matches, and 'cat' is not answered by 'vacation' alone.
        starts_words = all_of([Term("word", f"{text}*") for text in content])
        if words[0].connective or not self._finds(starts_words):
            return AnyOf((in_picture, in_text))
        return in_text

    def _joined(self, tokens: list[_Item | Connective]) -> Query:
        """Join the items. 'Or' binds tightly between two of a kind, and otherwise splits the sentence."""
        sentences: list[list[_Clause]] = [[]]
        before: set[Connective] = set()
        for token in tokens:
            if isinstance(token, Connective):
                before.add(token)
                continue
            clauses = sentences[-1]
            continues = bool(clauses and Connective.NOT not in before and clauses[-1].is_like(token))
            if continues and self._is_alternative(clauses[-1], token, before):
                clauses[-1].items.append(token)
                # In 'ada, ben or cleo', the commas turn out to have meant 'or' too.
                while len(clauses) > 1 and clauses[-1].is_listed:
                    last = clauses.pop()
                    clauses[-1].items.extend(last.items)
            else:
                if clauses and Connective.OR in before:
                    sentences.append(clauses := [])
                is_listed = continues and before == {Connective.COMMA}
                clauses.append(_Clause([token], Connective.NOT in before, is_listed))
            before = set()
        return any_of([all_of([clause.query for clause in clauses]) for clauses in sentences])

    def _is_alternative(self, clause: "_Clause", item: _Item, before: set[Connective]) -> bool:
        if Connective.OR in before:
            return True
        if clause.is_negated:  # 'Without ben and cleo' leaves out each of them.
            return not before.isdisjoint({Connective.AND, Connective.COMMA})
        shares_field = bool(clause.items[-1].fields & item.fields & _EXCLUSIVE)
        # 'Paris, rome' and '2022 2023' are lists, but in 'paris, texas' and 'may last year' one part narrows.
        is_list = Connective.AND in before or (clause.items[-1].is_narrow and item.is_narrow)
        return shares_field and is_list and not self._finds(AllOf((clause.items[-1].named, item.named)))

    def _finds(self, query: Query) -> bool:
        return bool(matches(self._state, query).any())


class _Clause(NamedTuple):
    """A photo must match one of these items or, if the clause is negated, none."""

    items: list[_Item]
    is_negated: bool
    is_listed: bool  # Only a comma parts it from a clause of the same kind.

    def is_like(self, item: _Item) -> bool:
        return bool(self.items[-1].fields & item.fields)

    @property
    def query(self) -> Query:
        if self.is_negated:
            return Not(any_of([item.named for item in self.items]))
        return any_of([item.query for item in self.items])


def _item(query: Query) -> _Item:
    fields = {"" if term.field == "looks" else term.field for term in terms_in(query)}
    return _Item(query, query, frozenset(fields))


def _is_joined(parts: Sequence[Query], at: int) -> bool:
    """Return whether a plain 'or' stands beside this part, or a plain 'without' before it."""

    def connective(place: int) -> Connective | None:
        part = parts[place] if 0 <= place < len(parts) else None
        return _CONNECTIVES.get(fold(part.value)) if isinstance(part, Term) and part.is_plain else None

    return connective(at - 1) in (Connective.OR, Connective.NOT) or connective(at + 1) == Connective.OR


def _end_of_phrase(words: list[str], at: int) -> int:
    """Return where the next phrase about stars begins, so that no date takes the 5 of 'april 5 stars'."""
    for start in range(at, min(at + MOST_WORDS, len(words))):
        if any(stars_of(" ".join(words[start : start + length])) for length in range(2, 6)):
            return start if start > at else len(words)
    return len(words)


def _with_nobody_else(query: Query) -> Query:
    """Turn the people that must all be in a photo into an only: term."""
    names, rest = [], []
    for part in conditions(query):
        people = [term.value for term in terms_in(part) if term.field == "person"]
        if len(people) == 1 and not isinstance(part, Not):
            names += people
        else:
            rest.append(part)
    return all_of([Term("only", ",".join(names)), *rest]) if names else query


def _connective(word: _Word) -> Connective:
    return word.connective or Connective.FILLER


def _may_be_described(token: _Item | _Word) -> bool:
    """Return whether the token can be part of a description, such as 'black and white dog on a beach'."""
    return isinstance(token, _Word) and token.connective in (None, Connective.FILLER, Connective.AND)


def _split_at_commas(word: str) -> list[str]:
    return word.replace(",", " , ").split()
