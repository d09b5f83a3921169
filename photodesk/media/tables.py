"""CSV files, as programs and spreadsheets save them."""

import csv
import io
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from photodesk.media.limits import MAX_INDEX_BYTES, read_limited
from photodesk.media.metadata import values
from photodesk.model.capture import TimeSource
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.table_row import TableRow
from photodesk.model.text import fold, listed, shown, tidy
from photodesk.model.typed_times import readings

_SEPARATORS = ",;\t"
_HEADER_WITHIN = 20
_ISO = r"\d{4}\W\d\d\W\d\d[T ]\d\d:\d\d[-+:.\dZ]*"


class Line(NamedTuple):
    number: int
    cells: dict[str, str]


def read_table(path: Path, needed: tuple[str, ...]) -> list[Line]:
    """Each row that is not empty, by lower-case column name. Titles above the header are passed over."""
    try:
        text = read_limited(path, MAX_INDEX_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise PhotodeskError(f"{shown(path)} is not UTF-8 text. Save it as 'CSV UTF-8'.") from error
    except (OSError, UnreadableFile) as error:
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


def read_collections(path: Path, needed: tuple[str, ...] = ("taken", "people")) -> dict[str, list[TableRow]]:
    lines = [line for line in read_table(path, needed) if fold(line.cells["taken"]) != "taken"]
    collections: dict[str, list[TableRow]] = {}
    for (number, cells), taken in zip(lines, _times(path, lines), strict=True):
        texts = [cells.get(axis, "").replace(",", ".").replace("−", "-") for axis in ("lat", "lon")]
        lat, lon = map(values.number, texts)
        if any(texts) and not (abs(lat) <= 90 and abs(lon) <= 180):
            raise PhotodeskError(
                f"Line {number} of {shown(path)}: '{' '.join(texts)}' is not a position in degrees."
            )
        people, keywords = (
            tuple(filter(None, map(tidy, cells.get(n, "").split("|")))) for n in ("people", "keywords")
        )
        row = TableRow(
            cells.get("photo", ""), taken, values.position(lat, lon), cells.get("album", ""), people, keywords
        )
        collections.setdefault(cells.get("collection") or "collection", []).append(row)
    if not collections:
        raise PhotodeskError(f"{shown(path)} has a header, but no photos.")
    return collections


def _times(path: Path, lines: list[Line]) -> list[float | None]:
    """One date such as 13/02/2024 settles whether the day or the month comes first in all of them."""
    meanings, orders = [], set()
    for number, cells in lines:
        text = cells["taken"]
        try:
            exact = values.parse_time(text, TimeSource.USER) if re.fullmatch(_ISO, text) else None
            meanings.append(
                [exact.seconds] if exact else [start for start, _ in readings(text)] if text else []
            )
        except PhotodeskError:
            raise PhotodeskError(
                f"Line {number} of {shown(path)}: '{text}' is not a time such as 2024-05-12 18:30."
            ) from None
        if (pair := re.match(r"(\d\d?)\W(\d\d?)\W\d{4}", text)) and max(int(pair[1]), int(pair[2])) > 12:
            orders.add(0 if int(pair[1]) > 12 else -1)
    doubtful = next((line for line, times in zip(lines, meanings, strict=True) if len(times) > 1), None)
    if doubtful and len(orders) != 1:
        number, text = doubtful.number, doubtful.cells["taken"]
        raise PhotodeskError(
            f"Line {number} of {shown(path)}: '{text}' could be two dates. Write the year first."
        )
    return [times[min(orders, default=0)] if times else None for times in meanings]
