"""The map's background is square tiles, drawn from bundled data or, if the user has opted in, fetched."""

import os
import re
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QPointF, QUrl, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtNetwork import QNetworkAccessManager, QNetworkDiskCache, QNetworkReply, QNetworkRequest

from photodesk import __version__
from photodesk.model.arrays import Floats
from photodesk.model.i18n import tr
from photodesk.ui.panes.map import geography
from photodesk.ui.session.bridge import Bridge
from photodesk.ui.style.theme import Colours

SIDE = 256
FINE_FROM_ZOOM = 5
KEPT = 160
AT_ONCE = 2  # The street provider's policy allows this many downloads at once.
STREETS = "https://tile.openstreetmap.org/{z}/{x}/{y}.png"
CREDIT, CREDIT_LINK = "© OpenStreetMap contributors", "https://www.openstreetmap.org/copyright"
STREET_CACHE_BYTES = 256 * 2**20


class TileKey(NamedTuple):
    z: int
    x: int
    y: int
    colours: Colours | None = None
    ratio: float = 1


class Tiles(QObject):
    """Only what is in sight is ever asked for."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._images: OrderedDict[TileKey, QImage | None] = OrderedDict()
        self._queue: list[TileKey] = []
        self.loading: set[TileKey] = set()

    def get(self, key: TileKey) -> QImage | None:
        if key in self._images:
            self._images.move_to_end(key)
        return self._images.get(key)

    def want(self, keys: list[TileKey]) -> None:
        self._queue = [key for key in reversed(keys) if key not in self._images and key not in self.loading]
        self._next()

    def _load(self, key: TileKey) -> None:
        raise NotImplementedError

    def _next(self) -> None:
        while self._queue and len(self.loading) < AT_ONCE:
            self.loading.add(key := self._queue.pop())
            self._load(key)

    def _store(self, key: TileKey, image: QImage | None) -> None:
        self.loading.discard(key)
        self._images[key] = image
        while len(self._images) > KEPT:
            self._images.popitem(last=False)
        self._next()
        self.arrived.emit()


class DrawnTiles(Tiles):
    def __init__(self, bridge: Bridge) -> None:
        super().__init__(bridge)
        self._bridge, self._pool = bridge, ThreadPoolExecutor(1, "map")
        bridge.closing.connect(lambda: self._pool.shutdown(cancel_futures=True))

    def _load(self, key: TileKey) -> None:
        self._bridge.watch(self._pool.submit(draw_tile, key)).then(partial(self._store, key))


class StreetTiles(Tiles):
    """OpenStreetMap's policy asks for a true User-Agent, a cache, credit, and a changeable address."""

    failed = Signal(str)

    def __init__(self, parent: QObject, cache: Path) -> None:
        super().__init__(parent)
        self.address = street_address()
        self._network, self._stopped, self._failed = QNetworkAccessManager(self), False, False
        disk = QNetworkDiskCache(self)
        disk.setCacheDirectory(str(cache))
        disk.setMaximumCacheSize(STREET_CACHE_BYTES)
        self._network.setCache(disk)
        self._network.setTransferTimeout(20_000)

    def stop(self) -> None:
        self._queue, self._stopped = [], True
        for reply in self._network.findChildren(QNetworkReply):
            reply.abort()
        self.deleteLater()

    def _load(self, key: TileKey) -> None:
        address = re.sub(r"\{([zxy])\}", lambda part: str(getattr(key, part[1])), self.address)
        request = QNetworkRequest(QUrl(address))
        request.setHeader(
            QNetworkRequest.KnownHeaders.UserAgentHeader,
            f"photodesk/{__version__} (desktop photo organizer)",
        )
        request.setAttribute(
            QNetworkRequest.Attribute.CacheLoadControlAttribute, QNetworkRequest.CacheLoadControl.PreferCache
        )
        reply = self._network.get(request)
        reply.finished.connect(partial(self._on_reply, key, reply))

    def _on_reply(self, key: TileKey, reply: QNetworkReply) -> None:
        """A tile that fails is not asked for again, and the drawn map shows in its place."""
        reply.deleteLater()
        if self._stopped:
            return
        sound = reply.error() == QNetworkReply.NetworkError.NoError
        image = QImage.fromData(reply.readAll()) if sound else QImage()
        if image.isNull() and not self._failed:
            self._failed = True
            self.failed.emit(
                tr(
                    "Street maps cannot be fetched: {}",
                    tr("no picture came") if sound else reply.errorString(),
                )
            )
        self._store(key, None if image.isNull() else image)


def street_address() -> str:
    return os.environ.get("PHOTODESK_TILES") or STREETS


def polygon(points: Floats) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points.tolist()])


def draw_tile(key: TileKey) -> QImage:
    assert key.colours
    size, pixels = 2.0**-key.z, round(SIDE * key.ratio)
    corner, margin = np.array([key.x, key.y]) * size, size / 64
    left, top = (corner - margin).tolist()
    bounds = left, top, left + size + 2 * margin, top + size + 2 * margin
    coarse = "coarse_" if key.z < FINE_FROM_ZOOM else ""

    def shape(points: Floats) -> QPolygonF:
        return polygon(geography.thinned((points - corner) * pixels / size))

    image = QImage(pixels, pixels, QImage.Format.Format_RGB32)
    image.fill(QColor(key.colours.sea))
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for name, colour in ((f"{coarse}land", key.colours.land), ("lakes", key.colours.sea)):
            path = QPainterPath()
            for ring in geography.layer(name).lines(bounds, size / SIDE):
                path.addPolygon(shape(geography.clipped(ring, bounds)))
                path.closeSubpath()
            painter.fillPath(path, QColor(colour))
        painter.setPen(QPen(QColor(key.colours.border), key.ratio * (0.6 if key.z < 3 else 1)))
        for line in geography.layer(f"{coarse}borders").lines(bounds, 0):
            painter.drawPolyline(shape(line))
    return image
