"""Pictures for painting are decoded on threads of their own, and cached up to a budget."""

import math
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage, QTransform

from photodesk.library.browsing import Record
from photodesk.model.photo import THUMBNAIL_SIDE
from photodesk.ui.session.bridge import Bridge

THREADS = 2
_STRETCH = 1.3  # A thumbnail may be enlarged this much before the original is read.


_Key = tuple[bytes, int]


class Loaded(NamedTuple):
    side: int
    image: QImage | None
    error: str = ""


def side_for(pixels: float) -> int:
    """Return the size to load for this length. Sizes come in steps, so that resizing seldom loads again."""
    if THUMBNAIL_SIDE < pixels <= THUMBNAIL_SIDE * _STRETCH:
        return THUMBNAIL_SIDE
    return round(THUMBNAIL_SIDE * 2 ** (math.ceil(2 * math.log2(max(pixels, 32) / THUMBNAIL_SIDE)) / 2))


def _key(record: Record) -> _Key:
    return record.digest, record.rotation


def from_jpeg(jpeg: bytes) -> QImage:
    """Decode a JPEG.

    The format is given because guessing it takes Qt's signal lock, which only the window's thread may wait
    for.
    """
    return QImage.fromData(jpeg, "JPEG")  # type: ignore[arg-type]  # The stubs ask for bytes, which Qt refuses.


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
        if _key(record) in self._loaded:
            self._loaded.move_to_end(_key(record))
        return self._loaded.get(_key(record))

    def want(self, wanted: list[tuple[Record, int]]) -> None:
        """Load these sizes, in this order, instead of whatever was wanted before."""
        self._queue = wanted[::-1]
        self._needed = {_key(record) for record, _ in wanted}
        self._start()

    def retry(self) -> None:
        """Let the pictures that failed be loaded again, since their files may have come back."""
        for key, loaded in self._loaded.items():
            if loaded.error:
                self._loaded[key] = loaded._replace(side=0)

    def _close(self) -> None:
        self._is_closed = True  # A widget may still paint, and ask for pictures, until it is deleted.
        for pool in (self._first, self._sharper):
            pool.shutdown(wait=False, cancel_futures=True)

    def _start(self) -> None:
        while self._queue and not self._is_closed:
            record, side = self._queue[-1]
            have = self._loaded.get(_key(record))
            if len(self._loading) >= (THREADS if have else 6 * THREADS):
                return
            self._queue.pop()
            if _key(record) in self._loading or (have and have.side == side):
                continue
            self._loading.add(_key(record))
            pool = self._sharper if have else self._first
            self._bridge.watch(pool.submit(self._load, record, side, not have)).then(
                partial(self._store, _key(record)), partial(self._fail, _key(record), side)
            )

    def _load(self, record: Record, side: int, first: bool) -> Loaded:
        """Load a picture.

        An embedded preview is recorded with side 0, so that the real picture is asked for next.
        """
        quick = (
            first
            and side <= THUMBNAIL_SIDE
            and self._bridge.library.pictures.quick_preview(record.digest, record.files)
        )
        image = from_jpeg(quick) if quick else self._decode(record, side)
        return Loaded(0 if quick else side, image.transformed(QTransform().rotate(90 * record.rotation)))

    def _decode(self, record: Record, side: int) -> QImage:
        pictures = self._bridge.library.pictures
        if side > THUMBNAIL_SIDE:
            width, height, rgb = pictures.pixels(record.files, side)
            picture = QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888)
            return picture.convertToFormat(QImage.Format.Format_RGB32)
        image = from_jpeg(pictures.thumbnail(record.digest, record.files).jpeg)
        if side >= max(image.width(), image.height()):
            return image
        return image.scaled(
            side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
        )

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
