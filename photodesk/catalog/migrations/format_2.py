"""These are the SQL functions that format_2.sql calls."""

import json
import os
import sqlite3
from typing import Any

# These are the key columns and the other columns of the user's tables, in the order of format 1's history.
_COLUMNS = {
    "decisions": ("photo person", "verdict box"),
    "done": ("photo", ""),
    "ratings": ("photo", "stars earlier"),
    "times": ("photo", "taken utc_offset span"),
    "positions": ("photo", "lat lon"),
    "captions": ("photo", "caption"),
    "transforms": ("photo", "transform"),
    "label_edits": ("photo kind name", "verdict"),
    "event_marks": ("photo", "number title"),
    "place_names": ("lat lon", "name"),
    "covers": ("photo", ""),
    "removed": ("photo", ""),
    "searches": ("name", "query"),
    "person_facts": ("person", "nicknames born hidden cover"),
    "aliases": ("person", "now"),
    "face_marks": ("photo box", "mark part"),
    "event_types": ("photo", "occasion"),
    "owners": ("kind source", "name"),
    "summaries": ("album", "query share newest"),
    "reactions": ("photo name", "likes comments"),
    "friendships": ("one other", ""),
}


def add_functions(db: sqlite3.Connection) -> None:
    db.create_function("with_column_names", 1, _with_column_names)
    db.create_function("relative_path", 2, _relative_path)
    db.create_function("transform_of_turns", 1, _transform_of_turns)
    db.create_function("file_name", 1, os.path.basename)


def _with_column_names(rows: str) -> str:
    tables: dict[str, dict[str, Any]] = {}
    for table, key, before, after in json.loads(rows):
        if table == "turns":
            table = "transforms"
            before, after = (row and [_transform_of_turns(row[0])] for row in (before, after))
        if table == "label_edits":
            before, after = (row and ["confirmed" if row[0] else "removed"] for row in (before, after))
        if table not in tables:
            key_columns, value_columns = _COLUMNS[table]
            tables[table] = {"key": key_columns.split(), "values": value_columns.split(), "rows": []}
        tables[table]["rows"].append([key, before, after])
    return json.dumps(tables)


def _transform_of_turns(turns: int) -> str:
    return ("{}", '{"orientation":6}', '{"orientation":3}', '{"orientation":8}')[turns % 4]


def _relative_path(path: bytes, root: bytes) -> bytes | None:
    """Return the path relative to the root, or None if it does not lie there."""
    separator = os.sep.encode()
    inside = root.rstrip(separator) + separator
    if path == root:
        return b""
    return path.removeprefix(inside).replace(separator, b"/") if path.startswith(inside) else None
