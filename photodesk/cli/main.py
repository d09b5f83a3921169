"""This module parses the command line, and turns each error into a message of one line."""

import argparse
import io
import logging
import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, NoReturn

from photodesk import __version__
from photodesk.cli import commands
from photodesk.cli.commands import COMMANDS
from photodesk.cli.output import warn
from photodesk.library.opening import default_folder
from photodesk.model.errors import PhotodeskError, cause
from photodesk.model.text import shown

logger = logging.getLogger(__name__)


class Launch(NamedTuple):
    library: Path
    paths: list[Path]
    demo: bool


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see {self.prog} --help)\n")


def run(arguments: list[str], open_window: Callable[[Launch], int]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _dispatch(arguments, open_window)
    except BrokenPipeError:  # The reader, such as `head`, has closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (PhotodeskError, OSError) as error:
        warn(f"photodesk: {cause(error)}")
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception:
        logger.exception("The command failed unexpectedly.")
        raise


def _dispatch(arguments: list[str], open_window: Callable[[Launch], int]) -> int:
    common = _Parser(prog="photodesk", add_help=False, allow_abbrev=False)
    common.add_argument(
        "--library",
        type=Path,
        metavar="DIR",
        help="the library's folder (default: PHOTODESK_LIBRARY, or your data folder)",
    )
    options, rest = common.parse_known_args(arguments)
    folder = options.library or default_folder()
    name = next((word for word in rest if not word.startswith("-")), "")
    if name not in COMMANDS:
        return open_window(_launch(common, folder, rest))

    command = commands.command(name)
    parser = _Parser(
        prog=f"photodesk {name}", description=command.summary, parents=[common], allow_abbrev=False
    )
    command.declare(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    rest.remove(name)
    # argparse takes a word that starts with a space for a value, which lets `-person:Ada` through.
    options = parser.parse_intermixed_args([f" {w}" if re.match(r"-(?!-|h$|n\d*$)", w) else w for w in rest])
    command.run(folder, options)
    sys.stdout.flush()
    return 0


def _launch(common: argparse.ArgumentParser, folder: Path, arguments: list[str]) -> Launch:
    parser = _Parser(
        prog="photodesk",
        usage="photodesk [--library DIR] [--demo | PATH... | COMMAND ...]",
        description="Open the window, adding any files and folders given, or run a command.",
        epilog="commands:\n"
        + "\n".join(
            f"  {name:11}{commands.command(name).summary}"
            for name in COMMANDS
            if {"-h", "--help"} & set(arguments)
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        parents=[common],
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files and folders to add")
    parser.add_argument(
        "--demo", action="store_true", help="open a made-up family's library, thrown away on exit"
    )
    parser.add_argument("--version", action="version", version=f"photodesk {__version__}")
    options, unknown = parser.parse_known_args(arguments)
    for path in options.paths:
        if not path.exists():
            raise PhotodeskError(
                f"'{shown(path)}' is neither a command nor a file or folder (see photodesk --help)."
            )
    if unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    if options.demo and options.paths:
        parser.error("--demo takes no paths, since its library is thrown away")
    return Launch(folder, [path.absolute() for path in options.paths], options.demo)
