"""The query language of the search box, the sidebar and the command line."""

import re
from dataclasses import dataclass

from photodesk.model.errors import PhotodeskError

FIELDS = ("person", "place", "date", "event", "album", "path", "is")
MAX_LENGTH = 10_000
MAX_DEPTH = 50


@dataclass(frozen=True)
class Term:
    field: str  # empty for a plain word
    value: str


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
_OR = re.compile(r'OR(?=[\s()"]|$)')


def term_text(field: str, value: str) -> str:
    """The text that parses back to this one term."""
    if re.fullmatch(r'[^\s()"]+', value):
        return f"{field}:{value}"
    return '{}:"{}"'.format(field, value.replace('"', '""'))


def parse(text: str) -> Query:
    if len(text) > MAX_LENGTH:
        raise PhotodeskError(f"A query can have at most {MAX_LENGTH:,} characters.")
    if not text.strip():
        return AllOf()
    parser = _Parser(text)
    query = parser.alternatives(0)
    if parser.peek():
        raise parser.error("This bracket closes nothing")
    return query


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0

    def error(self, message: str, at: int | None = None) -> PhotodeskError:
        return PhotodeskError(f"{message} (character {(self.at if at is None else at) + 1} of the query).")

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
            raise self.error(f"Brackets and minus signs nest at most {MAX_DEPTH} deep")
        if sign in ("", ")", "OR"):
            raise self.error("Something to search for is missing")
        if sign == "-":
            self.at += 1
            return Not(self.item(depth + 1))
        if sign != "(":
            return self.term()
        self.at += 1
        inner = self.alternatives(depth + 1)
        if self.peek() != ")":
            raise self.error("This bracket is never closed", start)
        self.at += 1
        return inner

    def term(self) -> Term:
        match = _TERM.match(self.text, self.at)
        assert match, "the pattern also matches nothing"
        field = (match["field"] or "").lower()
        if field and field not in FIELDS:
            raise self.error(f"There is no '{field}:'; use {', '.join(name + ':' for name in FIELDS)}")
        value = match["bare"] or (match["quoted"] or "").replace('""', '"')
        if match["bare"] == "" and self.text.startswith('"', match.end()):
            raise self.error("This quote is never closed", match.end())
        if not value.strip():
            raise self.error("Something to search for is missing", match.end())
        self.at = match.end()
        return Term(field, value)
