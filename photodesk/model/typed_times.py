"""This module parses dates and time shifts as people type them when they correct a photo."""

import re
from contextlib import suppress
from datetime import datetime

from photodesk.model.capture import DAY, EPOCH, HOUR, MINUTE
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import UNITS, counted, tr
from photodesk.model.periods import parse_period
from photodesk.model.text import fold

YEARS = range(1800, 2201)
_ABOUT = re.compile(r"^(about|around|circa|ca\.?|c\.|~) ?")
_CLOCK = re.compile(r"(?:,? at |,? |t)(\d\d?)(?::(\d\d))(?::(\d\d))? ?([ap]m)?$|,? (?:at )?(\d\d?) ?([ap]m)$")
_MONTHS = "january february march april may june july august september october november december"
_SHORT = {"hr": "h", "hrs": "h", "mins": "m", "secs": "s"}
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}


def readings(text: str) -> list[tuple[float, float]]:
    """Return each start and length that the text can mean, likeliest first. An exact time has no length."""
    plain = " ".join(fold(text).replace("–", "-").split())
    rough, plain = bool(_ABOUT.match(plain)), _ABOUT.sub("", plain)
    found = []
    if clock := _CLOCK.search(plain):
        for start, end in _periods(plain[: clock.start()]):
            hour, half = int(clock[1] or clock[5]), clock[4] or clock[6]
            if half and hour <= 12:
                hour = hour_of_day(hour, half)
            minute, second = int(clock[2] or 0), int(clock[3] or 0)
            if end - start == DAY and hour < 24 and max(minute, second) < 60:
                found.append((start + hour * HOUR + minute * MINUTE + second, 0.0))
    else:
        periods = _ranges(plain) + _periods(plain) if rough else _periods(plain) + _ranges(plain)
        found = [(start, end - start) for start, end in periods]
    if not found:
        raise PhotodeskError(
            tr("Write a date such as 12 May 2024 18:30, May 1974, 1974, about 1980-85 or 1960s.")
        )
    return list(dict.fromkeys(found))


def hour_of_day(hour: int, half: str) -> int:
    """Convert an hour with its 'am' or 'pm' to the 24-hour clock."""
    if half.lower() == "pm":
        return hour % 12 + 12
    return hour % 12


def month_number(word: str) -> int | None:
    """Return the number of the month that has this name, or this usual short form."""
    for number, name in enumerate(_MONTHS.split(), 1):
        if word.removesuffix(".") in (name, name[:3]):
            return number
    return 9 if word.removesuffix(".") == "sept" else None


def _periods(text: str) -> list[tuple[float, float]]:
    numbers, words = (
        re.findall(r"[0-9]+", text),
        re.findall(r"[a-z]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)),
    )
    if not 0 < len(numbers) <= 3 or len(words) > 1 or not re.fullmatch(r"[\w ,./:-]+", text, re.ASCII):
        return []
    years, rest = [n for n in numbers if len(n) == 4], [n for n in numbers if len(n) != 4]
    if len(years) != 1 or int(years[0]) not in YEARS:
        return []
    if words:
        orders = [[str(month), *rest]] if (month := month_number(words[0])) else []
    else:  # With the year last, either the day or the month may come first.
        orders = [rest] if numbers[0] == years[0] else [rest[::-1], rest]
    found = []
    for order in (order for order in orders if len(order) <= 2):
        with suppress(PhotodeskError):
            found.append(parse_period("-".join([years[0], *order])))
    return found


def _ranges(text: str) -> list[tuple[float, float]]:
    if (decade := re.fullmatch(r"(?:the )?([0-9]{3})0'?s", text)) and int(decade[1]) * 10 in YEARS:
        return [parse_period(f"{decade[1]}0..{decade[1]}9")]
    if short := re.fullmatch(r"([0-9]{2})([0-9]{2}) ?- ?([0-9]{2})", text):
        century = int(short[1])
        if short[3] < short[2] and short[2] >= "80":  # A range such as 1998-02 ends in the next century.
            century += 1
        text = f"{short[1]}{short[2]}-{century}{short[3]}"
    splits = re.finditer(r" ?(\.\.|-| to ) ?", text)
    sides = ((_periods(text[: split.start()]), _periods(text[split.end() :])) for split in splits)
    return [(first[0][0], last[0][1]) for first, last in sides if first and last and first[0][0] < last[0][0]]


def parse_shift(text: str) -> float:
    """Return the seconds in a shift such as '+1h', '-2 hours 30 min', '1:30' or '3d'."""
    plain = fold(text).replace("−", "-").strip()
    sign, plain = -1 if plain.startswith("-") else 1, plain.lstrip("+- ")
    if clock := re.fullmatch(r"([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9]))?", plain):
        return sign * (int(clock[1]) * HOUR + int(clock[2]) * MINUTE + int(clock[3] or 0))
    part = r"([0-9]{1,9}(?:[.,][0-9]+)?) ?([a-z]+)[ ,]*"
    amounts = re.findall(part, plain) if re.fullmatch(f"(?:{part})+", plain) else []
    units = [
        next((n for name, n in _UNITS.items() if f"{name}s".startswith(_SHORT.get(u, u))), 0)
        for _, u in amounts
    ]
    if not units or not all(units):
        raise PhotodeskError(
            tr("Write a shift such as +1h, -2h 30m, +1:30 or 3 days. For months or years, set the date.")
        )
    return sign * sum(float(n.replace(",", ".")) * unit for (n, _), unit in zip(amounts, units, strict=True))


def shift_text(seconds: float) -> str:
    """Write a shift such as '1 hour 5 minutes later'."""
    left, parts = round(abs(seconds)), []
    for unit, worded in UNITS.items():
        count, left = divmod(left, unit)
        if count:
            parts.append(worded(count))
    length = " ".join(parts) or counted(0, "second")
    return tr("{} earlier", length) if seconds < 0 else tr("{} later", length)


def check_years(first: float, last: float) -> None:
    earliest, latest = ((datetime(year, 1, 1) - EPOCH).total_seconds() for year in (YEARS.start, YEARS.stop))
    if first < earliest or last >= latest:
        raise PhotodeskError(tr("A date must lie between {0} and {1}.", YEARS.start, YEARS.stop - 1))
