"""A shot is one slide on the screen. The movie and the slideshow both paint theirs here."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter, QTransform

from photodesk.library.exporting import Slide
from photodesk.model.transform import WHOLE
from photodesk.presenting import framing
from photodesk.presenting.images import box_in, part_of
from photodesk.presenting.text import BOTTOM_CENTRE, BOTTOM_LEFT, TOP_CENTRE, Text, draw_text

SLIDE_SECONDS = 4.0
FADE_SECONDS = 0.8
TITLE_SECONDS = 3.0  # The first slide lasts this much longer, behind the title.
_BLUR_STEPS = 12, 36, 108  # The backdrop is the picture at the first of these widths, enlarged in steps.
_SMOOTH = Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation


class Title(NamedTuple):
    words: str
    dates: str


def side_needed(slide: Slide, screen: QSize) -> int:
    """Return the picture's longer side, in pixels, that keeps it sharp where the move is closest."""
    move = framing.move(slide, screen.width() / screen.height())
    width = move.area.width * screen.width() / min(move.start.width, move.end.width)
    return math.ceil(max(width, width / slide.aspect))


class Shot:
    def __init__(self, slide: Slide, seconds: float, legend: str, title: Title | None = None) -> None:
        """The shot lasts these seconds, and then a fade more."""
        self.slide, self.seconds, self._legend, self._title = slide, seconds, legend, title
        self._backdrop = QImage()

    def paint(self, canvas: QImage, image: QImage, elapsed: float) -> None:
        """Fill the canvas with the picture as it shows after this many seconds."""
        screen = QRectF(canvas.rect())
        move = framing.move(self.slide, screen.width() / screen.height())
        part = part_of(image, move.at(min(elapsed / (self.seconds + FADE_SECONDS), 1)))
        area = QRectF(box_in(move.area, screen).toRect())
        with QPainter(canvas) as painter:
            if move.area != WHOLE:
                painter.drawImage(0, 0, self._backdrop_for(image, canvas.size()))
            # A source rectangle would be rounded to whole pixels, and a slow move would then judder.
            across, down = area.width() / part.width(), area.height() / part.height()
            left, top = area.left() - across * part.left(), area.top() - down * part.top()
            painter.save()
            painter.setClipRect(area.toRect())
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(QTransform(across, 0, 0, down, left, top))
            painter.drawImage(0, 0, image)
            painter.restore()
            title_opacity = min((TITLE_SECONDS - elapsed) / FADE_SECONDS + 1, 1) if self._title else 0
            if self._title and title_opacity > 0:
                _paint_title(painter, screen, *self._title, title_opacity)
            elif self._legend:
                _paint_legend(painter, screen, self._legend)

    def _backdrop_for(self, image: QImage, size: QSize) -> QImage:
        """Return the picture blurred and darkened, to stand beside one that does not fill the screen."""
        if self._backdrop.size() != size:
            blurred = image
            for width in _BLUR_STEPS:
                blurred = blurred.scaled(width, width * 2 // 3, *_SMOOTH)
            with QPainter(blurred) as painter:
                painter.fillRect(blurred.rect(), QColor(0, 0, 0, 140))
            self._backdrop = blurred.scaled(size, *_SMOOTH)
        return self._backdrop


def shot_of(slide: Slide, before: Slide | None, title: Title | None, seconds: float) -> Shot:
    """Plan a slide's shot. The first has the title, and the others show their date where it changes."""
    if before is None and title:
        return Shot(slide, seconds + TITLE_SECONDS, slide.words, title)
    return Shot(slide, seconds, slide.words if before and before.date == slide.date else slide.legend)


def cross_fade(canvas: QImage, leaving: QImage, elapsed: float) -> None:
    """Lay what is leaving over the canvas, as it shows this many seconds into the fade."""
    progress = min(max(elapsed / FADE_SECONDS, 0), 1)
    with QPainter(canvas) as painter:
        painter.setOpacity((1 + math.cos(math.pi * progress)) / 2)
        painter.drawImage(0, 0, leaving)


def _paint_title(painter: QPainter, screen: QRectF, title: str, dates: str, opacity: float) -> None:
    """The title stands low, where it seldom covers a face."""
    unit = screen.height() / 100
    painter.setOpacity(opacity)
    painter.fillRect(screen, QColor(0, 0, 0, 130))
    above = QRectF(0.08 * screen.width(), 50 * unit, 0.84 * screen.width(), 28 * unit)
    below = QRectF(above.left(), 80 * unit, above.width(), 8 * unit)
    draw_text(painter, Text(title, above, 9 * unit, "white", BOTTOM_CENTRE, is_heading=True))
    draw_text(painter, Text(dates, below, 3.6 * unit, "#e6e6e6", TOP_CENTRE))


def _paint_legend(painter: QPainter, screen: QRectF, legend: str) -> None:
    unit = screen.height() / 100
    foot = QRectF(QPointF(0, 80 * unit), screen.bottomRight())
    shade = QLinearGradient(foot.topLeft(), foot.bottomLeft())
    shade.setColorAt(0, QColor(0, 0, 0, 0))
    shade.setColorAt(1, QColor(0, 0, 0, 170))
    painter.fillRect(foot, shade)
    area = foot.adjusted(5 * unit, 7 * unit, -5 * unit, -4 * unit)
    draw_text(painter, Text(legend, area, 3 * unit, "white", BOTTOM_LEFT))
