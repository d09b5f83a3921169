"""These helpers open the library and read queries and numbers for all the commands."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from photodesk.cli.output import warn
from photodesk.cli.queries import query_from
from photodesk.library import browsing, maintenance
from photodesk.library.browsing import Record, records
from photodesk.library.opening import Library
from photodesk.library.operations import batches
from photodesk.model.errors import PhotodeskError
from photodesk.model.order import Order
from photodesk.model.text import shown

QUERY_HELP = "search text such as person:Ada, or files and folders"
WAIT_FOR_WRITER_SECONDS = 3


class Command(NamedTuple):
    summary: str
    run: Callable[[Path, Namespace], None]  # It is called with the library's folder and the options.
    declare: Callable[[ArgumentParser], object] = lambda parser: None


def reading(
    run: Callable[[Library, Namespace], None], write: bool = False
) -> Callable[[Path, Namespace], None]:
    """Wrap a command so that it gets an open library, and fails afterwards if damage was noticed."""

    def opened(folder: Path, options: Namespace) -> None:
        with Library(folder, write, WAIT_FOR_WRITER_SECONDS) as library:
            run(library, options)
        if library.damage:
            raise library.damage

    return opened


def writing(run: Callable[[Library, Namespace], None]) -> Callable[[Path, Namespace], None]:
    """Wrap a command like `reading`, but hold the writer lock, and warn if the second place is failing."""

    def run_and_warn(folder: Path, options: Namespace) -> None:
        try:
            reading(run, write=True)(folder, options)
        finally:
            # This comes last, because closing the library makes the backup that may fail to be copied.
            warn_about_second_place(folder.expanduser().resolve())

    return run_and_warn


def warn_about_second_place(folder: Path) -> None:
    if warning := maintenance.second_place_warning(folder):
        warn(f"warning: {warning}")


def declare_query(parser: ArgumentParser, count: str = "*") -> None:
    parser.add_argument("query", nargs=count, metavar="QUERY", help=QUERY_HELP)


def matching(library: Library, words: list[str], order: Order | None = None) -> Iterator[Record]:
    for photos in batches(library.call(browsing.find, query_from(words), order).tolist(), 1000):
        yield from library.call(records, photos)


def some_photos(library: Library, words: list[str]) -> list[int]:
    if not (photos := library.call(browsing.find, query_from(words)).tolist()):
        raise PhotodeskError(
            f"No photo in the library matches {shown(' '.join(words))}." if words else "The library is empty."
        )
    return list(photos)


def refuse_empty(words: list[str]) -> None:
    """Stop a command from acting on every photo because an unset shell variable left an empty word."""
    if not all(map(str.strip, words)):
        raise PhotodeskError("The query is empty, which would mean every photo. For all, give -is:removed.")


def positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text.strip()}' is not a whole number above 0")
    return int(text)
