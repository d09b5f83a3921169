"""These commands list photos, suggest and edit their names, and undo edits."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from photodesk.cli.commands.common import (
    Command,
    declare_query,
    matching,
    positive,
    reading,
    refuse_empty,
    some_photos,
    writing,
)
from photodesk.cli.output import emit, emit_record, record_fields, record_line, say
from photodesk.library import tagging
from photodesk.library.opening import Library
from photodesk.library.operations import OpenLibrary, batches
from photodesk.model.arrays import PhotoIds
from photodesk.model.change import Change
from photodesk.model.errors import PhotodeskError
from photodesk.model.order import Order


def _declare_list(parser: ArgumentParser) -> None:
    declare_query(parser)
    parser.add_argument(
        "--sort",
        type=Order,
        choices=[order.value for order in Order],
        help="oldest is the default; rating has the most stars first, added the latest import first, "
        "and own is an album's own order",
    )


def _list(library: Library, options: Namespace) -> None:
    for record in matching(library, options.query, options.sort):
        emit_record(options.json, record)


def _declare_suggest(parser: ArgumentParser) -> None:
    declare_query(parser)
    parser.add_argument("-n", type=positive, default=5, help="names for each photo (default: 5)")
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=tagging.METHOD_NAMES,
        default=tagging.DEFAULT_METHOD,
        metavar="M",
        help="one of: %(choices)s (default: %(default)s)",
    )


def _suggest(library: Library, options: Namespace) -> None:
    for some in batches(matching(library, options.query), 500):
        offers = library.call(tagging.suggest, [record.id for record in some], options.n, options.method)
        for record, found in zip(some, offers, strict=True):
            fields = {"suggestions": [s._asdict() | {"score": round(s.score, 6)} for s in found]}
            emit(options.json, record_fields(record) | fields, record_line(record))
            if not options.json:
                for suggestion in found:
                    say(f"  {suggestion.score:.2f}  {suggestion.name}: {suggestion.reason}")


def _declare_naming(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    declare_query(parser, "+")


def _edit_names(
    operation: Callable[[OpenLibrary, PhotoIds, str], Change | None], library: Library, options: Namespace
) -> None:
    refuse_empty(options.query)
    photos = some_photos(library, options.query)
    _print_change("Done", library.call(operation, photos, options.name), options.json)


def _step_history(
    operation: Callable[[OpenLibrary], Change | None], verb: str, library: Library, options: Namespace
) -> None:
    change = library.call(operation)
    if not change:
        raise PhotodeskError(f"There is nothing to {operation.__name__}.")
    _print_change(verb, change, options.json)


def _print_change(verb: str, change: Change | None, as_json: bool) -> None:
    fields = {"edit": change and change.label, "photos": change.photos if change else []}
    emit(as_json, fields, f"{verb}: {change.label}." if change else "Nothing needed changing.")


COMMANDS = {
    "list": Command("print the matching photos", reading(_list), _declare_list),
    "tag": Command(
        "name a person in the matching photos", writing(partial(_edit_names, tagging.tag)), _declare_naming
    ),
    "untag": Command(
        "take a name off the matching photos", writing(partial(_edit_names, tagging.untag)), _declare_naming
    ),
    "undo": Command("take back the last edit", writing(partial(_step_history, OpenLibrary.undo, "Undone"))),
    "redo": Command("make an undone edit again", writing(partial(_step_history, OpenLibrary.redo, "Redone"))),
    "suggest": Command("print likely names for the matching photos", reading(_suggest), _declare_suggest),
}
