"""A zoom says how much of a picture shows, in a form that holds for pictures of any size."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from photodesk.library.browsing import Record
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.session.images import side_for

STEP = 1.5
MOST_MAGNIFIED = 4  # One pixel of the photo covers at most this many on screen.
LONGEST_SIDE = 12_800


class Zoom:
    def __init__(self) -> None:
        self.magnification = 1.0  # At 1, the picture fits its frame.
        self.centre = QPointF(0.5, 0.5)  # This point of the picture is in the middle of the frame.

    def reset(self) -> None:
        self.magnification, self.centre = 1, QPointF(0.5, 0.5)

    def target(self, record: Record, frame: QRectF) -> QRectF:
        """Return where the whole picture lies, of which the frame shows a part."""
        size = fitted(record, frame) * self.magnification

        def start(middle: float, room: float, length: float, centre: float) -> float:
            slack = max(length - room, 0) / 2
            return middle - length / 2 + min(max((0.5 - centre) * length, -slack), slack)

        left = start(frame.center().x(), frame.width(), size.width(), self.centre.x())
        top = start(frame.center().y(), frame.height(), size.height(), self.centre.y())
        return QRectF(QPointF(left, top), size)

    def scale(self, record: Record, frame: QRectF, ratio: float) -> float:
        """Return how many of the screen's pixels one of the photo's covers."""
        return fitted(record, frame).width() * self.magnification * ratio / record.width

    def magnify(
        self, factor: float, record: Record, frame: QRectF, ratio: float, about: QPointF | None
    ) -> None:
        """Zoom by a factor, and keep one point of the frame where it is."""
        about, before = frame.center() if about is None else about, self.target(record, frame)
        most = max(MOST_MAGNIFIED * self.magnification / self.scale(record, frame, ratio), 1)
        wanted = min(max(self.magnification * factor, 1), most)
        growth, self.magnification = wanted / self.magnification, wanted if wanted > 1.01 else 1
        self._place(record, frame, about - (about - before.topLeft()) * growth)

    def toggle(self, record: Record, frame: QRectF, ratio: float, about: QPointF | None = None) -> None:
        """Go back to the whole picture or, from there, to 100%, and for a small picture to twice its size."""
        if self.magnification > 1:
            self.reset()
        else:
            scale = self.scale(record, frame, ratio)
            self.magnify(1 / scale if scale < 0.9 else 2, record, frame, ratio, about)

    def pan(self, record: Record, frame: QRectF, by: QPointF) -> None:
        self._place(record, frame, self.target(record, frame).topLeft() + by)

    def side(self, record: Record, frame: QRectF, ratio: float) -> int:
        """Return the longer side at which the picture is worth loading."""
        longest = max(record.size)
        side = min(side_for(longest * self.scale(record, frame, ratio)), longest, LONGEST_SIDE)
        return max(side, THUMBNAIL_SIDE + 1)

    def _place(self, record: Record, frame: QRectF, corner: QPointF) -> None:
        size, middle = fitted(record, frame) * self.magnification, frame.center() - corner
        self.centre = QPointF(middle.x() / size.width(), middle.y() / size.height())


def fitted(record: Record, frame: QRectF) -> QSizeF:
    """Return the size that fits the frame. A small picture is enlarged to twice its size at most."""
    size, room = QSizeF(record.width, record.height), frame.size().expandedTo(QSizeF(1, 1))
    largest = room if record.duration else room.boundedTo(size * 2)  # A video always fills its frame.
    return size.scaled(largest, Qt.AspectRatioMode.KeepAspectRatio)
