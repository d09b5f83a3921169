"""These functions compare, clean and format text."""

import os
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

MAX_NAME_LENGTH = 200

# Unicode gives these letters no decomposition, yet people type them without the stroke.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "’": "'"}
)


def fold(text: str) -> str:
    """Return the form of the text in which case and accents do not matter."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(_PLAIN)


def tidy(text: str) -> str:
    """Return the text as one line in composed form, without control characters or stray spaces."""
    line = unicodedata.normalize("NFC", " ".join(text.split()))
    if line.isprintable():
        return line
    return "".join(
        c for c in line if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufeff\uffff\ufffe"
    ).strip()


def person_name(text: str) -> str:
    name = tidy(text)
    if not name:
        raise PhotodeskError(tr("A name cannot be empty."))
    if len(name) > MAX_NAME_LENGTH:
        raise PhotodeskError(tr("A name can have at most {} characters.", MAX_NAME_LENGTH))
    return name


def shown(path: Path | str) -> str:
    """Return a path as text, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def listed(words: Sequence[str]) -> str:
    """Join words as in 'Ada', 'Ada and Ben' or 'Ada, Ben and Cleo'."""
    return tr(" and ").join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
