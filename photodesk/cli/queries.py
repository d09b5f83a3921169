"""This module builds a query from the words of a command line, where a path counts as a search term."""

import os
import re
from pathlib import Path

from photodesk.model.query import FIELDS, AllOf, AnyOf, Query, Term, parse, term_text

# The shell strips the quotes from person:"Ada Byron". This matches what is left: a field and plain words.
_UNQUOTED = re.compile(rf'(-?)({"|".join(FIELDS)}):([^":()]+)', re.IGNORECASE)


def query_from(words: list[str]) -> Query:
    """Return a query for the photos that lie at any of the paths and match all the other words."""
    paths = [word for word in words if _is_path(word)]
    rest = parse(" ".join(_requoted(word.strip()) for word in words if not _is_path(word)))
    return AllOf((AnyOf(tuple(Term("path", path) for path in paths)), rest)) if paths else rest


def _is_path(word: str) -> bool:
    return word != "OR" and (
        os.path.lexists(word) or Path(word).is_absolute() or word.startswith(("./", "../"))
    )


def _requoted(word: str) -> str:
    """Put back the quotes that the shell removed, unless the word is a whole query of several terms."""
    match = _UNQUOTED.fullmatch(word)
    if not match or re.search(r"\s(OR\s|-)", word):
        return word
    return match[1] + term_text(match[2], match[3])
