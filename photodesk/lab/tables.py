"""This module reads CSV files that describe photo collections in which everyone is named."""

import re
from pathlib import Path

from photodesk.lab.table_row import TableRow
from photodesk.media.metadata import values
from photodesk.media.tables import Line, read_table
from photodesk.model.capture import TimeSource
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import fold, shown, tidy
from photodesk.model.typed_times import readings

_ISO = r"\d{4}\W\d\d\W\d\d[T ]\d\d:\d\d[-+:.\dZ]*"
_DAY_FIRST, _MONTH_FIRST = 0, -1  # These are positions among the readings of an ambiguous date.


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
    """Read each line's time.

    One date such as 13/02/2024 settles whether the day or the month comes first in all of them.
    """
    meanings, orders = [], set()
    for number, cells in lines:
        text = cells["taken"]
        try:
            meanings.append(_meanings(text))
        except PhotodeskError:
            raise PhotodeskError(
                f"Line {number} of {shown(path)}: '{text}' is not a time such as 2024-05-12 18:30."
            ) from None
        if (pair := re.match(r"(\d\d?)\W(\d\d?)\W\d{4}", text)) and max(int(pair[1]), int(pair[2])) > 12:
            orders.add(_DAY_FIRST if int(pair[1]) > 12 else _MONTH_FIRST)
    doubtful = next((line for line, times in zip(lines, meanings, strict=True) if len(times) > 1), None)
    if doubtful and len(orders) != 1:
        number, text = doubtful.number, doubtful.cells["taken"]
        raise PhotodeskError(
            f"Line {number} of {shown(path)}: '{text}' could be two dates. Write the year first."
        )
    order = _MONTH_FIRST if _MONTH_FIRST in orders else _DAY_FIRST
    return [times[order] if times else None for times in meanings]


def _meanings(text: str) -> list[float]:
    """Return every time that a cell could mean, which is none for an empty cell."""
    if not text:
        return []
    if re.fullmatch(_ISO, text) and (exact := values.parse_time(text, TimeSource.USER)):
        return [exact.seconds]
    return [start for start, _ in readings(text)]
