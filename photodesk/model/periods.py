"""This module parses periods of wall time as people type them."""

import math
import re
from datetime import datetime, timedelta

from photodesk.model.capture import EPOCH
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr

_DATE = re.compile(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[T ](\d\d?)(?::(\d\d))?)?)?)?", re.ASCII | re.I)


def parse_period(text: str) -> tuple[float, float]:
    """Return the first second and the one after the last, of '2024-05', '2019..2021' or '2019..'."""
    first, dots, last = (part.strip() for part in text.partition(".."))
    if not dots:
        return _bounds(first)
    start, end = _bounds(first)[0] if first else -math.inf, _bounds(last)[1] if last else math.inf
    if start >= end:
        raise PhotodeskError(tr("The dates {} end before they start.", text))
    return start, end


def _bounds(text: str) -> tuple[float, float]:
    match = _DATE.fullmatch(text)
    parts = [int(part) for part in match.groups() if part] if match else []
    try:
        year, month, day, hour, minute = parts + [0, 1, 1, 0, 0][len(parts) :]
        start = datetime(year, month, day, hour, minute)
        if len(parts) == 1:
            end = datetime(year + 1, 1, 1)
        elif len(parts) == 2:
            end = datetime(year + month // 12, month % 12 + 1, 1)
        elif len(parts) == 3:
            end = start + timedelta(days=1)
        elif len(parts) == 4:
            end = start + timedelta(hours=1)
        else:
            end = start + timedelta(minutes=1)
    except (ValueError, OverflowError):
        raise PhotodeskError(tr("'{}' is not a date; write 2024, 2024-05 or 2024-05-12.", text)) from None
    return (start - EPOCH).total_seconds(), (end - EPOCH).total_seconds()
