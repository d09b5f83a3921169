"""This module reads the periods that people search for, such as 'april 2021' or 'since last summer'."""

import math
import re
from contextlib import suppress
from datetime import date, timedelta
from itertools import product
from typing import NamedTuple

from photodesk.model.capture import DAY, EPOCH, period_text, wall_time
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.model.periods import parse_period
from photodesk.model.text import fold
from photodesk.model.typed_times import YEARS, month_number, readings

MOST_WORDS = 9  # 'between the 2nd of april 2021 and 5 may' is about as long as a period gets.
_LONGEST = 80

MonthDay = tuple[int, int]
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}  # These are their first months.
_HOLIDAYS = {
    "christmas": ((12, 24), (12, 26)),
    "xmas": ((12, 24), (12, 26)),
    "halloween": ((10, 31), (10, 31)),
    "new year's eve": ((12, 31), (12, 31)),
    "new year": ((12, 31), (1, 1)),
}
_DAY = r"[0-9]{1,2}(?:st|nd|rd|th|\.)?"
_COUNTS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_THIRDS = {"early": 1, "mid": 5, "late": 9}  # These are their first months.
_UNIT = r"(day|week|month|year)s?"
_RANGE = re.compile(r" (?:to|until|till|through|thru) | ?(?:\.\.|-) ?")
_YEAR = re.compile(r"(?<![0-9])[0-9]{4}(?![0-9])")
_LEAP_YEAR = 2000


class Period(NamedTuple):
    """A period runs from `start` to just before `end`, in seconds of wall time."""

    start: float = -math.inf
    end: float = math.inf
    # Only these days of each year count, both included. They may wrap around New Year.
    days: tuple[MonthDay, MonthDay] | None = None
    is_season: bool = False  # South of the equator, its days come six months later.

    @property
    def value(self) -> str:
        """This is the period's whole days as the value of a date: term. Both ends must be finite."""
        ends = (f"{wall_time(seconds):%Y-%m-%d}" for seconds in (self.start, self.end - 1))
        return "..".join(dict.fromkeys(ends))


def periods(text: str, today: date) -> list[Period]:
    """Return each period that the text can mean, likeliest first, or none."""
    if len(text) > _LONGEST:
        return []
    plain = " ".join(fold(text).replace("–", "-").replace("—", "-").replace(",", " ").split())
    plain = re.sub(r"\b(?:the|of) ", "", plain)
    if bound := re.fullmatch(r"(before|until|till|up to|after|since) (.+)", plain):
        found = [_open_ended(bound[1], period) for period in _bounded(bound[2], today)]
    elif between := re.fullmatch(r"between (.+) (?:and|&) (.+)", plain):
        found = _ranges(between[1], between[2], today)
    else:
        found = _single(plain, today)
        for split in [] if found else _RANGE.finditer(plain):
            found += _ranges(plain[: split.start()], plain[split.end() :], today)
    return list(dict.fromkeys(found))


def searched_periods(value: str, today: date) -> list[Period]:
    """Return what the value of a date: term means, or raise an error that says how to write one."""
    try:
        return [Period(*parse_period(value))]
    except PhotodeskError:
        if found := periods(value, today):
            return found
        raise


def describe_periods(value: str, today: date) -> str:
    """Describe the value of a date: term in words."""
    period, *others = searched_periods(value, today)
    if others or period.days or period != searched_periods(value, today - timedelta(days=400))[0]:
        return value[0].upper() + value[1:]  # Words such as 'last summer' say more than their dates would.
    if math.isinf(period.start) and math.isinf(period.end):
        return tr("Any date")
    if math.isinf(period.start):
        return tr("Before {}", _boundary_text(period.end))
    if math.isinf(period.end):
        return tr("Since {}", _boundary_text(period.start))
    return period_text(period.start, period.end)


