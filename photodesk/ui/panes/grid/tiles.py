"""This module paints a heading, and a thumbnail with its marks.

A picture stays clean but for a few small marks. Names and reasons show only on the tile in hand.
"""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QLinearGradient, QPainter, QPen

from photodesk.library.browsing import Heading, Note, Record
from photodesk.model.capture import duration_text
from photodesk.model.photo import REJECTED, Kind
from photodesk.ui.session.images import Loaded
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import draw_text, fill_rounded, square

SMALLEST_MARKED = 68  # A tile of a lesser height has no room for marks or buttons.
_INSET = 6
_ICON = 13
_BUTTON = 26
_SHADOW = "#66000000"

Mark = tuple[str, str]  # A mark is an icon and a text, either of which may be empty.


def heading_height() -> int:
    return round(QFontMetricsF(theme.font()).height() * 2.5) + theme.XL


def paint_heading(painter: QPainter, area: QRectF, heading: Heading) -> None:
    colours, line = theme.colours(), QFontMetricsF(theme.font()).height()
    details = QRectF(area.left(), area.bottom() - theme.S - line, area.width(), line)
    title = details.adjusted(0, -1.5 * line, 0, -line)
    draw_text(painter, title, heading.title, theme.font(1.3, QFont.Weight.DemiBold), colours.text)
    draw_text(painter, details, heading.details, theme.font(0.95), colours.muted)


def draw_cropped(painter: QPainter, area: QRectF, image: QImage) -> None:
    """Fill the area with the middle of the image."""
    source = QRectF(QPointF(), area.size().scaled(image.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio))
    source.moveCenter(QRectF(image.rect()).center())
    painter.drawImage(area, image, source)


def tick_button(tile: QRectF) -> QRectF:
    """Return the area of the button that adds a tile to the selection."""
    return QRectF(tile.left() + 3, tile.top() + 3, _BUTTON, _BUTTON)


def heart_button(tile: QRectF) -> QRectF:
    return QRectF(tile.right() - 3 - _BUTTON, tile.top() + 3, _BUTTON, _BUTTON)


def stack_button(tile: QRectF) -> QRectF:
    return QRectF(tile.right() - 44, tile.bottom() - _BUTTON, 44, _BUTTON)


class ComposedTiles:
    """This caches the tiles as last painted, since scaling and marks cost ten times what a copy does."""

    def __init__(self) -> None:
        self._tiles: dict[int, tuple[object, QImage]] = {}

    def keep_only(self, photos: set[int]) -> None:
        self._tiles = {photo: tile for photo, tile in self._tiles.items() if photo in photos}

    def draw(
        self, painter: QPainter, area: QRect, record: Record, loaded: Loaded, corner: Mark | None
    ) -> None:
        ratio = painter.device().devicePixelRatioF()
        appearance = (
            record,
            corner,
            loaded.image and loaded.image.cacheKey(),
            area.size(),
            ratio,
            theme.colours(),
        )
        earlier, tile = self._tiles.get(record.id, (None, QImage()))
        if earlier != appearance:
            tile = QImage(area.size() * ratio, QImage.Format.Format_RGB32)
            tile.setDevicePixelRatio(ratio)
            tile.fill(QColor(theme.colours().canvas))
            with QPainter(tile) as composer:
                composer.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                TilePainter(composer).photo(QRectF(QPointF(), area.size().toSizeF()), record, loaded, corner)
        self._tiles[record.id] = appearance, tile
        painter.drawImage(area.topLeft(), tile)


