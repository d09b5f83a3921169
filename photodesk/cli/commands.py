"""The commands, and the table that lists them."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

from photodesk.cli.output import emit, progress_bar, record_fields, record_line, warn
from photodesk.cli.queries import query_from
from photodesk.library import health, naming, search, suggesting
from photodesk.library.core import Library
from photodesk.library.importing import import_paths
from photodesk.library.intake import Report
from photodesk.library.jobs import batches
from photodesk.library.records import Record, records
from photodesk.library.state import State
from photodesk.model.change import Change
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import counted, shown

_QUERY_HELP = "search text such as person:Ada, or files and folders"


class Command(NamedTuple):
    summary: str
    run: Callable[[Library, Namespace], int]
    declare: Callable[[ArgumentParser], object] = lambda parser: None
    writes: bool = False


def _declare_import(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--no-thumbnails", action="store_true", help="leave them until they are needed")


def _import(library: Library, options: Namespace) -> int:
    for path in options.paths:
        if not path.exists():
            raise PhotodeskError(f"{shown(path)} does not exist.")
    with progress_bar() as job:
        report = import_paths(library, options.paths, job, thumbnails=not options.no_thumbnails)
    return _print_report(report, options.json)


def _print_report(report: Report, as_json: bool) -> int:
    fields = {key: getattr(report, key) for key in ("added", "updated", "already_there", "names")}
    for kind, label, problems in (
        ("skipped", "skipped", report.skipped),
        ("warnings", "warning", report.warnings),
    ):
        fields[kind] = [{"path": str(problem.path), "cause": problem.cause} for problem in problems]
        for problem in problems:
            warn(f"{label}: {shown(problem.path)}: {problem.cause}")
    emit(as_json, fields, report.summary())
    if report.failure:
        raise PhotodeskError(report.failure)
    return 0


def _declare_query(parser: ArgumentParser) -> None:
    parser.add_argument("query", nargs="*", metavar="QUERY", help=_QUERY_HELP)


def _matching(library: Library, words: list[str]) -> Iterator[Record]:
    for photos in batches(library.call(search.find, query_from(words)).tolist(), 1000):
        yield from library.call(records, photos)


def _list(library: Library, options: Namespace) -> int:
    for record in _matching(library, options.query):
        emit(options.json, record_fields(record), record_line(record))
    return 0


def _positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text.strip()}' is not a whole number above 0")
    return int(text)


def _declare_suggest(parser: ArgumentParser) -> None:
    _declare_query(parser)
    parser.add_argument("-n", type=_positive, default=5, help="names for each photo (default: 5)")
    parser.add_argument(
        "--method",
        type=str.lower,
        choices=suggesting.METHOD_NAMES,
        default=suggesting.DEFAULT_METHOD,
        metavar="M",
        help="one of: %(choices)s (default: %(default)s)",
    )


def _suggest(library: Library, options: Namespace) -> int:
    for record in _matching(library, options.query):
        found = library.call(suggesting.suggest, record.id, options.n, options.method)
        fields = record_fields(record) | {
            "suggestions": [s._asdict() | {"score": round(s.score, 6)} for s in found]
        }
        emit(options.json, fields, record_line(record))
        for suggestion in () if options.json else found:
            emit(False, {}, f"  {suggestion.score:.2f}  {suggestion.name}: {suggestion.reason}")
    return 0


def _declare_naming(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("query", nargs="+", metavar="QUERY", help=_QUERY_HELP)


def _rename(
    operation: Callable[[State, naming.PhotoIds, str], Change | None], library: Library, options: Namespace
) -> int:
    if not "".join(options.query).strip():
        raise PhotodeskError("The query is empty, which would mean every photo.")
    photos = library.call(search.find, query_from(options.query))
    if not len(photos):
        raise PhotodeskError(f"No photo in the library matches {shown(' '.join(options.query))}.")
    return _print_change("Done", library.call(operation, photos, options.name), options.json)


def _step(
    operation: Callable[[State], Change | None], verb: str, library: Library, options: Namespace
) -> int:
    change = library.call(operation)
    if not change:
        raise PhotodeskError(f"There is nothing to {operation.__name__}.")
    return _print_change(verb, change, options.json)


def _print_change(verb: str, change: Change | None, as_json: bool) -> int:
    fields = {"edit": change and change.label, "photos": change.photos if change else []}
    emit(as_json, fields, f"{verb}: {change.label}." if change else "Nothing needed changing.")
    return 0


def _check(library: Library, options: Namespace) -> int:
    found = health.check(library)
    counts = (
        f"{counted(found.photos, 'photo')}, {counted(found.thumbnails, 'thumbnail')},"
        f" {counted(found.names, 'name')} of {counted(found.people, 'person', 'people')}"
    )
    emit(options.json, asdict(found), "; ".join(found.faults) or f"The library is sound: {counts}.")
    if found.faults:
        raise PhotodeskError(f"The library is damaged: {found.faults[0]}.")
    return 0


COMMANDS = {
    "import": Command("add files and folders where they lie", _import, _declare_import, writes=True),
    "list": Command("print the matching photos in order of capture", _list, _declare_query),
    "tag": Command(
        "name a person in the matching photos", partial(_rename, naming.tag), _declare_naming, True
    ),
    "untag": Command(
        "take a name off the matching photos", partial(_rename, naming.untag), _declare_naming, True
    ),
    "undo": Command("take back the last edit", partial(_step, State.undo, "Undone"), writes=True),
    "redo": Command("make an undone edit again", partial(_step, State.redo, "Redone"), writes=True),
    "suggest": Command("print likely names for the matching photos", _suggest, _declare_suggest),
    "check": Command("verify the library and print its counts", _check),
}
