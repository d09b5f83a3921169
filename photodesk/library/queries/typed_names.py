"""This module finds the people, albums and keywords that a typed name means."""

from collections.abc import Iterable, Mapping
from typing import Any

from photodesk.library.core.open_library import OpenLibrary
from photodesk.library.queries.lookup import spelled_like
from photodesk.model.keywords import KeywordPath, path_from_typed
from photodesk.model.text import fold, tidy


def _whole_or_words(wanted: str, names: Mapping[int, str] | Mapping[str, str]) -> list[Any]:
    """Return the keys of the names that are this or, if none is, of those that have it as whole words."""
    wanted, folded = fold(tidy(wanted)), {key: fold(name) for key, name in names.items()}
    whole = [key for key, name in folded.items() if name == wanted]
    return whole or [key for key, name in folded.items() if f" {wanted} " in f" {name} "]


def people_called(state: OpenLibrary, name: str) -> list[int]:
    """Return the people that a typed name means: Ada is Ada Byron, unless someone is called just Ada."""
    index, wanted = state.index, fold(tidy(name))
    nicknamed = [
        p
        for p, facts in index.people.with_facts.items()
        if wanted in map(fold, facts.nicknames) and p in index.people.in_photos()
    ]
    return spelled_like(state, tidy(name)) or nicknamed or _whole_or_words(name, index.people.in_photos())


def names_matching(name: str, names: Iterable[str]) -> list[str]:
    """Return the albums or keywords that a term with this value finds."""
    return _whole_or_words(name, {each: each for each in names})


def albums_called(state: OpenLibrary, name: str) -> list[str]:
    """Return the albums that a typed name means. Of several that differ only in case, its own wins."""
    known = state.index.labels.album_names
    return [name] if name in known else names_matching(name, known)


def keywords_called(state: OpenLibrary, text: str) -> list[KeywordPath]:
    """Return the keywords that a text means: by their word anywhere in the tree, or else by a typed path."""
    branches = state.index.labels.keyword_branches
    words = set(names_matching(text, {path[-1] for path in branches}))
    typed = tuple(map(fold, path_from_typed(text)))
    by_word = [path for path in branches if path[-1] in words]
    return by_word or [
        path for path in branches if len(path) == len(typed) and tuple(map(fold, path)) == typed
    ]
