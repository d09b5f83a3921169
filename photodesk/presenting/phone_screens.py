"""This module shows how the web page falls on a phone's screen, by the rules of resources/gallery.css."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF, QSizeF

from photodesk.library.exporting import Slide, Story
from photodesk.presenting.pages import GREY, INK, Document, Page, Placed
from photodesk.presenting.text import BOTTOM_CENTRE, BOTTOM_LEFT, TOP_CENTRE, Text

_SCREEN = QSizeF(390, 720)
_TITLE, _ROW, _GAP = 160, 150, 4


def phone_screens(story: Story) -> Document:
    """Return the page cut into screens, between its rows."""
    title = Text(
        story.title, QRectF(20, 20, _SCREEN.width() - 40, 76), 30, INK, BOTTOM_CENTRE, is_heading=True
    )
    dates = Text(story.dates, title.area.translated(0, 84), 15, GREY, TOP_CENTRE)
    pages, top, legend = [Page([], [title, dates])], float(_TITLE), ""
    for row in _rows(story.slides):
        height = (_SCREEN.width() - _GAP * (len(row) - 1)) / sum(slide.aspect for slide in row)
        if top + height > _SCREEN.height() and pages[-1].photos:
            pages.append(Page([], []))
            top = 0
        left = 0.0
        for slide in row:
            area = QRectF(left, top, slide.aspect * height, height)
            pages[-1].photos.append(Placed(slide, area))
            if slide.legend != legend:
                foot = QRectF(left + 10, area.bottom() - 27, area.width() - 20, 20)
                pages[-1].texts.append(Text(slide.legend, foot, 13, "white", BOTTOM_LEFT))
            left, legend = area.right() + _GAP, slide.legend
        top += height + _GAP
    return Document(_SCREEN, pages)


def _rows(slides: list[Slide]) -> Iterator[list[Slide]]:
    row: list[Slide] = []
    for slide in slides:
        if row and sum(each.aspect * _ROW + _GAP for each in [*row, slide]) - _GAP > _SCREEN.width():
            yield row
            row = []
        row.append(slide)
    if row:
        yield row
