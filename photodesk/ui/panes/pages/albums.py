"""The Albums page shows every album by its cover, under the headings of their folders."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from photodesk.library import browsing
from photodesk.library.browsing import Card
from photodesk.model.i18n import tr
from photodesk.ui.panes.pages.shelves import MARGIN, ShelfView
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style import theme
from photodesk.ui.style.widgets import button, column, label, row


class AlbumsPage(QWidget):
    menu_wanted = Signal(str, QPoint)  # It carries the album's name.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._requests = session, LatestRead()
        self.shelves = ShelfView(session, tr("Albums"), 220, round_covers=False)
        run = session.action_requested.emit
        top = row(
            label(tr("Albums"), "headline"),
            None,
            button(tr("New folder"), partial(run, "new-album-folder"), "tool"),
            button(tr("New album"), partial(run, "new-album"), "tool"),
        )
        top.setContentsMargins(MARGIN, theme.L, MARGIN, theme.XS)
        self.setLayout(column(top, self.shelves, gap=0))
        self.setFocusProxy(self.shelves)
        self.shelves.menu_wanted.connect(self._show_menu)
        session.library_changed.connect(self._reload)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()
        self._session.type_ahead.hold_until(self._requests.is_answered)

    def _show_menu(self, card: Card, point: QPoint) -> None:
        self.menu_wanted.emit(card.title, point)

    def _reload(self) -> None:
        if self.isVisible():
            advice = tr("No albums yet. Choose New album, or select photos and press A.")
            read = self._session.bridge.read(browsing.album_shelves)
            self._requests.replace(read).then(partial(self.shelves.show_shelves, empty_text=advice))
