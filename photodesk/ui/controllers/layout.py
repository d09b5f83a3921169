"""The pane layout places, shows and hides the panes, and brings the window back as it was left."""

from functools import partial

from PySide6.QtCore import QByteArray, QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from photodesk.model.i18n import tr
from photodesk.ui.actions.action import ActionSet, Scope
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.platform import settings
from photodesk.ui.style.widgets import column


class PaneLayout:
    def __init__(
        self,
        central_view: CentralView,
        sidebar: QWidget,
        banners: QWidget,
        headers: list[QWidget],
        side_panes: dict[str, QWidget],
        timeline: QWidget,
    ) -> None:
        """The `side_panes` share the right edge. Their names are also their keys in the settings."""
        self._central_view, self._sidebar, self._side_panes = central_view, sidebar, side_panes
        self._optional_panes = {**side_panes, "timeline": timeline}
        self._banners = banners
        self._given_way: list[QWidget] = []
        self._sizes: list[int] = []
        # Containers give way in place of their panes, so that a pane stays shown or hidden as it was set.
        self._top, self.bottom = _stacked(*headers), _stacked(timeline)
        self._behind_map: list[QWidget] = []  # These are hidden while the map fills the window.
        self._middle = middle = _stacked(banners, self._top, central_view, growing=central_view)
        self.side = QSplitter(Qt.Orientation.Vertical, handleWidth=1, childrenCollapsible=False)
        self.splitter = QSplitter(handleWidth=1, childrenCollapsible=False)
        for pane in (sidebar, middle, self.side):
            self.splitter.addWidget(pane)
        self.side.hide()
        for pane in side_panes.values():
            self.side.addWidget(pane)
            pane.hide()
        self.side.setSizes([400] * len(side_panes))
        self.splitter.setStretchFactor(1, 1)
        self.splitter.setSizes([230, 850, 360])
        self.body = _stacked(self.splitter, self.bottom, growing=self.splitter)
        central_view.room_wanted.connect(self._give_way)
        central_view.room_released.connect(self._come_back)
        central_view.currentChanged.connect(self._follow_central_view)
        central_view.wanted.connect(partial(self.fill_with_map, False))

    def toggle(self, name: str) -> None:
        """Show or hide a pane. This ends naming, and a pane that had given way to it just comes back."""
        self.fill_with_map(False)
        if self._central_view.shows_tool:
            self._central_view.close_tool()
        pane = self._optional_panes[name]
        gave_way = not pane.isHidden() and pane.parentWidget() in self._given_way
        self._central_view.stop_naming()
        if gave_way:
            return
        if pane.hasFocus():
            self._central_view.take_focus()
        is_behind_board = pane.parentWidget() is self.side and self.side.isHidden()
        pane.setVisible(pane.isHidden() or is_behind_board)
        self._fit_side()

    def fill_with_map(self, is_full: bool) -> None:
        if is_full == bool(self._behind_map):
            return
        if is_full:
            if self._central_view.shows_tool:
                self._central_view.close_tool()
            self.go_to("map")
            self._behind_map = [
                pane for pane in (self._middle, self._side_panes["info"]) if not pane.isHidden()
            ]
            self.splitter.refresh()  # The map may have been shown only just now.
            self._sizes = self.splitter.sizes()
            for pane in self._behind_map:
                pane.hide()
            self.splitter.setSizes([self._sizes[0], 0, sum(self._sizes[1:])])
        else:
            while self._behind_map:
                self._behind_map.pop().show()
            self.splitter.setSizes(self._sizes)
            self._central_view.take_focus()

    def toggle_full_map(self) -> None:
        self.fill_with_map(not self._behind_map)

    def go_to(self, name: str) -> None:
        self._central_view.stop_naming()
        if name == "timeline" and self._central_view.viewing:
            self._central_view.toggle_viewer()
        if self._optional_panes[name].isHidden():
            self.toggle(name)
        self._optional_panes[name].setFocus()

    def go_to_sidebar(self) -> None:
        self._central_view.stop_naming()
        self._sidebar.setFocus()

    def restore(self) -> None:
        grid = self._central_view.grid
        self.splitter.window().restoreGeometry(settings.get("geometry", QByteArray()))
        grid.set_row_height(settings.get("row height", grid.row_height))
        for name, pane in self._optional_panes.items():
            is_shown = not pane.isHidden()
            if settings.get(name, is_shown) != is_shown:
                self.toggle(name)
        self.splitter.restoreState(settings.get("splitter0", QByteArray()))
        self.side.restoreState(settings.get("splitter1", QByteArray()))

    def save(self) -> None:
        self.fill_with_map(False)
        settings.put("geometry", self.splitter.window().saveGeometry())
        settings.put("row height", self._central_view.grid.row_height)
        for name, pane in self._optional_panes.items():
            settings.put(name, not pane.isHidden())
        settings.put("splitter0", self.splitter.saveState())
        settings.put("splitter1", self.side.saveState())

    def _give_way(self, wanted: QSize) -> None:
        """Hide the panes that would leave the central view smaller than this."""
        spare_width = self.body.width() - wanted.width()
        spare_height = self.body.height() - wanted.height()
        if self._banners.isVisible():
            spare_height -= self._banners.height()
        self._keep_within(spare_width, {pane: pane.width() for pane in (self._sidebar, self.side)})
        self._keep_within(spare_height, {pane: pane.height() for pane in (self._top, self.bottom)})

    def _keep_within(self, spare: int, extents: dict[QWidget, int]) -> None:
        """Keep each pane, in order, that fits in the spare pixels, and hide the others."""
        for pane, extent in extents.items():
            if pane.isHidden():
                continue
            if extent <= spare:
                spare -= extent
            else:
                self._given_way.append(pane)
                pane.hide()

    def _follow_central_view(self) -> None:
        """The timeline goes with the grid. A tool gets all the room, and no pane that edits other photos."""
        view = self._central_view
        self.bottom.setVisible(view.currentWidget() in (view.grid, view.welcome))
        if view.shows_tool:
            self._keep_within(0, {self._sidebar: 1, self.side: 1})
        elif view.currentWidget() is view.board:
            self.side.hide()  # Its buttons need the width, and the side panes tell of another photo.
        elif self.side not in self._given_way:
            self._fit_side()

    def _fit_side(self) -> None:
        self.side.setVisible(not all(each.isHidden() for each in self._side_panes.values()))

    def _come_back(self) -> None:
        while self._given_way:
            self._given_way.pop().show()


