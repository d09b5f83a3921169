"""The `analyze` command downloads and runs the face and scene models, or deletes what they found."""

from argparse import ArgumentParser, Namespace

from photodesk.cli.commands.common import Command, writing
from photodesk.cli.commands.files import print_report
from photodesk.cli.output import emit, progress_bar
from photodesk.library import analyzing
from photodesk.library.opening import Library
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import listed


def _declare(parser: ArgumentParser) -> None:
    for kind in analyzing.MODEL_KINDS:
        parser.add_argument(
            f"--{kind}", action="store_true", help=f"the model for {kind}; the default is all that are there"
        )
    parser.add_argument(
        "--download",
        action="store_true",
        help="fetch the named models from Hugging Face if they are not here",
    )
    parser.add_argument("--delete", action="store_true", help="delete all that the named models have found")


def _analyze(library: Library, options: Namespace) -> None:
    kinds = [kind for kind in analyzing.MODEL_KINDS if getattr(options, kind)]
    if not kinds and (options.download or options.delete):
        raise PhotodeskError("Say which: --faces, --scenes or both.")
    if options.delete:
        for kind in kinds:
            library.call(analyzing.forget_analysis, kind)
        emit(options.json, {"deleted": kinds}, f"Deleted the data on {listed(kinds)}. Names stay.")
        return
    with progress_bar() as job:
        for kind in kinds:
            if options.download and not analyzing.model_available(kind):
                analyzing.download_model(kind, job)
        kinds = kinds or list(filter(analyzing.model_available, analyzing.MODEL_KINDS)) or [analyzing.FACES]
        report = analyzing.analyze(library, kinds, job)
    print_report(report, options.json)


COMMANDS = {"analyze": Command("find faces and scenes", writing(_analyze), _declare)}