def _boundary_text(seconds: float) -> str:
    """Write the year, month or day that starts at this time."""
    time = wall_time(seconds)
    if time.day > 1:
        return period_text(seconds, seconds + DAY)
    return f"{time:%B %Y}" if time.month > 1 else str(time.year)


def _open_ended(word: str, period: Period) -> Period:
    if word == "before":
        return Period(end=period.start)
    if word == "after":
        return Period(start=period.end)
    if word == "since":
        return Period(start=period.start)
    return Period(end=period.end)


def _single(text: str, today: date) -> list[Period]:
    if found := _relative(text, today) or _yearly(text):
        return [found]
    if (third := re.fullmatch(r"(early|mid|late)[ -]([0-9]{4})", text)) and int(third[2]) in YEARS:
        first = _THIRDS[third[1]]
        return [Period(*parse_period(f"{third[2]}-{first}..{third[2]}-{first + 3}"))]
    text = re.sub(r"^([0-9]{4})([0-9]{2})([0-9]{2})$", r"\1-\2-\3", text)
    # A season or a holiday is followed by its year, or counted back from today.
    if (named := re.fullmatch(r"(\D+) ([0-9]{4})", text)) and (part := _named_days(named[1])):
        return _in_year(part, int(named[2]))
    if (recent := re.fullmatch(r"(last|this) (.+)", text)) and (part := _yearly(recent[2])):
        if recent[1] == "this":
            return _in_year(part, today.year)
        return [_latest(part, today, is_over=True)]
    with suppress(PhotodeskError):
        found_times = readings(_with_century(text, today))
        return [Period(start, start + (span or 60)) for start, span in found_times]
    return []


def _with_century(text: str, today: date) -> str:
    """Write out the year of '90s', "april '21" and '2/4/21', as the latest that is not in the future."""
    short = re.fullmatch(r"('?)([0-9]0)('?s)", text) or re.fullmatch(
        r"((?:.* )?(?=')|[0-9]{1,2}[./][0-9]{1,2}[./])'?([0-9]{2})()", text
    )
    if not short:
        return text
    year = today.year - (today.year - int(short[2])) % 100
    return short[1].strip("'") + str(year) + short[3]


def _relative(text: str, today: date) -> Period | None:
    text = " ".join(str(max(_COUNTS.index(word), 1)) if word in _COUNTS else word for word in text.split())
    if text in ("today", "yesterday"):
        return _units_back("day", 0 if text == "today" else 1, today)
    if whole := re.fullmatch(rf"(this|last) {_UNIT}", text):
        return _units_back(whole[2], 0 if whole[1] == "this" else 1, today)
    if ago := re.fullmatch(rf"([0-9]{{1,3}}) {_UNIT} ago", text):
        return _units_back(ago[2], int(ago[1]), today)
    if recent := re.fullmatch(rf"(?:last|past) (?:([0-9]{{1,3}}) )?{_UNIT}", text):
        length = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}[recent[2]]
        tomorrow = _seconds(today) + DAY
        return Period(tomorrow - round(int(recent[1] or 1) * length) * DAY, tomorrow)
    return None


def _units_back(unit: str, count: int, today: date) -> Period:
    """Return the day, week, month or year of the calendar that lies this many before today's."""
    if unit == "year":
        return Period(*parse_period(f"{today.year - count:04}"))
    if unit == "month":
        year, month = divmod(today.year * 12 + today.month - 1 - count, 12)
        return Period(*parse_period(f"{year:04}-{month + 1}"))
    if unit == "week":
        monday = _seconds(today - timedelta(days=today.weekday(), weeks=count))
        return Period(monday, monday + 7 * DAY)
    start = _seconds(today - timedelta(days=count))
    return Period(start, start + DAY)


def _named_days(text: str) -> Period | None:
    if first := _SEASONS.get(text):
        return Period(days=((first, 1), ((first + 1) % 12 + 1, 31)), is_season=True)
    return Period(days=_HOLIDAYS[text]) if text in _HOLIDAYS else None


