"""The People page shows everyone as cards, beside a graph of who appears with whom."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from photodesk.library import browsing
from photodesk.library.browsing import PeopleGraph, Shelves
from photodesk.model.i18n import tr
from photodesk.ui.panes.pages.people_graph import PeopleGraphView
from photodesk.ui.panes.pages.shelves import ShelfView
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style.widgets import row


class PeoplePage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._requests = session, LatestRead()
        self.shelves, self.graph = (
            ShelfView(session, tr("People"), 124, round_covers=True),
            PeopleGraphView(session),
        )
        self.setLayout(layout := row(self.shelves, self.graph, gap=0))
        layout.setStretch(0, 1)
        layout.setStretch(1, 1)
        self.setFocusProxy(self.shelves)
        session.library_changed.connect(self._reload)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _reload(self) -> None:
        def show(answer: tuple[Shelves, PeopleGraph]) -> None:
            shelves, graph = answer
            self.shelves.show_shelves(shelves, tr("Nobody is named yet. Press N on a photo, or open Faces."))
            self.graph.show_graph(graph)
            self.graph.setVisible(len(graph.people) > 1)

        if self.isVisible():
            self._requests.replace(self._session.bridge.read(browsing.everyone)).then(show)
