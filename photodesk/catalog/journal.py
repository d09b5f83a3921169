"""The one way that the user's facts are written, and the history that undoes it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from photodesk.catalog.database import IN_LIST, Database, id_list
from photodesk.model.change import Change, Row, RowChange, Table

Wanted = Mapping[tuple[int, ...], Row | None]


class _Columns(NamedTuple):
    key: tuple[str, ...]
    values: tuple[str, ...]


_COLUMNS = {
    Table.DECISIONS: _Columns(("photo", "person"), ("verdict",)),
    Table.DONE: _Columns(("photo",), ()),
    Table.RATINGS: _Columns(("photo",), ("stars",)),
}


def difference(db: Database, table: Table, wanted: Wanted) -> list[RowChange]:
    """The changes that would make these rows as wanted; None means no row."""
    key, values = _COLUMNS[table]
    rows = db.execute(
        f"SELECT {', '.join(key + values)} FROM {table} WHERE photo {IN_LIST}",
        [id_list({k[0] for k in wanted})],
    )
    now = {row[: len(key)]: row[len(key) :] for row in rows}
    return [RowChange(table, k, now.get(k), row) for k, row in wanted.items() if now.get(k) != row]


def record(db: Database, change: Change) -> None:
    _write(db, change)
    db.execute("DELETE FROM history WHERE undone = 1")
    db.execute("INSERT INTO history (label, rows) VALUES (?, ?)", [change.label, json.dumps(change.rows)])


def step(db: Database, back: bool) -> Change | None:
    """Undo or redo one step. Gives the change as it was applied, or None at the end of the history."""
    found = _next(db, back)
    if not found:
        return None
    (rows,) = db.execute("SELECT rows FROM history WHERE id = ?", [found[0]]).fetchone()
    change = Change(
        found[1],
        tuple(
            RowChange(Table(table), tuple(key), _row(before), _row(after))
            for table, key, before, after in json.loads(rows)
        ),
    )
    change = change.inverse() if back else change
    _write(db, change)
    db.execute("UPDATE history SET undone = ? WHERE id = ?", [back, found[0]])
    return change


def next_label(db: Database, back: bool) -> str | None:
    found = _next(db, back)
    return found[1] if found else None


def _next(db: Database, back: bool) -> tuple[int, str] | None:
    order = "DESC" if back else "ASC"
    found = db.execute(
        f"SELECT id, label FROM history WHERE undone = ? ORDER BY id {order} LIMIT 1", [not back]
    )
    return next(found, None)


def _row(values: list[int | float | str | None] | None) -> Row | None:
    return None if values is None else tuple(values)


def _write(db: Database, change: Change) -> None:
    for table, (key, values) in _COLUMNS.items():
        rows = [row for row in change.rows if row.table == table]
        db.executemany(
            f"DELETE FROM {table} WHERE {' AND '.join(f'{column} = ?' for column in key)}",
            [row.key for row in rows if row.after is None],
        )
        db.executemany(
            f"REPLACE INTO {table} ({', '.join(key + values)}) VALUES ({', '.join('?' * len(key + values))})",
            [row.key + row.after for row in rows if row.after is not None],
        )
