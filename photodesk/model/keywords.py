"""A keyword is known by its path from the top of the tree, so one word can be in several branches."""

import re

KeywordPath = tuple[str, ...]
_SEPARATOR = "\x1f"  # No name holds a control character.


def stored_path(path: KeywordPath) -> str:
    return _SEPARATOR.join(path)


def path_from_stored(text: str) -> KeywordPath:
    return tuple(filter(None, text.split(_SEPARATOR)))


def path_text(path: KeywordPath) -> str:
    """Write a path as it is shown and typed, such as 'Animals > Dogs'."""
    return " > ".join(path)


def path_from_typed(text: str) -> KeywordPath:
    return tuple(filter(None, re.split(r"\s*[>|]\s*", text.strip())))


def is_within(path: KeywordPath, branch: KeywordPath) -> bool:
    """Return whether the path is this branch, or lies below it."""
    return path[: len(branch)] == branch


def with_branches(path: KeywordPath) -> list[KeywordPath]:
    return [path[:length] for length in range(1, len(path) + 1)]
