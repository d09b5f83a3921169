"""This module turns the library's pictures into Qt's images."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from photodesk.library.browsing import Record, transformed_jpeg
from photodesk.library.opening import Library
from photodesk.model.photo import Box, Pixels
from photodesk.model.transform import UNTOUCHED, Transform


def from_jpeg(jpeg: bytes, transform: Transform = UNTOUCHED) -> QImage:
    """Decode a JPEG of photodesk's own, and transform it."""
    if transform.is_edited:
        return _from_pixels(transformed_jpeg(jpeg, transform))
    # Guessing the format would take Qt's signal lock, which only the window's thread may wait for.
    return QImage.fromData(jpeg, "JPEG")  # type: ignore[arg-type]  # The stubs ask for bytes, which Qt refuses.


def render(library: Library, record: Record, side: int, develop: bool = False) -> QImage:
    """Decode the photo from its file, transformed and with about this longer side at most. This blocks."""
    source_side = record.transform.source_side(side, record.original_size)
    return _from_pixels(library.pictures.pixels(record.files, source_side, record.transform, develop))


def part_of(image: QImage, box: Box) -> QRectF:
    return box_in(box, QRectF(image.rect()))


def box_in(box: Box, picture: QRectF) -> QRectF:
    width, height = picture.width(), picture.height()
    part = QRectF(box.left * width, box.top * height, box.width * width, box.height * height)
    return part.translated(picture.topLeft())


def _from_pixels(pixels: Pixels) -> QImage:
    picture = QImage(pixels.rgb, pixels.width, pixels.height, 3 * pixels.width, QImage.Format.Format_RGB888)
    return picture.convertToFormat(QImage.Format.Format_RGB32)


def fitted(size: QSizeF, room: QRectF) -> QRectF:
    """Return the largest area of this shape in the middle of the room."""
    area = QRectF(QPointF(), size.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
    area.moveCenter(room.center())
    return area
