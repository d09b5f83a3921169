"""The People page shows everyone as cards, beside a graph of who appears with whom."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from photodesk.library import browsing
from photodesk.library.browsing import Card, PeopleGraph, Shelves
from photodesk.model.i18n import tr
from photodesk.ui.panes.pages.people_graph import PeopleGraphView
from photodesk.ui.panes.pages.shelves import ShelfView
from photodesk.ui.session.requests import LatestRead
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Item, show_menu
from photodesk.ui.style.widgets import row

_COMMANDS = {
    "person-faces": tr("Check their faces"),
    "likely-photos": tr("Review photos that they are probably in"),
    "rename-person": tr("Rename…"),
    "nicknames": tr("Nicknames…"),
    "birth": tr("Birth date…"),
    "merge-person": tr("Merge with another person…"),
    "hide-person": tr("Hide, or show again"),
}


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
        self.shelves.menu_wanted.connect(self._show_menu)
        session.library_changed.connect(self._reload)

    def showEvent(self, event: QShowEvent) -> None:
        self._reload()

    def _show_menu(self, card: Card, point: QPoint) -> None:
        commands = [Item(text, partial(self._run, action, card)) for action, text in _COMMANDS.items()]
        photos = Item(tr("Show their photos"), partial(self._session.search, card.query))
        show_menu(self, point, [photos, *commands])

    def _run(self, action: str, card: Card) -> None:
        """A person's commands apply to the person of the query, so that is set behind this page."""
        self._session.search(card.query)
        self._session.open_page("people")
        self._session.action_requested.emit(action)

    def _reload(self) -> None:
        def show(answer: tuple[Shelves, PeopleGraph]) -> None:
            shelves, graph = answer
            self.shelves.show_shelves(shelves, tr("Nobody is named yet. Press N on a photo, or open Faces."))
            self.graph.show_graph(graph)
            self.graph.setVisible(len(graph.people) > 1)

        if self.isVisible():
            self._requests.replace(self._session.bridge.read(browsing.everyone)).then(show)
