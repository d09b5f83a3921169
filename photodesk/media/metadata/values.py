"""These functions parse dates, offsets and positions as cameras and programs spell them."""

import math
import re
from dataclasses import replace
from datetime import datetime
from typing import Any

from photodesk.media.metadata.vocabulary import is_filler
from photodesk.model.capture import DAY, MINUTE, CaptureTime, TimeSource, wall_time
from photodesk.model.periods import parse_period
from photodesk.model.photo import REJECTED, Position
from photodesk.model.typed_times import YEARS, hour_of_day

_DATE_TIME = re.compile(
    r"(\d{4})[-:/.](\d{1,2})[-:/.](\d{1,2})"
    r"(?:[T ]+(\d{1,2}): ?(\d{1,2})(?:: ?(\d{1,2})(?:[.,](\d+))?)?)?(.*)",
    re.ASCII | re.DOTALL,
)
_OFFSET = re.compile(r"(?:GMT|UTC)?([+-])(\d{1,2}):?([0-5]\d)?", re.ASCII)
_COORDINATE = re.compile(r"([+-]?[\d.]+)(?:,([\d.]+))?(?:,([\d.]+))?\s*([NSEW]?)", re.ASCII)
_IN_NAME = re.compile(
    r"(?<!\d)(?<!\d[a-f])(?P<year>19[5-9]\d|20[0-4]\d)(?P<gap>[-_.]?)(?P<month>\d\d)(?P=gap)(?P<day>\d\d)"
    r"(?:(?:[-_ T]| at )?(?P<hour>[01]\d|2[0-3]|(?<= )\d)[-_.h]?(?P<minute>[0-5]\d)[-_.m]?(?P<second>[0-5]\d)"
    r"(?:\d{3})?(?:\W?(?P<half>[AP]M))?)?(?![\da-f])",
    re.ASCII,
)
# Chat programs name a file by the seconds or milliseconds since 1970. A name with more numbers holds ids.
_EPOCH_IN_NAME = re.compile(r"\D*(1[1-9]\d{8})(\d{3})?(?:\D+\d{1,3})?\D*", re.ASCII)
# Programs count from these days, so a clock that was never set shows one of them, or an hour near it.
_ZERO_DAYS = tuple(
    datetime(*day) for day in ((1899, 12, 30), (1900, 1, 1), (1904, 1, 1), (1970, 1, 1), (1980, 1, 1))
)
_ANDROID_ZERO = datetime(2002, 12, 8, 12)
_FIRST_GPS_YEAR = 1990
_TYPED = TimeSource.ORGANIZER, TimeSource.SIDECAR, TimeSource.XMP, TimeSource.IPTC, TimeSource.FILE_NAME
MAX_OFFSET = 14 * 60


def parse_offset(text: str) -> int | None:
    text = text.strip("\0 ")
    if not (match := _OFFSET.fullmatch(text)):
        return 0 if text == "Z" else None
    minutes = int(match[2]) * 60 + int(match[3] or 0)
    return None if minutes > MAX_OFFSET else minutes * (-1 if match[1] == "-" else 1)


def parse_time(text: str, source: TimeSource, offset: str = "", fraction: str = "") -> CaptureTime | None:
    """Parse a date and time. Zeros, blanks and days that do not exist mean that there is none."""
    if not (match := _DATE_TIME.fullmatch(text := text.strip("\0 \r\n\t"))):
        return _year_or_month(text, source)
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    digits = match[7] or (fraction if fraction.isascii() and fraction.isdigit() else "")
    try:
        wall = datetime(year, month, day, hour, minute, second, int(digits[:3].ljust(6, "0")))
    except ValueError:
        return None
    if year not in YEARS or (match[4] and source not in _TYPED and _is_zero(wall)):
        return None
    if source == TimeSource.GPS and year < _FIRST_GPS_YEAR:
        return None
    return CaptureTime(wall, source, parse_offset(match[8] or offset), span=0 if match[4] else DAY)


def _is_zero(wall: datetime) -> bool:
    shifts = (zone_between((wall - zero).total_seconds(), 0, 1) for zero in _ZERO_DAYS)
    return wall == _ANDROID_ZERO or any(shift is not None for shift in shifts)


def zone_between(local: float, utc: float, slack: float) -> int | None:
    """Return the UTC offset in minutes by which these are the same moment, give or take some seconds."""
    offset = round((local - utc) / (15 * MINUTE)) * 15
    return offset if abs(offset) <= MAX_OFFSET and abs(local - utc - offset * MINUTE) <= slack else None


def _year_or_month(text: str, source: TimeSource) -> CaptureTime | None:
    if (
        not (match := re.fullmatch(r"(\d{4})(-(0[1-9]|1[0-2]))?", text, re.ASCII))
        or int(match[1]) not in YEARS
    ):
        return None
    start, end = parse_period(text)
    return CaptureTime(wall_time(start), source, span=end - start)


def time_in_name(name: str) -> CaptureTime | None:
    """Find the time in a name such as 'IMG_20190701_102030' or 'Screenshot 2019-07-01 at 10.20.30'."""
    for match in _IN_NAME.finditer(name):
        clock = ""
        if match["hour"]:
            half = match["half"]
            hour = hour_of_day(int(match["hour"]), half) if half else match["hour"]
            clock = f" {hour}:{match['minute']}:{match['second']}"
        if time := parse_time(
            f"{match['year']}-{match['month']}-{match['day']}{clock}", TimeSource.FILE_NAME
        ):
            # Pixel phones name their files in UTC.
            return replace(time, utc=name.startswith("PXL_") and not time.span)
    if (epoch := _EPOCH_IN_NAME.fullmatch(name)) and int(epoch[1]) < datetime.now().timestamp():
        return CaptureTime(wall_time(int(epoch[1])), TimeSource.FILE_NAME, utc=True)
    return None


def number(value: Any) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return math.nan


def rating(stars: float) -> int | None:
    return round(stars) if REJECTED <= stars <= 5 else None


def caption(text: str) -> str | None:
    return None if not text.strip() or is_filler(text.strip()) else text.strip()


def degrees(parts: list[float], side: str) -> float:
    """Add up degrees, minutes and seconds. Minutes or seconds of 0/0 count as zero, which keeps the rest."""
    whole, *rest = parts
    size = abs(whole) + sum(part / 60**place for place, part in enumerate(rest[:2], 1) if math.isfinite(part))
    return -size if side.upper().startswith(("S", "W")) or math.copysign(1, whole) < 0 else size


def parse_coordinate(text: str, side: str = "") -> float:
    """Parse XMP's '38,42.6N', or a plain number with its side in another field. Anything else gives NaN."""
    if not (match := _COORDINATE.fullmatch(text.strip().upper())):
        return math.nan
    try:
        return degrees([float(part) for part in match.groups()[:3] if part], match[4] or side)
    except ValueError:
        return math.nan


def position(lat: float, lon: float) -> Position | None:
    """Return the position if it is valid. Receivers without a fix write 0, 0."""
    return Position(lat, lon) if abs(lat) <= 90 and abs(lon) <= 180 and (lat or lon) else None
