"""The part of a widget that seldom changes, painted once."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from photodesk.ui.look import theme


class Backdrop:
    def __init__(self, widget: QWidget) -> None:
        self._widget, self._image = widget, QImage()
        self._shows: object = None

    def outdate(self) -> None:
        self._shows = None
        self._widget.update()

    def draw(self, painter: QPainter, shows: Hashable, paint: Callable[[QPainter], object]) -> None:
        """`paint` is called only when `shows`, the size or the theme has changed."""
        size, ratio = self._widget.size(), self._widget.devicePixelRatioF()
        if (now := (shows, size, ratio, theme.colours())) != self._shows:
            self._shows, self._image = now, QImage(size * ratio, QImage.Format.Format_RGB32)
            self._image.setDevicePixelRatio(ratio)
            with QPainter(self._image) as fresh:
                paint(fresh)
        painter.drawImage(0, 0, self._image)
