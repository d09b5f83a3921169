"""This module exports photos as one document, such as a web page or a contact sheet."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from photodesk.library.core.jobs import Job
from photodesk.library.core.library import Library
from photodesk.library.core.pictures import source_of
from photodesk.library.core.reports import DocumentReport
from photodesk.library.queries.records import Record, records
from photodesk.media import stores
from photodesk.media.writing.files import draft_in, publish, sweep
from photodesk.media.writing.gallery import GalleryPhoto, clean_jpeg
from photodesk.model.capture import day_text
from photodesk.model.errors import PhotodeskError, UnreadableFile, cause
from photodesk.model.i18n import tr
from photodesk.model.photo import Problem
from photodesk.model.text import listed

Writer = Callable[[Path, str, Iterable[GalleryPhoto]], None]
MOST = 2000


class Layout(NamedTuple):
    title: str
    write: Writer
    side: int
    captions: bool = False
    names_and_places: bool = False


def publish_as(library: Library, photos: list[int], path: Path, layout: Layout, job: Job) -> DocumentReport:
    """Write the document. This blocks until it is done, and never overwrites a file."""

    def plate(record: Record) -> GalleryPhoto | Problem:
        try:
            jpeg = library.decoders.run(
                clean_jpeg, source_of(record.files), layout.side, record.transform, record.original_size
            )
        except UnreadableFile as error:
            return Problem(record.files[0].path if record.files else path, cause(error))
        return GalleryPhoto(jpeg, record.width / record.height, _legend(record, layout))

    def plates() -> Iterator[GalleryPhoto]:
        for made in job.each(tr("Exporting"), plate, library.call(records, photos)):
            if isinstance(made, Problem):
                report.skipped.append(made)
            else:
                yield made
        if len(report.skipped) == len(photos):
            raise PhotodeskError(tr("None of the photos could be read."))

    with (report := DocumentReport()).recording(), draft_in(path.parent) as draft:
        if len(photos) > MOST:
            raise PhotodeskError(tr("One document can hold at most {:,} photos.", MOST))
        stores.refuse_inside(path.parent)
        sweep(path.parent)
        draft.touch()
        layout.write(draft, layout.title, plates())
        report.copies.append(str(publish(draft, path)))
    return report


def _legend(record: Record, layout: Layout) -> str:
    """Return the text under a photo. It holds only the date, unless the layout asks for more."""
    parts: list[str | None] = []
    if layout.captions:
        parts.append(record.caption)
    if layout.names_and_places:
        parts += [listed([named.name for named in record.people]), record.place]
    if record.taken and not record.taken.source.is_guess:
        parts.append(str(record.taken) if record.taken.span else day_text(record.taken.wall))
    return " · ".join(part for part in parts if part)
