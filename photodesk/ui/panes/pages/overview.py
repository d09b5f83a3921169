"""The overview page offers memories, and shows the years and the trips at a glance."""

from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent

from photodesk.library.browsing import Card
from photodesk.library.summarizing import overview
from photodesk.model.i18n import tr
from photodesk.ui.panes.pages.shelves import ShelfView
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session


class OverviewPage(ShelfView):
    memory_chosen = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Overview"), 300, round_covers=False)
        self._requests = LatestRead()
        session.edited.connect(self._reload)

    def open_card(self, card: Card) -> None:
        if card.is_memory:
            self.memory_chosen.emit(card)
        else:
            super().open_card(card)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _reload(self) -> None:
        if self.isVisible():
            self._requests.replace(self._session.bridge.read(overview, date.today())).then(
                partial(
                    self.show_shelves,
                    empty_text=tr("Photos that have a date show here, unless they are kept out of memories."),
                ),
            )
