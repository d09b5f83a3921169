"""The filter buttons narrow the view by stars, favourites and kind, and choose its order."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from photodesk.library import browsing
from photodesk.model.i18n import counted, tr
from photodesk.model.order import Order
from photodesk.model.query import FILTERED_KINDS, joined, parse, parts, value_of
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Item, below, show_menu
from photodesk.ui.style.widgets import IconButton, row

_FAVOURITES = "is:favourite"
_KINDS = {f"is:{kind}": browsing.KIND_TITLES[kind] for kind in FILTERED_KINDS}
_STARS = {
    "rating:5": counted(5, "star"),
    **{f"rating:{stars}..": tr("{} or more", counted(stars, "star")) for stars in (4, 3, 2, 1)},
    "rating:0": tr("No stars"),
    "rating:0..": tr("All but the rejected"),
}
_ORDERS = {
    Order.OLDEST: tr("Oldest first"),
    Order.NEWEST: tr("Newest first"),
    Order.NAME: tr("By file name"),
    Order.RATING: tr("Most stars first"),
    Order.ADDED: tr("Last added first"),
}


class Filters(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.stars = IconButton("star", tr("Filter by stars (Ctrl+Shift+R)"), self.offer_stars)
        self.favourites = IconButton(
            "favourite", tr("Only favourites (Ctrl+Shift+F)"), self.toggle_favourites
        )
        self.kinds = IconButton("filter", tr("Filter by kind (Ctrl+Shift+K)"), self.offer_kinds)
        self.orders = IconButton("sort", tr("Sort (Ctrl+Shift+S)"), self.offer_orders)
        self.setLayout(row(self.stars, self.favourites, self.kinds, self.orders, gap=0))
        session.query_changed.connect(self._light_buttons)

    def offer_stars(self) -> None:
        current = [piece for piece in self._pieces if value_of(piece, "rating")]
        self._offer(self.stars, tr("Any stars"), _STARS, current)

    def offer_kinds(self) -> None:
        self._offer(
            self.kinds, tr("Every kind"), _KINDS, [piece for piece in self._pieces if piece in _KINDS]
        )

    def toggle_favourites(self) -> None:
        self._replace([_FAVOURITES], "" if _FAVOURITES in self._pieces else _FAVOURITES)

    def offer_orders(self) -> None:
        view = self._session.view
        if view.order is None:
            self._session.status_message.emit(tr("These photos have an order of their own."))
            return
        titles = dict(_ORDERS)
        if view.has_own_order:
            titles[Order.OWN] = tr("Best matches first") if view.album is None else tr("Your own order")
        items = [
            Item(title, partial(self._sort, order), order == view.order) for order, title in titles.items()
        ]
        show_menu(self, below(self.orders), items)

    @property
    def _pieces(self) -> list[str]:
        return parts(self._session.query)

    def _offer(self, button: QWidget, nothing: str, titles: Mapping[str, str], current: list[str]) -> None:
        items = [
            Item(title, partial(self._replace, current, piece), piece in current)
            for piece, title in titles.items()
        ]
        show_menu(
            self, below(button), [Item(nothing, partial(self._replace, current, ""), not current), *items]
        )

    def _replace(self, old: list[str], new: str) -> None:
        self._session.search(joined([*(piece for piece in self._pieces if piece not in old), new]))

    def _sort(self, order: Order) -> None:
        session = self._session
        session.bridge.write(browsing.remember_order, parse(session.shown_query), order)
        session.show_from_start(session.shown_query)

    def _light_buttons(self) -> None:
        self.stars.light(value_of(self._session.query, "rating") is not None)
        self.favourites.light(_FAVOURITES in self._pieces)
        self.kinds.light(not _KINDS.keys().isdisjoint(self._pieces))


ACTIONS = ActionSet(Filters)
ACTIONS.add("filter-stars", tr("Filter by stars…"), "Ctrl+Shift+R", Scope.WINDOW, Filters.offer_stars)
ACTIONS.add(
    "filter-favourites",
    tr("Only favourites, or all"),
    "Ctrl+Shift+F",
    Scope.WINDOW,
    Filters.toggle_favourites,
)
ACTIONS.add("filter-kind", tr("Filter by kind…"), "Ctrl+Shift+K", Scope.WINDOW, Filters.offer_kinds)
ACTIONS.add("sort", tr("Sort…"), "Ctrl+Shift+S", Scope.WINDOW, Filters.offer_orders)
