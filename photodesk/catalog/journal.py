"""The journal is the only writer of the user's facts, and keeps the history that undoes each edit."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from photodesk.catalog import sidecars
from photodesk.catalog.database import IN_LIST, Database
from photodesk.model.change import Change, Row, RowChange, Table

Wanted = Mapping[Row, Row | None]


def rows_of(db: Database, table: Table, firsts: Iterable[int | str] | None = None) -> dict[Row, Row]:
    """Return the table's rows by key: all of them, or those whose key starts with one of `firsts`."""
    key, values = _columns(db, table)
    select = f"SELECT {', '.join(key + values)} FROM {table}"
    rows = (
        db.execute(select)
        if firsts is None
        else db.execute(f"{select} WHERE {key[0]} {IN_LIST}", [json.dumps(list(firsts))])
    )
    return {row[: len(key)]: row[len(key) :] for row in rows}


def difference(db: Database, table: Table, wanted: Wanted) -> list[RowChange]:
    """Return the changes that would make these rows as wanted. None stands for no row."""
    now = rows_of(db, table, {key[0] for key in wanted})
    return [RowChange(table, key, now.get(key), row) for key, row in wanted.items() if now.get(key) != row]


def record(db: Database, change: Change) -> None:
    _write(db, change)
    _append(db, change)


class Step:
    """This step of history is written piece by piece, since each piece must see those before it.

    The pieces and `record` belong in one transaction.
    """

    def __init__(self, db: Database, label: str) -> None:
        self._db, self._label = db, label
        self._rows: list[RowChange] = []

    def set(self, table: Table, wanted: Wanted) -> bool:
        """Make these rows as wanted. Return whether any changed."""
        rows = difference(self._db, table, wanted) if wanted else []
        self.apply(rows)
        return bool(rows)

    def apply(self, rows: list[RowChange]) -> None:
        if rows:
            _write(self._db, Change(self._label, tuple(rows)))
            self._rows += rows

    @property
    def change(self) -> Change:
        return Change(self._label, _net(self._rows))

    def record(self, continuing: int | None = None) -> int:
        """Record the step and return its id. It extends the step `continuing` if that is still the last."""
        if continuing and _next(self._db, back=True) == (continuing, self._label):
            _drop_redo_steps(self._db)
            insert = "INSERT INTO history_parts (step, rows) VALUES (?, ?)"
            self._db.execute(insert, [continuing, _encode(self._db, self.change)])
            return continuing
        return _append(self._db, self.change)


def step(db: Database, back: bool) -> Change | None:
    """Undo or redo one step. Return the change as it was applied, or None at the end of the history."""
    found = _next(db, back)
    if not found:
        return None
    number, label = found
    change = Change(label, _load(db, number))
    change = change.inverse() if back else change
    _write(db, change)
    db.execute("UPDATE history SET undone = ? WHERE id = ?", [back, number])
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


def _columns(db: Database, table: Table) -> tuple[list[str], list[str]]:
    """Return the columns of the table's key, and its other columns."""
    columns = db.execute("SELECT name, pk FROM pragma_table_info(?) ORDER BY pk, cid", [table]).fetchall()
    return [name for name, in_key in columns if in_key], [name for name, in_key in columns if not in_key]


def _net(rows: list[RowChange]) -> tuple[RowChange, ...]:
    """Reduce the changes to one for each row, from its first state to its last."""
    net: dict[tuple[Table, Row], RowChange] = {}
    for row in rows:
        net[row.table, row.key] = net.get((row.table, row.key), row)._replace(after=row.after)
    return tuple(row for row in net.values() if row.before != row.after)


def _append(db: Database, change: Change) -> int:
    _drop_redo_steps(db)
    insert = "INSERT INTO history (label, rows, made_at) VALUES (?, ?, ?) RETURNING id"
    return int(db.execute(insert, [change.label, _encode(db, change), time.time()]).fetchall()[0][0])


def _drop_redo_steps(db: Database) -> None:
    db.execute("DELETE FROM history WHERE undone = 1")


def _load(db: Database, number: int) -> tuple[RowChange, ...]:
    """Return a step's rows, with those of the parts that were added to it later."""
    texts = db.execute("SELECT rows FROM history WHERE id = ?", [number]).fetchall()
    texts += db.execute("SELECT rows FROM history_parts WHERE step = ? ORDER BY id", [number]).fetchall()
    rows = [row for (text,) in texts for row in _decode(db, text)]
    return _net(rows) if len(texts) > 1 else tuple(rows)


def _encode(db: Database, change: Change) -> str:
    """Encode the changes as JSON. The JSON names its columns, so that a migration cannot break undo."""
    tables: dict[str, dict[str, Any]] = {}
    for row in change.rows:
        if row.table not in tables:
            key, values = _columns(db, row.table)
            tables[row.table] = {"key": key, "values": values, "rows": []}
        tables[row.table]["rows"].append([row.key, row.before, row.after])
    return json.dumps(tables)


def _decode(db: Database, text: str) -> Iterator[RowChange]:
    """Yield the rows in today's columns. A column that was added since gets its default."""
    for name, stored in json.loads(text).items():
        table = Table(name)
        key, values = _columns(db, table)
        declared = db.execute("SELECT name, coalesce(dflt_value, 'NULL') FROM pragma_table_info(?)", [table])
        defaults = {column: db.execute(f"SELECT {sql}").fetchone()[0] for column, sql in declared.fetchall()}
        for stored_key, *states in stored["rows"]:
            before, after = (
                None if state is None else _arranged(state, stored["values"], values, defaults)
                for state in states
            )
            yield RowChange(table, _arranged(stored_key, stored["key"], key, defaults), before, after)


def _arranged(row: list[Any], columns: list[str], wanted: list[str], defaults: dict[str, Any]) -> Row:
    if columns == wanted:
        return tuple(row)
    by_name = defaults | dict(zip(columns, row, strict=True))
    return tuple(by_name[column] for column in wanted)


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
