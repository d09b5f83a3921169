"""The `evaluate` command runs the papers' experiments and writes their plots to a web page."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from photodesk.cli.commands.common import Command
from photodesk.cli.output import emit, progress_bar, say, warn
from photodesk.lab import keystrokes, names, report_files, summaries
from photodesk.lab.figure import Figure
from photodesk.library import tagging
from photodesk.library.opening import Library
from photodesk.library.operations import Job
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import shown


def _declare(parser: ArgumentParser) -> None:
    parser.add_argument("what", choices=("names", "keys", "summaries"))
    parser.add_argument("table", nargs="?", type=Path, metavar="CSV", help="default: the library")
    parser.add_argument("--csv", type=Path, help=SUPPRESS)
    parser.add_argument(
        "--chosen", type=Path, metavar="CSV", help="people's own summaries of the table's photos"
    )
    parser.add_argument("--simulated", action="store_true", help="use a simulated family")
    parser.add_argument(
        "--report", type=Path, metavar="FILE", help="the page with the plots (default: WHAT-report.html)"
    )


def _evaluate(folder: Path, options: Namespace) -> None:
    table = options.table or options.csv
    if table and options.simulated:
        raise PhotodeskError("Give a CSV file or --simulated, not both.")
    if options.chosen and not (table and options.what == "summaries"):
        raise PhotodeskError("--chosen goes with 'evaluate summaries' on a CSV file.")
    with progress_bar() as job:
        if options.what == "summaries":
            figures = _summaries(folder, table, options, job)
        else:
            figures = _names(folder, table, options, job)
    for figure in figures:
        emit(options.json, figure._asdict(), f"{figure.title}, on {figure.source}")
        if not options.json:
            for line in _lines(figure):
                say(line)
    path = report_files.write_report(
        options.report or Path(f"{options.what}-report.html"), f"photodesk: {options.what}", figures
    )
    warn(f"The plots are in {shown(path)}.")


def _names(folder: Path, table: Path | None, options: Namespace, job: Job) -> list[Figure]:
    if table:
        collections = names.from_table(table)
    elif options.simulated:
        collections = [names.family()]
    else:
        with Library(folder, write=False) as library:
            collections = [library.call(tagging.collection)]
    source = shown(table.name) if table else collections[0].name
    if options.what == "keys":
        return [keystrokes.figure(collections, source, job)]
    return names.figures(collections, source, job)


def _summaries(folder: Path, table: Path | None, options: Namespace, job: Job) -> list[Figure]:
    if table or options.simulated:
        return summaries.of_table(table, options.chosen, job)
    with Library(folder, write=False) as library:
        return summaries.figures([library.call(summaries.of_library)], "your library")


def _lines(figure: Figure) -> Iterator[str]:
    cells = figure.cells()
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for name, *values in cells:
        yield "  ".join(["", name.ljust(widths[0]), *map(str.rjust, values, widths[1:])])
    if figure.paper:
        yield f"  The paper: {figure.paper}"
    yield ""


COMMANDS = {"evaluate": Command("run the papers' experiments, or count keys per name", _evaluate, _declare)}
