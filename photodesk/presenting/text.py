"""This module sets text in an area, at any scale, and makes a long text fit."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

CENTRED = Qt.AlignmentFlag.AlignCenter
TOP_LEFT = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft
TOP_CENTRE = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter
BOTTOM_LEFT = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft
BOTTOM_CENTRE = Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignHCenter
_EM = 100  # A font has a whole number of pixels, so it is set at this size and then scaled.
_SHRINKING = 1, 0.85, 0.7
_MOST_CHARACTERS = 600


class Text(NamedTuple):
    words: str
    area: QRectF
    size: float
    colour: str
    align: Qt.AlignmentFlag = TOP_LEFT
    is_heading: bool = False


def draw_text(painter: QPainter, text: Text) -> None:
    """Wrap the words in their area. If they do not fit, they get smaller, and then are cut short."""
    font = QFont()
    font.setPixelSize(_EM)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setWeight(QFont.Weight.DemiBold if text.is_heading else QFont.Weight.Normal)
    painter.save()
    painter.setFont(font)
    painter.setPen(QColor(text.colour))
    painter.setRenderHint(QPainter.RenderHint.TextAntialiasing)
    flags = int(text.align) | int(Qt.TextFlag.TextWordWrap)

    def fits(words: str) -> bool:
        needed = painter.boundingRect(room, flags, words)
        return needed.width() <= room.width() and needed.height() <= room.height()

    words = text.words
    for share in _SHRINKING:
        scale = text.size * share / _EM
        room = QRectF(0, 0, text.area.width() / scale, text.area.height() / scale)
        if len(words) <= _MOST_CHARACTERS and fits(words):
            break
    else:
        words = words[:_MOST_CHARACTERS]
        while words and not fits(f"{words}…"):
            words = words[: len(words) * 19 // 20].rstrip()
        words += "…"
    painter.translate(text.area.topLeft())
    painter.scale(scale, scale)
    painter.drawText(room, flags, words)
    painter.restore()