def _yearly(text: str) -> Period | None:
    """Read a part of every year, such as 'summer', 'april' or '2 april'."""
    if named := _named_days(text):
        return named
    if month := month_number(text):
        return Period(days=((month, 1), (month, 31)))
    if re.fullmatch(rf"{_DAY}[ -][a-z]+|[a-z]+[ -]{_DAY}", text):
        with suppress(PhotodeskError):
            day = wall_time(readings(f"{text} {_LEAP_YEAR}")[0][0])
            return Period(days=((day.month, day.day), (day.month, day.day)))
    return None


def _in_year(part: Period, year: int) -> list[Period]:
    """Limit a part of every year to one. 'Winter 2019' then finds both the winters that touch 2019."""
    if year not in YEARS:
        return []
    start, end = parse_period(str(year))
    return [part._replace(start=start, end=end)]


def _latest(part: Period, today: date, is_over: bool) -> Period:
    """Limit a part of every year to the last twelve months that hold it whole, or that hold its start."""
    assert part.days
    (month, day), last = part.days
    edge = last if is_over else (month, day - 1)
    year = today.year if edge < (today.month, today.day) else today.year - 1
    if is_over and last < (month, day):
        year -= 1
    start = _seconds(date(year, month, 1)) + (day - 1) * DAY
    return part._replace(start=start, end=min(start + 365 * DAY, _seconds(today) + DAY))


def _bounded(text: str, today: date) -> list[Period]:
    return [with_ends(period, today) for period in _single(text, today)]


def with_ends(period: Period, today: date) -> Period:
    """Return the period with its first and last day as its ends. 'April' is the latest April."""
    if period.days and math.isinf(period.start):
        period = _latest(period, today, is_over=False)
    if not period.days:
        return period
    (first_month, first_day), (last_month, last_day) = period.days
    year = wall_time(period.start).year
    last_year = year + 1 if period.days[1] < period.days[0] else year
    month_start, month_end = parse_period(f"{last_year}-{last_month}")
    return Period(
        parse_period(f"{year}-{first_month}")[0] + (first_day - 1) * DAY,
        min(month_start + last_day * DAY, month_end),
    )


def _ranges(first: str, last: str, today: date) -> list[Period]:
    """Read both ends of a range. Each may borrow its month and year from the other."""
    one, other = _yearly(first), _yearly(last)
    if one and other and one.days and other.days:
        return [Period(days=(one.days[0], other.days[1]))]
    if re.fullmatch(_DAY, first):  # As in '2-5 april 2021'.
        words = [word for word in last.split() if not re.fullmatch(_DAY, word)]
        return _ranges(" ".join([first, *words]), last, today) if words and words[0].isalpha() else []
    if one and re.match(rf"{_DAY}(?: [0-9]{{4}})?$", last):  # As in 'april 2-5 2021'.
        found = _ranges(first, " ".join([*filter(str.isalpha, first.split()), last]), today)
        return [each for each in found if not each.days or each.days[0] <= each.days[1]]
    if one and (year := _YEAR.search(last)):
        same_year = _ranges(f"{first} {year[0]}", last, today)
        return same_year or _ranges(f"{first} {int(year[0]) - 1}", last, today)
    if other and (year := _YEAR.search(first)):
        same_year = _ranges(first, f"{last} {year[0]}", today)
        return same_year or _ranges(first, f"{last} {int(year[0]) + 1}", today)
    starts, ends = _bounded(first, today), _bounded("today" if last == "now" else last, today)
    # Where the day may come before the month or after it, it does the same at both ends.
    pairs = zip(starts, ends, strict=True) if len(starts) == len(ends) else product(starts, ends)
    return [Period(start.start, end.end) for start, end in pairs if start.start < end.end]


def _seconds(day: date) -> float:
    return float((day - EPOCH.date()).days * DAY)
