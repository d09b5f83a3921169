"""A contact sheet shows many photos small, whole and in a regular grid, with their legends."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from photodesk.library.exporting import Story
from photodesk.library.operations import batches
from photodesk.presenting.pages import GREY, INK, Document, Page, Placed
from photodesk.presenting.papers import MILLIMETRE, Paper
from photodesk.presenting.text import Text

_MARGIN, _TITLE, _GAP, _LEGEND = 14 * MILLIMETRE, 44, 9, 30


def contact_sheet(story: Story, paper: Paper) -> Document:
    columns, lines = (4, 3) if paper.width > paper.height else (3, 4)
    body = QRectF(0, 0, paper.width, paper.height).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    title = Text(story.title, QRectF(body.topLeft(), QSizeF(body.width(), _TITLE)), 18, INK, is_heading=True)
    width, height = (body.width() + _GAP) / columns, (body.height() - _TITLE) / lines
    room, pages = QSizeF(width - _GAP, height - _LEGEND - _GAP), []
    for slides in batches(story.slides, columns * lines):
        pages.append(page := Page([], [title]))
        for at, slide in enumerate(slides):
            line, column = divmod(at, columns)
            left, bottom = body.left() + column * width, body.top() + _TITLE + line * height + room.height()
            size = QSizeF(*slide.record.size).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            page.photos.append(Placed(slide, QRectF(QPointF(left, bottom - size.height()), size)))
            page.texts.append(Text(slide.legend, QRectF(left, bottom + 3, room.width(), _LEGEND), 7, GREY))
    return Document(QSizeF(paper.width, paper.height), pages)
