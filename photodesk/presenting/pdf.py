"""This module writes a document as a PDF, with its photos at print resolution."""

import math
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QMarginsF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from photodesk.library.exporting import Publication
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.presenting.images import render
from photodesk.presenting.pages import Design, Document, Placed, paint_page
from photodesk.presenting.papers import INCH

DOTS_PER_INCH = 300


def write_pdf(design: Design, publication: Publication) -> None:
    """Write the document that the design makes of the story. Any thread may call this."""
    left_out = None
    # A photo that turns out to be unreadable would leave a hole, so the pages are laid out again without it.
    while left_out != publication.unreadable.keys():
        left_out = set(publication.unreadable)
        story = publication.story()
        _write(design(story), story.title, publication)
    _check_complete(publication.draft)


def _write(document: Document, title: str, publication: Publication) -> None:
    photos = [placed for page in document.pages for placed in page.photos]

    def read(at: int) -> QImage:
        return render(publication.library, photos[at].slide.record, _side(photos[at]), develop=True)

    writer = QPdfWriter(str(publication.draft))
    writer.setTitle(title)
    writer.setCreator("photodesk")
    writer.setResolution(INCH)
    writer.setPageSize(
        QPageSize(document.size, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    images = publication.read_each(tr("Making the PDF"), read, [placed.slide for placed in photos])
    with QPainter(writer) as painter:
        for number, page in enumerate(document.pages):
            of_page: list[QImage | None] = [image for _, image in islice(images, len(page.photos))]
            if number:
                writer.newPage()
            if len(of_page) == len(page.photos):
                paint_page(painter, page, of_page)


def _side(placed: Placed) -> int:
    """Return the longer side, in pixels, at which the whole picture prints its part at full resolution."""
    whole = placed.area.width() / placed.crop.width, placed.area.height() / placed.crop.height
    return math.ceil(max(whole) * DOTS_PER_INCH / INCH)


def _check_complete(path: Path) -> None:
    """Qt does not report a full disk, so the file's end is checked."""
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - 16, 0))
        if b"%%EOF" not in file.read():
            raise PhotodeskError(tr("The PDF could not be written in full. Is the disk full?"))
