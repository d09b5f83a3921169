"""This module fills each right-click menu with the commands that fit what was clicked."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from photodesk.library.browsing import Grouping, Node, Record
from photodesk.model.i18n import tr
from photodesk.model.photo import REJECTED, Kind
from photodesk.model.query import value_of
from photodesk.model.tree import TOP
from photodesk.ui.actions.dispatch import Dispatcher
from photodesk.ui.controllers.file_actions import FileActions
from photodesk.ui.controllers.filing import Filing
from photodesk.ui.controllers.maintenance import MaintenanceController
from photodesk.ui.panes.central_view import CentralView
from photodesk.ui.session import positions
from photodesk.ui.session.session import Session
from photodesk.ui.style.menus import Entry, Item, Submenu, show_menu

_EVENT = ("rename-event", "event-type", "merge", "regroup")
_PERSON = (
    "person-faces",
    "likely-photos",
    "rename-person",
    "nicknames",
    "birth",
    "merge-person",
    "hide-person",
)
# In the main menus these titles cover both directions, but here only one can apply.
_TITLES = {
    "summarize": tr("Pick the best"),
    "slideshow": tr("Slideshow"),
    "hide-person": tr("Hide the person"),
}
_WHOLE_VIEW = ("summarize", "slideshow", "export")
# These run on all the photos of the row that was clicked.
_OF_BRANCH = {"people": _PERSON, "events": _EVENT, "places": ("name-place",), "searches": ("forget-search",)}


class ContextMenus:
    def __init__(
        self,
        session: Session,
        dispatcher: Dispatcher,
        central_view: CentralView,
        filing: Filing,
        files: FileActions,
        maintenance: MaintenanceController,
    ) -> None:
        self._session, self._dispatcher, self._central_view = session, dispatcher, central_view
        self._filing, self._files, self._maintenance = filing, files, maintenance
        for pane in (central_view.grid, central_view.viewer):
            pane.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            pane.customContextMenuRequested.connect(partial(self._show_in, pane))

    def show_for_node(self, node: Node, point: QPoint) -> None:
        """Show the menu of a row of the sidebar. The press has already put the row's photos on show."""
        branch, is_top = node.key[0], len(node.key) == 1
        own: list[Entry] = []
        if branch == "albums" and node.query is None:
            own = self._filing.folder_items(TOP if is_top else node.title)
        elif branch == "albums":
            own = self._filing.album_items(node.title)
        elif branch == "keywords" and not is_top:
            own = self._filing.keyword_items(node.key[1:])
        elif branch == "folders":
            own = (
                [self._item("add-folder"), self._item("rescan")]
                if is_top
                else self._of_folder(Path(node.key[-1]))
            )
        elif branch == "people" and is_top:
            own = [self._item("people"), self._item("faces"), self._item("groups")]
        elif node.query and not is_top:
            own = [self._on_all(name) for name in _OF_BRANCH.get(branch, ())]
        shared = (
            [self._on_all(name) for name in _WHOLE_VIEW]
            if node.query is not None and node.photos != 0
            else []
        )
        show_menu(self._central_view, point, [*own, None, *shared])

    def _item(self, name: str, title: str = "") -> Item:
        return self._dispatcher.item(name, title or _TITLES.get(name, ""))

    def _of_folder(self, folder: Path) -> list[Entry]:
        return [
            Item(tr("Show in the file manager"), partial(self._files.open_folder, folder)),
            Item(tr("Look for changes"), partial(self._maintenance.rescan, [folder])),
            self._on_all("album", tr("Put its photos in an album…")),
            self._on_all("date", tr("Date its photos…")),
            self._on_all("remove-everywhere", tr("Remove its photos from the library")),
        ]

    def _on_all(self, name: str, title: str = "") -> Item:
        """Return an item that selects all the photos on show, and then runs an action."""
        item, select_all = self._item(name, title), self._item("select-all")

        def run() -> None:
            if self._central_view.viewing:  # There, only one photo can be selected.
                self._central_view.toggle_viewer()
            if name != "summarize":  # With no selection it takes the whole view anyway.
                select_all.run()
            item.run()

        return Item(item.text.partition("\t")[0], run)

    def _show_in(self, pane: QWidget, point: QPoint) -> None:
        def show(record: Record) -> None:
            show_menu(pane, where, self._of_heading() if is_on_heading else self._of_photos(record))

        session, grid = self._session, self._central_view.grid
        where, is_on_heading = pane.mapToGlobal(point), pane is grid and grid.section_at(point) is not None
        session.with_current(show)

    def _of_heading(self) -> list[Entry]:
        view, item = self._session.view, self._item
        own: list[Entry] = []
        if view.album is not None:
            own = self._filing.album_items(view.album)
        elif view.grouping == Grouping.COPIES:
            own = [item("merge-copies")]
        elif view.grouping == Grouping.EVENTS:
            own = [*map(item, _EVENT), item("date"), item("position")]
        return [*own, None, item("name"), item("album"), item("similar"), None, *map(item, _WHOLE_VIEW)]

    def _cover_title(self) -> str:
        if self._session.view.album is not None:
            return tr("Use as the album's cover")
        is_person = value_of(self._session.shown_query, "person") is not None
        return tr("Use as their portrait") if is_person else tr("Use as the event's cover")

    def _of_photos(self, record: Record) -> list[Entry]:
        session, item = self._session, self._item
        view, selection = session.view, session.selection
        is_one, is_viewing = selection.count == 1, self._central_view.viewing
        if record.removed:
            return [item("remove-everywhere", tr("Put back in the library")), item("reveal"), item("trash")]
        first: list[Entry] = []
        if is_one and not is_viewing:
            first.append(item("open", tr("Open")))
        if is_one and record.motion:
            first.append(item("play", tr("Play")))
        if not is_one:
            first.append(item("compare"))
        if positions.is_in_stack(view, selection.cursor):
            first.append(
                item("stack", tr("Open the stack") if selection.has_closed_stack else tr("Close the stack"))
            )
            if is_one and not session.shows_summary:
                first.append(item("compare", tr("Choose the best of the stack")))
        if view.grouping == Grouping.COPIES:
            first.append(item("merge-copies") if len(record.files) == 1 else item("trash-extra"))
        if session.shows_summary:
            first += [item("pin"), item("swap")]
        adjusting = ["turn-right", "turn-left"]
        if record.kind != Kind.VIDEO or not is_one:
            adjusting += ["flip", "repair"]
        if record.kind != Kind.VIDEO and is_one:
            adjusting.insert(0, "crop")
        if record.transform.is_edited or not is_one:
            adjusting.append("revert")
        stars = [item(f"rate-{count}")._replace(is_ticked=record.rating == count) for count in range(6)]
        outward = (
            ["copy", "print", "export"]
            if record.missing
            else ["open-with", "copy", "print", "export", "reveal"]
        )
        return [
            *first,
            None,
            item("name"),
            item("favourite", tr("Favourite"))._replace(is_ticked=record.favourite),
            Submenu(tr("Stars"), stars),
            item("reject", tr("Keep after all") if record.rating == REJECTED else tr("Reject")),
            Submenu(tr("Adjust"), [item(name) for name in adjusting]),
            None,
            item("album"),
            item("keyword"),
            Submenu(tr("Describe"), [item(name) for name in ("title", "caption", "date", "position")]),
            *([item("cover", self._cover_title())] if is_one else [item("make-event")]),
            None,
            *(item(name) for name in outward if is_one or name != "open-with"),
            None,
            item("hide", tr("Unhide") if record.hidden else tr("Hide")),
            item(
                "remove",
                ""
                if session.shows_summary or value_of(session.shown_query, "album")
                else tr("Remove from the library"),
            ),
            item("trash"),
        ]
