"""A backdrop caches the part of a widget that seldom changes, so that it is painted only once."""

from collections.abc import Callable, Hashable

from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from photodesk.ui.style import theme


class Backdrop:
    def __init__(self, widget: QWidget) -> None:
        self._widget, self._image = widget, QImage()
        self._shows: object = None
        self._fresh = QTimer(widget, singleShot=True, interval=100)
        self._fresh.timeout.connect(self._catch_up)

    def invalidate(self) -> None:
        self._shows = None
        self._widget.update()

    def draw(self, painter: QPainter, shows: Hashable, paint: Callable[[QPainter], object]) -> None:
        """`paint` is called when `shows` or the theme has changed, or the size has come to rest."""
        ratio, now = self._widget.devicePixelRatioF(), (shows, theme.colours())
        if now != self._shows or (
            self._image.size() != self._widget.size() * ratio and not self._fresh.isActive()
        ):
            self._shows, self._image = now, QImage(self._widget.size() * ratio, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as fresh:
                paint(fresh)
        if self._image.size() != self._widget.size() * ratio or not self._fresh.isActive():
            self._fresh.start()
        painter.drawImage(self._widget.rect(), self._image)

    def _catch_up(self) -> None:
        if self._image.size() != self._widget.size() * self._widget.devicePixelRatioF():
            self._widget.update()
