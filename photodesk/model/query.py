"""This module parses the query language of the search box, the sidebar and the command line."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from dataclasses import field as dataclass_field

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

FIELDS = (
    "person",
    "maybe",
    "looks",
    "like",
    "only",
    "place",
    "area",
    "date",
    "event",
    "trip",
    "album",
    "keyword",
    "camera",
    "rating",
    "path",
    "word",
    "is",
)
FILTERED_KINDS = ("photo", "video", "live", "raw", "screenshot")
MAX_LENGTH = 10_000
MAX_DEPTH = 50


@dataclass(frozen=True)
class Term:
    field: str  # It is empty for a word, which is looked for in all of a photo's texts.
    value: str
    at: int = dataclass_field(default=-1, compare=False)  # This is where it starts in the text.
    is_plain: bool = False  # A word without quotes may be a name, a date or a connective.


@dataclass(frozen=True)
class Not:
    part: "Query"


@dataclass(frozen=True)
class AllOf:
    parts: tuple["Query", ...] = ()


@dataclass(frozen=True)
class AnyOf:
    parts: tuple["Query", ...]


Query = Term | Not | AllOf | AnyOf

_TERM = re.compile(r'(?:(?P<field>[A-Za-z]+):)?(?:"(?P<quoted>(?:[^"]|"")*+)"|(?P<bare>[^\s()"]*))')
_LONE_DASH = re.compile(r'-\s+\w[^\s()":]*(?:\s|$)')
_OR = re.compile(r'OR(?=[\s()"]|$)')


def term_text(field: str, value: str) -> str:
    """Return the text that parses back to this one term."""
    if field and re.fullmatch(r'[^\s()"]+', value):
        return f"{field}:{value}"
    prefix = f"{field}:" if field else ""
    escaped = value.replace('"', '""')
    return f'{prefix}"{escaped}"'


def query_text(query: Query) -> str:
    """Return a text that parses back to this query, and can stand beside other pieces."""
    match query:
        case Term(field, value):
            return value if query.is_plain else term_text(field, value)
        case Not(part):
            return f"-{query_text(part)}"
        case AnyOf(alternatives):
            return f"({' OR '.join(map(query_text, alternatives))})"
    return f"({' '.join(map(query_text, query.parts))})"


def all_of(queries: Sequence[Query]) -> Query:
    flat = [part for each in queries for part in (each.parts if isinstance(each, AllOf) else [each])]
    return flat[0] if len(flat) == 1 else AllOf(tuple(flat))


def any_of(queries: Sequence[Query]) -> Query:
    flat = [part for each in queries for part in (each.parts if isinstance(each, AnyOf) else [each])]
    return flat[0] if len(flat) == 1 else AnyOf(tuple(flat))


def conditions(query: Query) -> tuple[Query, ...]:
    """Return the parts of the query that must all hold."""
    if isinstance(query, AllOf):
        return tuple(each for part in query.parts for each in conditions(part))
    return (query,)


def is_filter(query: Query) -> bool:
    """Return whether this is a term such as the filter buttons, the timeline or the map add to a view."""
    if not isinstance(query, Term):
        return False
    if query.field == "is":
        return query.value.lower() in ("favourite", *FILTERED_KINDS)
    return query.field in ("rating", "date", "area")


def is_plain(query: Query) -> bool:
    return isinstance(query, Term) and query.is_plain


def has_positive_term(query: Query, field: str, value: str) -> bool:
    """Return whether the query has this term outside of any negation."""
    if isinstance(query, AllOf | AnyOf):
        return any(has_positive_term(part, field, value) for part in query.parts)
    return isinstance(query, Term) and (query.field, query.value.lower()) == (field, value)


def parse(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise PhotodeskError(tr("A query can have at most {:,} characters.", MAX_LENGTH))
    if not text.strip():
        return AllOf()
    parser = _Parser(text)
    query = parser.alternatives(0)
    if parser.peek():
        raise parser.error(tr("This bracket closes nothing"))
    return query


def parts(text: str) -> list[str]:
    """Return the pieces of a query that must all hold.

    Plain words that follow each other are one piece, and so is a query that is malformed.
    """
    parser = _Parser(text)
    found: list[str] = []
    try:
        while parser.peek():
            start, follows_word = parser.at, parser.after_plain_word
            if is_plain(parser.item(0)) and follows_word:
                found[-1] += f" {text[start : parser.at]}"
            else:
                found.append(text[start : parser.at])
    except PhotodeskError:
        return [text.strip()]
    return found


def joined(pieces: list[str]) -> str:
    """Join pieces into one query, with brackets around any whose OR would take in its neighbours."""
    pieces = [piece.strip() for piece in pieces if piece.strip()]
    return " ".join(f"({p})" if len(pieces) > 1 and _has_loose_or(p) else p for p in pieces)


def _has_loose_or(text: str) -> bool:
    parser = _Parser(text)
    with suppress(PhotodeskError):
        parser.sequence(0)
        return parser.peek() == "OR"
    return False


def term_of(piece: str) -> Term | None:
    with suppress(PhotodeskError):
        if isinstance(query := parse(piece), Term):
            return query
    return None


def value_of(text: str, field: str) -> str | None:
    """Return the value of the first term of this field that must hold."""
    return next((term.value for term in map(term_of, parts(text)) if term and term.field == field), None)


def with_term(text: str, field: str, value: str | None) -> str:
    """Return the query with this as its only term of that field, or with none."""
    kept = [piece for piece in parts(text) if not ((term := term_of(piece)) and term.field == field)]
    return joined(kept if value is None else [*kept, term_text(field, value)])


def rewritten(text: str, replacement: Callable[[Term], str | None]) -> str:
    """Return the query with other texts for some of its terms. All else stays as it was typed."""
    for term in terms_in(parse(text))[::-1]:
        new, match = replacement(term), _TERM.match(text, term.at)
        if new and match and parse(new) != term:
            text = text[: term.at] + new + text[match.end() :]
    return text


def terms_in(query: Query) -> list[Term]:
    if isinstance(query, Term):
        return [query]
    inner = (query.part,) if isinstance(query, Not) else query.parts
    return [term for part in inner for term in terms_in(part)]


def located(message: str, at: int) -> PhotodeskError:
    """Return an error that says at which character of the query the trouble is."""
    return PhotodeskError(
        message if at < 0 else tr("{0} (character {1} of the query).", message.rstrip("."), at + 1)
    )


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.after_plain_word = False

    def error(self, message: str, at: int | None = None) -> PhotodeskError:
        return located(message, self.at if at is None else at)

    def peek(self) -> str:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        return "OR" if _OR.match(self.text, self.at) else self.text[self.at : self.at + 1]

    def alternatives(self, depth: int) -> Query:
        parts = [self.sequence(depth)]
        while self.peek() == "OR":
            self.at += 2
            parts.append(self.sequence(depth))
        return parts[0] if len(parts) == 1 else AnyOf(tuple(parts))

    def sequence(self, depth: int) -> Query:
        parts = [self.item(depth)]
        while self.peek() not in ("", ")", "OR"):
            parts.append(self.item(depth))
        return parts[0] if len(parts) == 1 else AllOf(tuple(parts))

    def item(self, depth: int) -> Query:
        sign, start = self.peek(), self.at
        if depth > MAX_DEPTH:
            raise self.error(tr("Brackets and minus signs nest at most {} deep", MAX_DEPTH))
        if sign in ("", ")", "OR"):
            raise self.error(tr("Something to search for is missing"))
        follows_word, self.after_plain_word = self.after_plain_word, False
        # A dash that stands alone between two plain words may be that of a range, as in '2019 - 2021'.
        if sign == "-" and not (follows_word and _LONE_DASH.match(self.text, self.at)):
            self.at += 1
            negated = Not(self.item(depth + 1))
            self.after_plain_word = False
            return negated
        if sign != "(":
            term = self.term()
            self.after_plain_word = term.is_plain
            return term
        self.at += 1
        inner = self.alternatives(depth + 1)
        if self.peek() != ")":
            raise self.error(tr("This bracket is never closed"), start)
        self.at, self.after_plain_word = self.at + 1, False
        return inner

    def term(self) -> Term:
        match = _TERM.match(self.text, self.at)
        assert match, "the pattern also matches nothing"
        field = (match["field"] or "").lower()
        if field and field not in FIELDS:
            raise self.error(
                tr("There is no '{0}:'; use {1}", field, ", ".join(name + ":" for name in FIELDS))
            )
        value = match["bare"] or (match["quoted"] or "").replace('""', '"')
        if match["bare"] == "" and self.text.startswith('"', match.end()):
            raise self.error(tr("This quote is never closed"), match.end())
        if not value.strip():
            raise self.error(tr("Something to search for is missing"), match.end())
        self.at = match.end()
        return Term(field, value, match.start(), is_plain=not field and match["quoted"] is None)


def as_description(text: str) -> str:
    """Return the query with its words as one looks: term."""
    kept, words = [], []
    for piece in parts(text):
        if found := _words_of(piece):
            words += found
        else:
            kept.append(piece)
    return joined([*kept, term_text("looks", " ".join(words))]) if words else text


def _words_of(piece: str) -> list[str]:
    """Return the words of a piece that has nothing else."""
    with suppress(PhotodeskError):
        query = parse(piece)
        found = query.parts if isinstance(query, AllOf) else (query,)
        words = [part.value for part in found if isinstance(part, Term) and not part.field]
        if len(words) == len(found):
            return words
    return []
