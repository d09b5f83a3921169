"""This command exports copies of photos, or makes a web page, a book or a movie of them."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from photodesk.cli.commands.common import Command, declare_query, positive, reading, refuse_empty, some_photos
from photodesk.cli.commands.files import print_report
from photodesk.cli.output import progress_bar
from photodesk.cli.queries import query_from
from photodesk.library import exporting
from photodesk.library.opening import Library
from photodesk.library.operations import Job, Report
from photodesk.model.errors import PhotodeskError
from photodesk.model.text import listed, shown
from photodesk.presenting.papers import PAPERS

_SUFFIXES = {"page": (".html", ".htm"), "book": (".pdf",), "sheet": (".pdf",), "movie": (".mp4", ".m4v")}
# Each of these options goes with only these forms.
_FORMS_OF = {
    "size": ["copies", "page"],
    "folders": ["copies"],
    "title": list(_SUFFIXES),
    "paper": ["book", "sheet"],
    "music": ["movie"],
}


def _declare(parser: ArgumentParser) -> None:
    declare_query(parser, "+")
    parser.add_argument("target", type=Path, metavar="TARGET", help="a folder for copies, or else one file")
    parser.add_argument(
        "--as",
        dest="form",
        choices=["copies", *_SUFFIXES],
        default="copies",
        help="copies (the default), a web page, a PDF book or contact sheet, or an MP4 movie",
    )
    parser.add_argument("--with-metadata", action="store_true", help="include names, positions and captions")
    parser.add_argument("--size", type=positive, metavar="PIXELS", help="the longest side of a photo")
    parser.add_argument("--folders", choices=list(map(str, exporting.Folders)), help="sort copies into these")
    parser.add_argument("--title", help="the title (default: the file's name)")
    parser.add_argument("--paper", type=str.lower, choices=list(PAPERS), help="a PDF's paper (default: a4)")
    parser.add_argument("--music", type=Path, metavar="FILE", help="a movie's music")


def _export(library: Library, options: Namespace) -> None:
    refuse_empty(options.query)
    for name, forms in _FORMS_OF.items():
        if getattr(options, name) is not None and options.form not in forms:
            raise PhotodeskError(f"--{name} goes only with --as {listed(forms)}.")
    with progress_bar() as job:
        report = (_copy if options.form == "copies" else _publish)(library, options, job)
    print_report(report, options.json, all_or_error=True)


def _copy(library: Library, options: Namespace, job: Job) -> Report:
    folders = exporting.Folders(options.folders or exporting.Folders.NONE)
    wanted = exporting.ExportOptions(options.size, options.with_metadata, folders)
    return exporting.export(library, some_photos(library, options.query), options.target, wanted, job)


def _publish(library: Library, options: Namespace, job: Job) -> Report:
    path, suffixes = options.target, _SUFFIXES[options.form]
    if path.is_dir():
        raise PhotodeskError(f"A {options.form} is one file. Give a name such as trip{suffixes[0]}.")
    if path.suffix.lower() not in suffixes:
        path = path.with_name(path.name + suffixes[0])
    photos = some_photos(library, options.query)
    photos = library.call(exporting.in_story_order, photos, query_from(options.query))
    title = shown(path.stem) if options.title is None else options.title
    wording = exporting.Wording(title, options.with_metadata, options.with_metadata)
    return exporting.publish_as(library, photos, path, wording, _writer(options), job)


def _writer(options: Namespace) -> exporting.Writer:
    if options.form == "page":
        return partial(exporting.write_page, side=options.size or exporting.PAGE_SIDE)

    # These load Qt, which the other forms and --help do without.
    from photodesk.presenting import book, contact_sheet, headless, movie, pdf

    headless.prepare_painting()
    if options.form == "movie":
        return partial(movie.write_movie, options.music)
    design = book.book if options.form == "book" else contact_sheet.contact_sheet
    return partial(pdf.write_pdf, partial(design, paper=PAPERS[options.paper or "a4"]))


COMMANDS = {
    "export": Command(
        "make copies, a web page, a book or a movie, by default without names or position",
        reading(_export),
        _declare,
    )
}
