"""This widget draws the PeopleRank graph. A click on a person or on a link filters the grid."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import PeopleGraph
from photodesk.model.i18n import counted, tr
from photodesk.model.query import joined
from photodesk.ui.session.covers import Covers
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import CENTRE, draw_text, square, with_properties

SMALLEST, LARGEST = 14, 34  # These are the radii of the portraits.
_LABEL_ROOM = 13
_LINK_REACH = 6


class PeopleGraphView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, accessibleName=tr("Who appears with whom"), mouseTracking=True)
        self._session, self._covers = session, Covers(session, self)
        self._graph = PeopleGraph([], np.empty(0, int), np.empty((0, 2)), [])
        self.points, self._radii = self._graph.points, np.empty(0)
        self._hovered: tuple[int, ...] = ()

    def show_graph(self, graph: PeopleGraph) -> None:
        self._graph, self._hovered = graph, ()
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hovered = self._under(event.position())
        self.setCursor(Qt.CursorShape.PointingHandCursor if self._hovered else Qt.CursorShape.ArrowCursor)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if people := self._under(event.position()):
            self._session.search(joined([self._graph.people[at].query for at in people]))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, graph, centres = (
            theme.colours(),
            self._graph,
            [QPointF(x, y) for x, y in self.points.tolist()],
        )
        strongest, note = (
            max((photos for *_, photos in graph.links), default=1),
            tr("Click a person, or the line between two"),
        )
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.panel))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for one, other, photos in graph.links:
                lit = bool(self._hovered) and set(self._hovered) <= {one, other}
                painter.setPen(
                    QPen(
                        QColor(colours.accent if lit else colours.line), 1 + 6 * math.sqrt(photos / strongest)
                    )
                )
                painter.drawLine(centres[one], centres[other])
                if self._hovered == (one, other):
                    note = tr(
                        "{0} and {1}: {2}",
                        graph.people[one].title,
                        graph.people[other].title,
                        counted(photos, "photo"),
                    )
            for card, centre, radius in zip(graph.people, centres, self._radii.tolist(), strict=True):
                self._covers.draw(painter, square(centre, 2 * round(radius)), card.cover, radius, card.box)
                below = QRectF(centre.x() - 48, centre.y() + radius, 96, self.fontMetrics().height())
                draw_text(
                    painter, below, card.title, theme.font(0.88, QFont.Weight.Medium), colours.text, CENTRE
                )
            line = QRectF(theme.XL, theme.S, self.width() - 2 * theme.XL, 3 * self.fontMetrics().height())
            draw_text(
                painter,
                line,
                tr("Who appears with whom"),
                theme.font(1.5, QFont.Weight.DemiBold),
                colours.text,
            )
            line.moveBottom(self.height() + theme.S)
            if centres:
                draw_text(painter, line, note, theme.font(0.9), colours.muted)

    def _under(self, position: QPointF) -> tuple[int, ...]:
        point = np.array([position.x(), position.y()])
        if len(inside := np.flatnonzero(np.linalg.norm(self.points - point, axis=1) <= self._radii + 2)):
            return (int(inside[0]),)
        for one, other, _ in self._graph.links:
            start, way = self.points[one], self.points[other] - self.points[one]
            along = np.clip((point - start) @ way / (way @ way + 1e-9), 0, 1)
            if np.linalg.norm(start + along * way - point) <= _LINK_REACH:
                return one, other
        return ()

    def _arrange(self) -> None:
        """Push overlapping people apart, which the layout itself does not."""
        photos, low = self._graph.photos, np.array([56, 96])
        high = np.maximum(np.array([self.width(), self.height()]) - (56, 84), low + 1)
        self._radii = SMALLEST + (LARGEST - SMALLEST) * np.sqrt(photos / photos.max(initial=1))
        points, wanted = (
            low + self._graph.points * (high - low),
            self._radii + self._radii[:, None] + 2 * _LABEL_ROOM,
        )
        for _ in range(60):
            apart = points[:, None] - points
            distance = np.linalg.norm(apart, axis=2) + 1e-6
            points = (
                points + (apart * ((wanted - distance).clip(0) / distance / 3)[..., None]).sum(axis=1)
            ).clip(low, high)
        self.points = points
        self.update()
