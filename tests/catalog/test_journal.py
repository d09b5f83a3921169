"""A long job extends one step of history batch by batch."""

from contextlib import closing

import pytest

from photodesk.catalog import journal
from photodesk.catalog.database import connect
from photodesk.model.change import Table


@pytest.fixture
def db(tmp_path):
    with closing(connect(tmp_path / "library.db")) as opened:
        yield opened


def save(db, searches, continuing=None):
    step = journal.Step(db, "Save")
    step.set(Table.SEARCHES, {(name,): (query,) for name, query in searches.items()})
    return step.record(continuing)


def test_its_parts_are_undone_and_redone_as_one_and_go_with_it(db):
    first = save(db, {"a": "1", "b": "1"})
    assert save(db, {"a": "2", "c": "2"}, first) == first
    after = journal.rows_of(db, Table.SEARCHES)
    journal.step(db, back=True)
    assert (journal.rows_of(db, Table.SEARCHES), journal.next_label(db, back=True)) == ({}, None)
    journal.step(db, back=False)
    assert journal.rows_of(db, Table.SEARCHES) == after
    journal.step(db, back=True), save(db, {"d": "3"})
    assert [row.key for row in journal.step(db, back=True).rows] == [("d",)]


def test_a_part_neither_reads_nor_rewrites_what_came_before_it(db):
    first, statements = save(db, {"an early row": "1"}), []
    db.set_trace_callback(statements.append)
    save(db, {"late": "2"}, first)
    assert not [sql for sql in statements if "an early row" in sql or "SELECT rows" in sql]
