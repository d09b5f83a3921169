"""This module draws the map's layers."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from photodesk.library.browsing import Clusters, TownLabels
from photodesk.model.area import Area
from photodesk.model.arrays import Floats
from photodesk.ui.panes.map import geography
from photodesk.ui.panes.map.camera import Camera
from photodesk.ui.panes.map.tiles import SIDE, TileKey, Tiles, polygon
from photodesk.ui.session.covers import Covers
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_text, fill_rounded, square

MARKER = 46
CELL = 64
PIXELS_A_LABEL = 9000


class Marker(NamedTuple):
    area: QRectF
    photos: int
    cover: int
    bounds: Area


def markers(camera: Camera, clusters: Clusters) -> list[Marker]:
    """Return the markers. Clusters of neighbouring cells are joined where their markers would overlap."""
    screen = camera.to_screen(clusters.points)
    left = np.flatnonzero(camera.sees(screen, 3 * CELL))
    left, found = left[np.argsort(-clusters.counts[left], kind="stable")], []
    while len(left):
        near = abs(screen[left] - screen[left[0]]).max(axis=1) < MARKER + 6
        some, left = left[near], left[~near]
        south, west, north, east = clusters.bounds[some].T
        across = (
            np.argsort(screen[some, 0]) if east.max() - west.min() > 180 else [west.argmin(), east.argmax()]
        )
        bounds = Area(south.min() - 1e-6, west[across[0]] - 1e-6, north.max() + 1e-6, east[across[-1]] + 1e-6)
        bounds = Area(*np.clip(bounds, (-90, -180) * 2, (90, 180) * 2).tolist())
        area = square(QPointF(*screen[some[0]]), MARKER)
        found.append(Marker(area, int(clusters.counts[some].sum()), int(clusters.covers[some[0]]), bounds))
    return found


class MapPainter:
    def __init__(self, painter: QPainter, camera: Camera) -> None:
        self._painter, self._camera, self._colours = painter, camera, theme.colours()

    def tiles(self, tiles: Tiles, blank: TileKey) -> bool:
        """Draw the tiles, and return whether all were there. A coarser tile stands in for a missing one."""
        camera, wanted, count = self._camera, [], 2**self._camera.zoom
        left, top = (round(edge * camera.world) for edge in camera.to_world(0, 0))
        for y in range(max(top // SIDE, 0), min((top + camera.height) // SIDE + 1, count)):
            for x in range(left // SIDE, (left + camera.width) // SIDE + 1):
                wanted.append(key := blank._replace(z=camera.zoom, x=x % count, y=y))
                for up in range(min(camera.zoom, 3) + 1):
                    if image := tiles.get(key._replace(z=key.z - up, x=key.x >> up, y=key.y >> up)):
                        part = image.width() / 2**up
                        source = QRectF(key.x % 2**up * part, key.y % 2**up * part, part, part)
                        self._painter.drawImage(
                            QRectF(x * SIDE - left, y * SIDE - top, SIDE, SIDE), image, source
                        )
                        break
        tiles.want(list(dict.fromkeys(wanted)))
        return all(tiles.get(key) for key in wanted)

    def towns(self, labels: TownLabels, taken: list[QRectF]) -> None:
        camera, painter = self._camera, self._painter
        # When the map is zoomed out, only large towns are candidates, which also keeps the search short.
        known = 150 * 3**camera.zoom
        reach = np.array([camera.width, camera.height]) / 2 / camera.world
        near = np.flatnonzero(abs(labels.y[:known] - camera.y) < reach[1])
        near = near[abs((labels.x[near] - camera.x + 0.5) % 1 - 0.5) < reach[0]]
        most = camera.width * camera.height // PIXELS_A_LABEL
        near, markers_end = near[: 4 * most], len(taken)
        fonts = {True: theme.font(0.95, QFont.Weight.Medium), False: theme.font(0.85, QFont.Weight.Normal)}
        for town, (x, y) in zip(
            near.tolist(),
            camera.to_screen(np.column_stack([labels.x[near], labels.y[near]])).tolist(),
            strict=True,
        ):
            if len(taken) - markers_end == most:
                break
            font = fonts[large := bool(labels.population[town] > 300_000)]
            width = QFontMetricsF(font).horizontalAdvance(labels.names[town])
            area = QRectF(x - width / 2 - 1, y - 19, width + 2, 16)
            if marker := next((m for m in taken[:markers_end] if m.contains(x, y)), None):
                if (QPointF(x, y) - marker.center()).manhattanLength() > 6 and camera.zoom < 9:
                    continue  # The label would be taken for the name of a place that is far from it.
                area.moveCenter(QPointF(marker.center().x(), marker.bottom() + 10))
            if 0 < area.left() < camera.width - width and not any(map(area.intersects, taken)):
                fill_rounded(painter, QRectF(x - 2, y - 2, 4, 4), self._colours.muted, 2)
                draw_text(
                    painter,
                    area,
                    labels.names[town],
                    font,
                    self._colours.text if large else self._colours.muted,
                    CENTRE,
                )
                taken.append(area.adjusted(-10, -8, 10, 12))

    def route(self, points: Floats) -> None:
        if len(points) > 1:
            nearest_copy = points - (round(float(points[:, 0].mean()) - self._camera.x), 0)
            line = polygon(geography.thinned(self._camera.to_screen(nearest_copy, wrap=False) / 3) * 3)
            self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._painter.setPen(QPen(QColor(self._colours.accent), 2, j=Qt.PenJoinStyle.RoundJoin))
            self._painter.drawPolyline(line)

    def marker(self, marker: Marker, covers: Covers, current: bool) -> None:
        painter, area, colours = self._painter, marker.area, self._colours
        fill_rounded(painter, area.adjusted(-1, 0, 1, 2), QColor(0, 0, 0, 45), 9)
        fill_rounded(painter, area, colours.accent if current else "white", 8)
        covers.draw(painter, area.adjusted(2.5, 2.5, -2.5, -2.5), marker.cover, 6)
        if marker.photos > 1:
            text, font = f"{marker.photos:,}", theme.font(0.8, QFont.Weight.DemiBold)
            width = max(QFontMetricsF(font).horizontalAdvance(text) + 9, 17)
            badge = QRectF(area.right() + 5 - width, area.top() - 6, width, 17)
            fill_rounded(painter, badge, colours.accent, 8.5)
            draw_text(painter, badge, text, font, "white", CENTRE)

    def box(self, area: QRectF) -> None:
        wash = QColor(self._colours.accent)
        wash.setAlpha(24)
        self._painter.setPen(QPen(QColor(self._colours.accent), 1.5))
        self._painter.setBrush(wash)
        self._painter.drawRect(area)

    def note(self, text: str) -> QRectF:
        """Draw a note in the bottom right corner, and return its area."""
        font = theme.font(0.8)
        width = min(QFontMetricsF(font).horizontalAdvance(text) + 12, self._camera.width)
        area = QRectF(self._camera.width - width, self._camera.height - 18, width, 18)
        self._painter.fillRect(area, QColor(self._colours.panel))
        draw_text(self._painter, area, text, font, self._colours.muted, CENTRE)
        return area
