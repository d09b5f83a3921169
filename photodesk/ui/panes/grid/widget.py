"""The grid paints only what is on screen, and keeps no object for each photo."""

import time
from bisect import bisect_left
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from photodesk.library import browsing
from photodesk.library.browsing import Grouping, Heading, Record, View
from photodesk.library.operations import OpenLibrary
from photodesk.model.i18n import tr
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.panes.grid.layout import Layout, Tile
from photodesk.ui.panes.grid.pointer import GridPointer
from photodesk.ui.panes.grid.tiles import (
    SMALLEST_MARKED,
    ComposedTiles,
    Mark,
    TilePainter,
    heading_height,
    paint_heading,
)
from photodesk.ui.session import positions
from photodesk.ui.session.images import side_for
from photodesk.ui.session.lookup import Lookup
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import fill_rounded, with_properties

YEARS_HEIGHT, MONTHS_HEIGHT, USUAL_HEIGHT = 34, 54, 180
ROW_HEIGHTS = (YEARS_HEIGHT, MONTHS_HEIGHT, 76, 104, 140, USUAL_HEIGHT, 230, 300, 400)
_GROUPINGS = {YEARS_HEIGHT: Grouping.YEARS, MONTHS_HEIGHT: Grouping.MONTHS}
MARGIN = theme.L
_NARROWEST_USEFUL = 540  # This width holds two photos of the usual size.


class _Section(NamedTuple):
    """A heading is cached under this key, which stays the same while other sections change."""

    first_photo: int
    length: int


