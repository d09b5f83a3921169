"""These commands import photos, and write sidecars."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from photodesk.cli.commands.common import (
    Command,
    writing,
)
from photodesk.cli.output import emit, progress_bar, warn
from photodesk.library import syncing
from photodesk.library.browsing import is_gone
from photodesk.library.importing import (
    catalog_title,
    copy_from_card,
    copy_out,
    has_package_name,
    import_paths,
    is_archive,
    rescan,
    unpack_archives,
)
from photodesk.library.opening import Library
from photodesk.library.operations import Report
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import counted
from photodesk.model.photo import SidecarNaming
from photodesk.model.text import shown


def _declare_import(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--no-thumbnails", action="store_true", help="leave them until they are needed")
    parser.add_argument(
        "--copy-to",
        type=Path,
        metavar="DIR",
        help="copy from a card, or out of Apple Photos, into dated folders here",
    )
    parser.add_argument("--unpack-to", type=Path, metavar="DIR", help="unpack a download's zip parts here")


def _import(library: Library, options: Namespace) -> None:
    for path in options.paths:
        if is_gone(path) and not path.is_symlink():
            raise PhotodeskError(f"{shown(path)} does not exist.")
        if is_archive(path) and not options.unpack_to:
            raise PhotodeskError(f"{shown(path)} is an archive. Say where to unpack it with --unpack-to DIR.")
        if options.unpack_to and (options.copy_to or not is_archive(path)):
            raise PhotodeskError("--unpack-to takes zip files only, and no --copy-to.")
    is_package = any(has_package_name(path) and catalog_title(path) for path in options.paths)
    if options.copy_to and is_package and len(options.paths) > 1:
        raise PhotodeskError("--copy-to takes a library of Apple Photos only by itself.")
    with progress_bar() as job:
        report: Report
        if options.copy_to and is_package:
            report = copy_out(library, options.paths[0], options.copy_to, job, not options.no_thumbnails)
        elif folder := options.copy_to or options.unpack_to:
            fetch = copy_from_card if options.copy_to else unpack_archives
            report = fetch(library, options.paths, folder, job, not options.no_thumbnails)
        else:
            report = import_paths(library, options.paths, job, not options.no_thumbnails)
    print_report(report, options.json)


def _rescan(library: Library, options: Namespace) -> None:
    with progress_bar() as job:
        report = rescan(library, job)
    print_report(report, options.json)


def _declare_sync(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--naming",
        choices=list(map(str, SidecarNaming)),
        help="long is photo.jpg.xmp, base is photo.xmp, and auto (the default) is base for RAW; remembered",
    )


def _sync(library: Library, options: Namespace) -> None:
    if options.naming:
        library.call(syncing.set_sidecar_naming, SidecarNaming(options.naming))
    with progress_bar() as job:
        report = syncing.sync(library, job)
    print_report(report, options.json, all_or_error=True)


def print_report(report: Report, as_json: bool, all_or_error: bool = False) -> None:
    """Print the report, and raise if the job failed. With `all_or_error`, a skipped file is a failure."""
    fields = report.fields()
    for kind, problems in report.problems().items():
        for problem in problems:
            warn(f"{kind.removesuffix('s').replace('_', ' ')}: {shown(problem.path)}: {problem.cause}")
        fields[kind] = [{"path": str(problem.path), "cause": problem.cause} for problem in problems]
    emit(as_json, fields, report.summary())
    if report.failure:
        raise PhotodeskError(report.failure)
    if all_or_error and report.skipped:
        raise PhotodeskError(f"{counted(len(report.skipped), 'file')} had to be skipped.")


COMMANDS = {
    "import": Command("add files and folders where they lie", writing(_import), _declare_import),
    "rescan": Command("follow new, changed, moved and missing files", writing(_rescan)),
    "sync": Command("write names and edits to XMP sidecars", writing(_sync), _declare_sync),
}
