"""The stage paints a slideshow in the viewer, with the same moves and fades as a movie has."""

import time
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, QSize, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record
from photodesk.library.exporting import FRAMES_A_SECOND, Slide, Wording, slides
from photodesk.library.operations import OpenLibrary
from photodesk.presenting.shots import (
    FADE_SECONDS,
    SLIDE_SECONDS,
    Shot,
    Title,
    cross_fade,
    shot_of,
    side_needed,
)
from photodesk.ui.session.images import side_for
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session

_SLIDES_KEPT = 50


class _Showing(NamedTuple):
    shot: Shot
    image: QImage
    began: float


class Stage(QObject):
    def __init__(self, session: Session, viewer: QWidget) -> None:
        super().__init__(viewer)
        self.slides: Lookup[int, Slide] = Lookup(session.bridge, _fetch_slides, _SLIDES_KEPT)
        self.is_open = False
        self.slide_seconds = SLIDE_SECONDS
        self._title: Title | None = None
        self._showing: _Showing | None = None
        self._leaving: _Showing | None = None
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self._canvases = QImage(), QImage()
        self._frames = QTimer(self, interval=1000 // FRAMES_A_SECOND)
        self._frames.timeout.connect(viewer.update)
        session.edited.connect(lambda: self.slides.invalidate())

    def open(self, title: Title | None) -> None:
        self.is_open, self._title = True, title
        self.slides.clear()

    def close(self) -> None:
        self.set_running(False)
        self.is_open, self._showing, self._leaving, self._canvases = False, None, None, (QImage(), QImage())

    def set_running(self, is_running: bool) -> None:
        if is_running:
            self._paused_for, self._paused_at = time.monotonic() - self._now(), None
            self._frames.start()
        else:
            self._paused_at, self._leaving = self._now(), None
            self._frames.stop()

    def side(self, record: Record, screen: QSize) -> int | None:
        """Return the size at which to load a photo for the show, once its faces are known."""
        slide = self.slides.get(record.id) if self.is_open else None
        return side_for(side_needed(slide, screen)) if slide else None

    def paint(
        self, painter: QPainter, area: QRectF, screen: QSize, record: Record, image: QImage | None
    ) -> None:
        """Paint the photo's shot. Until its picture is there, the shot before it goes on."""
        if image and (slide := self.slides.get(record.id)):
            self._follow(slide, image)
        if not self._showing:
            return
        if self._canvases[0].size() != screen:
            self._canvases = (
                QImage(screen, QImage.Format.Format_RGB32),
                QImage(screen, QImage.Format.Format_RGB32),
            )
        (canvas, behind), now = self._canvases, self._now()
        self._showing.shot.paint(canvas, self._showing.image, elapsed := now - self._showing.began)
        if self._leaving and elapsed < FADE_SECONDS:
            self._leaving.shot.paint(behind, self._leaving.image, now - self._leaving.began)
            cross_fade(canvas, behind, elapsed)
        painter.drawImage(area, canvas)

    def _follow(self, slide: Slide, image: QImage) -> None:
        showing = self._showing
        if showing and showing.shot.slide.record.id == slide.record.id:
            showing.shot.slide = slide  # An edit may have turned it.
            self._showing = showing._replace(image=image)
            return
        shot = shot_of(slide, showing.shot.slide if showing else None, self._title, self.slide_seconds)
        self._showing = _Showing(shot, image, self._now())
        self._leaving = showing if self._paused_at is None else None

    def _now(self) -> float:
        return time.monotonic() - self._paused_for if self._paused_at is None else self._paused_at


def _fetch_slides(state: OpenLibrary, photos: list[int]) -> dict[int, Slide]:
    return {slide.record.id: slide for slide in slides(state, photos, Wording(captions=True))}