def _stacked(*panes: QWidget, growing: QWidget | None = None) -> QWidget:
    container, layout = QWidget(), column(*panes, gap=0)
    if growing:
        layout.setStretchFactor(growing, 1)
    container.setLayout(layout)
    return container


ACTIONS = ActionSet(PaneLayout)
ACTIONS.add("sidebar", tr("Go to the sidebar"), "S", Scope.BROWSING, PaneLayout.go_to_sidebar)
ACTIONS.add("to-map", tr("Go to the map"), "Shift+M", Scope.BROWSING, lambda panes: panes.go_to("map"))
ACTIONS.add(
    "to-timeline", tr("Go to the timeline"), "Y", Scope.BROWSING, lambda panes: panes.go_to("timeline")
)
ACTIONS.add("info", tr("Show or hide info"), "I", Scope.BROWSING, lambda panes: panes.toggle("info"))
ACTIONS.add("map", tr("Show or hide the map"), "M", Scope.BROWSING, lambda panes: panes.toggle("map"))
ACTIONS.add(
    "full-map", tr("Fill the window with the map"), "Ctrl+Shift+M", Scope.WINDOW, PaneLayout.toggle_full_map
)
ACTIONS.add(
    "timeline",
    tr("Show or hide the timeline"),
    "Shift+Y",
    Scope.BROWSING,
    lambda panes: panes.toggle("timeline"),
)
