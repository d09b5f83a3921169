"""This module paints a thumbnail with its badges, and a heading."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPen

from photodesk.library.browsing import Heading, Note, Record
from photodesk.model.capture import duration_text
from photodesk.model.photo import REJECTED, Kind
from photodesk.ui.session.images import Loaded
from photodesk.ui.style import icons, theme
from photodesk.ui.style.widgets import draw_text, fill_rounded, square

_BADGE = QColor(0, 0, 0, 150)
_INSET = 6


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


# A corner is the icon and text at the bottom right, to which the names give way.
Corner = tuple[str, str] | None


class ComposedTiles:
    """This caches the tiles as last painted, since scaling and badges cost ten times what a copy does."""

    def __init__(self) -> None:
        self._tiles: dict[int, tuple[object, QImage]] = {}

    def keep_only(self, photos: set[int]) -> None:
        self._tiles = {photo: tile for photo, tile in self._tiles.items() if photo in photos}

    def draw(self, painter: QPainter, area: QRect, record: Record, loaded: Loaded, corner: Corner) -> None:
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
        self._font = theme.font(0.88, QFont.Weight.Medium)
        self._metrics = QFontMetricsF(self._font)
        self._height = round(self._metrics.height()) + 4

    def photo(self, area: QRectF, record: Record | None, loaded: Loaded | None, corner: Corner) -> None:
        painter = self._painter
        if loaded and loaded.image:
            painter.setOpacity(0.3 if record and record.rating == REJECTED else 1)
            draw_cropped(painter, area, loaded.image)
            painter.setOpacity(1)
        else:
            painter.fillRect(area, QColor(self._colours.well))
            if loaded:
                icons.draw(painter, "warning", square(area.center(), 24), self._colours.muted)
        if record:
            self._badges(area.adjusted(_INSET, _INSET, -_INSET, -_INSET), record, corner)

    def note(self, area: QRectF, text: str) -> None:
        self._badge(area.adjusted(_INSET, _INSET, -_INSET, -_INSET), "", text, right=True, top=False)

    def reason(self, area: QRectF, note: Note) -> None:
        room_for_rating = 36 if area.width() > 160 else 0
        within = area.adjusted(_INSET, _INSET, -_INSET - room_for_rating, -_INSET)
        self._badge(within, "pin" if note.pinned else "", note.text, right=False, top=True)

    def selection(self, area: QRectF, is_cursor: bool, several: bool) -> None:
        painter, accent = self._painter, QColor(self._colours.accent)
        if several:
            painter.fillRect(area, QColor(accent.red(), accent.green(), accent.blue(), 60))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        width = 4 if is_cursor else 2
        for colour, inset, thickness in (
            (accent, width / 2 - 1, width),
            (self._colours.canvas, width - 0.5, 1),
        ):
            painter.setPen(QPen(QColor(colour), thickness, j=Qt.PenJoinStyle.MiterJoin))
            painter.drawRect(area.adjusted(inset, inset, -inset, -inset))

    def _badges(self, area: QRectF, record: Record, corner: Corner) -> None:
        taken = self._badge(area, *corner, right=True, top=False) + theme.XS if corner else 0
        if record.people:
            room = area.adjusted(0, 0, -taken, 0)
            names = [named.name for named in record.people]
            forms = (", ".join(names), ", ".join(name.split()[0] for name in names))
            fitting = [form for form in forms if self._metrics.horizontalAdvance(form) + 12 <= room.width()]
            if fitting or len(names) == 1:
                self._badge(room, "", fitting[0] if fitting else forms[-1], right=False, top=False)
            else:
                self._badge(room, "people", str(len(names)), right=False, top=False)
        if record.rating == REJECTED:
            self._badge(area, "close", "", right=True, top=True)
        elif record.rating:
            self._badge(area, "star", str(record.rating), right=True, top=True)
        if record.missing:
            self._badge(area, "missing", "", right=False, top=True)
        elif record.kind == Kind.VIDEO:
            self._badge(
                area, "play", duration_text(record.duration) if record.duration else "", right=False, top=True
            )
        elif record.kind == Kind.RAW:
            self._badge(area, "", "RAW", right=False, top=True)
        if record.done and not record.people:
            self._badge(area, "check", "", right=False, top=False)

    def _badge(self, within: QRectF, icon: str, text: str, right: bool, top: bool) -> float:
        """Draw a badge in a corner, and return its width."""
        painter, height = self._painter, self._height
        lead = height - 1 if icon else 6
        width = min(lead + self._metrics.horizontalAdvance(text) + 6 if text else height, within.width())
        area = QRectF(
            within.right() - width if right else within.left(),
            within.top() if top else within.bottom() - height,
            width,
            height,
        )
        fill_rounded(painter, area, _BADGE, height / 2)
        if icon:
            middle = QPointF(area.left() + height / 2 + (1 if text else 0), area.center().y())
            icons.draw(painter, icon, square(middle, height - 6), "white", filled=icon in ("star", "play"))
        draw_text(painter, area.adjusted(lead, 0, -5, 0), text, self._font, "white")
        return width
