"""The one way that the user's facts are written, and the history that undoes it."""

import json
from collections.abc import Iterable, Mapping

from photodesk.catalog import sidecars
from photodesk.catalog.database import IN_LIST, Database
from photodesk.model.change import Change, Row, RowChange, Table

Wanted = Mapping[Row, Row | None]


def _columns(db: Database, table: Table) -> tuple[list[str], list[str]]:
    """Those of the key, and the others."""
    columns = db.execute("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk, cid", [table]).fetchall()
    return [name for name, in_key in columns if in_key], [name for name, in_key in columns if not in_key]


def rows_of(db: Database, table: Table, firsts: Iterable[int | str] | None = None) -> dict[Row, Row]:
    """By key: all rows, or those whose key starts with one of these."""
    key, values = _columns(db, table)
    select = f"SELECT {', '.join(key + values)} FROM {table}"
    rows = (
        db.execute(select)
        if firsts is None
        else db.execute(f"{select} WHERE {key[0]} {IN_LIST}", [json.dumps(list(firsts))])
    )
    return {row[: len(key)]: row[len(key) :] for row in rows}


def difference(db: Database, table: Table, wanted: Wanted) -> list[RowChange]:
    """The changes that would make these rows as wanted; None means no row."""
    now = rows_of(db, table, {key[0] for key in wanted})
    return [RowChange(table, key, now.get(key), row) for key, row in wanted.items() if now.get(key) != row]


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
    sidecars.follow(db, change)
    for table in change.tables:
        key, values = _columns(db, table)
        rows = [row for row in change.rows if row.table == table]
        db.executemany(
            f"DELETE FROM {table} WHERE {' AND '.join(f'{column} = ?' for column in key)}",
            [row.key for row in rows if row.after is None],
        )
        db.executemany(
            f"REPLACE INTO {table} ({', '.join(key + values)}) VALUES ({', '.join('?' * len(key + values))})",
            [row.key + row.after for row in rows if row.after is not None],
        )
