"""These are the paper sizes that a PDF can have."""

from typing import NamedTuple

from photodesk.model.i18n import tr

INCH = 72  # A PDF is measured in points.
MILLIMETRE = INCH / 25.4


class Paper(NamedTuple):
    title: str
    width: float
    height: float


PAPERS = {
    "a4": Paper(tr("A4, landscape"), 297 * MILLIMETRE, 210 * MILLIMETRE),
    "a4-portrait": Paper(tr("A4, portrait"), 210 * MILLIMETRE, 297 * MILLIMETRE),
    "a5": Paper(tr("A5, landscape"), 210 * MILLIMETRE, 148 * MILLIMETRE),
    "letter": Paper(tr("Letter, landscape"), 11 * INCH, 8.5 * INCH),
    "letter-portrait": Paper(tr("Letter, portrait"), 8.5 * INCH, 11 * INCH),
    "square": Paper(tr("Square, 21 cm"), 210 * MILLIMETRE, 210 * MILLIMETRE),
    "large-square": Paper(tr("Square, 30 cm"), 300 * MILLIMETRE, 300 * MILLIMETRE),
}
