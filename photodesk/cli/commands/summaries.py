"""These commands pick the best photos, and read the likes and friendships that inform the choice."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from photodesk.cli.commands.common import Command, declare_query, positive, reading, some_photos, writing
from photodesk.cli.output import emit, progress_bar, record_fields, record_line
from photodesk.library.browsing import records
from photodesk.library.opening import Library
from photodesk.library.summarizing import begin_summary, load_sharing_table


def _declare(parser: ArgumentParser) -> None:
    declare_query(parser)
    parser.add_argument(
        "--size", type=positive, metavar="N", help="how many photos (default: by their number)"
    )


def _summarize(library: Library, options: Namespace) -> None:
    with progress_bar() as job:
        made = begin_summary(library, some_photos(library, options.query), options.size, job)
    picks = library.call(made.picks)
    for pick, record in zip(picks, library.call(records, [pick.photo for pick in picks]), strict=True):
        fields = record_fields(record) | {"reason": pick.reason, "stands_for": pick.stands_for}
        emit(options.json, fields, f"{record_line(record)}\t{pick.reason}")


def _load(library: Library, options: Namespace) -> None:
    text = library.call(load_sharing_table, options.table)
    emit(options.json, {"read": text}, text)


COMMANDS = {
    "summarize": Command("print the best photos of those that match", reading(_summarize), _declare),
    "social": Command(
        "read likes, comments and friendships",
        writing(_load),
        lambda parser: parser.add_argument("table", type=Path, metavar="CSV"),
    ),
}
