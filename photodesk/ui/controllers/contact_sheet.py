"""A contact sheet is a PDF of photos with their captions."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPdfWriter

from photodesk.library.exporting import GalleryPhoto
from photodesk.model.errors import PhotodeskError
from photodesk.model.i18n import tr
from photodesk.ui.session.images import from_jpeg

COLUMNS, LINES = 3, 4
SIDE = 700


def write_pdf(path: Path, title: str, plates: Iterable[GalleryPhoto]) -> None:
    """Write the contact sheet. Any thread may call this."""
    writer = QPdfWriter(str(path))
    writer.setTitle(title)
    writer.setResolution(300)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF(14, 14, 14, 14), QPageLayout.Unit.Millimeter)
    top, gap, words = 190, 36, 130
    width, height = (writer.width() + gap) / COLUMNS, (writer.height() - top) / LINES
    with QPainter(writer) as painter:
        for at, plate in enumerate(plates):
            line, column = divmod(at % (COLUMNS * LINES), COLUMNS)
            if not line and not column:
                if at:
                    writer.newPage()
                painter.setFont(QFont(painter.font().family(), 18, QFont.Weight.DemiBold))
                painter.drawText(QRectF(0, 0, writer.width(), top), Qt.TextFlag.TextSingleLine, title)
                painter.setFont(QFont(painter.font().family(), 7))
            room, image = QSizeF(width - gap, height - words - gap), from_jpeg(plate.jpeg)
            size = image.size().toSizeF().scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
            left, bottom = column * width, top + line * height + room.height()
            painter.drawImage(QRectF(QPointF(left, bottom - size.height()), size), image)
            painter.drawText(
                QRectF(left, bottom + 12, room.width(), words), Qt.TextFlag.TextWordWrap, plate.text
            )
    with path.open("rb") as file:  # Qt does not report a full disk, so the file's end is checked.
        file.seek(max(path.stat().st_size - 16, 0))
        if b"%%EOF" not in file.read():
            raise PhotodeskError(tr("The PDF could not be written in full. Is the disk full?"))
