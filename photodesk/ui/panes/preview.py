"""A preview shows the pages of a document, or plays a movie, before either is made."""

import time
from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QWidget

from photodesk.library.exporting import FRAMES_A_SECOND, Slide
from photodesk.model.capture import duration_text
from photodesk.model.i18n import tr
from photodesk.presenting.images import fitted
from photodesk.presenting.movie import SCREEN
from photodesk.presenting.pages import Document, paint_page
from photodesk.presenting.shots import FADE_SECONDS, Shot, cross_fade
from photodesk.ui.session.images import Images, side_for
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import IconButton, column, fill_rounded, label, row, with_properties

_SIZE = QSize(540, 380)


class Preview(QWidget):
    """Its slider counts the pages of a document, or the frames of a movie."""

    def __init__(self, images: Images) -> None:
        super().__init__()
        self._images = images
        self._document: Document | None = None
        self._shots: list[Shot] = []
        self._starts: list[float] = []
        self._clock = QTimer(self, interval=1000 // FRAMES_A_SECOND)
        self._clock.timeout.connect(self._tick)
        self._ticked_at = 0.0
        self._stage = with_properties(QWidget(), minimumSize=_SIZE)
        self.position = with_properties(QSlider(Qt.Orientation.Horizontal), accessibleName=tr("Preview"))
        self.counter = label(style="caption")
        self.previous = IconButton("back", tr("Previous"), lambda: self._step(-1))
        self.next = IconButton("forward", tr("Next"), lambda: self._step(1))
        self.setLayout(column(self._stage, row(self.previous, self.position, self.next, self.counter)))
        self.position.valueChanged.connect(self._refresh)
        images.arrived.connect(self.update)

    def show_document(self, document: Document) -> None:
        self._clock.stop()
        if self._shots:
            self.position.setValue(0)
        self._document, self._shots = document, []
        self.position.setMaximum(len(document.pages) - 1)
        self.position.setPageStep(1)
        self._refresh()

    def show_movie(self, shots: list[Shot]) -> None:
        if not self._shots:
            self.position.setValue(0)
        self._document, self._shots = None, shots
        self._starts = [0, *accumulate(shot.seconds for shot in shots)]
        self.position.setMaximum(int(self._starts[-1] * FRAMES_A_SECOND) - 1)
        self.position.setPageStep(5 * FRAMES_A_SECOND)
        self._ticked_at = time.monotonic()
        self._clock.start()
        self._refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            stage = QRectF(self._stage.geometry())
            fill_rounded(painter, stage, theme.colours().well, theme.RADIUS)
            room = stage.adjusted(theme.M, theme.M, -theme.M, -theme.M)
            if self._document:
                self._paint_page(painter, self._document, fitted(self._document.size, room))
            elif self._shots:
                self._paint_frame(painter, fitted(SCREEN.toSizeF(), room))

    @property
    def _seconds(self) -> float:
        return self.position.value() / FRAMES_A_SECOND

    @property
    def _shot_number(self) -> int:
        return min(bisect_right(self._starts, self._seconds), len(self._shots)) - 1

    def _paint_page(self, painter: QPainter, document: Document, area: QRectF) -> None:
        page = document.pages[self.position.value()]
        painter.fillRect(area, QColor("white"))
        painter.setClipRect(area)
        painter.translate(area.topLeft())
        painter.scale(scale := area.width() / document.size.width(), scale)
        paint_page(painter, page, [self._image(placed.slide) for placed in page.photos])

    def _paint_frame(self, painter: QPainter, area: QRectF) -> None:
        number, size = self._shot_number, (area.size() * self.devicePixelRatioF()).toSize()
        canvas = self._frame(number, size)
        if number and (elapsed := self._seconds - self._starts[number]) < FADE_SECONDS:
            cross_fade(canvas, self._frame(number - 1, size), elapsed)
        painter.drawImage(area, canvas)

    def _frame(self, number: int, size: QSize) -> QImage:
        canvas = QImage(size, QImage.Format.Format_RGB32)
        canvas.fill(QColor("black"))
        if image := self._image(self._shots[number].slide):
            self._shots[number].paint(canvas, image, self._seconds - self._starts[number])
        return canvas

    def _image(self, slide: Slide) -> QImage | None:
        loaded = self._images.get(slide.record)
        return loaded.image if loaded else None

    def _refresh(self) -> None:
        at, slides = self.position.value(), []
        if self._document:
            slides = [placed.slide for page in self._document.pages[at : at + 2] for placed in page.photos]
            self.counter.setText(tr("{0:,} of {1:,}", at + 1, len(self._document.pages)))
        elif self._shots:
            slides = [shot.slide for shot in self._shots[self._shot_number :][:2]]
            self.counter.setText(duration_text(self._starts[-1]))
        side = side_for(_SIZE.width() * 0.95 * self.devicePixelRatioF())
        self._images.want([(slide.record, side) for slide in slides])
        self.update()

    def _step(self, by: int) -> None:
        if self._shots:
            start = self._starts[min(max(self._shot_number + by, 0), len(self._shots) - 1)]
            self.position.setValue(round((start + FADE_SECONDS) * FRAMES_A_SECOND))
        else:
            self.position.setValue(self.position.value() + by)

    def _tick(self) -> None:
        frames = int((time.monotonic() - self._ticked_at) * FRAMES_A_SECOND)
        self._ticked_at += frames / FRAMES_A_SECOND
        if self.isVisible() and not self.position.isSliderDown():
            self.position.setValue((self.position.value() + frames) % (self.position.maximum() + 1))
