"""This module prints the selected photos, one or several to a page."""

import math
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QTransform
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Record, records
from photodesk.library.opening import Library
from photodesk.library.operations import Job
from photodesk.model.errors import PhotodeskError, UnreadableFile
from photodesk.model.i18n import counted, tr
from photodesk.presenting.images import render
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.session.session import Session
from photodesk.ui.style.sheet import Sheet
from photodesk.ui.style.widgets import choice

if TYPE_CHECKING:
    from PySide6.QtPrintSupport import QPrinter

MOST = 500
DOTS_PER_INCH = 300
_LAYOUTS = {
    tr("One to a page"): (1, 1),
    tr("Two to a page"): (1, 2),
    tr("Four to a page"): (2, 2),
    tr("Nine to a page"): (3, 3),
}


class Printing:
    def __init__(self, session: Session, window: QWidget) -> None:
        self._session, self._window = session, window

    def begin(self) -> None:
        photos = self._session.selection.ids.tolist()
        if len(photos) > MOST:
            self._session.status_message.emit(tr("At most {} photos can be printed at once.", MOST))
        elif len(photos) == 1:
            self._choose_printer(photos, (1, 1))
        else:
            layouts = choice(tr("Layout"), *_LAYOUTS)
            title = tr("Print {}", counted(len(photos), "photo"))

            def go_on() -> None:
                self._choose_printer(photos, _LAYOUTS[layouts.currentText()])

            Sheet(self._window, title, tr("Choose a printer…"), go_on, layouts).open()

    def _choose_printer(self, photos: list[int], layout: tuple[int, int]) -> None:
        # Loading this asks the system for its printers, which must wait until the user wants one.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setResolution(DOTS_PER_INCH)
        dialog = QPrintDialog(printer, self._window)
        dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
        if dialog.exec():
            session = self._session
            printing = partial(print_photos, session.library, printer, photos, layout)
            session.jobs.start(printing, session.status_message.emit)
        dialog.deleteLater()


def print_photos(
    library: Library, device: "QPrinter", photos: list[int], layout: tuple[int, int], job: Job
) -> str:
    """Print the photos in these columns and rows of an upright page, and say how it went. This blocks."""
    columns, rows = layout if device.width() < device.height() else layout[::-1]
    cell = QSizeF(device.width() / columns, device.height() / rows)
    side = math.ceil(max(cell.width(), cell.height()) * min(DOTS_PER_INCH / device.resolution(), 1))

    def picture(record: Record) -> QImage | None:
        try:
            return render(library, record, side)
        except UnreadableFile:
            return None

    painter, printed = QPainter(), 0
    if not painter.begin(device):
        raise PhotodeskError(tr("The printer cannot be used."))
    try:
        for image in filter(None, job.each(tr("Printing"), picture, library.call(records, photos))):
            row, column = divmod(printed % (columns * rows), columns)
            if printed and not (row or column):
                device.newPage()
            _place(painter, image, QRectF(QPointF(column * cell.width(), row * cell.height()), cell))
            printed += 1
    except BaseException:
        device.abort()
        raise
    finally:
        painter.end()
    text = tr("Printed {}", counted(printed, "photo"))
    return text if printed == len(photos) else tr("{0}; {1:,} could not be read", text, len(photos) - printed)


def _place(painter: QPainter, image: QImage, cell: QRectF) -> None:
    """Draw the whole picture in the cell, on its side if that makes it larger."""
    if (image.width() > image.height()) != (cell.width() > cell.height()):
        image = image.transformed(QTransform().rotate(90))
    area = QRectF(
        QPointF(), image.size().toSizeF().scaled(cell.size() * 0.97, Qt.AspectRatioMode.KeepAspectRatio)
    )
    area.moveCenter(cell.center())
    painter.drawImage(area, image)


ACTIONS = ActionSet(Printing)
ACTIONS.add("print", tr("Print…"), "Ctrl+P", Scope.PHOTOS, Printing.begin)
