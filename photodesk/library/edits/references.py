"""Saved searches and summaries refer to things by name, so this module rewrites them after a rename."""

from collections.abc import Callable, Collection
from contextlib import suppress

from photodesk.catalog import journal
from photodesk.library.core.open_library import OpenLibrary
from photodesk.model.change import RowChange, Table
from photodesk.model.errors import PhotodeskError
from photodesk.model.query import Term, rewritten, term_text
from photodesk.model.text import fold, tidy


def follow_rename(
    state: OpenLibrary, fields: Collection[str], old: str, new: str, selects: Callable[[str], bool]
) -> list[RowChange]:
    """Return the changes that let each saved query find the same photos after a rename.

    `selects` says whether a term's value finds the old name. The first of the `fields` is the one that
    stands in for a plain word.
    """

    def rewrite(term: Term) -> str | None:
        value = fold(tidy(term.value))
        if term.field == "only" and "only" in fields and value != fold(old):
            # A comma would separate two names, and the words before it still find the person.
            parts = [new.partition(",")[0] if selects(part) else part for part in term.value.split(",")]
            return term_text("only", ",".join(parts))
        if term.field in fields and value == fold(old) and selects(term.value):
            return term_text(term.field, new)
        # A part of the old name may find others too, so it stays.
        if f" {value} " in f" {fold(old)} " and f" {value} " not in f" {fold(new)} ":
            if term.field in fields and selects(term.value):
                return f"({term_text(term.field, term.value)} OR {term_text(term.field, new)})"
            if not term.field:
                return f"({term_text('', term.value)} OR {term_text(next(iter(fields)), new)})"
        return None

    if not (old and new):
        return []
    changes = []
    for table in (Table.SEARCHES, Table.SUMMARIES):
        for key, row in journal.rows_of(state.db, table).items():
            with suppress(PhotodeskError):  # A query that does not parse finds nothing either way.
                if (query := rewritten(row[0], rewrite)) != row[0]:
                    changes.append(RowChange(table, key, row, (query, *row[1:])))
    return changes
