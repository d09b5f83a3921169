"""Icons are outlines on a 24-unit square, and are drawn at any size in any colour."""

import tomllib
from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from photodesk.model.resources import resource


@cache
def _outlines() -> dict[str, str]:
    return tomllib.loads(resource("icons.toml").read_text("utf-8"))


@lru_cache(256)
def pixmap(name: str, colour: str, pixels: int, filled: bool = False) -> QPixmap:
    svg = (
        f'<svg viewBox="0 0 24 24"><path d="{_outlines()[name]}" fill="{colour if filled else "none"}"'
        f' stroke="{colour}" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        QSvgRenderer(QByteArray(svg.encode())).render(painter)
    return picture


def draw(painter: QPainter, name: str, area: QRectF, colour: str, filled: bool = False) -> None:
    picture = pixmap(name, colour, round(area.width() * painter.device().devicePixelRatioF()), filled)
    painter.drawPixmap(area, picture, QRectF(picture.rect()))


def icon(name: str, colour: str, size: int = 16) -> QIcon:
    made = QIcon()
    for ratio in (1, 2, 3):
        made.addPixmap(pixmap(name, colour, size * ratio))
    return made
