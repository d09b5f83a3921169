"""This module reads CSV files, as programs and spreadsheets save them."""

import csv
import io
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from photodesk.media.limits import MAX_INDEX_BYTES, read_limited
from photodesk.media.text import decoded
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.text import fold, listed, shown, tidy

_SEPARATORS = ",;\t"
_HEADER_WITHIN = 20


class Line(NamedTuple):
    number: int
    cells: dict[str, str]


def read_table(path: Path, needed: tuple[str, ...]) -> list[Line]:
    """Return each row that is not empty, by lower-case column name. Titles above the header are ignored."""
    try:
        text = decoded(read_limited(path, MAX_INDEX_BYTES))
    except (OSError, UnicodeError, UnreadableFile) as error:
        raise PhotodeskError(f"{shown(path)} cannot be read: {cause(error)}.") from error
    try:
        for separator in _SEPARATORS:
            rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
            headers = ([fold(tidy(cell)) for cell in row] for row in islice(rows, _HEADER_WITHIN))
            if header := next((names for names in headers if set(needed) <= set(names)), None):
                return [_line(path, rows.line_num, header, row) for row in rows if "".join(row).strip()]
    except csv.Error as error:
        raise PhotodeskError(f"{shown(path)} is not well-formed CSV: {cause(error)}.") from error
    raise PhotodeskError(f"{shown(path)} has no header with the columns {listed(needed)}.")


def _line(path: Path, number: int, header: list[str], row: list[str]) -> Line:
    if "".join(row[len(header) :]).strip():
        raise PhotodeskError(f"Line {number} of {shown(path)} has more cells than the header.")
    return Line(number, dict.fromkeys(header, "") | dict(zip(header, map(tidy, row), strict=False)))
