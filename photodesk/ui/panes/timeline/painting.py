"""This module draws the timeline's bars, bands and labels."""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from photodesk.library.browsing import Times
from photodesk.model.arrays import Floats, Ints
from photodesk.model.i18n import tr
from photodesk.ui.panes.timeline.scale import Scale
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, LEFT, RIGHT, draw_ring, draw_text, fill_rounded

BAND_TOP, BAND_HEIGHT, BARS_TOP, LABELS = 5, 15, 24, 19
BAR_PIXELS, LABEL_PIXELS, NAMED_BAND_PIXELS = 4.5, 80, 48
UNDATED_WIDTH = 76


def _faint(colour: str, alpha: int) -> QColor:
    made = QColor(colour)
    made.setAlpha(alpha)
    return made


class TimelinePainter:
    def __init__(self, painter: QPainter, scale: Scale, times: Times, height: int) -> None:
        self._painter, self._scale, self._times, self._colours = painter, scale, times, theme.colours()
        self._floor, self._small = height - LABELS, theme.font(0.85)

    @cached_property
    def _edges(self) -> Floats:
        return self._scale.step(BAR_PIXELS).edges(self._scale.start, self._scale.end)

    @cached_property
    def _counts(self) -> Ints:
        return np.diff(np.searchsorted(self._times.matching, self._edges))

    @cached_property
    def _most(self) -> int:
        return max(int(self._counts.max()), 1)

    def undated(self, area: QRectF, chosen: bool) -> None:
        height = self._height(self._times.undated)
        bar = QRectF(area.center().x() - 9, self._floor - height, 18, height)
        fill_rounded(self._painter, bar, self._colours.accent if chosen else self._colours.muted, 1.5)
        below = QRectF(area.left(), self._floor, area.width(), LABELS)
        draw_text(self._painter, below, tr("Undated"), self._small, self._colours.muted, CENTRE)

    def labels(self) -> None:
        step = self._scale.step(LABEL_PIXELS)
        edges, free = step.edges(self._scale.start, self._scale.end), 0.0
        for edge in edges[edges >= self._scale.start].tolist():
            x = round(self._scale.x(edge))
            self._painter.fillRect(
                QRectF(x, BARS_TOP, 1, self._floor - BARS_TOP + 12), QColor(self._colours.line)
            )
            text = step.label(edge, not free)
            end = x + QFontMetricsF(self._small).horizontalAdvance(text)
            if free < x and end <= self._scale.left + self._scale.width:
                area = QRectF(x + 4, self._floor, 200, LABELS)
                draw_text(self._painter, area, text, self._small, self._colours.muted)
                free = end + 8

    def bars(self, chosen: tuple[float, float] | None) -> None:
        """Draw the query's bars, with those of the whole library in grey behind them."""
        xs, accent = np.round(self._scale.x(self._edges)).tolist(), self._colours.accent
        everything = np.diff(np.searchsorted(self._times.everything, self._edges))
        everything = everything * min(self._most / max(everything.max(), 1), 1)
        # Hidden photos can match a query, but are not among those of the whole library.
        for at in np.flatnonzero(everything + self._counts).tolist():
            inside = not chosen or (self._edges[at + 1] > chosen[0] and self._edges[at] < chosen[1])
            for count, colour in (
                (everything[at], QColor(self._colours.line)),
                (self._counts[at], _faint(accent, 255 if inside else 90)),
            ):
                height = self._height(count)
                self._painter.fillRect(
                    QRectF(xs[at], self._floor - height, xs[at + 1] - xs[at] - 1, height), colour
                )

    def bands(self, name: Callable[[int], str | None]) -> None:
        xs = self._scale.x(self._times.bands)
        seen = np.flatnonzero(
            (xs[:, 1] >= self._scale.left) & (xs[:, 0] <= self._scale.left + self._scale.width)
        )
        # When the timeline is zoomed out, many events fall on one pixel.
        seen = seen[np.diff(np.floor(xs[seen, 0] / 3), prepend=-np.inf) != 0]
        for at, following in zip(seen.tolist(), [*xs[seen[1:], 0].tolist(), math.inf], strict=False):
            left, right = (
                max(xs[at, 0], self._scale.left),
                min(xs[at, 1], self._scale.left + self._scale.width),
            )
            band = QRectF(left, BAND_TOP + BAND_HEIGHT, max(right - left, 2), 2)
            self._painter.fillRect(band, _faint(self._colours.accent, 130))
            room = min(max(following, right) - 6, self._scale.left + self._scale.width, left + 220) - left
            if room >= NAMED_BAND_PIXELS and (title := name(int(self._times.events[at]))):
                draw_text(
                    self._painter,
                    QRectF(left, BAND_TOP - 1, room, BAND_HEIGHT),
                    title,
                    self._small,
                    self._colours.muted,
                )

    def range(self, start: float, end: float, alpha: int) -> None:
        left, right = (
            self._scale.x(min(max(time, self._scale.start), self._scale.end)) for time in (start, end)
        )
        self._painter.fillRect(
            QRectF(left, BARS_TOP, max(right - left, 2), self._floor - BARS_TOP),
            _faint(self._colours.accent, alpha),
        )

    def marker(self, first: float, last: float) -> None:
        """Frame the span of time that the grid shows."""
        left, right = (
            self._scale.x(min(max(time, self._scale.start), self._scale.end)) for time in (first, last)
        )
        window = QRectF(left - 4, BARS_TOP - 1, max(right - left, 0) + 8, self._floor - BARS_TOP + 3)
        fill_rounded(self._painter, window, _faint(self._colours.accent, 26), 4)
        draw_ring(self._painter, window, self._colours.accent, 4, 1.2)

    def beyond(self) -> None:
        """Say how many photos lie off each end."""
        scale, times = self._scale, self._times.matching
        before, after = np.searchsorted(times, scale.start), len(times) - np.searchsorted(times, scale.end)
        area = QRectF(scale.left + 2, BARS_TOP, scale.width - 4, BAND_HEIGHT)
        for count, text, side in ((before, f"‹ {before:,}", LEFT), (after, f"{after:,} ›", RIGHT)):
            if count:
                draw_text(self._painter, area, text, self._small, self._colours.text, side)

    def _height(self, count: float) -> float:
        """Return a bar's height.

        It goes by the square root, so that a day of three photos shows beside a wedding.
        """
        return max(min(count / self._most, 1) ** 0.5 * (self._floor - BARS_TOP - 2), 2) if count else 0
