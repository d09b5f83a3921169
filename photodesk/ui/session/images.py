"""Pictures for painting are decoded on threads of their own, and cached up to a budget."""

import math
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QTransform

from photodesk.library.browsing import Record
from photodesk.model.i18n import tr
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.model.transform import Size, Transform
from photodesk.presenting.images import from_jpeg, render
from photodesk.ui.session.bridge import Bridge

THREADS = 2
_STRETCH = 1.3  # A thumbnail may be enlarged this much before the original is read.


_Key = tuple[bytes, Transform]


class Loaded(NamedTuple):
    side: int
    image: QImage | None
    error: str = ""


def side_for(pixels: float) -> int:
    """Return the size to load for this length. Sizes come in steps, so that resizing seldom loads again."""
    if THUMBNAIL_SIDE < pixels <= THUMBNAIL_SIDE * _STRETCH:
        return THUMBNAIL_SIDE
    return round(THUMBNAIL_SIDE * 2 ** (math.ceil(2 * math.log2(max(pixels, 32) / THUMBNAIL_SIDE)) / 2))


def unreadable_text(cause: str) -> str:
    return tr("The photo cannot be read: {}.", cause)


def unit_transform(transform: Transform, original: Size) -> QTransform:
    """Return the transform's geometry for a painter, from the unit square to the unit square."""
    (a, b, c), (d, e, f), _ = transform.matrix(original).tolist()
    return QTransform(a, d, b, e, c, f)


def draw_transformed(
    painter: QPainter, target: QRectF, image: QImage, transform: Transform, clip: bool = True
) -> None:
    """Draw an untouched picture so that its crop fills the target. The repair of its colours is left out."""
    painter.save()
    if clip:
        painter.setClipRect(target, Qt.ClipOperation.IntersectClip)
    to_target = QTransform(target.width(), 0, 0, target.height(), target.left(), target.top())
    from_pixels = QTransform.fromScale(1 / image.width(), 1 / image.height())
    painter.setTransform(
        from_pixels * unit_transform(transform, (image.width(), image.height())) * to_target, combine=True
    )
    painter.drawImage(0, 0, image)
    painter.restore()


def transformed_image(image: QImage, transform: Transform) -> QImage:
    """Return a video's frame as the user has turned or cropped it."""
    if not transform.is_edited:
        return image
    result = QImage(*transform.size((image.width(), image.height())), QImage.Format.Format_RGB32)
    with QPainter(result) as painter:
        draw_transformed(painter, QRectF(result.rect()), image, transform)
    return result


class Images(QObject):
    arrived = Signal()

    def __init__(self, bridge: Bridge, megabytes: int) -> None:
        super().__init__(bridge)
        self._bridge, self._budget = bridge, megabytes * 2**20
        # There are two pools, so that an empty tile never waits for another tile's sharper picture.
        self._first, self._sharper = (ThreadPoolExecutor(THREADS, "images") for _ in range(2))
        bridge.closing.connect(self._close)
        self._loaded: OrderedDict[_Key, Loaded] = OrderedDict()
        self._bytes = 0
        self._queue: list[tuple[Record, int]] = []
        self._needed: set[_Key] = set()
        self._loading: set[_Key] = set()
        self._is_closed = False

    def get(self, record: Record) -> Loaded | None:
        """Return the picture in whatever size is cached."""
        if record.picture_key in self._loaded:
            self._loaded.move_to_end(record.picture_key)
        return self._loaded.get(record.picture_key)

    def want(self, wanted: list[tuple[Record, int]]) -> None:
        """Load these sizes, in this order, instead of whatever was wanted before."""
        self._queue = wanted[::-1]
        self._needed = {record.picture_key for record, _ in wanted}
        self._start()

    def retry(self) -> None:
        """Let the pictures that failed be loaded again, since their files may have come back."""
        for key, loaded in self._loaded.items():
            if loaded.error:
                self._loaded[key] = loaded._replace(side=0)

    def clear(self) -> None:
        self._loaded.clear()
        self._bytes = 0
        self.want([])

    def _close(self) -> None:
        self._is_closed = True  # A widget may still paint, and ask for pictures, until it is deleted.
        for pool in (self._first, self._sharper):
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self) -> None:
        while self._queue and not self._is_closed:
            record, side = self._queue[-1]
            have = self._loaded.get(record.picture_key)
            if len(self._loading) >= (THREADS if have else 6 * THREADS):
                return
            self._queue.pop()
            if record.picture_key in self._loading or (have and have.side == side):
                continue
            self._loading.add(record.picture_key)
            pool = self._sharper if have else self._first
            self._bridge.watch(pool.submit(self._load, record, side, not have)).then(
                partial(self._store, record.picture_key), partial(self._fail, record.picture_key, side)
            )

    def _load(self, record: Record, side: int, first: bool) -> Loaded:
        """Load a picture.

        One that only stands in is recorded with side 0, so that the real picture is asked for next.
        """
        pictures, transform = self._bridge.library.pictures, record.transform
        is_sharp = transform.source_side(side, record.original_size) <= THUMBNAIL_SIDE * _STRETCH
        if side > THUMBNAIL_SIDE or not (is_sharp or first):
            return Loaded(side, render(self._bridge.library, record, side))
        quick = pictures.quick_preview(record.digest, record.files) if first else None
        image = from_jpeg(quick or pictures.thumbnail(record.digest, record.files).jpeg, transform)
        if side < max(image.width(), image.height()):
            image = image.scaled(
                side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        return Loaded(side if is_sharp and not quick else 0, image)

    def _fail(self, key: _Key, side: int, error: str) -> None:
        self._store(key, Loaded(side, None, error))

    def _store(self, key: _Key, loaded: Loaded) -> None:
        self._loading.discard(key)
        before = self._remove(key)
        self._loaded[key] = loaded._replace(image=(image := before if loaded.image is None else loaded.image))
        self._bytes += image.sizeInBytes() if image else 0
        if self._bytes > self._budget:
            for old in [old for old in self._loaded if old not in self._needed]:
                if self._bytes > 0.8 * self._budget:
                    self._remove(old)
        self._start()
        self.arrived.emit()

    def _remove(self, key: _Key) -> QImage | None:
        image = self._loaded.pop(key, Loaded(0, None)).image
        self._bytes -= image.sizeInBytes() if image else 0
        return image