class TilePainter:
    """A tile painter is made for each frame, so that its fonts are looked up only once."""

    def __init__(self, painter: QPainter) -> None:
        self._painter, self._colours = painter, theme.colours()
        self._font = theme.font(0.88, QFont.Weight.DemiBold)
        self._metrics = QFontMetricsF(self._font)

    def photo(self, area: QRectF, record: Record | None, loaded: Loaded | None, corner: Mark | None) -> None:
        painter = self._painter
        if loaded and loaded.image:
            painter.setOpacity(0.3 if record and record.rating == REJECTED else 1)
            draw_cropped(painter, area, loaded.image)
            painter.setOpacity(1)
        else:
            painter.fillRect(area, QColor(self._colours.well))
            if loaded:
                icons.draw(painter, "warning", square(area.center(), 24), self._colours.muted)
        if record and area.height() >= SMALLEST_MARKED:
            line = self._line(area, 0)
            if _kind_marks(record, corner) or _merit_marks(record):  # White must show on snow too.
                self._shade(
                    QRectF(area.left(), line.top() - 12, area.width(), area.bottom() - line.top() + 12), 1, 90
                )
            line.setRight(line.right() - self._marks(line, _kind_marks(record, corner), from_right=True))
            self._marks(line, _merit_marks(record), from_right=False)

    def details(self, area: QRectF, record: Record, note: Note | None, corner: Mark | None) -> None:
        """Draw the names and the summary's reason over the foot of a tile."""
        names = [named.name for named in record.people]
        if self._metrics.horizontalAdvance(", ".join(names)) > area.width() - 2 * _INSET:
            names = [name.split()[0] for name in names]
        texts = list(filter(None, [", ".join(names), note.text if note else ""]))
        if not texts or area.height() < SMALLEST_MARKED:
            return
        first = 1 if _kind_marks(record, corner) or _merit_marks(record) else 0
        top = max(self._line(area, first + len(texts)).top(), area.top())
        self._shade(QRectF(area.left(), top, area.width(), area.bottom() - top), dark_end=1)
        for number, text in enumerate(texts, first):
            draw_text(self._painter, self._line(area, number), text, self._font, "white")

    def buttons(self, area: QRectF, record: Record) -> None:
        """Draw the buttons of the tile under the pointer."""
        self._shade(QRectF(area.left(), area.top(), area.width(), 1.5 * _BUTTON), dark_end=0)
        self._painter.setPen(QPen(QColor("white"), 1.5))
        self._painter.setBrush(Qt.BrushStyle.NoBrush)
        self._painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._painter.drawEllipse(square(tick_button(area).center(), 15))
        heart = square(heart_button(area).center(), 18)
        icons.draw(self._painter, "favourite", heart, "white", filled=record.favourite)

    def tick(self, area: QRectF) -> None:
        if area.height() >= SMALLEST_MARKED:
            middle = tick_button(area).center()
            fill_rounded(self._painter, square(middle, 18), self._colours.accent, 9)
            icons.draw(self._painter, "check", square(middle, 13), "white")

    def note(self, area: QRectF, text: str) -> None:
        self._marks(self._line(area, 0), [("", text)], from_right=True)

    def pin(self, area: QRectF) -> None:
        self._icon("pin", QPointF(area.center().x(), area.top() + _INSET + _ICON / 2))

    def selection(self, area: QRectF, is_cursor: bool) -> None:
        painter = self._painter
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        width = 4 if is_cursor else 3
        for colour, inset, thickness in (
            (self._colours.accent, width / 2 - 1, width),
            (self._colours.canvas, width - 0.5, 1),
        ):
            painter.setPen(QPen(QColor(colour), thickness, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(area.adjusted(inset, inset, -inset, -inset))

    def _line(self, area: QRectF, number: int) -> QRectF:
        """Return the area of a line of text, counted from the foot of the tile."""
        height = self._metrics.height()
        top = area.bottom() - _INSET + 1 - (number + 1) * height
        return QRectF(area.left() + _INSET + 1, top, area.width() - 2 * _INSET - 2, height)

    def _shade(self, area: QRectF, dark_end: float, alpha: int = 170) -> None:
        shade = QLinearGradient(area.topLeft(), area.bottomLeft())
        shade.setColorAt(1 - dark_end, QColor(0, 0, 0, 0))
        shade.setColorAt(dark_end, QColor(0, 0, 0, alpha))
        self._painter.fillRect(area, shade)

    def _marks(self, line: QRectF, marks: list[Mark], from_right: bool) -> float:
        """Draw as many of the marks as fit at one end of the line, and return the width that they take."""
        taken = 0.0
        for icon, text in marks:
            lead = _ICON + 1 if icon else 0
            width = lead + self._metrics.horizontalAdvance(text)
            if taken + width > line.width():
                break
            left = line.right() - taken - width if from_right else line.left() + taken
            if icon:
                self._icon(icon, QPointF(left + _ICON / 2, line.center().y()))
            words = QRectF(left + lead, line.top(), width - lead, line.height())
            for offset, colour in ((1, _SHADOW), (0, "white")):
                draw_text(self._painter, words.translated(offset / 2, offset), text, self._font, colour)
            taken += width + theme.XS
        return taken

    def _icon(self, name: str, middle: QPointF) -> None:
        """Draw a white icon on its own shadow, so that it shows on a bright picture too."""
        filled = name in ("star", "play", "favourite", "pin")
        self._painter.setOpacity(0.45)
        icons.draw(self._painter, name, square(middle + QPointF(0, 1), _ICON + 2), "black", filled)
        self._painter.setOpacity(1)
        icons.draw(self._painter, name, square(middle, _ICON), "white", filled)


def _merit_marks(record: Record) -> list[Mark]:
    marks = [("favourite", "")] if record.favourite else []
    if record.rating == REJECTED:
        marks.append(("close", ""))
    elif record.rating:
        marks.append(("star", str(record.rating)))
    return marks


def _kind_marks(record: Record, corner: Mark | None) -> list[Mark]:
    marks = [corner] if corner else []
    if record.missing:
        marks.append(("missing", ""))
    if record.kind == Kind.VIDEO:
        marks.append(("play", duration_text(record.duration) if record.duration else ""))
    elif record.motion:
        marks.append(("play" if record.motion.is_animation else "live", ""))
    elif record.kind == Kind.RAW:
        marks.append(("", "RAW"))
    return marks
