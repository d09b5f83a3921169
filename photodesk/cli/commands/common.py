"""What the commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from photodesk.cli.queries import query_from
from photodesk.library import browsing
from photodesk.library.browsing import Record, records
from photodesk.library.opening import Library
from photodesk.library.operations import batches
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import shown

QUERY_HELP = "search text such as person:Ada, or files and folders"
WAIT_FOR_WRITER_SECONDS = 3


class Command(NamedTuple):
    summary: str
    run: Callable[[Path, Namespace], None]  # with the library's folder
    declare: Callable[[ArgumentParser], object] = lambda parser: None


def reading(
    run: Callable[[Library, Namespace], None], write: bool = False
) -> Callable[[Path, Namespace], None]:
    def opened(folder: Path, options: Namespace) -> None:
        with Library(folder, write, WAIT_FOR_WRITER_SECONDS) as library:
            run(library, options)
        if library.damage:
            raise library.damage

    return opened


def writing(run: Callable[[Library, Namespace], None]) -> Callable[[Path, Namespace], None]:
    return reading(run, write=True)


def declare_query(parser: ArgumentParser, count: str = "*") -> None:
    parser.add_argument("query", nargs=count, metavar="QUERY", help=QUERY_HELP)


def matching(library: Library, words: list[str]) -> Iterator[Record]:
    for photos in batches(library.call(browsing.find, query_from(words)).tolist(), 1000):
        yield from library.call(records, photos)


def some_photos(library: Library, words: list[str]) -> list[int]:
    if not (photos := library.call(browsing.find, query_from(words)).tolist()):
        raise PhotodeskError(
            f"No photo in the library matches {shown(' '.join(words))}." if words else "The library is empty."
        )
    return list(photos)


def refuse_empty(words: list[str]) -> None:
    """For a command that does something to each photo. An unset shell variable gives an empty word."""
    if not all(map(str.strip, words)):
        raise PhotodeskError("The query is empty, which would mean every photo. For all, give -is:removed.")


def positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"'{text.strip()}' is not a whole number above 0")
    return int(text)
