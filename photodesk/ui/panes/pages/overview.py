"""The overview page shows the years and the trips at a glance."""

from datetime import date
from functools import partial

from PySide6.QtGui import QShowEvent

from photodesk.library.summarizing import overview
from photodesk.model.i18n import tr
from photodesk.ui.panes.pages.shelves import ShelfView
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session


class OverviewPage(ShelfView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, tr("Overview"), 440, round_covers=False)
        self._requests = LatestRead()

    def showEvent(self, event: QShowEvent) -> None:
        self._requests.replace(self._session.bridge.read(overview, date.today())).then(
            partial(self.show_shelves, empty_text=tr("No photo has a date yet.")),
        )
