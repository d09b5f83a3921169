"""This module gives text in the user's language, with numbers in their locale's form."""

import gettext
import locale
import string
from collections.abc import Callable
from typing import Any

from photodesk.model.capture import DAY, HOUR, MINUTE
from photodesk.model.resources import resource


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        local = format_spec == "," and locale.localeconv()["thousands_sep"]
        return format(value, "n" if local else format_spec)


_format = _Formatter().format
_CATALOG = gettext.translation("photodesk", resource("locale"), fallback=True)


def tr(text: str, *values: object) -> str:
    """Translate the text and fill its braces with the values. It must be a literal, for xgettext to find."""
    translated = _CATALOG.gettext(text)
    return _format(translated, *values) if values else translated


def counted(number: int, noun: str, plural: str = "") -> str:
    return _format("{:,} {}", number, _CATALOG.ngettext(noun, plural or f"{noun}s", int(number)))


# The key is a unit's length in seconds. Each noun is a literal, so that xgettext finds it.
UNITS: dict[int, Callable[[int], str]] = {
    DAY: lambda count: counted(count, "day"),
    HOUR: lambda count: counted(count, "hour"),
    MINUTE: lambda count: counted(count, "minute"),
    1: lambda count: counted(count, "second"),
}
