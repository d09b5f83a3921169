"""A rating row shows a photo's stars, whether it is a favourite and whether it is rejected, as buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from photodesk.library import editing
from photodesk.library.browsing import Record
from photodesk.model.arrays import PhotoIds
from photodesk.model.i18n import counted, tr
from photodesk.model.photo import REJECTED
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import IconButton, row

_SIZE = 24


class RatingRow(QWidget):
    def __init__(self, session: Session, photos: Callable[[], PhotoIds]) -> None:
        """`photos` returns those that a click edits."""
        super().__init__()
        self._session, self._photos, self._rating = session, photos, 0
        self.stars = [
            IconButton("star", f"{counted(count, 'star')} ({count})", partial(self._rate, count), _SIZE)
            for count in range(1, 6)
        ]
        self.favourite = IconButton(
            "favourite", tr("Favourite (.)"), partial(self._edit, editing.toggle_favourite), _SIZE
        )
        self.reject = IconButton(
            "close", tr("Reject (X)"), partial(self._edit, editing.toggle_rejected), _SIZE
        )
        self.setLayout(row(*self.stars, self.favourite, self.reject, gap=0))

    def show_record(self, record: Record) -> None:
        self._rating = record.rating
        for count, star in enumerate(self.stars, 1):
            star.light(count <= record.rating)
        self.favourite.light(record.favourite)
        self.reject.light(record.rating == REJECTED)

    def _rate(self, stars: int) -> None:
        self._edit(partial(editing.rate, stars=0 if stars == self._rating else stars))

    def _edit(self, operation: Callable[..., object]) -> None:
        self._session.selection.touched = True
        self._session.bridge.write(operation, self._photos())
