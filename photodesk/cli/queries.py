"""A query from the words of a command line, where a path is a query too."""

import os
import re
from pathlib import Path

from photodesk.model.query import FIELDS, AllOf, AnyOf, Query, Term, parse, term_text

# What the shell leaves of person:"Ada Byron": one field, then plain words.
_UNQUOTED = re.compile(rf'(-?)({"|".join(FIELDS)}):([^":()]+)', re.IGNORECASE)


def query_from(words: list[str]) -> Query:
    """Photos at any of the paths that match all the rest."""
    paths = [word for word in words if _is_path(word)]
    rest = parse(" ".join(_requoted(word.strip()) for word in words if not _is_path(word)))
    return AllOf((AnyOf(tuple(Term("path", path) for path in paths)), rest)) if paths else rest


def _is_path(word: str) -> bool:
    return word != "OR" and (
        os.path.lexists(word) or Path(word).is_absolute() or word.startswith(("./", "../"))
    )


def _requoted(word: str) -> str:
    match = _UNQUOTED.fullmatch(word)
    if not match or re.search(r"\s(OR\s|-)", word):
        return word
    return match[1] + term_text(match[2], match[3])
