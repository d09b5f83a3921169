"""This module finds a place for the popup that does not cover the photo."""

from PySide6.QtCore import QPoint, QRect, QSize


def beside(photo: QRect, size: QSize, room: QRect) -> QPoint | None:
    """Return a position beside the photo, or None if the popup fits nowhere.

    The place below is preferred, since it leaves the neighbouring photos in sight.
    """
    for x, y in (
        (photo.center().x() - size.width() // 2, photo.bottom() + 1),
        (photo.right() + 1, photo.top()),
        (photo.left() - size.width(), photo.top()),
        (photo.center().x() - size.width() // 2, photo.top() - size.height()),
    ):
        x = max(min(x, room.right() + 1 - size.width()), room.left())
        y = max(min(y, room.bottom() + 1 - size.height()), room.top())
        if not QRect(QPoint(x, y), size).intersects(photo):
            return QPoint(x, y)
    return None
