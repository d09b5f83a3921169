"""A document is a list of pages with photos and texts on them. Its unit is the point, 1/72 of an inch."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from photodesk.library.exporting import Slide, Story
from photodesk.model.photo import Box
from photodesk.model.transform import WHOLE
from photodesk.presenting.images import part_of
from photodesk.presenting.text import Text, draw_text

INK, GREY = "#1c1c1e", "#66666b"
_WAITING = "#e4e4e7"


class Placed(NamedTuple):
    slide: Slide
    area: QRectF
    crop: Box = WHOLE


class Page(NamedTuple):
    photos: list[Placed]
    texts: list[Text]


class Document(NamedTuple):
    size: QSizeF
    pages: list[Page]


Design = Callable[[Story], Document]


def paint_page(painter: QPainter, page: Page, images: list[QImage | None]) -> None:
    """Paint a page with the whole pictures of its photos. One that is not there yet leaves a grey patch."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for placed, image in zip(page.photos, images, strict=True):
        if image:
            # A copy of the part leaves nothing in a PDF of what was cropped away.
            painter.drawImage(placed.area, image.copy(part_of(image, placed.crop).toRect()))
        else:
            painter.fillRect(placed.area, QColor(_WAITING))
    for text in page.texts:
        draw_text(painter, text)
