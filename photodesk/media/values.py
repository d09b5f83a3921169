"""Dates, offsets and positions as cameras and programs spell them."""

import math
import re
from datetime import datetime

from photodesk.model.capture import CaptureTime, TimeSource
from photodesk.model.photo import Position

_DATE_TIME = re.compile(
    r"(\d{4})[-:/.](\d{1,2})[-:/.](\d{1,2})"
    r"(?:[T ]+(\d{1,2}): ?(\d{1,2})(?:: ?(\d{1,2})(?:[.,](\d+))?)?)?(.*)",
    re.ASCII | re.DOTALL,
)
_OFFSET = re.compile(r"(?:GMT|UTC)?([+-])(\d{1,2}):?([0-5]\d)?", re.ASCII)
_COORDINATE = re.compile(r"([+-]?[\d.]+)(?:,([\d.]+))?(?:,([\d.]+))?\s*([NSEW]?)", re.ASCII)
MAX_OFFSET = 14 * 60


def parse_offset(text: str) -> int | None:
    text = text.strip("\0 ")
    if not (match := _OFFSET.fullmatch(text)):
        return 0 if text == "Z" else None
    minutes = int(match[2]) * 60 + int(match[3] or 0)
    return None if minutes > MAX_OFFSET else minutes * (-1 if match[1] == "-" else 1)


def parse_time(text: str, source: TimeSource, offset: str = "", fraction: str = "") -> CaptureTime | None:
    """Zeros, blanks and days that do not exist mean no date."""
    if not (match := _DATE_TIME.fullmatch(text.strip("\0 \r\n\t"))):
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    digits = match[7] or (fraction if fraction.isascii() and fraction.isdigit() else "")
    try:
        wall = datetime(year, month, day, hour, minute, second, int(digits[:3].ljust(6, "0")))
    except ValueError:
        return None
    if not 1800 <= year <= 2200:
        return None
    return CaptureTime(wall, source, parse_offset(match[8] or offset))


def degrees(parts: list[float], side: str) -> float:
    """Degrees, minutes and seconds. Minutes or seconds of 0/0 count as zero, which keeps the rest."""
    whole, *rest = parts
    size = abs(whole) + sum(part / 60**place for place, part in enumerate(rest[:2], 1) if math.isfinite(part))
    return -size if side.upper().startswith(("S", "W")) or math.copysign(1, whole) < 0 else size


def parse_coordinate(text: str, side: str = "") -> float:
    """XMP's '38,42.6N', or a plain number with its side in another field. NaN if it is neither."""
    if not (match := _COORDINATE.fullmatch(text.strip().upper())):
        return math.nan
    try:
        return degrees([float(part) for part in match.groups()[:3] if part], match[4] or side)
    except ValueError:
        return math.nan


def position(lat: float, lon: float) -> Position | None:
    """Receivers without a fix write 0, 0."""
    return Position(lat, lon) if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon) else None