class Grid(QAbstractScrollArea):
    zoomed = Signal()
    moved = Signal()  # The photos have new places on screen.

    def __init__(self, session: Session) -> None:
        super().__init__()
        with_properties(self, frameShape=QFrame.Shape.NoFrame, accessibleName=tr("Photos"))
        self._session = session
        self.level = ROW_HEIGHTS.index(USUAL_HEIGHT)
        self.arrangement = Layout(session.view, 0, 1, 0)
        self._prepared: Layout | None = None
        session.views.prepare = self._prepare
        self._column: float | None = None  # Up and Down keep to this x through lines of other widths.
        self._wheel, self._composed = 0, ComposedTiles()
        self.pointer = GridPointer(session, self.viewport(), self)
        self._resized_at = 0.0
        self.pointer.scroll_wanted.connect(lambda pixels: self._scroll_to(self._top + pixels))
        self._resting = QTimer(self, singleShot=True, interval=80)
        self._resting.timeout.connect(self._rearrange)
        self._headings: Lookup[_Section, Heading] = Lookup(session.bridge, self._fetch_headings, 500)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(40)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        for signal in (session.records.arrived, session.thumbnails.arrived, self._headings.arrived):
            signal.connect(self.viewport().update)
        session.view_changed.connect(self._on_view)
        session.selection_changed.connect(self._on_selection)
        session.library_changed.connect(self._headings.invalidate)

    @property
    def row_height(self) -> int:
        return ROW_HEIGHTS[self.level]

    def set_row_height(self, pixels: int) -> None:
        self.set_level(bisect_left(ROW_HEIGHTS, pixels))

    def zoom(self, steps: int) -> None:
        self.set_level(self.level + steps)

    def set_level(self, level: int) -> None:
        level = max(min(level, len(ROW_HEIGHTS) - 1), 0)
        if level != self.level:
            self.level = level
            self._rearrange()
            self._session.views.regroup(_GROUPINGS.get(self.row_height, Grouping.EVENTS))
            self.zoomed.emit()

    def move_lines(self, lines: int, extend: bool) -> None:
        tile = self.arrangement.tile(self._session.selection.cursor)
        self._move_to_line(self.arrangement.line_of(tile.at) + lines, tile, extend)

    def move_pages(self, pages: int, extend: bool) -> None:
        tile, distance = (
            self.arrangement.tile(self._session.selection.cursor),
            pages * self.viewport().height(),
        )
        self._scroll_to(self._top + distance)
        self._move_to_line(self.arrangement.line_at(tile.y + tile.height // 2 + distance), tile, extend)

    def photo_area(self) -> QRect:
        """Return the area on screen of the photo under the cursor."""
        return self.area_of(self._session.selection.cursor)

    def area_of(self, position: int) -> QRect:
        return self._area(self.arrangement.tile(position))

    def photo_at(self, point: QPoint) -> int | None:
        near = self.arrangement.tiles_between(point.y() + self._top, point.y() + self._top + 1)
        return next((tile.at for tile in near if self._area(tile).contains(point)), None)

    def section_at(self, point: QPoint) -> int | None:
        """Return the section whose heading is at this point."""
        near = self.arrangement.headings_between(point.y() + self._top, point.y() + self._top + 1)
        return next((tile.at for tile in near if self._area(tile).contains(point)), None)

    def wanted_size(self) -> QSize:
        """Return the room that shows the cursor's photo whole, under its heading."""
        side = 2 * self.row_height
        return QSize(max(side, _NARROWEST_USEFUL), side * 2 // 3 + heading_height())

    def reveal(self, room_below: int = 0) -> None:
        """Scroll just enough to show the cursor's photo, its heading and if possible this much below it."""
        if len(self.arrangement.view):
            tile = self.arrangement.tile(self._session.selection.cursor)
            whole = tile.y + tile.height - self.viewport().height()
            # The heading is given up for a photo that would otherwise be cut off.
            furthest = min(max(tile.y - self.arrangement.heading_height, whole), tile.y)
            self._scroll_to(min(max(self._top, whole + MARGIN + room_below), furthest))

    def set_inset(self, pixels: int) -> None:
        """Keep this much free at the right."""
        self.setViewportMargins(0, 0, pixels, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        session, top, height = self._session, self._top, self.viewport().height()
        selection, visible = session.selection, self.arrangement.tiles_between(top, top + height)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().canvas))
            if self._resting.isActive():
                scale = self.viewport().width() / (self.arrangement.width + MARGIN + theme.XS)
                painter.scale(scale, scale)
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            for tile in self.arrangement.headings_between(top, top + height):
                if heading := self._heading(tile.at):
                    paint_heading(painter, QRectF(self._area(tile)), heading)
            self._composed.keep_only({positions.photo_at(selection.view, tile.at) for tile in visible})
            tiles, shows_ticks = TilePainter(painter), selection.count > 1 or self.pointer.has_ticked
            hovered = self.pointer.hovered
            stale = event.rect().adjusted(-2, -2, 2, 2)  # A selection's ring reaches past its tile.
            for tile in (t for t in visible if self._resting.isActive() or stale.intersects(self._area(t))):
                record, area = self._record(tile), QRectF(self._area(tile))
                corner = self._corner(tile, record) if record else None
                if record and (loaded := session.thumbnails.get(record)):
                    self._composed.draw(painter, self._area(tile), record, loaded, corner)
                else:
                    tiles.photo(area, record, None, corner)
                note = selection.view.notes.get(record.id) if record else None
                if record and tile.at in (hovered, selection.cursor):
                    tiles.details(area, record, note, corner)
                if record and tile.at == hovered and area.height() >= SMALLEST_MARKED:
                    tiles.buttons(area, record)
                if note and note.pinned:
                    tiles.pin(area)
                if selection.includes(tile.at):
                    tiles.selection(area, tile.at == selection.cursor)
                    if shows_ticks:
                        tiles.tick(area)
            if bar := self.pointer.insertion_bar():
                fill_rounded(painter, bar, theme.colours().accent, 2)
        session.scrolled.emit(*((visible[0].at, visible[-1].at) if visible else (0, 0)))
        # A repaint of just the part under the popup needs no new pictures.
        if event.rect().contains(self.viewport().visibleRegion().boundingRect()):
            ahead = self.arrangement.tiles_between(top + height, top + 2 * height)
            self._request([*visible, *(tile for tile in ahead if tile.y >= top + height)])

    def resizeEvent(self, event: QResizeEvent) -> None:
        """While an edge is being dragged the tiles are only scaled."""
        if (
            len(self.arrangement.view)
            and event.oldSize().width() != event.size().width()
            and self._resized_lately()
        ):
            self._resting.start()
        else:
            self._rearrange()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.viewport().update()
        self.moved.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return super().wheelEvent(event)
        self._wheel += event.angleDelta().y()
        steps = int(self._wheel / 120)  # A touchpad sends one notch in many small parts.
        self._wheel -= steps * 120
        return self.zoom(steps)

    @property
    def _top(self) -> int:
        return self.verticalScrollBar().value()

    def _corner(self, tile: Tile, record: Record) -> Mark | None:
        view, files = self._session.selection.view, len(record.files)
        if view.grouping == Grouping.COPIES:
            return "", tr("{} files", files) if files > 1 else f"{record.width} × {record.height}"
        if not positions.is_in_stack(view, tile.at):
            return None
        hidden = positions.hidden_under(view, tile.at)
        return "stack", str(hidden + 1) if hidden else ""

    def _heading(self, section: int) -> Heading | None:
        view = self._session.view
        span = view.span(section)
        key = _Section(positions.photo_at(view, span.start), len(span))
        return positions.given_heading(view, section) or self._headings.get(key)

    def _resized_lately(self) -> bool:
        before, self._resized_at = self._resized_at, time.monotonic()
        return self._resized_at - before < 0.1 and not self._session.views.held

    def _scroll_to(self, y: int) -> None:
        self.verticalScrollBar().setValue(y)

    def _area(self, tile: Tile) -> QRect:
        return QRect(tile.x + MARGIN, tile.y - self._top, tile.width, tile.height)

    def _record(self, tile: Tile) -> Record | None:
        return self._session.records.get(positions.photo_at(self.arrangement.view, tile.at))

    def _request(self, tiles: list[Tile]) -> None:
        """Ask for these tiles' pictures.

        Every tile gets its stored thumbnail before any gets a sharper picture from the original.
        """
        first, later = [], []
        for tile in tiles:
            if record := self._record(tile):
                scale = max(tile.width / record.width, tile.height / record.height) * self.devicePixelRatioF()
                side = side_for(max(record.width, record.height) * scale)
                if self._session.thumbnails.get(record):
                    later.append((record, side))
                else:
                    first.append((record, min(side, THUMBNAIL_SIDE)))
        self._session.thumbnails.want(first + later)

    def _move_to_line(self, line: int, start: Tile, extend: bool) -> None:
        column = start.x + start.width / 2 if self._column is None else self._column
        self._session.move(self.arrangement.nearest(line, column), extend)
        self._column = column

    def _arranged(self) -> Layout:
        width = max(self.viewport().width() - MARGIN - theme.XS, 100)
        old, view, height = self.arrangement, self._session.view, self.row_height
        prepared, self._prepared = self._prepared, None
        for layout in (old, prepared):
            if layout and layout.view is view and (layout.width, layout.row_height) == (width, height):
                return layout
        return Layout(view, width, height, heading_height())

    def _prepare(self, view: View) -> None:
        """Lay out a view that is on its way. This runs on the library's thread."""
        old = self.arrangement
        if old.width and not old.view.looks_like(view):
            self._prepared = Layout(view, old.width, old.row_height, old.heading_height)

    def _rearrange(self, keep_place: bool = True) -> None:
        """Lay out the photos again.

        The cursor's photo keeps its place on screen, or else the top photo does.
        """
        old, top, height = self.arrangement, self._top, self.viewport().height()
        self.arrangement = new = self._arranged()
        self.verticalScrollBar().setRange(0, max(new.height + MARGIN - height, 0))
        self.verticalScrollBar().setPageStep(height)
        if keep_place and top:
            current = self._session.selection.current
            for tile in sorted(
                old.tiles_between(top, top + height),
                key=lambda t: positions.photo_at(old.view, t.at) != current,
            )[:20]:
                found = positions.find(new.view, positions.photo_at(old.view, tile.at))
                if found is not None:
                    self._scroll_to(new.tile(found).y - (tile.y - top))
                    break
        self.viewport().update()
        self.moved.emit()

    def _on_view(self, other_query: bool) -> None:
        old, new = self.arrangement.view, self._session.view
        if other_query or (old.grouping, old.order) != (new.grouping, new.order):
            self._headings.invalidate()
        if other_query:
            self._rearrange(keep_place=False)
            self._scroll_to(
                self.arrangement.tile(self._session.selection.cursor).y - self.height() // 3
                if len(new)
                else 0
            )
        elif not old.looks_like(new):
            self._rearrange()
        self.viewport().update()

    def _on_selection(self) -> None:
        self._column = None
        self.reveal()
        self.viewport().update()

    def _fetch_headings(self, state: OpenLibrary, sections: list[_Section]) -> dict[_Section, Heading]:
        """This runs on the library's thread, which may read a view because a view never changes."""
        view = self._session.view
        photos = positions.section_photos(view, [section.first_photo for section in sections])
        return {
            section: browsing.heading(state, view, photos[section.first_photo])
            for section in sections
            if section.first_photo in photos
        }
