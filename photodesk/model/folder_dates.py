"""This module finds the years in a folder's name, such as '1987 Summer', 'Slides 1972-75' or 'The 80s'."""

import re
from collections.abc import Iterator, Sequence
from datetime import date, datetime

from photodesk.model.capture import CaptureTime, TimeSource

FIRST_YEAR = 1840  # There are no family photographs from before this.
_SCANNERS_SINCE = 2000  # From then on, the year beside the word "scans" is more likely that of the scanning.
# Words are also split where a name runs them together, as in "Xmas1987" and "1987Summer".
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{3})(?=\d{4})|(?<=\d{4})(?=[A-Z][a-z]{2})")
_NOT_A_DATE = re.compile(
    r"""
    [0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}
    | (\#|\b(dcim|dsc[nf]?|img|roll|batch|order|no|nr|number|born|b)\b)[ .-]*\d+(-\d+)?
    | \b\d+\ ?(dpi|ppi|px|x\ ?\d+)\b
    | \b(scanned|digiti[sz]ed|imported|exported|backup)\b[ -]*(in\ |on\ )?[\d .-]+
    """,
    re.VERBOSE,
)
_NUMBERED = re.compile(r"\b(\d{4}) ?- ?(\d{4})\b")
_DECADE = re.compile(r"\b(\d{3}0|[3-9]0)(?:'?s|er)\b")
_YEAR = re.compile(
    r"""
    \b(?P<year>\d{4})
    (?: (?:0[1-9]|1[0-2])[0-3]\d | \ ?(?:[-/&]|to)\ ?'?(?P<until>\d\d)(?![-.]\d) )?\b
    | (?<!\w)'(?P<short>\d\d)\b(?!')
    """,
    re.VERBOSE,
)


def time_in_folders(names: Sequence[str]) -> CaptureTime | None:
    """Return a rough date from the names of nested folders. The innermost one that names a year decides."""
    for name in reversed(names):
        if years := list(_years(name)):
            start, end = datetime(min(years), 1, 1), datetime(max(years) + 1, 1, 1)
            return CaptureTime(start, TimeSource.FOLDER_NAME, span=(end - start).total_seconds())
    return None


def _years(name: str) -> Iterator[int]:
    """Yield each year in the name, and the first and last of each decade or range."""
    text = _RUN_TOGETHER.sub(" ", name).lower().translate(str.maketrans("_–’‘年", " -'' "))
    text = _NOT_A_DATE.sub(" ", text)
    this_year = date.today().year
    possible = range(FIRST_YEAR, _SCANNERS_SINCE if re.search(r"\bscans?\b", text) else this_year + 1)
    for run in _NUMBERED.finditer(text):
        first, last = int(run[1]), int(run[2])
        if first < last and (first < FIRST_YEAR or last > this_year):
            return  # These are numbers of frames, as in "Slides 1801-1900".
        if first < last and first in possible:
            yield last
    for match in _DECADE.finditer(text):
        decade = int(match[1]) if len(match[1]) == 4 else 1900 + int(match[1])
        if FIRST_YEAR <= decade <= this_year:
            yield from (decade, decade + 9)
    for match in _YEAR.finditer(text):
        year = int(match["year"]) if match["year"] else this_year - (this_year - int(match["short"])) % 100
        if year in possible:
            yield year
            # Up to 12, the number after a year is a month.
            until = int(match["until"] or 0)
            if until > 12 and year < (last := year - year % 100 + until) <= this_year:
                yield last
